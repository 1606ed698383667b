"""Finds the trials in a sheet: below any titles, under their header, and without their totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from cardslap_analysis.fitting.estimates import MIN_TIMES
from cardslap_analysis.text import counted
from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import DIFFICULTY, is_no_response, is_number, plain, read_number
from cardslap_sim.measuring.lab_files.headings import Hint, is_unit, time_hint
from cardslap_sim.measuring.lab_files.mixed_sheets import (
    ONE_TABLE,
    Row,
    is_header,
    refuse_titled_blocks,
    second_table_error,
    shape,
)
from cardslap_sim.measuring.lab_files.sheets import Sheet
from cardslap_sim.measuring.messages import warn
from cardslap_simulate.settings.reading import quoted

_HEAD_ROWS = 500  # in which the header is sought
_MAX_COLUMNS = 16_384  # as in Excel
_LIST_RANGE = 20  # in one list of times, the longest is less than this many times the shortest
_ROWS_PER_SUBTOTAL = 5  # at least
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|sd|std|stdev|count|summe|gesamt|mittelwert|moyenne"
    r"|(?P<also_a_name>min|max))([ _](rt|time|ms|\(.*\)))?:?",
    re.IGNORECASE,
)


@dataclass(eq=False)
class TrialRows:
    """The `rows` of a sheet that lie under its `headings`, which are empty where it has none."""

    sheet: Sheet
    headings: Row
    rows: pd.DataFrame

    @cached_property
    def trials(self) -> pd.DataFrame:
        """Worked out on demand, so that nothing is said of a sheet that is not used."""
        is_settings = self.rows[0].eq("extraInfo").cummax()  # PsychoPy lists its settings under the trials
        rows = self.rows[~is_settings]
        lists = list(_as_lists(rows))
        self._refuse_a_second_table(lists, rows.index)
        keep = [self._is_trial(line, cells) for line, cells in zip(rows.index, lists, strict=True)]
        rows = rows.loc[keep]
        return _without_summaries(rows.where(rows.notna(), ""))

    def with_trials(self, headings: Row, trials: pd.DataFrame) -> "TrialRows":
        """The same sheet, with trials that have been worked out from these."""
        layout = TrialRows(self.sheet, headings, trials)
        layout.trials = trials
        return layout

    @cached_property
    def _time_headings(self) -> set[str]:
        return {heading for heading in self.headings if time_hint(heading) == Hint.STRONG}

    def _refuse_a_second_table(self, rows: list[Row], lines: pd.Index) -> None:
        """One that has reaction times of its own, or whose numbers would be read as this table's."""
        hints = [time_hint(heading) for heading in self.headings]
        time_columns = {column for column, hint in enumerate(hints) if hint == max(hints)}
        for i in range(1, len(rows) - 1):
            row = rows[i]
            if _has_number(row) or self._is_own_header(row) or row[0].startswith("# "):
                continue
            if is_header(row, rows[i + 1], after_a_gap=lines[i] > lines[i - 1] + 1):
                has_times = Hint.STRONG in map(time_hint, row)
                if has_times or time_columns & _filled(rows[i + 1]):
                    raise second_table_error(lines[i])

    def _is_own_header(self, cells: Row) -> bool:
        return all(plain(cell) == plain(heading) for cell, heading in zip_longest(cells, self.headings, fillvalue=""))

    def _is_trial(self, line: int, cells: Row) -> bool:
        """False for a comment or a repeated header. Refuses a row that could be misread."""
        is_workbook = self.sheet.separator is None
        fits = len(cells) == len(self.headings) or is_workbook or not any(self.headings)
        if cells[0].startswith("# ") and not (fits and _has_number(cells)):
            return False
        if not self._time_headings.isdisjoint(cells) and not _has_number(cells):
            if not self._is_own_header(cells):
                raise second_table_error(line)
            return False  # files joined end to end repeat their header
        if not fits:
            self._check_width(line, cells)
        return True

    def _check_width(self, line: int, cells: Row) -> None:
        """A cell too many, or too few between spaces, would put other numbers under a heading."""
        width = len(self.headings)
        has_too_many = any(cells[width:])
        may_have_shifted = self.sheet.separator == " " and _has_number(cells)
        if not (has_too_many or may_have_shifted):
            return
        if self.sheet.separator == ",":
            remedy = "Put quotes around cells that hold a comma, or save the file with semicolons"
        else:
            remedy = f"Give each column a heading and each row its cells, or {ONE_TABLE}"
        found = counted(len(cells), "cell")
        raise InputError(f"line {line} has {found} where the header has {width}. {remedy}")


