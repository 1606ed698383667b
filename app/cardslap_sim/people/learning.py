"""Learns about the players from `played`, by approximate Bayesian computation. docs/people.md has the method.

A table is one value for each unknown. Here those are in standard deviations, so the prior is a standard normal.
A record is what was noted of an entry's games, or the same totals when a table plays them.
"""

import contextlib
import dataclasses
import warnings
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.tally import KEPT_DRAWS
from cardslap_analysis.text import counted
from cardslap_sim.config.plan import Noted, Plan, digest
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import Progress
from cardslap_sim.people import posterior
from cardslap_sim.reporting.describing import doubted_entries
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.learned import NOTHING, Learned
from cardslap_simulate.tables.draws import normals

_NARROWING_ROUNDS = 3
_FEWEST_LAST_ROUNDS = 3
_MOST_LAST_ROUNDS = 6
_FEWEST_TABLES = 500  # in a round
_MOST_TABLES = KEPT_DRAWS
_MOST_GROUPS = 6  # of entries, each with totals of its own
_DECIMALS = 4
_SEED_HEX_DIGITS = 16  # 64 bits
_UNLIKE_RATIO = 1.25  # how much further out than any simulated record a real one must be, to be doubted

RECENT = deque[tuple[str, Learned]](maxlen=8)


class _Total(NamedTuple):
    """One number of a record."""

    kind: str  # "wins", "totals" (of slaps or scores) or "clock"
    player: str = ""


def learned_from(plan: Plan, pool: Pool, progress: Progress, folder: Folder | None) -> Learned:
    """It is learned once, and then kept in the folder."""
    if not plan.played:
        return NOTHING
    learned = None
    if folder:
        with contextlib.suppress(Damaged):
            learned = Learned.read(folder)
    if learned is None:
        learned = _learn_or_recall(plan, pool, progress)
        if folder:
            learned.save(folder)
    for message in doubted_entries(plan, learned.doubted):
        warnings.warn(message, stacklevel=4)
    return learned


def _learn_or_recall(plan: Plan, pool: Pool, progress: Progress) -> Learned:
    """Cached, since learning does not depend on the variant."""
    entries = [vars(entry) | {"setup": entry.setup.saved(), "changes": None} for entry in plan.played]
    key = digest([plan.game.name, plan.seed, entries])
    learned = dict(RECENT).get(key)
    if learned is None:
        learned = _Learner(plan, pool, progress).learn()
        RECENT.append((key, learned))
    return learned


