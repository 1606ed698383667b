"""The ways in which the players at one table might choose to play."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardslap_sim.games import Game
from cardslap_simulate.players.tactics import Gamble, gamble_with
from cardslap_simulate.settings.declaring import as_json
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.tactics import in_a_sentence

Way = tuple[tuple[str, Any], ...]  # a player's traits that differ from the config's. () is as configured
Ways = Mapping[int, Way]  # by seat

_TIMES_AS_LONG, _FEWEST_CARDS_TO_CUT = 30, 5000


class Playbook:
    def __init__(self, game: Game, setup: Setup, usual_cards: float) -> None:
        """Games are cut short at many times their `usual_cards`, so that no tactic can stall a search."""
        self.usual_cards = usual_cards
        self.names = setup.names
        self._game = game
        self._setup = setup
        self._habits = game.simulation.advice.habits(setup)
        if hasattr(setup.rules, "max_cards"):
            most = min(setup.rules.max_cards, max(round(_TIMES_AS_LONG * usual_cards), _FEWEST_CARDS_TO_CUT))
            self._setup = setup._replace(rules=setup.rules.model_copy(update={"max_cards": most}))
        self._useful = [self._useful_habits(seat) for seat in range(len(setup.players))]

    def table(self, ways: Ways) -> Setup:
        setup = self._setup
        for seat, way in ways.items():
            setup = setup.with_traits(seat, **dict(way))
        return setup

    def singles(self, seat: int) -> dict[Way, str]:
        """Each tactic by itself, with the habit that it changes."""
        return dict(self.near(seat, ()))

    def near(self, seat: int, way: Way) -> Iterator[tuple[Way, str]]:
        """Those that differ in one habit, each with that habit."""
        for habit in self._useful[seat]:
            for value in self._habits[habit]:
                if (other := self._with_habit(seat, way, habit, value)) != way:
                    yield other, habit

    def joined(self, seat: int, way: Way, single: Way) -> Way:
        for habit in self._useful[seat]:
            for value in self._habits[habit]:
                if self._with_habit(seat, (), habit, value) == single:
                    return self._with_habit(seat, way, habit, value)
        return way

    def adopted(self, seat: int, way: Way) -> Way:
        """Someone else's way, as far as it is new to this player and open to them."""
        player, traits = self._setup.players[seat], dict(way)
        own = dict.fromkeys(habit.partition(".")[0] for habit in self._useful[seat])
        return tuple(
            (trait, traits[trait]) for trait in own if trait in traits and traits[trait] != getattr(player, trait)
        )

    def changes(self, ways: Ways) -> dict[str, Any]:
        """By path, as a config writes them."""
        return {
            f"players.{self.names[seat]}.{trait}": _as_typed(value)
            for seat, way in ways.items()
            for trait, value in way
        }

    def _with_habit(self, seat: int, way: Way, habit: str, value: Any) -> Way:
        return self.adopted(seat, tuple((dict(way) | self._as_trait(seat, way, habit, value)).items()))

    def _as_trait(self, seat: int, way: Way, habit: str, value: Any) -> dict[str, Any]:
        trait, _, part = habit.partition(".")
        if part:
            value = gamble_with(dict(way).get(trait, self._setup.players[seat].gamble), part, value)
        return {trait: value}

    def _useful_habits(self, seat: int) -> list[str]:
        """Without those that these rules leave nothing to do, such as a wild's where the deck has none."""
        useful = []
        for habit, values in self._habits.items():
            traits = self._as_trait(seat, (), habit, values[-1])
            idle = self._game.simulation.idle(self._setup.with_traits(seat, **traits))
            if not all(f"players.{self.names[seat]}.{trait}" in idle for trait in traits):
                useful.append(habit)
        return useful


def in_words(way: Way) -> str:
    return in_a_sentence(dict(way)) if way else ""


def things_to_remember(way: Way) -> int:
    return sum(len(_as_typed(value)) if isinstance(value, Gamble) else 1 for _, value in way)


def _as_typed(value: Any) -> Any:
    if isinstance(value, Gamble):
        return {key: as_json(part) for key, part in value if part != Gamble.model_fields[key].default}
    return as_json(value)
