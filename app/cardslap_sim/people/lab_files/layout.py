"""Finds the trials in a sheet: below any titles, under their header, and without their totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from cardslap_analysis.text import counted
from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import DIFFICULTY, is_no_response, is_number, plain, read_number
from cardslap_sim.people.lab_files.headings import Hint, is_unit, time_hint
from cardslap_sim.people.lab_files.sheets import Sheet
from cardslap_sim.people.messages import warn
from cardslap_simulate.settings.reading import quoted

Row = list[str]

_HEAD_ROWS = 500
_MAX_COLUMNS = 16_384  # as in Excel
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|sd|std|stdev|count|summe|gesamt|mittelwert|moyenne"
    r"|(?P<also_a_name>min|max))([ _](rt|time|ms|\(.*\)))?:?",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Layout:
    """The `rows` of a sheet that lie under its `headings`, which are empty where it has none."""

    sheet: Sheet
    headings: Row
    rows: pd.DataFrame

    @cached_property
    def trials(self) -> pd.DataFrame:
        """Worked out on demand, so that nothing is said of a sheet that is not used."""
        rows = self.rows[~self.rows[0].eq("extraInfo").cummax()]  # PsychoPy lists its settings under the trials
        named = {heading for heading in self.headings if time_hint(heading) == Hint.STRONG}
        keep = [self._is_trial(line, cells, named) for line, cells in zip(rows.index, _ragged(rows), strict=True)]
        rows = rows.loc[keep]
        return _without_summaries(rows.where(rows.notna(), ""))

    def _is_trial(self, line: int, cells: Row, named: set[str]) -> bool:
        width, separator = len(self.headings), self.sheet.separator
        fits = len(cells) == width or separator is None or not any(self.headings)
        if cells[0].startswith("# ") and not (fits and any(map(is_number, cells))):
            return False
        if not named.isdisjoint(cells) and not any(map(is_number, cells)):
            if any(plain(cell) != plain(old) for cell, old in zip_longest(cells, self.headings, fillvalue="")):
                raise InputError(f"line {line} starts a second table. Save each table as a file of its own")
            return False  # files joined end to end repeat their header
        # A cell too many, or too few between spaces, would put other numbers under the heading.
        if not fits and (any(cells[width:]) or (separator == " " and any(map(is_number, cells)))):
            commas = "Put quotes around cells that hold a comma, or save the file with semicolons"
            remedy = commas if separator == "," else "Give each column a heading and each row its cells"
            raise InputError(f"line {line} has {counted(len(cells), 'cell')} where the header has {width}. {remedy}")
        return True


def find_layout(sheet: Sheet) -> Layout | None:
    """None if the sheet has no numbers."""
    rows = sheet.cells[sheet.cells.to_numpy().astype(bool).any(axis=1)]
    head = list(_ragged(rows[:_HEAD_ROWS]))
    data = [i for i, cells in enumerate(head) if any(map(is_number, cells))]
    if not data:
        return None
    at = _find_header(head, data, rows.index)
    below = [head[i] for i in data if at is None or i > at]
    if at is None and _is_list(below):
        cells = rows[data[0] :].to_numpy()
        row, column = np.nonzero(cells)
        return Layout(sheet, [""], pd.DataFrame(cells[row, column], index=rows.index[data[0] + row], dtype=object))

    headings, first = ([], data[0]) if at is None else _read_header(head, at)
    if at is not None and (above := sum(_shape(head[i]) == _shape(below[0]) for i in data if i < at)):
        warn(f"Left out {counted(above, 'row')} with numbers above the header on line {rows.index[at]}.")
    if at is None or sheet.separator is None:
        headings = headings + [""] * (max(map(len, below)) - len(headings))
    elif sheet.separator != "," and below[0][0] == "1" and all(len(r) == len(headings) + 1 and r[-1] for r in below):
        headings = ["", *headings]  # R's write.table numbers the rows in a column that it gives no heading
    if len(headings) > _MAX_COLUMNS:
        raise InputError(f"has more than {_MAX_COLUMNS:,} columns. Put one time on each line")
    return Layout(sheet, headings, rows[first:])


def _ragged(rows: pd.DataFrame) -> Iterator[Row]:
    return ([cell for cell in row if cell is not None] for row in rows.to_numpy())


def _filled(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row) if cell}


def _shape(row: Row) -> list[bool]:
    return [is_number(cell) for cell in row if cell]


def _find_header(head: list[Row], data: list[int], lines: pd.Index) -> int | None:
    """The row of text that best covers the columns in use. Titles are narrower, or further from the data."""
    in_use = {column for i in data[len(data) // 2 :] for column in _filled(head[i])}  # past any rows of settings
    ranks: dict[int, tuple[int, Hint, int, int]] = {}
    for i, row in enumerate(head[: data[-1]]):
        texts, cover = [cell for cell in row if cell], len(in_use & _filled(row))
        if 2 * sum(_shape(row)) >= len(texts) or 2 * cover < len(in_use):
            continue
        hint = max(Hint.NONE, *map(time_hint, texts))
        if hint < Hint.STRONG and (i in data or any(is_no_response(cell) or cell in DIFFICULTY for cell in texts)):
            continue
        earlier = [len(_filled(head[j])) for j in data if j < i]
        if hint == Hint.NONE and max(earlier, default=0) >= len(texts) and lines[i] == lines[i - 1] + 1:
            continue  # a word among the data
        if i - 1 in ranks and _gives_units(row, head[i - 1]):
            continue
        if i - 1 in ranks and hint > Hint.NONE and cover >= ranks[i - 1][0]:
            del ranks[i - 1]  # a title, however apt
        ranks[i] = (cover, hint, -len(earlier), i)
    return max(ranks, key=ranks.__getitem__, default=None)


def _read_header(head: list[Row], at: int) -> tuple[Row, int]:
    """The headings, which may take two rows, and the first row under them."""
    header, under = head[at : at + 2]
    pairs = list(zip_longest(header, under, fillvalue=""))
    if any(is_number(cell) or cell in DIFFICULTY for cell in under):
        return header, at + 1
    if _gives_units(under, header):
        return [f"{name} ({unit.strip('()[]')})" if is_unit(unit) else name for name, unit in pairs], at + 2
    named = {column for column, cell in enumerate(under) if not is_no_response(cell)}
    if any(column - 1 in named & _filled(header) for column in named - _filled(header)):
        return [lower or upper for upper, lower in pairs], at + 2  # as Mia and Dad under a merged "Reaction time"
    return header, at + 1


def _gives_units(row: Row, header: Row) -> bool:
    """Whether the row holds the header's units, and is not itself a header under a title."""
    under_times = [cell for name, cell in zip(header, row, strict=False) if cell and time_hint(name) == Hint.STRONG]
    return any(map(is_unit, row)) and all(map(is_unit, under_times)) and Hint.STRONG not in map(time_hint, row)


