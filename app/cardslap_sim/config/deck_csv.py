"""Reads a deck from a CSV file, as a spreadsheet saves it."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardslap_simulate.games.slap.deck import COPIES, added_up
from cardslap_simulate.games.slap.spelling import card_of, read_text
from cardslap_simulate.settings.messages import said_of
from cardslap_simulate.settings.reading import folded, quoted

_MAX_BYTES = 16_000_000
_SEPARATORS = ",;\t|"
_NAMES = ("name", "title", "card")
_COUNTS = ("count", "qty", "quantity", "copies")
_LIKE_A_COUNT = re.compile(rf"\b({'|'.join(_COUNTS)}|counts|quantities|copy|amount|number|num|how many)\b")
_TOTAL = re.compile(r"((grand )?totals?|sum)?( cards)?")
_GUARD = re.compile(r"^'(?=[-+=@])")  # keeps a spreadsheet from taking `-1 pear` for a formula


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def headings(self) -> list[str]:
        return [folded(cell).strip(".: ") for cell in self.cells]

    def columns(self, headings: tuple[str, ...]) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if heading in headings]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_deck_file(path: Path) -> dict[str, int]:
    """Counts by card. Raises ValueError."""
    from cardslap_sim.text_files import decoded  # most configs need not wait for it

    try:
        if not path.is_file():
            raise ValueError(f"there is no such file in {path.absolute().parent}")
        if path.stat().st_size > _MAX_BYTES:
            raise ValueError("the file is over the limit of 16 MB")
        file = decoded(path.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    if file.code_page:
        warnings.warn(f"Read {path} as {file.code_page}. If names look wrong, save it as UTF-8.", stacklevel=1)
    header, rows = _table(file.text.replace("\ufeff", "").rstrip("\x1a"))
    if not header.columns(_COUNTS):
        for cell in filter(lambda cell: _LIKE_A_COUNT.search(folded(cell)), header.cells):
            warnings.warn(
                f"Each row of {path.name} counts as one card. If {quoted(cell)} says how many, head it count.",
                stacklevel=1,
            )
    deck = added_up(_counts(header, rows))
    if not deck:
        raise ValueError("it lists no cards")
    return deck


def _table(text: str) -> tuple[_Row, list[_Row]]:
    """The header, and the rows under it. The separator is the one that shows a header, which titles may stand above."""
    found = []
    for separator in _SEPARATORS:
        rows = list(_rows(text, separator))
        found += [(row, separator) for row in rows if row.columns(_NAMES)]
    if not found:
        raise ValueError("no column is headed name, title or card")
    header, separator = min(found, key=lambda one: (not one[0].columns(_COUNTS), one[0].line))
    for columns in map(header.columns, (_NAMES, _COUNTS)):
        if len(columns) > 1:
            first, second = (quoted(header.cells[column]) for column in columns[:2])
            raise ValueError(f"line {header.line}: either {first} or {second} could be meant. Head one another way")
    rows = [row for row in _rows(text, separator, strict=True) if row.line > header.line]
    return header, [row for row in rows if any(row.cells) and row.headings != header.headings]


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[_Row]:
    """With `strict`, a stray quote is refused, since it would swallow the rows after it."""
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline=None))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            yield _Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f'line {line} is not CSV ({error}). Check its quotes (")') from None


def _counts(header: _Row, rows: list[_Row]) -> Iterator[tuple[str, int]]:
    (names,), counts = header.columns(_NAMES), header.columns(_COUNTS)
    total = 0
    for row in rows:
        name, typed = _GUARD.sub("", row.cell(names)), row.cell(counts[0]) if counts else "1"
        may_be_a_total = counts and total and _TOTAL.fullmatch(row.headings[names] if name else "")
        if may_be_a_total and typed == str(total):
            continue
        try:
            if any(row.cells[len(header.cells) :]):
                raise ValueError("it has more cells than there are headings. Put quotes around a name with a comma")
            if may_be_a_total and name and row is rows[-1]:
                raise ValueError(f"{quoted(name)} is {quoted(typed)}, but the cards above it add up to {total}")
            card, copies = _card_and_copies(name, typed)
        except ValueError as error:
            raise ValueError(said_of(f"line {row.line}", str(error))) from None
        total += copies
        yield card, copies


def _card_and_copies(name: str, typed: str) -> tuple[str, int]:
    if not name:
        raise ValueError("a card has no name")
    if not typed:
        raise ValueError(f"{quoted(name)} has no count. Write 0 to leave it out")
    card = read_text(name)
    card_of(card)  # so that its fault comes with its line
    try:
        return card, int(COPIES.read(re.sub(r",0{1,2}$", "", typed)))
    except ValueError as error:
        raise ValueError(said_of(f"the count of {quoted(name)}", str(error))) from None
