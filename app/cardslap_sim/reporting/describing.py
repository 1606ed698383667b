"""A config in plain words, for `check` and for reports, and warnings of what looks like a slip."""

import itertools
import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from cardslap_analysis.inputs import Description
from cardslap_analysis.statistics.checks import misfit_in_words
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS
from cardslap_analysis.text import counted, listed, page, section, spelled
from cardslap_sim.config.idle import warning_of_idle_settings
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import get, typed_key
from cardslap_sim.config.plan import Noted, Plan
from cardslap_sim.errors import warning_with_parts
from cardslap_sim.games import Game
from cardslap_sim.reporting.lessons import doubts_of_played
from cardslap_simulate.settings.messages import Message, advice
from cardslap_simulate.settings.reading import folded, nearest
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words import players as player_words

if TYPE_CHECKING:  # `check` must not wait for numpy
    from cardslap_sim.storage.learned import Learned

_MOST_WARNINGS = 5
_MOST_SCENARIOS = 20


def describe(game: Game, setup: Setup) -> Description:
    simulation, seated = game.simulation, game.seated(setup)
    sources = player_words.sources(seated, simulation.traits)
    card = simulation.card(seated)
    return Description(
        who=player_words.who(seated, simulation.traits),
        card=card,
        rules=card.lines,
        players=[simulation.describe_player(player) for player in seated.players],
        not_known=player_words.not_known(setup, simulation.traits),
        measured=sources.measured,
        given=sources.given,
        fitted=sources.fitted,
        assumed=sources.assumed + simulation.assumptions(setup),
    )


def in_words(plan: Plan, name: str) -> str:
    """What `check` prints."""
    first, *others = plan.scenarios
    described = describe(plan.game, first.setup)
    games = counted(plan.games_of(first.setup), "game")
    if plan.precision:
        games = f"up to {games}"
    if others:
        games += f" in each of {len(plan.scenarios):,} scenarios"
    names = [f"{one.name}: {spelled(one.changes)}" if one.changes else one.name for one in others[:_MOST_SCENARIOS]]
    if len(others) > _MOST_SCENARIOS:
        names.append(f"and {len(others) - _MOST_SCENARIOS:,} more")
    return page(
        [f"{name} is valid: {plan.name_of_game}, {games}, seed {plan.seed}."],
        section(f"Rules of {first.name}" if others else "Rules", described.rules),
        section("Players", described.players),
        section("Not known, but 90% sure to lie between", described.not_known),
        section("Played", list(_played_in_words(plan))),
        section("Fitted to thin evidence", described.fitted),
        section("Assumed", described.assumed),
        section("Other scenarios", names),
    )


def _played_in_words(plan: Plan) -> Iterator[str]:
    if plan.older_entries:
        yield f"Learning uses only the latest games, and leaves out the first {plan.older_entries:,} entries."
    for number, entry in enumerate(plan.played, start=plan.older_entries + 1):
        changes = f"; with {spelled(entry.changes)}" if entry.changes else ""
        yield f"{number}. {_entry_in_words(plan, entry)}{changes}."


def _entry_in_words(plan: Plan, entry: Noted) -> str:
    def by_name(amounts: list[int]) -> str:
        return listed(f"{name} {amount:,}" for name, amount in zip(entry.setup.names, amounts, strict=True))

    parts = [f"{counted(entry.games, 'game')} between {listed(entry.setup.names)}"]
    if entry.wins:
        parts.append(f"wins: {by_name(entry.wins)}")
        if draws := entry.games - sum(entry.wins):
            parts.append(counted(draws, "draw"))
    if entry.totals:
        parts.append(f"{plan.game.simulation.counted}: {by_name(entry.totals)}")
    if entry.minutes:
        parts.append(f"{entry.minutes:g} minutes on average" if entry.games > 1 else f"{entry.minutes:g} minutes")
    return "; ".join(parts)


def doubts_of_the_model(learned: "Learned") -> list[str]:
    """Where it does not fit the games played."""
    return [*misfit_in_words(learned.checks), *learned.warnings]


