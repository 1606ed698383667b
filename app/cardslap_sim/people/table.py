"""Finds the table in a sheet: below any titles, under its header, and without its totals."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import pandas as pd

from cardslap_analysis.text import counted, shown
from cardslap_sim.errors import InputError
from cardslap_sim.people.cells import is_no_response, plain, read_number
from cardslap_sim.people.delimited import Row
from cardslap_sim.people.headings import Hint, is_unit, time_hint
from cardslap_sim.people.sheets import Sheet
from cardslap_simulate.fields import quoted

_HEAD_ROWS = 500
_MAX_COLUMNS = 16_384  # as in Excel
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|sd|std|stdev|count|summe|gesamt|mittelwert|moyenne"
    r"|(?P<also_a_name>min|max))([ _](rt|time|ms|\(.*\)))?:?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    """`headings` are empty where the sheet has none, and `width` is the most cells that a row may fill."""

    sheet: Sheet
    headings: list[str]
    first_line: int
    width: int | None = None

    def name(self, column: int) -> str:
        return self.headings[column] or f"column {column + 1}"

    def read(self, columns: Iterable[int]) -> pd.DataFrame:
        """Those columns' cells as text, indexed by line."""
        kept: dict[int, list[str]] = {column: [] for column in columns}
        lines: list[int] = []
        labelled: dict[str, list[int]] = {}
        for line, cells in self._body():
            if _SUMMARY.fullmatch(label := next(filter(None, cells))):
                labelled.setdefault(label, []).append(line)
            lines.append(line)
            for column, values in kept.items():
                values.append(cells[column] if column < len(cells) else "")
        totals = {label: at for label, at in labelled.items() if _is_summary(label, at, len(lines))}
        left_out = list(chain(*totals.values()))
        if left_out:
            rows, label = counted(len(left_out), "summary row"), quoted(next(iter(totals)))
            warnings.warn(shown(f"Left out {rows}, such as {label} on line {left_out[0]}."), stacklevel=1)
        return pd.DataFrame(kept, index=lines, dtype=object).drop(left_out)

    def _body(self) -> Iterator[Row]:
        header = [plain(heading) for heading in self.headings]
        named = {heading for heading in self.headings if time_hint(heading) == Hint.STRONG}
        for row in self.sheet.rows():
            line, cells = row
            if line < self.first_line or self._is_comment(cells):
                continue
            if cells[0] == "extraInfo":  # PsychoPy lists the session's settings under the trials
                return
            if not named.isdisjoint(cells) and not any(map(read_number, cells)):
                if all(plain(cell) == old for cell, old in zip_longest(cells, header, fillvalue="")):
                    continue  # files joined end to end repeat their header
                raise InputError(f"line {line} starts a second table. Save each table as a file of its own")
            if self.width and len(cells) != self.width:
                self._check_width(row, self.width)
            yield row

    def _is_comment(self, cells: list[str]) -> bool:
        fits = self.width in (None, len(cells))
        return cells[0].startswith("# ") and not (fits and any(map(read_number, cells)))

    def _check_width(self, row: Row, width: int) -> None:
        """A cell too many, or too few between spaces, would put other numbers under the heading."""
        spaced = self.sheet.separator == " "
        if any(row.cells[width:]) or (spaced and any(map(read_number, row.cells))):
            cells = counted(len(row.cells), "cell")
            commas = "Put quotes around cells that hold a comma, or save the file with semicolons"
            remedy = commas if self.sheet.separator == "," else "Give each column a heading and each row its cells"
            raise InputError(f"line {row.line} has {cells} where the header has {width}. {remedy}")


def find_table(sheet: Sheet) -> Table | None:
    """The sheet's table, unless it has no numbers."""
    head = list(islice(sheet.rows(), _HEAD_ROWS))
    numeric = [any(map(read_number, row.cells)) for row in head]
    if not any(numeric):
        return None
    at = _find_header(head, numeric)
    data = [row for row, is_numeric in zip(head, numeric, strict=True) if is_numeric]
    if at is None:
        if _is_list(data):
            return Table(sheet._replace(rows=lambda: _one_per_row(sheet)), [""], data[0].line)
        return _checked(Table(sheet, [""] * max(len(row.cells) for row in data), data[0].line))

    header, below = head[at], [row for row in data if row.line > head[at].line]
    _warn_of_rows_above(header, data[: len(data) - len(below)], below[0])
    headings, first_line = header.cells, header.line + 1
    if not numeric[at + 1] and _gives_units(head[at + 1], header):
        pairs = zip_longest(headings, head[at + 1].cells, fillvalue="")
        headings = [f"{name} ({unit.strip('()[]')})" if is_unit(unit) else name for name, unit in pairs]
        first_line = head[at + 1].line + 1
    elif not numeric[at + 1] and _splits_a_heading(head[at + 1], header):
        pairs = zip_longest(headings, head[at + 1].cells, fillvalue="")
        headings, first_line = [lower or upper for upper, lower in pairs], head[at + 1].line + 1
    if sheet.separator is None:
        return _checked(
            Table(sheet, headings + [""] * (max(len(row.cells) for row in below) - len(headings)), first_line)
        )
    if sheet.separator != "," and _has_row_names(headings, below):
        headings = ["", *headings]
    return _checked(Table(sheet, headings, first_line, len(headings)))