class _HeaderRank(NamedTuple):
    """How well a row would do as the header. These compare field by field, and the greatest wins."""

    columns_covered: int
    hint: Hint
    minus_rows_of_numbers_above: int
    position: int


def find_layout(sheet: Sheet) -> TrialRows | None:
    """None if the sheet has no numbers."""
    is_filled = sheet.cells.to_numpy().astype(bool).any(axis=1)
    rows = sheet.cells[is_filled]
    head = list(_as_lists(rows[:_HEAD_ROWS]))
    numeric = [i for i, cells in enumerate(head) if _has_number(cells)]
    if not numeric:
        return None
    refuse_titled_blocks(rows, head)

    header = _find_header(head, numeric, rows.index)
    if header is None:
        data = [head[i] for i in numeric]
        if _is_list(data):
            return _as_one_column(sheet, rows[numeric[0] :])
        headings = _padded([], data)
        first = numeric[0]
    else:
        data = [head[i] for i in numeric if i > header]
        if _has_times_above(head, header):
            raise second_table_error(rows.index[header])
        headings, first = _read_header(head, header)
        left_out = sum(shape(head[i]) == shape(data[0]) for i in numeric if i < header)
        if left_out:
            warn(f"Left out {counted(left_out, 'row')} with numbers above the header on line {rows.index[header]}.")
        if sheet.separator is None:
            headings = _padded(headings, data)
        elif sheet.separator != "," and _has_unheaded_row_numbers(headings, data):
            headings = ["", *headings]

    if len(headings) > _MAX_COLUMNS:
        raise InputError(f"has more than {_MAX_COLUMNS:,} columns. Put one time on each line")
    return TrialRows(sheet, headings, rows[first:])


def _has_times_above(head: list[Row], header: int) -> bool:
    """Whether an earlier table has reaction times too. One number under such a heading is a setting or a mean."""
    for i in range(header - MIN_TIMES):
        if _has_number(head[i]):
            continue
        for column, cell in enumerate(head[i]):
            under = [row[column] for row in head[i + 1 : i + 1 + MIN_TIMES] if column < len(row)]
            if time_hint(cell) == Hint.STRONG and sum(map(is_number, under)) == MIN_TIMES:
                return True
    return False


def _as_one_column(sheet: Sheet, rows: pd.DataFrame) -> TrialRows:
    cells = rows.to_numpy()
    row, column = np.nonzero(cells)
    return TrialRows(sheet, [""], pd.DataFrame(cells[row, column], index=rows.index[row], dtype=object))


def _padded(headings: Row, data: list[Row]) -> Row:
    missing = max(len(row) for row in data) - len(headings)
    return headings + [""] * missing


def _has_unheaded_row_numbers(headings: Row, data: list[Row]) -> bool:
    """R's write.table numbers the rows in a first column that has no heading."""
    return data[0][0] == "1" and all(len(row) == len(headings) + 1 and row[-1] for row in data)


def _as_lists(rows: pd.DataFrame) -> Iterator[Row]:
    """Each row, only as long as it is in the file."""
    return ([cell for cell in row if cell is not None] for row in rows.to_numpy())


def _has_number(row: Row) -> bool:
    return any(map(is_number, row))


def _filled(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row) if cell}