def doubts_of_blocks(plan: Plan) -> Iterator[str]:
    """Too few series for intervals, and what the games played at home cannot tell."""
    too_few = [one.setup for one in plan.scenarios if one.setup.series and not plan.game.unknowns(one.setup)]
    too_few = [setup for setup in too_few if plan.games_of(setup) < FEWEST_BLOCKS * setup.legs]
    if too_few:
        enough = FEWEST_BLOCKS * max(setup.legs for setup in too_few)
        yield f"With under {FEWEST_BLOCKS} series, intervals are left out. {enough:,} games would do."
    if plan.played:
        yield from itertools.islice(doubts_of_played(plan), _MOST_WARNINGS)


def _doubts_of_rates(plan: Plan) -> Iterator[str]:
    for name, tests in plan.rates:
        for column, comparison, value in tests:
            values = value if comparison == "in" else [value]
            is_a_time = "minutes" in column.partition(".")[0]
            if is_a_time and comparison == "in" and any(values):
                remedy = advice(" For a span, write {min: ..., max: ...}.")
                yield Message(f"The rate '{name}' asks for exactly so many minutes.", remedy)
            elif column == "decided_at" and max(values) > 1:
                remedy = advice(" For a decided_at of nine tenths, write 0.9 or 90%.")
                yield Message(f"The rate '{name}' takes a share of the game to go past 1.", remedy)


def _doubts_of_paths(loaded: Loaded) -> Iterator[str]:
    """A path may add a card to a deck, so a misspelt card cannot be refused."""
    paths = [*(change.path for change in loaded.common), *loaded.plan.sweep_paths]
    paths += [path for scenario in loaded.plan.scenarios for path in scenario.changes]
    for path in dict.fromkeys(map(folded, paths)):
        if not path.startswith("rules.deck."):
            continue
        deck, card = get(loaded.base.rules, "deck"), path.removeprefix("rules.deck.")
        if isinstance(deck, list):
            deck = dict.fromkeys(map(str, deck))
        is_new = isinstance(deck, Mapping) and typed_key(deck, card) is None
        is_numbered = any(map(str.isdigit, card))  # `6 plum` is near `5 plum`, and no slip
        if is_new and not is_numbered and (meant := nearest(card, list(deck))):
            yield f"'{card}' is added to the deck as a new card. Did you mean '{meant}'?"


def warn_of_doubts(loaded: Loaded, is_searched: bool = False) -> None:
    """Of what is valid but looks like a slip, in each variant at the sweep's last point."""
    plan, game = loaded.plan, loaded.plan.game
    doubts = [*doubts_of_blocks(plan), *_doubts_of_rates(plan), *_doubts_of_paths(loaded)]
    last_of_each_variant = {scenario.variant: scenario for scenario in plan.scenarios}
    for scenario in last_of_each_variant.values():
        setup = scenario.setup
        doubts += player_words.likely_slips(game.simulation.seated(setup))
        doubts += game.simulation.likely_slips(setup)
        baseline = plan.scenarios[scenario.baseline or 0].setup
        if scenario.changes and game.inputs(setup, plan.comeback) == game.inputs(baseline, plan.comeback):
            doubts.append(f"The variant '{scenario.variant}' changes nothing in {plan.name_of_game}.")
    idle = warning_of_idle_settings(loaded, is_searched)
    for doubt in filter(None, [idle, *list(dict.fromkeys(doubts))[:_MOST_WARNINGS]]):
        warnings.warn(warning_with_parts(doubt), stacklevel=4)


def warn_of_goals(loaded: Loaded) -> None:
    setup, goal = loaded.plan.scenarios[0].setup, loaded.search.goals.get("unfairness")
    if goal is None or goal.max is None or setup.step or loaded.search.minutes or not loaded.plan.game.unknowns(setup):
        return
    floor = 0.05 if len(setup.players) == 2 else 0.07  # the mean range of equal players' wins in 250 games
    if goal.max < floor:
        warnings.warn(
            f"With uncertain players and no ladder, even a fair table has an unfairness of about {floor}, "
            f"from the luck of each draw's games. The goal of {goal.max:g} is below that.",
            stacklevel=4,
        )
