"""Learns about the players from `played`, by approximate Bayesian computation. docs/people.md has the method.

Unknowns are in standard deviations here, so what was believed before is a standard normal.
"""

import contextlib
import dataclasses
import warnings
from collections import deque
from collections.abc import Iterator

import numpy as np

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
_FEWEST_TABLES, _MOST_TABLES = 500, KEPT_DRAWS  # in a round
_MOST_LAST_ROUNDS = 6
_MOST_GROUPS = 6

RECENT = deque[tuple[str, Learned]](maxlen=8)


def learned_from(plan: Plan, pool: Pool, progress: Progress, folder: Folder | None) -> Learned:
    """It is learned once, and then kept in the folder."""
    if not plan.played:
        return NOTHING
    learned = None
    with contextlib.suppress(Damaged):
        learned = Learned.read(folder) if folder else None
    if learned is None:
        learned = _remembered(plan, pool, progress)
        if folder:
            learned.save(folder)
    for message in doubted_entries(plan, learned.doubted):
        warnings.warn(message, stacklevel=4)
    return learned


def _remembered(plan: Plan, pool: Pool, progress: Progress) -> Learned:
    """Other rules for the same family need no new lesson."""
    record = [vars(entry) | {"setup": entry.setup.saved(), "changes": None} for entry in plan.played]
    key = digest([plan.game.name, plan.seed, record])
    if (learned := dict(RECENT).get(key)) is None:
        RECENT.append((key, learned := _Lesson(plan, pool, progress).learn()))
    return learned


