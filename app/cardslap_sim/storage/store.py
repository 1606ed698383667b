"""What a run has played so far: held in memory, or also saved to a folder every few seconds."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import ValidationError

from cardslap_analysis.statistics.course import Course
from cardslap_analysis.statistics.estimates import Sample, is_tallied
from cardslap_analysis.statistics.tally import Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.errors import InputError
from cardslap_sim.storage.folder import FIRST_PLAN, PLANS, Damaged, Folder
from cardslap_sim.storage.learned import NOTHING
from cardslap_sim.storage.parts import Parts
from cardslap_sim.storage.rows import GAMES, POSITIONS, Piece, RowLayout, columns_of

_TALLIES = "state/tallies-"  # how the names of those files begin

SAVE_SECONDS = 2.0
_FIRST_SAVE_SECONDS = 0.2


class Tallied(NamedTuple):
    """A scenario's games from 0 on, and whether they are all that it needs."""

    sample: Sample
    is_done: bool

    @property
    def games(self) -> int:
        return self.sample.tally.games


class Store:
    """Holds tallies and the rows of games in memory."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.entries: dict[int, Tallied] = {}
        self.learned = NOTHING
        self.kinds = [GAMES]  # of the rows that it keeps
        self._pieces: list[Piece] = []

    @property
    def is_complete(self) -> bool:
        return sum(entry.is_done for entry in self.entries.values()) == len(self.plan.scenarios)

    def enter(self, scenario: int, entry: Tallied, pieces: Mapping[str, Piece]) -> None:
        """`pieces` go by kind."""
        self.entries[scenario] = entry
        self._pieces += pieces.values()

    def save(self) -> None:
        """There is nowhere to save to."""

    def rows(self) -> pa.Table:
        return RowLayout.of_games(self.plan).table(self._pieces)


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
        self.parts = {GAMES: Parts(folder, GAMES, self._layout_of_games)}
        if plan.follow:
            self.parts[POSITIONS] = Parts(folder, POSITIONS, lambda: RowLayout.of_positions(plan))
        self.kinds = list(self.parts)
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
        """Not until it has each row once and in order, since other programs read them without the manifest."""
        is_in_order = all(parts.is_in_order for parts in self.parts.values())
        return super().is_complete and is_in_order and self._has_listed_rows

    def _layout_of_games(self) -> RowLayout:
        """A folder keeps the columns with which it was begun."""
        for name in self.parts[GAMES].names:
            with contextlib.suppress(Damaged):
                return RowLayout.of_games(self.plan, columns_of(self.folder.read(name)))
        return RowLayout.of_games(self.plan)

    def enter(self, scenario: int, entry: Tallied, pieces: Mapping[str, Piece]) -> None:
        self.entries[scenario] = entry
        self._unsaved.add(scenario)
        for kind, piece in pieces.items():
            self.parts[kind].add(piece)
        if time.monotonic() >= self._save_at or any(parts.can_fill_a_part for parts in self.parts.values()):
            self.save()

    def save(self) -> None:
        folder = self.folder
        if not (self._unsaved or self._old_plans):
            return
        for parts in self.parts.values():
            parts.write_unsaved()

        name = folder.next_name(_TALLIES, ".json.gz")
        folder.add_json(name, [_entry_to_json(scenario, self.entries[scenario]) for scenario in sorted(self._unsaved)])
        for scenario in self._unsaved:
            self._tally_files[scenario] = name
        old_tallies = sorted(set(folder.names(_TALLIES)) - set(self._tally_files.values()))
        folder.commit(dropping=[*self._old_plans, *old_tallies])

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
        for parts in self.parts.values():
            if not parts.is_in_order:
                parts.put_in_order()
                self._has_listed_rows = self.folder.has_listed_rows()

    def rows(self) -> pa.Table:
        return self.parts[GAMES].rows()


def _entry_to_json(scenario: int, entry: Tallied) -> dict[str, Any]:
    tally, probe, course = entry.sample
    return {
        "scenario": scenario,
        "done": entry.is_done,
        "tally": tally.to_json(),
        "probe": probe.to_json() if probe else None,
        **({"course": course.to_json()} if course else {}),
    }


def _entry_from_json(record: dict[str, Any]) -> Tallied:
    probe = Tally.from_json(record["probe"]) if record["probe"] else None
    course = Course.from_json(record["course"]) if "course" in record else None
    return Tallied(Sample(Tally.from_json(record["tally"]), probe, course), record["done"])


def saved_plan(folder: Folder) -> Plan:
    saved = folder.read_plan()
    try:
        return Plan.from_json(saved)
    except (KeyError, TypeError, ValidationError):
        raise InputError(
            f"{folder.path} has settings that this version does not know. Please upgrade cardslap-sim"
        ) from None
