"""A whole `balance`: shares out the budget, searches, confirms the choice on fresh games and writes the folder."""

import contextlib
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.checks import Check
from cardslap_sim.balancing.answer import Answer, Choice, RunnerUp
from cardslap_sim.balancing.budget import Budget, share_out
from cardslap_sim.balancing.contest import Contest, Stage
from cardslap_sim.balancing.exploits import Exploiter
from cardslap_sim.balancing.exploring import explore
from cardslap_sim.balancing.finalists import Finalists
from cardslap_sim.balancing.finished import Finished
from cardslap_sim.balancing.fresh_games import FreshGames, affordable_games
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.result import Balance, write_answer, write_balance_report
from cardslap_sim.balancing.solving import solve
from cardslap_sim.balancing.space import Space
from cardslap_sim.balancing.trials import SEARCH_SHARE, SearchOver, Trials
from cardslap_sim.claiming import Options
from cardslap_sim.config.idle import without_idle
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.setups import build
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG
from cardslap_sim.learning.job import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import write_config, write_report
from cardslap_sim.searching.bench import Bench
from cardslap_sim.searching.folders import ALREADY_FINISHED, claim_of
from cardslap_sim.searching.journal import Journal

STAGES: Sequence[Stage] = (solve, explore)

_MOST_RUNNERS_UP = 8
_FEWEST_CANDIDATES = 30  # that a small budget should pay for


def balance(loaded: Loaded, options: Options, on_findings: Callable[[Balance], object]) -> Balance:
    loaded = loaded.without_scenarios()
    space, plan = Space(loaded), dataclasses.replace(loaded.plan, follow=0)
    if "skill_edge" not in loaded.search.goals:
        plan = dataclasses.replace(plan, skill_probe_ms=None)
    budget = share_out(plan, space, loaded.search)
    warn_of_doubts(loaded, is_searched=True)
    if len(plan.scenarios) > 1:
        LOG.info("The search starts from the table's own rules, and leaves any other scenarios aside.")
    claim = claim_of("balance", loaded, _identity)
    with open_pool(options.threads, options.cluster, options.progress) as pool, claim.folder(options) as folder:
        finished, answer = None, None
        if folder:
            write_config(folder, loaded)
            finished = Finished.read(folder, loaded)
        lacks_report = folder and options.report and not folder.has_output("report.html")

        # A report's charts need the games. Only the version that searched can follow its journal back to them.
        if finished is None or (folder and lacks_report and folder.is_of_this_version):
            learned = learned_from(plan, pool, options.progress, folder)
            answer = _answer(loaded, space, Bench(plan, pool, options.progress, learned, Journal(folder)), budget)
            finished = Finished.of(answer)
        else:
            LOG.info(ALREADY_FINISHED)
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


def _answer(loaded: Loaded, space: Space, bench: Bench, budget: Budget) -> Answer:
    goals = Goals(bench.plan, space, loaded.search.goals)
    trials = Trials(bench, space, goals, budget.search_games)
    goals.ask_no_more_than(trials.without_handicaps())
    exploiter = Exploiter(bench.plan.game, trials.wins, bench.search_seed, budget.first_trick_games)
    first_games = space.approach.first_games
    if budget.search_games is not None:
        first_games = max(min(first_games, budget.search_games // _FEWEST_CANDIDATES), 10)
    contest = Contest(space, goals, trials, Finalists(space, goals, trials, exploiter), first_games, budget.fresh_games)
    with contextlib.suppress(SearchOver):
        contest.play_more([()])
        for stage in STAGES:
            stage(contest)
    with contextlib.suppress(SearchOver):
        contest.check_the_nearest()
    bench.journal.save()

    choice = _choice(loaded, contest, bench, budget, first_games)
    fresh = FreshGames(bench, choice, budget, exploiter)
    bench.status, bench.share_done = "confirming on fresh games", SEARCH_SHARE
    answer = _confirmed(loaded, space, choice, fresh, bench.learned.checks)
    return dataclasses.replace(answer, games=trials.games + fresh.games)


def _choice(loaded: Loaded, contest: Contest, bench: Bench, budget: Budget, first_games: int) -> Choice:
    space, goals, trials = contest.space, contest.goals, contest.trials
    choice, tried = contest.choice(), contest.archive.trials
    cards = choice.cards or 1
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
        fresh_games=fresh_games,
        most_cards=max(cards, tried[()].cards),
    )


def _confirmed(loaded: Loaded, space: Space, choice: Choice, fresh: FreshGames, checks: Sequence[Check]) -> Answer:
    """The search's choice, unless on fresh games the config's own rules do as well."""
    chosen = build(loaded.base, [*loaded.common, *choice.changes]).setup
    assert chosen is not None
    after = fresh.of_the_choice(chosen)
    before = fresh.of_the_rules_before(space.own) if choice.changes else after
    idle = fresh.idle_wins(chosen)
    answer = Answer(loaded, choice, chosen, before, after, {}, idle, fresh.gains(chosen, after), 0, checks)

    if choice.changes and space.is_welcome_as_it_is:
        # Idling and tricks cost games, so first see whether the best case would do.
        at_best: dict[str, Any] = {"idle": dict.fromkeys(idle, exactly(0)), "gains": []}
        unchanged = choice._replace(changes=[])
        as_it_is = dataclasses.replace(answer, choice=unchanged, setup=space.own, after=before, **at_best)
        if _does_as_well(as_it_is, answer):
            as_it_is = dataclasses.replace(
                as_it_is, idle=fresh.idle_wins(space.own), gains=fresh.gains(space.own, before)
            )
            if _does_as_well(as_it_is, answer):
                answer = as_it_is
    return dataclasses.replace(answer, nudged=fresh.nudged_wins(answer.setup, answer.after))


def _does_as_well(as_it_is: Answer, chosen: Answer) -> bool:
    goals = chosen.choice.goals
    if not as_it_is.unmet:
        return not goals.objective or bool(chosen.unmet) or goals.cost(as_it_is.figures) <= goals.cost(chosen.figures)
    # What the budget left unmeasured does not count against the choice, or any rules at all would be nearer.
    known = as_it_is.figures | {name: figure for name, figure in chosen.figures.items() if figure.value is not None}
    return bool(chosen.unmet) and goals.miss(as_it_is.figures, 0) <= goals.miss(known, 0)


def _identity(loaded: Loaded) -> Any:
    """The journal numbers options and their values, so it only fits the same options."""
    options = [(axis.path, repr(axis.values)) for axis in loaded.search.options]
    search, without = loaded.search, sorted(loaded.top.balance.without)
    return [loaded.plan.to_json(), options, search.goals, search.budget, search.minutes, without]
