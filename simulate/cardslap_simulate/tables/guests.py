"""The handicaps with which someone joins a table that was made fair without them."""

from typing import Any

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import as_json
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import tokens_move

_ADULT_FROM = 18
_PROFILE_AGES = {"child": 10, "senior": 70}  # the other profiles are young adults
_YOUNG_ADULT = 30
_OF_THE_DEAL = ("cards", "holds")  # a guest changes everyone's share of the deal, so they get an ordinary one


def age_of(player: Player) -> float:
    """A profile counts as the age that it is typical of."""
    if player.age is not None:
        return player.age
    return _PROFILE_AGES.get(player.profile or "", _YOUNG_ADULT)


def is_child(player: Player) -> bool:
    return age_of(player) < _ADULT_FROM


def guest_handicaps(setup: Setup, game: str) -> dict[str, dict[str, Any]]:
    """For a `child` and for an `adult`, the handicaps that are not switched off.

    A child starts like the youngest child here, and an adult like the youngest adult, or else the oldest child.
    Among adults who have handicaps, a child has none and is forgiven.
    """
    by_age = sorted(setup.players, key=age_of)
    children = [player for player in by_age if is_child(player)]
    adults = by_age[len(children) :]
    adult = _handicaps(adults[0] if adults else children[-1], game)
    if children:
        return {"child": _handicaps(children[0], game), "adult": adult}
    is_evened_out = any(_handicaps(player, game) for player in adults) or tokens_move(setup)
    return {"child": {"forgiven": True} if is_evened_out else {}, "adult": adult}


def handicaps_as_a_guest(guest: Player, setup: Setup, game: str) -> dict[str, Any]:
    return guest_handicaps(setup, game)["child" if is_child(guest) else "adult"]


def _handicaps(player: Player, game: str) -> dict[str, Any]:
    return {
        trait: as_json(getattr(player, trait))
        for trait, declared in Player.traits_in(game).items()
        if declared.is_handicap and trait not in _OF_THE_DEAL and getattr(player, trait) != declared.off
    }
