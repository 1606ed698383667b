"""Signs that a sheet holds more than one table. `fit` refuses those, since it could mix up their numbers."""

import numpy as np
import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import is_no_response, is_number
from cardslap_sim.measuring.lab_files.headings import Hint, person_hint, time_hint

Row = list[str]

ONE_TABLE = "export the data as one table, with a row for each trial and a column for the person"


def second_table_error(line: int) -> InputError:
    return InputError(
        f"line {line} starts a second table. Copy or export the table with the reaction times to a file of its own"
    )


def is_header(row: Row, under: Row, *, after_a_gap: bool) -> bool:
    """Whether a row that has no number heads a table. A trial or a remark may show one sign of that, but not two."""
    numbers = [column for column, cell in enumerate(under) if is_number(cell)]
    headings = {row[column] for column in numbers if column < len(row) and not is_no_response(row[column])}
    if not headings or sum(map(bool, row)) < 2:
        return False
    signs = [after_a_gap, len(headings) > 1, Hint.STRONG in map(time_hint, headings)]
    return sum(signs) >= 2


def refuse_titled_blocks(rows: pd.DataFrame, head: list[Row]) -> None:
    """Refuses a sheet in which the header comes again and again, each time under a line such as `Subject 2, Bo`.

    `head` is its first rows. A header that comes again with no such line is only a sign of files joined end to end.
    """
    headers = [i for i in range(len(head) - 1) if _names_times(head[i]) and any(map(is_number, head[i + 1]))]
    if not headers or headers[0] == 0:
        return
    position = headers[0]
    title, header, first_trial = head[position - 1 : position + 2]
    if any(person_hint(heading) == Hint.STRONG for heading in header):  # each row says whose it is
        return
    cells = rows.to_numpy()
    repeats = np.flatnonzero((cells == cells[position]).all(axis=1))
    for repeat in repeats[repeats > position]:
        above = [cell for cell in cells[repeat - 1] if cell is not None]
        if _is_like_title(above, title, first_trial):
            raise InputError(
                f"has a block for each person or session, and line {rows.index[repeat - 1]} starts another. "
                f"From the program that wrote it, {ONE_TABLE}"
            )


def shape(row: Row) -> list[bool]:
    """Which of its filled cells are numbers."""
    return [is_number(cell) for cell in row if cell]


def _names_times(row: Row) -> bool:
    return not any(map(is_number, row)) and any(time_hint(cell) > Hint.NONE for cell in row)


def _is_like_title(row: Row, title: Row, trial: Row) -> bool:
    is_harmless = len(shape(row)) < 2 or row[0].startswith("# ")  # a lone word gets a warning, and a comment nothing
    if is_harmless:
        return False
    starts_like_title = row[0] == title[0] and row[0] not in ("", trial[0])
    is_shaped_like_title = shape(row) == shape(title) and shape(row) != shape(trial)
    return starts_like_title or is_shaped_like_title
