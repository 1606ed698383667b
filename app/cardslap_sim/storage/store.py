"""What a run has played so far: held in memory, or also saved to a folder every few seconds."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyarrow as pa
from pydantic import ValidationError

from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.tally import Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.errors import InputError
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.learned import NOTHING
from cardslap_sim.storage.rows import Piece, RowLayout, columns_of, from_parquet

_PLANS, _TALLIES, _PARTS = "state/plan-", "state/tallies-", "games/part-"

SAVE_SECONDS = 2.0
_FIRST_SAVE_SECONDS = 0.2
_ROWS_PER_PART = 200_000


class Entry(NamedTuple):
    """A scenario's games from 0 on, and whether they are all that it needs."""

    sample: Sample
    is_done: bool

    @property
    def games(self) -> int:
        return self.sample.tally.games


class Store:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.entries: dict[int, Entry] = {}
        self.learned = NOTHING
        self._pieces: list[Piece] = []

    @functools.cached_property
    def layout(self) -> RowLayout:
        return RowLayout(self.plan)

    @property
    def is_complete(self) -> bool:
        return sum(entry.is_done for entry in self.entries.values()) == len(self.plan.scenarios)

    def enter(self, scenario: int, entry: Entry, piece: Piece | None) -> None:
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
        self._unsaved: set[int] = set()
        self._saved_in: dict[int, str] = {}
        self._dropping: list[str] = []
        self._save_at = time.monotonic() + _FIRST_SAVE_SECONDS
        for name in folder.names(_TALLIES):
            try:
                entries = folder.read_json(name)
            except Damaged:
                if forgiving:
                    continue
                raise
            for saved in entries:
                sample = Sample(Tally.from_json(saved["tally"]), saved["probe"] and Tally.from_json(saved["probe"]))
                self.entries[saved["scenario"]] = Entry(sample, saved["done"])
                self._saved_in[saved["scenario"]] = name
        self._stored: dict[int, int] = {}
        for name in folder.names(_PARTS):
            self._stored.update((scenario, stop) for scenario, _, stop in folder.files[name]["games"])

    @functools.cached_property
    def layout(self) -> RowLayout:
        """A folder keeps the columns with which it was begun."""
        for name in self.folder.names(_PARTS):
            with contextlib.suppress(Damaged):
                return RowLayout(self.plan, columns_of(self.folder.read(name)))
        return RowLayout(self.plan)

    def enter(self, scenario: int, entry: Entry, piece: Piece | None) -> None:
        if piece and (known := self._stored.get(scenario, 0) - piece.first) > 0:  # played again for a lost tally
            piece = Piece(scenario, piece.first + known, piece.rows.slice(known)) if known < len(piece.rows) else None
        super().enter(scenario, entry, piece)
        self._unsaved.add(scenario)
        if time.monotonic() >= self._save_at or sum(len(piece.rows) for piece in self._pieces) >= _ROWS_PER_PART:
            self.save()

    def save(self) -> None:
        folder = self.folder
        if not (self._unsaved or self._dropping):
            return
        if self._pieces or not folder.names(_PARTS):  # even with no rows, pandas needs a file to read
            self.write_part(folder.next_name(_PARTS, ".parquet"), self._pieces)
        name = folder.next_name(_TALLIES, ".json.gz")
        entries = []
        for scenario in sorted(self._unsaved):
            (tally, probe), done = self.entries[scenario]
            entries.append(
                {
                    "scenario": scenario,
                    "done": done,
                    "tally": tally.to_json(),
                    "probe": probe and probe.to_json(),
                }
            )
            self._saved_in[scenario] = name
        folder.add_json(name, entries)
        folder.commit(dropping=[*self._dropping, *sorted(set(folder.names(_TALLIES)) - set(self._saved_in.values()))])
        self._pieces, self._unsaved, self._dropping = [], set(), []
        self._save_at = time.monotonic() + SAVE_SECONDS

    def take_over(self, is_done: Callable[[int, Sample], bool]) -> None:
        """Makes the folder this plan's, in one commit: a new one, or one whose plan was lost or asked for less."""
        self._dropping, self._unsaved = self.folder.names(_PLANS), set(self.entries)
        self.entries = {index: Entry(sample, is_done(index, sample)) for index, (sample, _) in self.entries.items()}
        name = self.folder.next_name(_PLANS, ".json.gz") if self._dropping else f"{_PLANS}1.json.gz"
        self.folder.add_json(name, self.plan.to_json())
        self.save() if self._unsaved or self._dropping else self.folder.commit()

    def put_in_order(self) -> None:
        """A run that went on to more games has added rows to its first scenarios after those of its last."""
        earlier, spans = self.folder.names(_PARTS), self._spans()
        if spans == sorted(spans):
            return
        pieces: list[Piece] = []
        for piece in self._in_order():
            if sum(len(one.rows) for one in pieces) >= _ROWS_PER_PART:
                self.write_part(self.folder.next_name(_PARTS, ".parquet"), pieces)
                pieces = []
            pieces.append(piece)
        self.write_part(self.folder.next_name(_PARTS, ".parquet"), pieces)
        self.folder.commit(dropping=earlier)

    def _spans(self) -> list[tuple[int, int, int, str, int]]:
        """The scenario, first game and stop of each stretch of rows, with its file and its place there."""
        spans = []
        for name in self.folder.names(_PARTS):
            place = 0
            for scenario, first, stop in self.folder.files[name]["games"]:
                spans.append((scenario, first, stop, name, place))
                place += stop - first
        return spans

    def _in_order(self) -> Iterator[Piece]:
        part = functools.lru_cache(maxsize=4)(lambda name: from_parquet(self.folder.read(name)))
        return (
            Piece(scenario, first, part(name).slice(place, stop - first))
            for scenario, first, stop, name, place in sorted(self._spans())
        )

    def write_part(self, name: str, pieces: list[Piece]) -> None:
        spans: dict[int, list[int]] = {}
        for piece in pieces:
            spans.setdefault(piece.scenario, [piece.scenario, piece.first, piece.stop])[2] = piece.stop
        self.folder.add(name, self.layout.to_parquet(pieces), games=list(spans.values()))

    def damaged_parts(self) -> dict[str, Damaged]:
        damaged = {}
        for name in self.folder.names(_PARTS):
            try:
                self.folder.read(name)
            except Damaged as error:
                damaged[name] = error
        return damaged

    def rows(self) -> pa.Table:
        pieces = [piece.rows for piece in self._in_order()]
        return pa.concat_tables(pieces) if pieces else super().rows()


def saved_plan(folder: Folder) -> Plan:
    saved = folder.read_json(next(iter(folder.names(_PLANS)), f"{_PLANS}1.json.gz"))
    try:
        return Plan.from_json(saved)
    except (KeyError, TypeError, ValidationError):
        raise InputError(
            f"{folder.path} has settings that this version does not know. Please upgrade cardslap-sim"
        ) from None