class _Learner:
    def __init__(self, plan: Plan, pool: Pool, progress: Progress) -> None:
        self._plan = dataclasses.replace(plan, skill_probe_ms=None, rates=())
        self._pool = pool
        self._progress = progress
        self._entries = {index: entry for index, entry in enumerate(plan.played) if plan.game.unknowns(entry.setup)}
        self._sds: dict[str, float] = {}  # by each unknown's path. Where entries differ, the earliest counts
        for entry in reversed(plan.played):
            for unknown in plan.game.unknowns(entry.setup):
                self._sds[unknown.path] = unknown.sd
        self._noted_games = sum(entry.games for entry in self._entries.values())

        # Every table plays all the noted games, so a long record affords fewer tables.
        affordable_tables = plan.game.simulation.learning_games // max(self._noted_games, 1)
        fewest_rounds = _NARROWING_ROUNDS + _FEWEST_LAST_ROUNDS
        self._tables = _clamped(affordable_tables // fewest_rounds, _FEWEST_TABLES, _MOST_TABLES)
        rounds_left = affordable_tables // self._tables - _NARROWING_ROUNDS
        self._last_rounds = _clamped(rounds_left, _FEWEST_LAST_ROUNDS, _MOST_LAST_ROUNDS)

        self._round = 0
        self._games_played = 0

    def learn(self) -> Learned:
        """Each step draws tables from near those that fitted best in the step before. The last is several rounds."""
        if not self._entries:
            return NOTHING
        noted = {index: _noted_record(entry)[np.newaxis] for index, entry in self._entries.items()}
        noted_features = self._features(noted)[0]
        proposal = posterior.Normal.standard(len(self._sds))
        doubted = []
        for step in range(_NARROWING_ROUNDS + 1):
            rounds = 1 if step < _NARROWING_ROUNDS else self._last_rounds
            tables, records = self._play_rounds(proposal, rounds)
            if step == 0:  # only these tables are drawn from the prior
                doubted = [index for index in noted if _is_unlike(self._entries[index], noted[index], records[index])]
            nearest, weights = posterior.nearest(tables, self._features(records), noted_features, proposal)
            proposal = posterior.Normal.around(nearest, weights)

        lots = normals(self._plan.seed, "order", np.arange(KEPT_DRAWS, dtype=np.uint64))
        offsets = self._offsets(posterior.resampled(nearest, weights, lots))
        return Learned({path: values.round(_DECIMALS) for path, values in offsets.items()}, doubted)

    def _offsets(self, tables: Floats) -> dict[str, Floats]:
        """From standard deviations to each unknown's own scale."""
        return {path: sd * column for (path, sd), column in zip(self._sds.items(), tables.T, strict=True)}

    def _play_rounds(self, proposal: posterior.Normal, rounds: int) -> tuple[Floats, dict[int, Floats]]:
        """Returns the tables that were drawn, and for each entry a record per table."""
        tables = []
        records = []
        for _ in range(rounds):
            self._round += 1
            tables.append(self._draw_tables(proposal))
            records.append(self._play_entries(tables[-1]))
        by_entry = {index: np.concatenate([of_round[index] for of_round in records]) for index in self._entries}
        return np.concatenate(tables), by_entry

    def _draw_tables(self, proposal: posterior.Normal) -> Floats:
        numbers = np.arange(self._tables, dtype=np.uint64)
        by_unknown = [normals(self._plan.seed, f"{self._round} {path}", numbers) for path in self._sds]
        return proposal.at(np.array(by_unknown).T)

    def _play_entries(self, tables: Floats) -> dict[int, Floats]:
        """Has each table play every entry's games."""
        records = {}
        sample = None
        for job, chunk in scheduling.play(self._jobs(tables), self._pool):
            if chunk.first == 0:  # the next entry
                sample = None
            sample = chunk.sample.after(sample)
            self._count(chunk.games)
            if sample.tally.games == job.stop:
                records[job.key] = self._played_records(job.key, sample)
        return records

    def _count(self, games: int) -> None:
        self._games_played += games
        all_games = (_NARROWING_ROUNDS + self._last_rounds) * self._tables * self._noted_games
        noted = counted(self._noted_games, "game")
        self._progress.show(0, 1, f"Learning from {noted}: {self._games_played / all_games:.0%}")

    def _jobs(self, tables: Floats) -> Iterator[scheduling.Job]:
        """A job for each entry, in which each table plays one block of as many games as the entry has."""
        drawn = Learned(self._offsets(tables), doubted=[])
        for index, entry in self._entries.items():
            work = prepare(self._plan, entry.setup, drawn)
            work = work._replace(
                seed=int(digest([self._plan.seed, self._round, index])[:_SEED_HEX_DIGITS], base=16),
                inputs=work.inputs._replace(block=entry.games),
                draws=dataclasses.replace(work.draws, block=entry.games),
            )
            yield scheduling.Job(index, work, first=0, stop=self._tables * entry.games)

    def _played_records(self, index: int, sample: Sample) -> Floats:
        """A row per table, with the same totals as `_noted_record`."""
        entry = self._entries[index]
        seats = range(len(entry.setup.players))
        quantities = []
        if entry.wins:
            quantities += [f"win_rate.{seat}" for seat in seats]
        if entry.totals:
            quantities += [f"{self._plan.game.analysis.noted_quantity}.{seat}" for seat in seats]
        if entry.minutes:
            quantities.append("clock")
        records = np.array([sample.tally.halves[name].sum(axis=1) for name in quantities], float).T

        # A draw that the model cannot give says nothing about who wins, so each table leaves out as many winners.
        if entry.wins and sum(entry.wins) < entry.games and not self._plan.game.simulation.can_draw(entry.setup):
            numbers = np.arange(self._tables * entry.games, dtype=np.uint64)
            lots = normals(self._plan.seed, f"{self._round} winners of {index}", numbers)
            shuffled_games = lots.reshape(self._tables, entry.games).argsort(axis=1)
            records[:, seats] = _wins_among(shuffled_games[:, : sum(entry.wins)], records[:, seats])
        return records

    def _features(self, records: dict[int, Floats]) -> Floats:
        """A row per table of what to regress on: each total, summed over the entries of each group."""
        groups = self._groups()
        sums: dict[tuple[str, _Total], Floats] = {}
        for index, record in records.items():
            for total, column in zip(_totals_of(self._entries[index]), record.T, strict=True):
                key = (groups[index], total)
                sums[key] = sums.get(key, 0) + column
        return np.array([_with_even_noise(total, column) for (_, total), column in sums.items()]).T

    def _groups(self) -> dict[int, str]:
        """Each entry's group. Entries with the same setup go together, and the rarer setups share the group ""."""
        setups = {index: digest(entry.setup.saved()) for index, entry in self._entries.items()}
        games: Counter[str] = Counter()
        for index, setup in setups.items():
            games[setup] += self._entries[index].games
        if len(games) > 2 * _MOST_GROUPS:  # with so many setups, a few groups of their own would tell little
            return dict.fromkeys(setups, "")
        commonest = {setup for setup, _ in games.most_common(_MOST_GROUPS - 1)}
        return {index: setup if setup in commonest else "" for index, setup in setups.items()}


def _wins_among(games: NDArray[np.intp], wins: Floats) -> Floats:
    """Each seat's wins in just these games, at each table. Games are numbered by winner, the first seat's first."""
    ends = wins.cumsum(axis=1)
    up_to_each_seat = (games[:, :, np.newaxis] < ends[:, np.newaxis, :]).sum(axis=1)
    return np.diff(up_to_each_seat, axis=1, prepend=0).astype(float)


def _is_unlike(entry: Noted, noted: Floats, played: Floats) -> bool:
    """Whether the noted record is further from every played one than any of those is from its nearest neighbour."""
    from scipy.spatial import KDTree  # which a run without `played` should not wait for

    records = np.concatenate([noted, played])  # so row 0 is the real one
    columns = [_with_even_noise(total, column) for total, column in zip(_totals_of(entry), records.T, strict=True)]
    points = np.array(columns).T
    points /= points.std(axis=0) + posterior.TINY
    distances, _ = KDTree(points).query(points, k=2)
    gaps = distances[:, 1]  # the nearest point to each is itself

    # Someone may type all the games' minutes for their average. The wide gaps between rare wins could hide that.
    if entry.minutes and entry.games > 1:
        clock = points[:, -1]
        if clock[0] > clock[1:].max():
            return True
    return bool(gaps[0] > _UNLIKE_RATIO * gaps[1:].max())


def _totals_of(entry: Noted) -> list[_Total]:
    """What each number of an entry's record is."""
    totals = []
    if entry.wins:
        totals += [_Total("wins", name) for name in entry.setup.names]
    if entry.totals:
        totals += [_Total("totals", name) for name in entry.setup.names]
    if entry.minutes:
        totals.append(_Total("clock"))
    return totals


def _noted_record(entry: Noted) -> Floats:
    record: list[float] = []
    if entry.wins:
        record += entry.wins
    if entry.totals:
        record += entry.totals
    if entry.minutes:
        record.append(entry.minutes * entry.games * MICROSECONDS_PER_MINUTE)
    return np.array(record, float)


def _with_even_noise(total: _Total, values: Floats) -> Floats:
    """On a scale where the noise is about the same at any size: logs of times, and square roots of counts."""
    if total.kind == "clock":
        return np.log1p(values)
    return np.sign(values) * np.sqrt(np.abs(values))  # a score may be negative


def _clamped(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)
