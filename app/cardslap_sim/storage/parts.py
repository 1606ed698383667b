"""One kind of row in a results folder, as a series of Parquet files."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyarrow as pa

from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.rows import GAMES, POSITIONS, Piece, RowLayout, from_parquet

_ROWS_PER_PART = {GAMES: 200_000, POSITIONS: 2_000_000}
_OPEN_PARTS = 4  # how many are kept in memory while rows are read in order


class _Span(NamedTuple):
    """Consecutive games of one scenario, and where their rows are stored."""

    scenario: int
    first: int
    stop: int
    part: str
    first_row: int
    rows: int


class Parts:
    """What it writes counts from the folder's next commit."""

    def __init__(self, folder: Folder, kind: str, layout: Callable[[], RowLayout]) -> None:
        self._folder = folder
        self._kind = kind
        self._prefix = f"{kind}/part-"
        self._layout = functools.cache(layout)
        self._unsaved: list[Piece] = []
        self._stored_at_start = {span.scenario: span.stop for span in self._spans()}

    @property
    def names(self) -> list[str]:
        return self._folder.names(self._prefix)

    def add(self, piece: Piece) -> None:
        """When games are played again for a damaged tally, the folder may still have their rows."""
        stored_until = self._stored_at_start.get(piece.scenario, 0)
        if stored_until <= piece.first:
            self._unsaved.append(piece)
        elif stored_until < piece.stop:
            self._unsaved.append(piece.from_game(stored_until))

    @property
    def can_fill_a_part(self) -> bool:
        return self._fill_a_part(self._unsaved)

    def _fill_a_part(self, pieces: list[Piece]) -> bool:
        return sum(len(piece.rows) for piece in pieces) >= _ROWS_PER_PART[self._kind]

    def write_unsaved(self) -> None:
        if self._unsaved or not self.names:  # even with no rows, pandas needs a file to read
            self._write_next(self._unsaved)
        self._unsaved = []

    def _write_next(self, pieces: list[Piece], waits: bool = False) -> None:
        self.write(self._folder.next_name(self._prefix, ".parquet"), pieces, waits)

    def write(self, name: str, pieces: list[Piece], waits: bool = False) -> None:
        by_scenario: dict[int, list[Piece]] = {}
        for piece in pieces:
            by_scenario.setdefault(piece.scenario, []).append(piece)
        holds: dict[str, list[object]] = {
            "games": [[scenario, own[0].first, own[-1].stop] for scenario, own in by_scenario.items()]
        }
        if self._kind != GAMES:
            holds["rows"] = [sum(len(piece.rows) for piece in own) for own in by_scenario.values()]
        self._folder.add(name, self._layout().to_parquet(pieces), waits=waits, **holds)

    @property
    def is_in_order(self) -> bool:
        spans = self._spans()
        return spans == sorted(spans)

    def put_in_order(self) -> None:
        """Rewrites them all, and commits. Going on to more games puts rows of early scenarios after later ones."""
        old_parts = self.names
        pieces: list[Piece] = []
        for piece in self._pieces_in_order():
            if self._fill_a_part(pieces):
                self._write_next(pieces, waits=True)
                pieces = []
            pieces.append(piece)
        self._write_next(pieces, waits=True)
        self._folder.commit(dropping=old_parts)
        self._folder.move_waiting_rows()

    def _spans(self) -> list[_Span]:
        """In the order in which they are stored."""
        spans = []
        for part in self.names:
            holds, row = self._folder.files[part], 0
            for index, (scenario, first, stop) in enumerate(holds["games"]):
                rows = stop - first if self._kind == GAMES else holds["rows"][index]
                spans.append(_Span(scenario, first, stop, part, row, rows))
                row += rows
        return spans

    def _pieces_in_order(self) -> Iterator[Piece]:
        @functools.lru_cache(maxsize=_OPEN_PARTS)
        def read_part(name: str) -> pa.Table:
            return from_parquet(self._folder.read(name))

        for span in sorted(self._spans()):
            yield Piece(span.scenario, span.first, read_part(span.part).slice(span.first_row, span.rows))

    def damaged(self) -> dict[str, Damaged]:
        damaged = {}
        for name in self.names:
            try:
                self._folder.read(name)
            except Damaged as error:
                damaged[name] = error
        return damaged

    def rows(self) -> pa.Table:
        pieces = [piece.rows for piece in self._pieces_in_order()]
        return pa.concat_tables(pieces) if pieces else self._layout().table([])
