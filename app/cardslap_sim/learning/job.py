"""Learning, round by round: tables play the noted games, and what they gave says which tables to try next."""

import contextlib
import warnings
from collections import deque
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from cardslap_analysis.statistics.checks import SLAPS_PER_GAME, Check
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.tally import KEPT_DRAWS
from cardslap_analysis.text import counted
from cardslap_sim.config.plan import Plan, digest
from cardslap_sim.engine.chunks import Pool
from cardslap_sim.engine.progress import Progress
from cardslap_sim.errors import warning_with_parts
from cardslap_sim.learning.checking import checks
from cardslap_sim.learning.pooling import Group, Sums, pooled
from cardslap_sim.learning.posterior import posterior
from cardslap_sim.learning.prior import Prior
from cardslap_sim.learning.rehearsal import Rehearsal
from cardslap_sim.learning.timers import believed
from cardslap_sim.reporting.describing import doubts_of_the_model
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.learned import NOTHING, Learned

if TYPE_CHECKING:
    from cardslap_sim.learning.likelihood import Likelihood

_ROUNDS = 5  # and one more for a record that is past both stages
# A long record first counts for only so many games. Tables that all fitted it exactly would give the next regression
# too little to go on.
_STAGES = (40, 200)
_FIRST_ROUND_WIDENING = 1.4  # so that some of its tables are as surprising as a record may be
_MOST_GAMES = 48  # of a group that one table plays in a round. The noise in a longer record is worked out from theirs
_FEWEST_TABLES, _MOST_TABLES = 600, KEPT_DRAWS  # that play in a round
_FEWEST_DRAWN = 1024
_DECIMALS = 4

RECENT = deque[tuple[str, Learned]](maxlen=8)


class _Round(NamedTuple):
    offsets: Floats  # by table and unknown
    sums: list[Sums]  # by group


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
    for message in doubts_of_the_model(learned):
        warnings.warn(warning_with_parts(message), stacklevel=4)
    return learned


def _learn_or_recall(plan: Plan, pool: Pool, progress: Progress) -> Learned:
    """Cached, since learning does not depend on the variant."""
    entries, left_out = believed(plan, pool)
    if not entries:
        return Learned({}, warnings=left_out)
    groups = pooled(entries, plan.game.simulation.traits)
    record = [
        [group.kind, [(part.key, part.games) for part in group.parts], [sums.tolist() for sums in group.noted]]
        for group in groups
    ]
    key = digest([plan.game.name, plan.seed, record])
    learned = dict(RECENT).get(key)
    if learned is None:
        learned = _Learner(plan, groups, pool, progress).learn()
        if learned.offsets and any(check.what == SLAPS_PER_GAME for check in learned.checks):
            # To explain such a number of slaps, the tables have been bent away from the wins and the minutes.
            by_shares = [group._replace(trusts_only_shares=True) for group in groups]
            learned = _Learner(plan, by_shares, pool, progress).learn()
        RECENT.append((key, learned))
    return learned._replace(warnings=left_out)


class _Learner:
    def __init__(self, plan: Plan, groups: list[Group], pool: Pool, progress: Progress) -> None:
        self._simulation = simulation = plan.game.simulation
        self._groups = groups
        self._thinned = [group.thinned(_MOST_GAMES) for group in groups]
        self._prior = Prior(plan.game, groups)
        self._powers = _powers(_games_of(groups))
        self._draws_count = all(simulation.can_draw(part.setup) for group in groups for part in group.parts)
        self._rng = np.random.default_rng(plan.seed)
        self._rehearsal = Rehearsal(plan, pool, self._rng, self._count)

        self._progress = progress
        self._games_played = 0
        self._all_games = self._tables_for(groups) * _games_of(groups)
        if self._prior.size:
            self._all_games += (1 + len(self._powers)) * self._tables_for(self._thinned) * _games_of(self._thinned)

    def learn(self) -> Learned:
        tables = self._tables_for(self._groups)
        if not self._prior.size:
            return Learned({}, self._checks(self._rehearsal.play(self._groups, {}, tables)))

        likelihood = self._fitted_in_rounds()
        plausible = self._drawn(likelihood, power=1, at_least=tables)[:tables]
        played = self._rehearsal.play(self._groups, self._prior.by_path(plausible), tables)
        # Now that they have played the whole record, it shows where the regression was wrong about a table.
        kept = likelihood.foretells(self._prior.offsets(plausible), played)
        offsets = self._prior.by_path(np.resize(plausible[kept], (KEPT_DRAWS, self._prior.size)))
        rounded = {path: values.round(_DECIMALS) for path, values in offsets.items()}
        return Learned(rounded, self._checks([Sums(*(rows[kept] for rows in sums)) for sums in played]))

    def _checks(self, played: list[Sums]) -> list[Check]:
        return checks(self._groups, played, self._simulation.counted, self._draws_count, self._rng)

    def _tables_for(self, groups: list[Group]) -> int:
        """A long record affords fewer."""
        affordable = self._simulation.learning_games // (_ROUNDS + 1) // _games_of(groups)
        return min(max(affordable, _FEWEST_TABLES), _MOST_TABLES)

    def _fitted_in_rounds(self) -> "Likelihood":
        playing = self._tables_for(self._thinned)
        first = self._round(_FIRST_ROUND_WIDENING * self._from_the_prior(playing))
        likelihood = self._fitted([first])
        rounds = []  # without the first, whose tables are far from where the regression must be good
        for power in self._powers:
            tables = self._drawn(likelihood, power)
            rounds.append(self._round(np.resize(tables, (playing, self._prior.size))))  # repeated, if too few
            likelihood = self._fitted(rounds)
        return likelihood

    def _from_the_prior(self, tables: int) -> Floats:
        return self._rng.standard_normal((tables, self._prior.size))

    def _round(self, tables: Floats) -> _Round:
        sums = self._rehearsal.play(self._thinned, self._prior.by_path(tables), len(tables))
        return _Round(self._prior.offsets(tables), sums)

    def _fitted(self, rounds: list[_Round]) -> "Likelihood":
        # It imports scipy's optimiser, which a run without `played` should not wait for.
        from cardslap_sim.learning.likelihood import Likelihood, Rehearsed

        played = []
        for index, group in enumerate(self._thinned):
            by_field = zip(*(one.sums[index] for one in rounds), strict=True)
            played.append(Rehearsed(group.games, Sums(*map(np.vstack, by_field))))
        with threadpool_limits(1):  # on matrices this small, threads only wait for each other
            return Likelihood(np.vstack([one.offsets for one in rounds]), self._groups, played, self._draws_count)

    def _drawn(self, likelihood: "Likelihood", power: float, at_least: int = 0) -> Floats:
        start = self._from_the_prior(max(at_least, _FEWEST_DRAWN))
        with threadpool_limits(1):
            return posterior(lambda tables: power * likelihood.log(self._prior.offsets(tables)), start, self._rng)

    def _count(self, games: int) -> None:
        self._games_played += games
        noted = counted(_games_of(self._groups), "game")
        self._progress.show(0, 1, f"Learning from {noted}: {self._games_played / self._all_games:.0%}")


def _powers(games: int) -> list[float]:
    """For each round after the first, how much of the likelihood counts in drawing its tables."""
    rising = [stage / games for stage in _STAGES if stage < games]
    first = rising[0] if rising else 1.0
    return [first] * (_ROUNDS - 2) + rising[1:] + [1.0]


def _games_of(groups: list[Group]) -> int:
    return sum(group.games for group in groups)