def _find_header(head: list[Row], numeric: list[int], lines: pd.Index) -> int | None:
    """The row of text that best covers the columns in use. Titles are narrower, or further from the data.

    `numeric` are the positions in `head` of the rows that have a number.
    """
    later_half = numeric[len(numeric) // 2 :]  # past any rows of settings
    in_use = {column for i in later_half for column in _filled(head[i])}
    ranks: dict[int, _HeaderRank] = {}
    for i, row in enumerate(head[: numeric[-1]]):
        texts = [cell for cell in row if cell]
        covered = len(in_use & _filled(row))
        is_mostly_numbers = sum(shape(row)) >= len(texts) / 2
        if is_mostly_numbers or covered < len(in_use) / 2:
            continue

        hint = max(Hint.NONE, *map(time_hint, texts))
        may_be_trial = i in numeric or any(is_no_response(cell) or cell in DIFFICULTY for cell in texts)
        if hint < Hint.STRONG and may_be_trial:
            continue
        widths_above = [len(_filled(head[j])) for j in numeric if j < i]
        is_among_the_data = max(widths_above, default=0) >= len(texts) and lines[i] == lines[i - 1] + 1
        if hint == Hint.NONE and is_among_the_data:
            continue

        if above := ranks.get(i - 1):
            if _gives_units(row, head[i - 1]):
                continue
            if hint > Hint.NONE and covered >= above.columns_covered:
                del ranks[i - 1]  # it was a title, even if it mentions reaction times
        ranks[i] = _HeaderRank(covered, hint, -len(widths_above), i)
    return max(ranks.values()).position if ranks else None


def _read_header(head: list[Row], position: int) -> tuple[Row, int]:
    """The headings, which may take two rows, and the position of the first row under them."""
    header = head[position]
    under = head[position + 1]
    if any(is_number(cell) or cell in DIFFICULTY for cell in under):
        return header, position + 1
    pairs = list(zip_longest(header, under, fillvalue=""))
    if _gives_units(under, header):
        return [_with_unit(name, unit) for name, unit in pairs], position + 2
    if _splits_a_merged_heading(under, header):
        return [lower or upper for upper, lower in pairs], position + 2
    return header, position + 1


def _with_unit(heading: str, cell: str) -> str:
    unit = cell.strip("()[]")
    return f"{heading} ({unit})" if is_unit(cell) else heading


def _splits_a_merged_heading(row: Row, header: Row) -> bool:
    """As Mia and Dad do under one "Reaction time": one name is under a heading, and the next under an empty cell."""
    named = {column for column, cell in enumerate(row) if not is_no_response(cell)}
    under_a_heading = named & _filled(header)
    under_nothing = named - _filled(header)
    return any(column - 1 in under_a_heading for column in under_nothing)


def _gives_units(row: Row, header: Row) -> bool:
    """Whether the row holds the header's units, and is not itself a header under a title."""
    under_times = [cell for name, cell in zip(header, row, strict=False) if cell and time_hint(name) == Hint.STRONG]
    return any(map(is_unit, row)) and all(map(is_unit, under_times)) and Hint.STRONG not in map(time_hint, row)


def _is_list(data: list[Row]) -> bool:
    """Whether the rows are one list of like numbers, on one line or folded over several."""
    if len(data) == 1:
        return True
    numbers_by_row = [[number.value for number in map(read_number, row) if number] for row in data]
    counts = [len(numbers) for numbers in numbers_by_row]
    is_ragged = counts[0] > 2 and len(set(counts)) > 1  # a table's rows would all be as long
    has_gaps = any("" in row[:count] for row, count in zip(data, counts, strict=True))
    values = [value for numbers in numbers_by_row for value in numbers if value > 0]
    are_alike = bool(values) and max(values) < _LIST_RANGE * min(values)
    return is_ragged and not has_gaps and are_alike


def _without_summaries(rows: pd.DataFrame) -> pd.DataFrame:
    """A total stands alone, or once under each block. A player called Max has many rows."""
    labels = np.array([next(cell for cell in cells if cell) for cells in rows.to_numpy()], dtype=object)
    is_summary = np.zeros(len(rows), bool)
    for label in set(labels):
        match = _SUMMARY.fullmatch(label)
        if not match:
            continue
        positions = np.flatnonzero(labels == label)
        if len(positions) == 1:
            is_summary[positions] = True
        elif not match["also_a_name"]:
            are_few = len(positions) <= len(rows) / _ROWS_PER_SUBTOTAL
            are_apart = positions[1] > positions[0] + 1
            is_summary[positions] = are_few and are_apart
    if is_summary.any():
        how_many = counted(is_summary.sum(), "summary row")
        example = f"{quoted(labels[is_summary][0])} on line {rows.index[is_summary][0]}"
        warn(f"Left out {how_many}, such as {example}.")
    return rows[~is_summary]