def _is_list(data: list[Row]) -> bool:
    """Whether the rows are one list of like numbers, on one line or folded over several."""
    rows = [[number.value for number in map(read_number, row) if number] for row in data]
    values = [value for row in rows for value in row if value > 0]
    is_ragged = len(rows[0]) > 2 and len(set(map(len, rows))) > 1
    has_gaps = any(not all(row[: len(numbers)]) for row, numbers in zip(data, rows, strict=True))
    return len(data) == 1 or (is_ragged and not has_gaps and bool(values) and max(values) < 20 * min(values))


def _without_summaries(rows: pd.DataFrame) -> pd.DataFrame:
    """A total stands alone, or once under each block. A player called Max has many rows."""
    labels = np.array([next(filter(None, cells)) for cells in rows.to_numpy()], dtype=object)
    is_total = np.zeros(len(rows), bool)
    for match in filter(None, map(_SUMMARY.fullmatch, set(labels))):
        at = np.flatnonzero(labels == match[0])
        is_total[at] = len(at) == 1 or (len(at) <= len(rows) / 5 and at[1] > at[0] + 1 and not match["also_a_name"])
    if is_total.any():
        example = f"{quoted(labels[is_total][0])} on line {rows.index[is_total][0]}"
        warn(f"Left out {counted(is_total.sum(), 'summary row')}, such as {example}.")
    return rows[~is_total]
