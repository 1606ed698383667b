"""What the games played at home changed, and what they cannot."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from cardslap_analysis.text import capitalised, counted, in_scenario, listed
from cardslap_sim.config.plan import Plan, Scenario
from cardslap_simulate.settings.messages import Message, advice
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.slowdown import SLOWDOWN
from cardslap_simulate.tables.unknowns import Unknown
from cardslap_simulate.words.paths import in_words

if TYPE_CHECKING:  # `check` must not wait for numpy
    from cardslap_analysis.statistics.histogram import Floats

_WORTH_TELLING = 1 / 3  # a move of so many standard deviations
_MOST_MOVES = 3
_SUSPICIOUSLY_SLOW = math.log(3)  # against what was expected


def what_was_learned(plan: Plan, offsets: Mapping[str, "Floats"]) -> str:
    """The largest moves, each against the doubt that there was before."""
    unknowns = {one.path: (one, entry.setup) for entry in plan.played for one in plan.game.unknowns(entry.setup)}
    unknowns = {path: found for path, found in unknowns.items() if path in offsets}  # an entry may have been left out
    means = {path: float(offsets[path].mean()) for path in unknowns}
    sizes = {path: abs(means[path]) / unknown.sd for path, (unknown, _) in unknowns.items()}
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_MOST_MOVES]
    moves = [_move(*unknowns[path], means[path]) for path in largest if sizes[path] > _WORTH_TELLING]

    games = counted(sum(entry.games for entry in plan.played), "noted game")
    if plan.older_entries:
        games = f"latest {games}"
    changed = f"Against what was expected, {listed(moves)}" if moves else "Everyone seems much as was expected"
    caution = (
        " Check that each time that you noted is for one game." if means.get(SLOWDOWN, 0) > _SUSPICIOUSLY_SLOW else ""
    )
    return f"The figures below take in your {games}. {_of_draws(plan)}{changed}.{caution}"


def _of_draws(plan: Plan) -> str:
    """Of those that the model cannot give. They may be games whose winners were left out by mistake."""
    undrawable = [entry for entry in plan.played if not plan.game.simulation.can_draw(entry.setup)]
    draws = sum(entry.games - sum(entry.wins) for entry in undrawable if entry.wins)
    return f"{counted(draws, 'game')} with no winner can tell nothing of who wins. " if draws else ""


def _move(unknown: Unknown, setup: Setup, offset: float) -> str:
    if unknown.path == SLOWDOWN:
        factor = f"{math.exp(abs(offset)):.1f} times"
        return f"the whole table seems to {f'take {factor} as long' if offset > 0 else f'be {factor} as quick'}"
    what = in_words(unknown.path, setup, with_unit=False)
    if unknown.scale == "log odds":
        return f"{what} seem {'more' if offset > 0 else 'less'} common"
    if unknown.setting == "gives_up_min":
        return f"{what} seems {'longer' if offset > 0 else 'shorter'}"
    size = f"{abs(offset):.0f} ms" if unknown.scale == "ms" else f"{abs(math.expm1(offset)):.0%}"
    return f"{what} seems {size} {'slower' if offset > 0 else 'faster'}"


def doubts_of_played(plan: Plan) -> Iterator[str]:
    learned: dict[str, Unknown] = {}
    for entry in plan.played:
        for unknown in plan.game.unknowns(entry.setup):
            learned.setdefault(folded(unknown.path), unknown)
    if not learned:
        yield "Nothing is learned from your games, since every player is taken to be known exactly."
        return

    first = plan.played[0].setup
    uncertain_seats = {unknown.seat for unknown in plan.game.unknowns(first)}
    exact = [player for seat, player in enumerate(first.players) if seat not in uncertain_seats]
    names = [player.name for player in exact if player.profile != "perfect"]
    if names:
        yield Message(
            f"Nothing is learned about {listed(names)}: whoever has no range is taken to be known exactly",
            advice(", unless the uncertainty is typical"),
            ". So the answer may be too sure.",
        )

    first_of_each_variant: dict[str, Scenario] = {}
    for scenario in plan.scenarios:
        first_of_each_variant.setdefault(scenario.variant, scenario)
    for scenario in first_of_each_variant.values():
        yield from _doubts_of_scenario(plan, scenario, learned)


def _doubts_of_scenario(plan: Plan, scenario: Scenario, learned: Mapping[str, Unknown]) -> Iterator[str]:
    shared = [unknown for unknown in plan.game.unknowns(scenario.setup) if folded(unknown.path) in learned]
    if all(unknown.seat is None for unknown in shared):
        yield f"Your games tell nothing about the players {in_scenario(scenario.name)}."
    for unknown in shared:
        has_own_range = isinstance(unknown.value_in(scenario.setup), Range)
        if has_own_range and not math.isclose(unknown.sd, learned[folded(unknown.path)].sd):
            what = in_words(unknown.path, scenario.setup, with_unit=False)
            yield (
                f"{capitalised(in_scenario(scenario.name))}, only the middle of the range of {what} counts, and what "
                "your games showed is added to it. For the whole range to count, give it to the player in every "
                "scenario."
            )
