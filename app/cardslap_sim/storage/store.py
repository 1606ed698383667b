"""What a run has played so far: held in memory, or also saved to a folder every few seconds."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import ValidationError

from cardslap_analysis.statistics.estimates import Sample, is_tallied
from cardslap_analysis.statistics.tally import Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.errors import InputError
from cardslap_sim.storage.folder import FIRST_PLAN, PLANS, Damaged, Folder
from cardslap_sim.storage.learned import NOTHING
from cardslap_sim.storage.rows import Piece, RowLayout, columns_of, from_parquet

# How the names of a folder's files begin.
_TALLIES = "state/tallies-"
_PARTS = "games/part-"

SAVE_SECONDS = 2.0
_FIRST_SAVE_SECONDS = 0.2
_ROWS_PER_PART = 200_000
_OPEN_PARTS = 4  # how many are kept in memory while rows are read in order


class Tallied(NamedTuple):
    """A scenario's games from 0 on, and whether they are all that it needs."""

    sample: Sample
    is_done: bool

    @property
    def games(self) -> int:
        return self.sample.tally.games


class _Span(NamedTuple):
    """Consecutive games of one scenario, and where they are stored."""

    scenario: int
    first: int
    stop: int
    part: str
    first_row: int


class Store:
    """Holds everything in memory."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.entries: dict[int, Tallied] = {}
        self.learned = NOTHING
        self._pieces: list[Piece] = []

    @functools.cached_property
    def layout(self) -> RowLayout:
        return RowLayout(self.plan)

    @property
    def is_complete(self) -> bool:
        return sum(entry.is_done for entry in self.entries.values()) == len(self.plan.scenarios)

    def enter(self, scenario: int, entry: Tallied, piece: Piece | None) -> None:
        self.entries[scenario] = entry
        if piece:
            self._pieces.append(piece)

    def save(self) -> None:
        """There is nowhere to save to."""

    def rows(self) -> pa.Table:
        return self.layout.table(self._pieces)


class FolderStore(Store):
    """Tallies and rows are committed together, so no stop loses a saved game or counts one twice."""

    def __init__(self, plan: Plan, folder: Folder, *, forgiving: bool) -> None:
        """A `forgiving` store forgets damaged tallies, so that their games are played again."""
        super().__init__(plan)
        self.folder = folder
        self._unsaved: set[int] = set()  # scenarios
        self._tally_files: dict[int, str] = {}  # by scenario, the file that has its latest tally
        self._old_plans: list[str] = []  # files to drop at the next save
        self._save_at = time.monotonic() + _FIRST_SAVE_SECONDS
        self._read_tallies(forgiving=forgiving)
        self._rows_at_start = {span.scenario: span.stop for span in self._spans()}
        self._has_listed_rows = folder.has_listed_rows()
        self.plan = replace(plan, absent=frozenset(self._untallied_metrics()))

    def _read_tallies(self, *, forgiving: bool) -> None:
        for name in self.folder.names(_TALLIES):
            try:
                records = self.folder.read_json(name)
            except Damaged:
                if forgiving:
                    continue
                raise
            for record in records:
                self.entries[record["scenario"]] = _entry_from_json(record)
                self._tally_files[record["scenario"]] = name

    def _untallied_metrics(self) -> Iterator[str]:
        for index, entry in self.entries.items():
            metrics = self.plan.metrics(self.plan.scenarios[index].setup)
            yield from (name for name, metric in metrics.items() if not is_tallied(metric, entry.sample.tally))

    @property
    def is_complete(self) -> bool:
        """Not until games/ has each row once and in order, since other programs read it without the manifest."""
        return super().is_complete and self._is_in_order() and self._has_listed_rows

    @functools.cached_property
    def layout(self) -> RowLayout:
        """A folder keeps the columns with which it was begun."""
        for name in self.folder.names(_PARTS):
            with contextlib.suppress(Damaged):
                return RowLayout(self.plan, columns_of(self.folder.read(name)))
        return RowLayout(self.plan)

    def enter(self, scenario: int, entry: Tallied, piece: Piece | None) -> None:
        if piece:
            piece = self._without_stored_rows(piece)
        super().enter(scenario, entry, piece)
        self._unsaved.add(scenario)
        if time.monotonic() >= self._save_at or _fill_a_part(self._pieces):
            self.save()

    def _without_stored_rows(self, piece: Piece) -> Piece | None:
        """When games are played again for a damaged tally, the folder may still have their rows."""
        stored_until = self._rows_at_start.get(piece.scenario, 0)
        if stored_until <= piece.first:
            return piece
        if stored_until >= piece.stop:
            return None
        return Piece(piece.scenario, stored_until, piece.rows.slice(stored_until - piece.first))

    def save(self) -> None:
        folder = self.folder
        if not (self._unsaved or self._old_plans):
            return
        if self._pieces or not folder.names(_PARTS):  # even with no rows, pandas needs a file to read
            self._write_next_part(self._pieces)

        name = folder.next_name(_TALLIES, ".json.gz")
        folder.add_json(name, [_entry_to_json(scenario, self.entries[scenario]) for scenario in sorted(self._unsaved)])
        for scenario in self._unsaved:
            self._tally_files[scenario] = name
        old_tallies = sorted(set(folder.names(_TALLIES)) - set(self._tally_files.values()))
        folder.commit(dropping=[*self._old_plans, *old_tallies])

        self._pieces = []
        self._unsaved = set()
        self._old_plans = []
        self._save_at = time.monotonic() + SAVE_SECONDS

    def take_over(self, is_done: Callable[[int, Sample], bool]) -> None:
        """Saves this plan as the folder's, in one commit. The folder is new, or its plan was lost or asked for less."""
        self.entries = {index: Tallied(sample, is_done(index, sample)) for index, (sample, _) in self.entries.items()}
        self._unsaved = set(self.entries)
        self._old_plans = self.folder.names(PLANS)
        name = self.folder.next_name(PLANS, ".json.gz") if self._old_plans else FIRST_PLAN
        self.folder.add_json(name, self.plan.to_json())
        if self._unsaved or self._old_plans:
            self.save()
        else:
            self.folder.commit()

    def put_in_order(self) -> None:
        """Rewrites games/ if a run that went on to more games has put rows of early scenarios after later ones."""
        if self._is_in_order():
            return
        old_parts = self.folder.names(_PARTS)
        pieces: list[Piece] = []
        for piece in self._pieces_in_order():
            if _fill_a_part(pieces):
                self._write_next_part(pieces, waits=True)
                pieces = []
            pieces.append(piece)
        self._write_next_part(pieces, waits=True)
        self.folder.commit(dropping=old_parts)
        self.folder.move_waiting_rows()
        self._has_listed_rows = self.folder.has_listed_rows()

    def _is_in_order(self) -> bool:
        spans = self._spans()
        return spans == sorted(spans)

    def _spans(self) -> list[_Span]:
        """In the order in which they are stored."""
        spans = []
        for part in self.folder.names(_PARTS):
            row = 0
            for scenario, first, stop in self.folder.files[part]["games"]:
                spans.append(_Span(scenario, first, stop, part, row))
                row += stop - first
        return spans

    def _pieces_in_order(self) -> Iterator[Piece]:
        @functools.lru_cache(maxsize=_OPEN_PARTS)
        def read_part(name: str) -> pa.Table:
            return from_parquet(self.folder.read(name))

        for span in sorted(self._spans()):
            rows = read_part(span.part).slice(span.first_row, span.stop - span.first)
            yield Piece(span.scenario, span.first, rows)

    def _write_next_part(self, pieces: list[Piece], waits: bool = False) -> None:
        self.write_part(self.folder.next_name(_PARTS, ".parquet"), pieces, waits)

    def write_part(self, name: str, pieces: list[Piece], waits: bool = False) -> None:
        firsts: dict[int, int] = {}
        stops: dict[int, int] = {}
        for piece in pieces:
            firsts.setdefault(piece.scenario, piece.first)
            stops[piece.scenario] = piece.stop
        games = [[scenario, firsts[scenario], stops[scenario]] for scenario in firsts]
        self.folder.add(name, self.layout.to_parquet(pieces), waits=waits, games=games)

    def damaged_parts(self) -> dict[str, Damaged]:
        damaged = {}
        for name in self.folder.names(_PARTS):
            try:
                self.folder.read(name)
            except Damaged as error:
                damaged[name] = error
        return damaged

    def rows(self) -> pa.Table:
        pieces = [piece.rows for piece in self._pieces_in_order()]
        return pa.concat_tables(pieces) if pieces else super().rows()


def _fill_a_part(pieces: list[Piece]) -> bool:
    return sum(len(piece.rows) for piece in pieces) >= _ROWS_PER_PART


def _entry_to_json(scenario: int, entry: Tallied) -> dict[str, Any]:
    tally, probe = entry.sample
    return {
        "scenario": scenario,
        "done": entry.is_done,
        "tally": tally.to_json(),
        "probe": probe.to_json() if probe else None,
    }


def _entry_from_json(record: dict[str, Any]) -> Tallied:
    probe = Tally.from_json(record["probe"]) if record["probe"] else None
    return Tallied(Sample(Tally.from_json(record["tally"]), probe), record["done"])


def saved_plan(folder: Folder) -> Plan:
    saved = folder.read_plan()
    try:
        return Plan.from_json(saved)
    except (KeyError, TypeError, ValidationError):
        raise InputError(
            f"{folder.path} has settings that this version does not know. Please upgrade cardslap-sim"
        ) from None
