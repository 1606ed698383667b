"""A whole `balance`: shares out the budget, searches, confirms the choice on fresh games and writes the folder."""

import contextlib
import dataclasses
import json
from typing import Any

from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate
from cardslap_sim.balancing.answer import NUDGE_MS, Answer, Choice
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.race import OutOfBudget, Race
from cardslap_sim.balancing.result import publish
from cardslap_sim.balancing.search import Search
from cardslap_sim.balancing.solving import Solver
from cardslap_sim.balancing.space import Space
from cardslap_sim.balancing.trials import Bench, Trial, Trials, earlier_journal
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.setups import build
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG
from cardslap_sim.people.learning import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import write_config
from cardslap_sim.running import Options
from cardslap_sim.storage.folder import Folder
from cardslap_simulate.tables.unknowns import GAMES_PER_DRAW

_FIRST_GAMES, _FIRST_DRAWS = 200, 10  # for a new candidate
_FEWEST_FRESH_GAMES = 20_000  # with fewer, even perfect rules would have too wide an interval to count as fair
_SIDE_GAMES = 20_000  # for the rules as they were, and for each nudge of a player's reflexes
_FORMAT_1 = "57680fb6a4cf08b7"  # has been part of every folder's id


def balance(loaded: Loaded, options: Options) -> Answer:
    space, plan = Space(loaded), loaded.plan
    if "skill_edge" not in loaded.search.goals:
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
        fresh_games, side_games, search_games = _share_out(plan, space, loaded.search.budget)
        choice = _stored(folder, loaded, space) if folder else None
        choice = choice or _search(loaded, space, bench, fresh_games, search_games, folder)
        answer = _confirmed(loaded, space, bench, choice, side_games)
        if folder:
            publish(answer, folder, options.report)
    options.progress.show(100, 100, f"{answer.games:,} games")
    return dataclasses.replace(answer, folder=folder.path if folder else None)


def _search(
    loaded: Loaded, space: Space, bench: Bench, fresh_games: int, most_games: int | None, folder: Folder | None
) -> Choice:
    plan = bench.plan
    goals = Goals(plan, space.base, loaded.search.goals, space.is_plain)
    trials = Trials(bench, space, goals, most_games, folder)
    first_games = _FIRST_DRAWS * GAMES_PER_DRAW if space.is_uncertain else _FIRST_GAMES
    first_games = first_games if most_games is None else max(min(first_games, most_games // 30), 10)
    race = Race(space, goals, trials, first_games, fresh_games)
    with contextlib.suppress(OutOfBudget):
        race.promote([()])
        if not space.is_listable:
            bench.status = "solving for the handicaps"
            Solver(race, plan.game.simulation).run()
        race.prove_choice()
        # A candidate of uncertain players costs too much to be spent on polish.
        if not (space.is_uncertain and race.archive.safe) or goals.objective or space.is_listable:
            bench.status = "trying small changes"
            Search(race, plan.seed).run()
            race.prove_choice()
    trials.save()
    choice, tried = race.choice(), race.archive.trials
    if most_games is None:  # the default budget is in cards, and very long games must not break it here
        affordable = int(plan.game.simulation.search_cards / 2 / (choice.figures["cards"].value or 1))
        fresh_games = min(fresh_games, max(affordable, first_games))
    return Choice(
        goals,
        space.all_changes(choice.candidate),
        runners_up=[(space.all_changes(trial.candidate), trial) for trial in race.runners_up(8)],
        in_the_way=goals.in_the_way(trial.figures for trial in tried.values()),
        candidates=len(tried),
        skipped=space.skipped,
        ran_out=trials.ran_out,
        games=trials.games,
        fresh_games=fresh_games,
        longest=max(trial.figures["cards"].value or 1 for trial in (choice, tried[()])),
    )


def _stored(folder: Folder, loaded: Loaded, space: Space) -> Choice | None:
    """What an earlier version chose, if it finished. Its fresh games are played again, to the same figures."""
    if not (journal := earlier_journal(folder)):
        return None

    def changes(by_path: dict[str, Any]) -> list[Change]:
        return [Change(path, value, (path,)) for path, value in by_path.items()]

    try:
        saved = json.loads((folder.path / "balance.json").read_bytes())
        runners_up = [
            (
                changes(one["changes"]),
                Trial((), one["games"], {name: Estimate(**own) for name, own in one["metrics"].items()}, 0),
            )
            for one in saved["runners_up"]
        ]
        counts = {key: saved[key] for key in ("candidates", "skipped", "fresh_games")}
        goals = Goals(loaded.plan, space.base, loaded.search.goals, is_plain=True)
        longest = max(saved[side]["cards"]["value"] for side in ("metrics", "before"))
        choice = Choice(
            goals,
            changes(saved["changes"]),
            runners_up,
            [],
            ran_out=False,
            games=saved["games"],
            longest=longest,
            is_stored=True,
            **counts,
        )
    except (OSError, ValueError, KeyError, TypeError):
        LOG.info("This search was begun by an earlier version and not finished, so it starts again.")
        folder.commit(dropping=journal)
        return None
    LOG.info("This is the answer that an earlier version found. To search again, add --overwrite.")
    return choice


def _confirmed(loaded: Loaded, space: Space, bench: Bench, choice: Choice, side_games: int) -> Answer:
    plan, bench.status = bench.plan, "confirming on fresh games"
    if loaded.search.budget is None:
        side_games = min(side_games, int(plan.game.simulation.search_cards / 2 / choice.longest) // 16 + 1)
    chosen: Any = build(loaded.base, [*loaded.common, *choice.changes]).setup
    nudges = [(seat, ms) for seat in range(len(chosen.players)) for ms in (-NUDGE_MS, NUDGE_MS)]
    setups = [
        (chosen, choice.fresh_games),
        (space.own, side_games),
        *((chosen.shifted(*one), side_games) for one in nudges),
    ]
    after, before, *nudged = played = list(bench.play(setups, plan.seed))
    return Answer(
        loaded,
        choice,
        before if choice.changes else after,  # the same rules, so the same figures
        after,
        nudged={(chosen.names[seat], ms): outcome for (seat, ms), outcome in zip(nudges, nudged, strict=True)},
        games=choice.games + (0 if choice.is_stored else sum(one.games for one in played) * plan.plays_per_game),
    )


def _identity(loaded: Loaded) -> Any:
    """The journal numbers options and their values, so it only fits the same options."""
    options = [(axis.path, repr(axis.values)) for axis in loaded.search.options]
    without = sorted(loaded.top.balance.without)
    return [loaded.plan.to_json(), options, loaded.search.goals, loaded.search.budget, _FORMAT_1, *without]


def _share_out(plan: Plan, space: Space, budget: int | None) -> tuple[int, int, int | None]:
    """The games that confirm the choice, those for each figure beside it, and what is left for the search."""
    fresh_games = max(plan.games, _FEWEST_FRESH_GAMES)
    side_games = (FEWEST_BLOCKS + 1) * GAMES_PER_DRAW if space.is_uncertain else _SIDE_GAMES
    if budget is None:
        return fresh_games, side_games, None
    copies, sides = plan.plays_per_game, 1 + 2 * len(space.base.players)
    fresh_games, side_games = min(fresh_games, budget // copies // 4), min(side_games, budget // copies // (8 * sides))
    rounding = (sides + 1) * (max(map(plan.game.block, (space.base, space.own))) - 1)
    return fresh_games, side_games, max(budget - copies * (fresh_games + sides * side_games + rounding), 1)
