"""A whole `balance`: shares out the budget, searches, confirms the choice on fresh games and writes the folder."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

from cardslap_analysis.findings.figures import exactly
from cardslap_sim.balancing.answer import Answer, Choice, RunnerUp
from cardslap_sim.balancing.bench import Bench
from cardslap_sim.balancing.budget import Budget, share_out
from cardslap_sim.balancing.contest import Contest, SearchOver, Stage
from cardslap_sim.balancing.exploring import explore
from cardslap_sim.balancing.finished import Finished
from cardslap_sim.balancing.fresh_games import FreshGames, affordable_games
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.result import Balance, write_answer, write_balance_report
from cardslap_sim.balancing.solving import solve
from cardslap_sim.balancing.space import Space
from cardslap_sim.balancing.trials import SEARCH_SHARE, Trials
from cardslap_sim.claiming import Claim, Options, own_config
from cardslap_sim.config.idle import without_idle
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import digest
from cardslap_sim.config.setups import build
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG
from cardslap_sim.errors import ConfigError
from cardslap_sim.learning.job import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import write_config, write_report
from cardslap_sim.storage.folder import Folder

STAGES: Sequence[Stage] = (solve, explore)

_MOST_RUNNERS_UP = 8
_FEWEST_CANDIDATES = 30  # that a small budget should pay for


def balance(loaded: Loaded, options: Options, on_findings: Callable[[Balance], object]) -> Balance:
    loaded = loaded.without_scenarios()
    space, plan = Space(loaded), loaded.plan
    if "skill_edge" not in loaded.search.goals:
        plan = dataclasses.replace(plan, skill_probe_ms=None)
    budget = share_out(plan, space, loaded.search.budget)
    warn_of_doubts(loaded, is_searched=True)
    if len(plan.scenarios) > 1:
        LOG.info("The search starts from the table's own rules, and leaves any other scenarios aside.")
    is_in = functools.partial(_is_in, loaded)
    claim = Claim("balance", loaded.stem, lambda: _identity(loaded), is_in, is_in)
    with open_pool(options.threads, options.cluster, options.progress) as pool, claim.folder(options) as folder:
        finished, answer = None, None
        if folder:
            write_config(folder, loaded)
            finished = Finished.read(folder, loaded)
        lacks_report = folder and options.report and not folder.has_output("report.html")

        # A report's charts need the games. Only the version that searched can follow its journal back to them.
        if finished is None or (folder and lacks_report and folder.is_of_this_version):
            bench = Bench(plan, pool, options.progress, learned_from(plan, pool, options.progress, folder))
            answer = _confirmed(loaded, space, bench, _search(loaded, space, bench, budget, folder), budget)
            finished = Finished.of(answer)
        else:
            LOG.info("This search is already finished. To search again, add --overwrite.")
        if folder:
            finished.save(folder)
            write_answer(finished, folder)

        found = Balance(finished, folder.path if folder else None)
        options.progress.show(100, 100, f"{found.games:,} games")
        on_findings(found)
        if folder and options.report and answer:
            write_balance_report(answer, folder)
        elif folder and lacks_report:
            write_report(folder, finished.card, pictures=[])
    return found


def _search(loaded: Loaded, space: Space, bench: Bench, budget: Budget, folder: Folder | None) -> Choice:
    goals = Goals(bench.plan, space, loaded.search.goals)
    trials = Trials(bench, space, goals, budget.search_games, folder)
    goals.ask_no_more_than(trials.without_handicaps())
    first_games = space.approach.first_games
    if budget.search_games is not None:
        first_games = max(min(first_games, budget.search_games // _FEWEST_CANDIDATES), 10)
    contest = Contest(space, goals, trials, first_games, budget.fresh_games)

    with contextlib.suppress(SearchOver):
        contest.play_more([()])
        for stage in STAGES:
            stage(contest)
            contest.prove_choice()
    trials.save()

    choice, tried = contest.choice(), contest.archive.trials
    cards = choice.figures["cards"].value or 1
    fresh_games = budget.fresh_games
    if budget.search_games is None:
        fresh_games = min(fresh_games, max(affordable_games(bench, cards), first_games))
    return Choice(
        goals=goals,
        changes=without_idle(loaded, space.all_changes(choice.candidate)),
        runners_up=[RunnerUp(space.all_changes(one.candidate), one) for one in contest.runners_up(_MOST_RUNNERS_UP)],
        in_the_way=goals.in_the_way([trial.figures for trial in tried.values()]),
        candidates=len(tried),
        skipped=space.skipped,
        ran_out=trials.ran_out,
        games=trials.games,
        fresh_games=fresh_games,
        most_cards=max(cards, tried[()].figures["cards"].value or 1),
    )


def _confirmed(loaded: Loaded, space: Space, bench: Bench, choice: Choice, budget: Budget) -> Answer:
    """The search's choice, unless on fresh games the config's own rules do as well."""
    bench.status, bench.share_done = "confirming on fresh games", SEARCH_SHARE
    fresh = FreshGames(bench, choice, budget)
    chosen = build(loaded.base, [*loaded.common, *choice.changes]).setup
    assert chosen is not None
    after = fresh.of_the_choice(chosen)
    before = fresh.of_the_rules_before(space.own) if choice.changes else after
    idle = fresh.idle_wins(chosen)
    answer = Answer(loaded, choice, before, after, {}, idle, 0, bench.learned.checks)

    if choice.changes and space.is_welcome_as_it_is:
        # Trying each player for idling costs games, so first see whether the best case would do.
        at_best = dict.fromkeys(idle, exactly(0))
        as_it_is = dataclasses.replace(answer, choice=choice._replace(changes=[]), after=before, idle=at_best)
        if _does_as_well(as_it_is, answer):
            as_it_is = dataclasses.replace(as_it_is, idle=fresh.idle_wins(space.own))
            if _does_as_well(as_it_is, answer):
                answer, chosen = as_it_is, space.own
    nudged = fresh.nudged_wins(chosen, answer.after)
    return dataclasses.replace(answer, nudged=nudged, games=choice.games + fresh.games)


def _does_as_well(as_it_is: Answer, chosen: Answer) -> bool:
    goals = chosen.choice.goals
    if not as_it_is.unmet:
        return not goals.objective or bool(chosen.unmet) or goals.cost(as_it_is.figures) <= goals.cost(chosen.figures)
    return bool(chosen.unmet) and goals.miss(as_it_is.figures, 0) <= goals.miss(chosen.figures, 0)


def _identity(loaded: Loaded) -> Any:
    """The journal numbers options and their values, so it only fits the same options."""
    options = [(axis.path, repr(axis.values)) for axis in loaded.search.options]
    search, without = loaded.search, sorted(loaded.top.balance.without)
    return [loaded.plan.to_json(), options, search.goals, search.budget, search.minutes, without]


def _is_in(loaded: Loaded, folder: Folder) -> bool:
    """A search's folder has no plan, so this goes by its config."""
    try:
        return digest(_identity(own_config(folder.path))) == digest(_identity(loaded))
    except ConfigError:
        return False
