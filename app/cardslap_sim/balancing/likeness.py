"""What a family would find odd in a card: that equals are treated differently, or the slower one more harshly."""

import itertools
import statistics
from collections.abc import Sequence

from cardslap_sim.balancing.seatings import in_order
from cardslap_simulate.game import Simulation
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.guests import age_of, is_child
from cardslap_simulate.tables.setups import Setup

_NEAR_IN_AGE = 3
_SENIOR_FROM = 60
_PROFILES_OF_AN_AGE = (None, "adult", "child", "senior")
_SAYS_NOTHING_OF_THEM = ("name", "form_ms")  # typical players are all given a form


class Likeness:
    """Of one table's players, who go by their places in the config's list, wherever they sit."""

    def __init__(self, simulation: Simulation, listed: Setup, guessed: Setup, has_played: bool) -> None:
        """`listed` has the players as the config gives them, and `guessed` as they most likely are."""
        self._advice = simulation.advice
        self._names = listed.names
        self._slowness = [self._advice.slowness(player) for player in guessed.players]
        players = listed.players
        is_known = [has_played or _has_own_traits(player, simulation) for player in players]
        pairs = list(itertools.permutations(range(len(players)), 2))
        self._equals = [
            (one, other)
            for one, other in pairs
            if one < other and not (is_known[one] or is_known[other]) and _are_near(players[one], players[other])
        ]
        self._older_and_quicker = [
            (one, other)
            for one, other in pairs
            if age_of(players[one]) > age_of(players[other]) and self._slowness[one] < self._slowness[other]
        ]
        self._groups = _joined(len(players), self._equals)

    @property
    def has_equals(self) -> bool:
        return bool(self._equals)

    def oddities(self, setup: Setup) -> int:
        setup = in_order(setup, self._names)
        burdens = [self._advice.burdens(setup, player) for player in setup.players]
        count = sum(self._advice.is_unkind(setup, player) for player in setup.players)
        count += sum(burdens[one] != burdens[other] for one, other in self._equals)
        for older, younger in self._older_and_quicker:
            count += any(burden > burdens[older][handicap] for handicap, burden in burdens[younger].items())
        return count

    def with_equals_alike(self, setup: Setup) -> Setup:
        """Each group of equals becomes copies of its middle member."""
        listed = in_order(setup, self._names)
        players = list(listed.players)
        for group in self._groups:
            middle = sorted(group, key=self._slowness.__getitem__)[len(group) // 2]
            for seat in group:
                players[seat] = listed.players[middle].model_copy(update={"name": self._names[seat]})
        return in_order(setup._replace(players=tuple(players)), setup.names)

    def evened(self, burdens: Sequence[float]) -> list[float]:
        """Equals get the same, and nobody gets more than someone who is older and quicker."""
        evened = list(burdens)
        for group in self._groups:
            for seat in group:
                evened[seat] = statistics.fmean(burdens[member] for member in group)
        group_of = {seat: group for group in self._groups for seat in group}
        for older, younger in sorted(self._older_and_quicker, key=lambda pair: self._slowness[pair[0]]):
            for seat in group_of[younger]:
                evened[seat] = min(evened[seat], evened[older])
        return evened


def _has_own_traits(player: Player, simulation: Simulation) -> bool:
    traits = simulation.traits
    own = [trait for trait in player.own_traits() if trait in traits and trait not in _SAYS_NOTHING_OF_THEM]
    return player.profile not in _PROFILES_OF_AN_AGE or any(not traits[trait].is_handicap for trait in own)


def _are_near(one: Player, other: Player) -> bool:
    are_adults = not (is_child(one) or is_child(other)) and max(age_of(one), age_of(other)) < _SENIOR_FROM
    return are_adults or abs(age_of(one) - age_of(other)) <= _NEAR_IN_AGE


def _joined(seats: int, pairs: list[tuple[int, int]]) -> list[list[int]]:
    """The groups that pairs link, directly or through others."""
    groups = [[seat] for seat in range(seats)]
    for pair in pairs:
        linked = [group for group in groups if pair[0] in group or pair[1] in group]
        groups = [group for group in groups if group not in linked]
        groups.append(sorted(itertools.chain(*linked)))
    return groups