def _checked(table: Table) -> Table:
    if len(table.headings) > _MAX_COLUMNS:
        raise InputError(f"has more than {_MAX_COLUMNS:,} columns. Put one time on each line")
    return table


def _find_header(head: list[Row], numeric: list[bool]) -> int | None:
    """The row of text that best covers the columns in use. Titles are narrower, or further from the data."""
    data = [i for i, is_numeric in enumerate(numeric) if is_numeric]
    later_half = data[len(data) // 2 :]  # past any rows of settings above the header
    in_use = {column for i in later_half for column in _filled(head[i])}
    widths = [len(_filled(row)) for row in head]
    ranks: dict[int, tuple[int, Hint, int, int]] = {}
    for i, row in enumerate(head[: data[-1]]):
        texts = [cell for cell in row.cells if cell]
        if 2 * sum(read_number(cell) is not None for cell in texts) >= len(texts):
            continue
        hint = max(Hint.NONE, *map(time_hint, texts))
        if hint < Hint.STRONG and (numeric[i] or any(map(is_no_response, texts))):
            continue
        earlier = [j for j in data if j < i]
        follows_on = i > 0 and row.line == head[i - 1].line + 1
        if hint == Hint.NONE and follows_on and any(widths[j] >= widths[i] for j in earlier):
            continue  # a word among the data
        cover = len(in_use & _filled(row))
        if 2 * cover < len(in_use) or (i - 1 in ranks and _gives_units(row, head[i - 1])):
            continue
        if i - 1 in ranks and hint > Hint.NONE and cover >= ranks[i - 1][0]:
            del ranks[i - 1]  # a title, however apt
        ranks[i] = (cover, hint, -len(earlier), i)
    return max(ranks, key=ranks.__getitem__, default=None)


def _filled(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells) if cell}


def _gives_units(row: Row, header: Row) -> bool:
    """Whether the row holds the header's units, and is not itself a header under a title."""
    pairs = zip(header.cells, row.cells, strict=False)
    under_times = [cell for heading, cell in pairs if cell and time_hint(heading) == Hint.STRONG]
    is_units = any(map(is_unit, row.cells)) and all(map(is_unit, under_times))
    return is_units and Hint.STRONG not in map(time_hint, row.cells)


def _splits_a_heading(row: Row, header: Row) -> bool:
    """Whether the row names the columns under a merged heading, as Mia and Dad under "Reaction time"."""
    named = {column for column in _filled(row) if not is_no_response(row.cells[column])}
    return any(column - 1 in named & _filled(header) for column in named - _filled(header))


def _has_row_names(headings: list[str], below: list[Row]) -> bool:
    """R's write.table numbers the rows in a first column that it gives no heading."""
    return below[0].cells[0] == "1" and all(len(row.cells) == len(headings) + 1 and row.cells[-1] for row in below)


def _is_list(data: list[Row]) -> bool:
    """Whether the rows are one list of like numbers, on one line or folded over several."""
    if len(data) == 1:
        return True
    rows = [[number.value for number in map(read_number, row.cells) if number] for row in data]
    values = [value for value in chain(*rows) if value > 0]
    is_ragged = len(rows[0]) > 2 and len(set(map(len, rows))) > 1
    has_gaps = any(not all(row.cells[: len(numbers)]) for row, numbers in zip(data, rows, strict=True))
    return is_ragged and not has_gaps and bool(values) and max(values) < 20 * min(values)


def _one_per_row(sheet: Sheet) -> Iterator[Row]:
    return (Row(line, [cell]) for line, cells in sheet.rows() for cell in cells if cell)


def _warn_of_rows_above(header: Row, above: list[Row], first: Row) -> None:
    def shape(row: Row) -> list[bool]:
        return [read_number(cell) is not None for cell in row.cells if cell]

    alike = sum(shape(row) == shape(first) for row in above)
    if alike:
        message = f"Left out {counted(alike, 'row')} with numbers above the header on line {header.line}."
        warnings.warn(message, stacklevel=1)


def _is_summary(label: str, lines: list[int], rows: int) -> bool:
    """A total stands alone, or once under each block. A player called Max has many rows."""
    match = _SUMMARY.fullmatch(label)
    if len(lines) == 1:
        return True
    is_scattered = len(lines) <= rows / 5 and lines[1] > lines[0] + 1
    return is_scattered and not (match and match["also_a_name"])
