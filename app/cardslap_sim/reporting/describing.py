"""A setup in plain words, for `check` and for reports."""

import itertools
import warnings
from collections.abc import Iterator

from cardslap_analysis.inputs import Description
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS
from cardslap_analysis.text import counted, listed, page, section, spelled
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import Noted, Plan
from cardslap_sim.games import Game
from cardslap_sim.reporting.lessons import doubts_of_played
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words import players as player_words

_MOST_DOUBTS = 5
_MOST_SCENARIOS = 20


def describe(game: Game, setup: Setup) -> Description:
    seated, settings = game.seated(setup), game.simulation.player_settings
    measured, given, assumed = player_words.provenance(seated, settings)
    card = game.simulation.words.card(seated)
    return Description(
        who=player_words.who(seated, settings),
        card=card,
        rules=card.lines,
        players=[game.simulation.words.player(player) for player in seated.players],
        not_known=player_words.not_known(setup, settings),
        measured=measured,
        given=given,
        assumed=assumed + game.simulation.words.assumptions(setup),
    )


def in_words(plan: Plan, name: str) -> str:
    """What `check` prints."""
    first, *others = plan.scenarios
    described = describe(plan.game, first.setup)
    games = f"{'up to ' * bool(plan.precision)}{counted(plan.games_of(first.setup), 'game')}"
    played = [entry_in_words(plan, entry) for entry in plan.played]
    each = f" in each of {len(plan.scenarios):,} scenarios" if others else ""
    names = [f"{one.name}: {spelled(one.changes)}" if one.changes else one.name for one in others[:_MOST_SCENARIOS]]
    more = [f"and {len(others) - len(names):,} more"] * (len(others) > len(names))
    return page(
        [f"{name} is valid: {plan.game.simulation.title}, {games}{each}, seed {plan.seed}."],
        section(f"Rules of {first.name}" if others else "Rules", described.rules),
        section("Players", described.players),
        section("Not known, but 90% sure to lie between", described.not_known),
        section("Played", [f"{number}. {text}." for number, text in enumerate(played, start=1)]),
        section("Assumed", described.assumed),
        section("Other scenarios", names + more),
    )


def entry_in_words(plan: Plan, entry: Noted) -> str:
    def by_name(amounts: list[int]) -> str:
        return listed(f"{name} {amount:,}" for name, amount in zip(entry.setup.names, amounts, strict=True))

    parts = [f"{counted(entry.games, 'game')} between {listed(entry.setup.names)}"]
    parts += [f"wins: {by_name(entry.wins)}"] if entry.wins else []
    parts += [f"{plan.game.simulation.counted}: {by_name(entry.totals)}"] if entry.totals else []
    parts += [f"{entry.minutes:g} minutes{' on average' * (entry.games > 1)}"] if entry.minutes else []
    return "; ".join(parts + [f"with {spelled(entry.changes)}"] * bool(entry.changes))


def doubted_entries(plan: Plan, indices: list[int]) -> list[str]:
    return [
        f"No plausible table would give entry {index + 1} of played ({entry_in_words(plan, plan.played[index])}). "
        "Check it for a slip, that `minutes` is for one game, and that its `with` has any rule that was different."
        for index in indices[:_MOST_DOUBTS]
    ]


def doubts_of_blocks(plan: Plan) -> Iterator[str]:
    tables = [one.setup for one in plan.scenarios if plan.game.block(one.setup) > 1]
    if few := [setup for setup in tables if plan.games_of(setup) < FEWEST_BLOCKS * plan.game.block(setup)]:
        what = "draws, intervals and plausible ranges are" if plan.game.unknowns(few[0]) else "series, intervals are"
        enough = FEWEST_BLOCKS * max(map(plan.game.block, few))
        yield f"With under {FEWEST_BLOCKS} {what} left out. {enough:,} games would do."
    if plan.played:
        yield from itertools.islice(doubts_of_played(plan), _MOST_DOUBTS)


def _doubts_of_rates(plan: Plan) -> Iterator[str]:
    for name, tests in plan.rates:
        for column, comparison, value in tests:
            if "minutes" in column.partition(".")[0] and comparison == "in" and any(value):
                yield f"The rate '{name}' asks for exactly so many minutes. For a span, write {{min: ..., max: ...}}."
            elif column == "decided_at" and max(value if comparison == "in" else [value]) > 1:
                yield f"The rate '{name}' takes decided_at to go past 1. For nine tenths, write 0.9 or 90%."


def warn_of_doubts(plan: Plan) -> None:
    """Of what is valid but looks like a slip, in each variant at the sweep's last point."""
    game, doubts = plan.game, [*doubts_of_blocks(plan), *_doubts_of_rates(plan)]
    for scenario in {scenario.variant: scenario for scenario in plan.scenarios}.values():
        setup = scenario.setup
        doubts += [*player_words.doubts(game.simulation.seated(setup)), *game.simulation.words.doubts(setup)]
        baseline = plan.scenarios[scenario.baseline or 0].setup
        if scenario.changes and game.inputs(setup, 0) == game.inputs(baseline, 0):
            doubts.append(f"The variant '{scenario.variant}' changes nothing in {game.simulation.title}.")
    for doubt in list(dict.fromkeys(doubts))[:_MOST_DOUBTS]:
        warnings.warn(doubt, stacklevel=4)


def warn_of_goals(loaded: Loaded) -> None:
    setup, goal = loaded.plan.scenarios[0].setup, loaded.search.goals.get("unfairness")
    floor = 0.05 if len(setup.players) == 2 else 0.07  # the mean range of equal players' wins in 250 games
    if goal and goal.max is not None and goal.max < floor and loaded.plan.game.unknowns(setup) and not setup.step:
        warnings.warn(
            f"With uncertain players and no ladder, even a fair table has an unfairness of about {floor}, "
            f"from the luck of each draw's games. The goal of {goal.max:g} is below that.",
            stacklevel=4,
        )