class _Lesson:
    def __init__(self, plan: Plan, pool: Pool, progress: Progress) -> None:
        self._plan, self._pool, self._progress = (
            dataclasses.replace(plan, skill_probe_ms=None, rates=()),
            pool,
            progress,
        )
        self._entries = {index: one for index, one in enumerate(plan.played) if plan.game.unknowns(one.setup)}
        self._sds = {one.path: one.sd for entry in plan.played[::-1] for one in plan.game.unknowns(entry.setup)}
        self._games = sum(entry.games for entry in self._entries.values())
        affordable = plan.game.simulation.learning_games // max(self._games, 1)
        self._tables = min(max(affordable // (_NARROWING_ROUNDS + 3), _FEWEST_TABLES), _MOST_TABLES)
        self._last_rounds = min(max(affordable // self._tables - _NARROWING_ROUNDS, 3), _MOST_LAST_ROUNDS)
        self._round = self._done = 0

    def learn(self) -> Learned:
        if not self._entries:
            return NOTHING
        noted = {index: _as_noted(entry)[None] for index, entry in self._entries.items()}
        proposal, doubted = posterior.Normal.standard(len(self._sds)), None
        for rounds in (*[1] * _NARROWING_ROUNDS, self._last_rounds):
            tried = [self._try(proposal) for _ in range(rounds)]
            tables = np.concatenate([tables for tables, _ in tried])
            records = {index: np.concatenate([own[index] for _, own in tried]) for index in noted}
            if doubted is None:
                doubted = [index for index in noted if self._is_unlike(index, noted[index], records[index])]
            found, weights = posterior.nearest(tables, self._features(records), self._features(noted)[0], proposal)
            proposal = posterior.Normal.around(found, weights)
        chosen = posterior.resampled(
            found, weights, normals(self._plan.seed, "order", np.arange(KEPT_DRAWS, dtype=np.uint64))
        )
        return Learned(
            {path: (sd * own).round(4) for (path, sd), own in zip(self._sds.items(), chosen.T, strict=True)},
            doubted or [],
        )

    def _try(self, proposal: posterior.Normal) -> tuple[Floats, dict[int, Floats]]:
        """Draws tables, and has each play every entry's games. Returns them, and each entry's totals by table."""
        self._round += 1
        numbers = np.arange(self._tables, dtype=np.uint64)
        tables = proposal.at(
            np.array([normals(self._plan.seed, f"{self._round} {path}", numbers) for path in self._sds]).T
        )
        offsets = Learned({path: sd * own for (path, sd), own in zip(self._sds.items(), tables.T, strict=True)}, [])
        total = (_NARROWING_ROUNDS + self._last_rounds) * self._tables * self._games
        records, sample = {}, None
        for job, chunk in scheduling.play(self._jobs(offsets), self._pool):
            sample, self._done = chunk.sample.after(sample if chunk.first else None), self._done + chunk.games
            self._progress.show(0, 1, f"Learning from {counted(self._games, 'game')}: {self._done / total:.0%}")
            if sample.tally.games == job.stop:
                records[job.key] = self._as_played(self._entries[job.key], sample)
        return tables, records

    def _jobs(self, offsets: Learned) -> Iterator[scheduling.Job]:
        for index, entry in self._entries.items():
            work = prepare(self._plan, entry.setup, offsets)
            work = work._replace(
                seed=int(digest([self._plan.seed, self._round, index])[:16], 16),
                inputs=work.inputs._replace(block=entry.games),
                draws=dataclasses.replace(work.draws, block=entry.games),
            )
            yield scheduling.Job(index, work, 0, self._tables * entry.games)

    def _as_played(self, entry: Noted, sample: Sample) -> Floats:
        """By table, what `_as_noted` gives."""
        seats, counted = range(len(entry.setup.players)), self._plan.game.analysis.noted_quantity
        names = [
            *(f"win_rate.{seat}" for seat in seats if entry.wins),
            *(f"{counted}.{seat}" for seat in seats if entry.totals),
        ]
        return np.array(
            [sample.tally.halves[name].sum(axis=1) for name in names + ["clock"] * bool(entry.minutes)], float
        ).T

    def _features(self, records: dict[int, Floats]) -> Floats:
        """Totals over the entries that had the same table, as far as that leaves few enough to regress on."""
        games: dict[str, int] = {}
        keys = {index: digest(self._entries[index].setup.saved()) for index in records}
        for index, key in keys.items():
            games[key] = games.get(key, 0) + self._entries[index].games
        apart = sorted(games, key=lambda key: -games[key])[: _MOST_GROUPS - 1] if len(games) <= 2 * _MOST_GROUPS else []
        totals: dict[tuple[str, str, str], Floats] = {}
        for index, record in records.items():
            for (kind, name), column in zip(_labels(self._entries[index]), record.T, strict=True):
                label = keys[index] if keys[index] in apart else "", kind, name
                totals[label] = totals.get(label, 0) + column
        return np.array([_evened(kind, column) for (_, kind, _), column in totals.items()]).T

    def _is_unlike(self, index: int, noted: Floats, played: Floats) -> bool:
        """Whether it is further from every drawn table's record than any of those is from all the others."""
        from scipy.spatial import KDTree  # which a run without `played` should not wait for

        kinds = [kind for kind, _ in _labels(self._entries[index])]
        points = np.array([_evened(kind, column) for kind, column in zip(kinds, np.r_[noted, played].T, strict=True)]).T
        points /= points.std(axis=0) + 1e-9
        gaps = KDTree(points).query(points, 2)[0][:, 1]
        # Rare wins leave wide gaps, in which a total of minutes that was typed for their average could hide.
        is_too_long = kinds[-1] == "clock" and self._entries[index].games > 1 and points[0, -1] > points[1:, -1].max()
        return bool(is_too_long or gaps[0] > 1.25 * gaps[1:].max())


def _labels(entry: Noted) -> list[tuple[str, str]]:
    kinds = ["wins"] * bool(entry.wins) + ["totals"] * bool(entry.totals)
    return [(kind, name) for kind in kinds for name in entry.setup.names] + [("clock", "")] * bool(entry.minutes)


def _as_noted(entry: Noted) -> Floats:
    clock = [entry.minutes * entry.games * MICROSECONDS_PER_MINUTE] if entry.minutes else []
    return np.array([*(entry.wins or ()), *(entry.totals or ()), *clock], float)


def _evened(kind: str, totals: Floats) -> Floats:
    """On a scale where the noise is about the same at any size."""
    return np.log1p(totals) if kind == "clock" else np.sign(totals) * np.sqrt(np.abs(totals))
