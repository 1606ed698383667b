"""A whole `balance`: shares out the budget, searches, confirms the choice on fresh games and writes the folder."""

import dataclasses
from typing import Any

from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.result import NUDGE_MS, Answer, publish
from cardslap_sim.balancing.search import FIRST_GAMES, Search
from cardslap_sim.balancing.space import Space
from cardslap_sim.balancing.trials import Bench, Trial, Trials
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import Plan
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG
from cardslap_sim.people.learning import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import write_config
from cardslap_sim.running import Options

_SEARCH = "57680fb6a4cf08b7"  # change it whenever the search would go another way
_FEWEST_FRESH_GAMES = 20_000  # with fewer, even perfect rules would have too wide an interval to count as fair
_SIDE_GAMES = 20_000  # for the rules as they were, and for each nudge of a player's reflexes


def balance(loaded: Loaded, options: Options) -> Answer:
    space, plan = Space(loaded), loaded.plan
    goals = Goals(loaded.search.goals, plan.game.analysis.guards, plan.metrics(space.base))
    if "skill_edge" not in goals.metrics:
        plan = dataclasses.replace(plan, skill_probe_ms=None)
    warn_of_doubts(plan)
    if len(plan.scenarios) > 1:
        LOG.info("balance starts from the config's own rules, and leaves its variants and sweep aside.")
    with (
        open_pool(options.threads, options.cluster, options.progress) as pool,
        options.claim(loaded, "balance", lambda: _identity(loaded)) as folder,
    ):
        if folder:
            write_config(folder, loaded)
        bench = Bench(plan, pool, options.progress, learned_from(plan, pool, options.progress, folder))
        fresh_games, side_games, search_games = _share_out(plan, len(space.base.players), loaded.search.budget)
        trials = Trials(bench, space, goals.metrics, search_games, folder)
        first_games = FIRST_GAMES if search_games is None else max(min(FIRST_GAMES, search_games // 30), 10)
        search = Search(space, goals, trials, plan.seed, first_games, fresh_games)

        def tell(best: Trial) -> None:
            unfairness = best.figures["unfairness"].value
            bench.status = f"; {len(search.archive.trials):,} candidates, the best with unfairness {unfairness:.2f}"

        choice = search.run(tell)
        trials.save()
        if search_games is None:  # the default budget is in cards, and very long games must not break it here
            longest = max(trial.figures["cards"].value or 1 for trial in (choice, search.archive.trials[()]))
            affordable = max(int(plan.game.simulation.search_cards / 2 / longest), first_games)
            fresh_games, side_games = min(fresh_games, affordable), min(side_games, affordable // 16 + 1)

        bench.status = "; confirming on fresh games"
        chosen: Any = space.setup(choice.candidate)
        nudges = [(seat, ms) for seat in range(len(chosen.players)) for ms in (-NUDGE_MS, NUDGE_MS)]
        setups = [(chosen, fresh_games), (space.base, side_games), *((chosen.shifted(*n), side_games) for n in nudges)]
        after, before, *nudged = bench.play(setups, plan.seed)
        before = before if choice.candidate else after  # the same rules, so the same figures
        answer = Answer(
            loaded,
            goals,
            space.changes(choice.candidate),
            before,
            after,
            nudged={(chosen.names[seat], ms): outcome for (seat, ms), outcome in zip(nudges, nudged, strict=True)},
            runners_up=[(space.changes(trial.candidate), trial) for trial in search.runners_up(8)],
            candidates=len(search.archive.trials),
            skipped=space.skipped,
            ran_out=trials.ran_out,
            games=trials.games + sum(games for _, games in setups) * plan.plays_per_game,
            folder=folder.path if folder else None,
        )
        if folder:
            publish(answer, folder, options.report)
    options.progress.show(100, 100, f"{answer.games:,} games")
    return answer


def _identity(loaded: Loaded) -> Any:
    """The journal numbers options and their values, so it only fits the same options and the same search."""
    options = [(axis.path, repr(axis.values)) for axis in loaded.search.options]
    return [loaded.plan.to_json(), options, loaded.search.goals, loaded.search.budget, _SEARCH]


def _share_out(plan: Plan, players: int, budget: int | None) -> tuple[int, int, int | None]:
    """The games that confirm the choice, those for each figure beside it, and what is left for the search."""
    fresh_games = max(plan.games, _FEWEST_FRESH_GAMES)
    if budget is None:
        return fresh_games, _SIDE_GAMES, None
    copies, sides = plan.plays_per_game, 1 + 2 * players
    fresh_games, side_games = min(fresh_games, budget // copies // 4), min(_SIDE_GAMES, budget // copies // (8 * sides))
    return fresh_games, side_games, budget - copies * (fresh_games + sides * side_games)
