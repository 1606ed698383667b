"""A player's settings, and the profiles that fill them in. docs/players.md says where each number is from."""

import contextlib
import math
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from cardslap_simulate.players.reflex import Reflex
from cardslap_simulate.settings.cards import MAX_CARDS, RANK_LIST
from cardslap_simulate.settings.ranges import or_range
from cardslap_simulate.settings.reading import (
    ADDED,
    CHANCE,
    LISTED,
    MS,
    SIGNED_MS,
    Ms,
    Name,
    Refused,
    Settings,
    count,
    folded,
    keyword,
    number,
)

MAX_PLAYERS = 16
MAX_TOLL, MAX_BONUS, MAX_HAND = 20, 1000, 5
HANDS_MS = {"table": 0, "lap": 80, "head": 130, "behind_back": 200}  # assumed

_AGE = number(4, 100)
Chance = Annotated[float, or_range(CHANCE, "log odds")]
Shift = Annotated[float, or_range(SIGNED_MS, "ms")]
Duration = Annotated[float, or_range(MS, "logs")]


def _exgaussian(mu: int, sigma: int, tau: int) -> dict[str, Any]:
    return {"dist": "exgaussian", "mu": mu, "sigma": sigma, "tau": tau}


# fmt: off
_PROFILE_NAMES =       ("adult", "child", "senior", "expert", "tipsy", "perfect")
_PROFILE_TABLE: dict[str, tuple[Any, ...]] = {
    "reflex": (_exgaussian(481, 60, 70), _exgaussian(610, 98, 73), _exgaussian(540, 65, 85),
               _exgaussian(380, 40, 50), _exgaussian(558, 70, 81), {"dist": "constant", "ms": 500}),
    "miss":            (0.03,    0.18,    0.05,     0.01,     0.12,    0),
    "difficulty_miss": (0.11,    0.27,    0.18,     0.03,     0.2,     0),
    "difficulty_ms":   (50,      60,      70,       25,       60,      0),
    "false_slap":      (0.005,   0.02,    0.005,    0.005,    0.02,    0),
    "out_of_turn":     (0.002,   0.01,    0.002,    0.001,    0.008,   0),
    "flip_ms":         (900,     1300,    1100,     500,      1000,    900),
    "reach_ms":        (500,     650,     600,      350,      550,     500),
    "draw_ms":         (700,     1000,    850,      450,      800,     700),
    "junk_ms":         (400,     550,     500,      250,      450,     400),
}
# fmt: on

PROFILES = {
    profile: {setting: values[column] for setting, values in _PROFILE_TABLE.items()}
    for column, profile in enumerate(_PROFILE_NAMES)
}

# These settings of these profiles come from n-back trials. All else in a profile is assumed.
MEASURED_PROFILES = ("adult", "child")
MEASURED_SETTINGS = ("reflex", "miss", "difficulty_miss", "difficulty_ms")


class Gamble(Settings):
    """When a player slaps without waiting to see the card."""

    after: Annotated[tuple[str, ...] | None, RANK_LIST] = Field(None, description="Once one of these is down")
    pile: Annotated[int | None, count(1, MAX_CARDS)] = Field(None, description="Once this many cards are down")
    ms: Ms = Field(0, description="When their hand lands")

    @model_validator(mode="after")
    def _has_one_trigger(self) -> Self:
        if (self.after is None) == (self.pile is None):
            raise ValueError("needs either after: [ranks] or pile: N, and not both")
        return self


class Player(Settings):
    """One person. A setting that belongs to the other game is accepted and unused."""

    _EMPTY_FORMS: ClassVar = {"slaps": "[]"}

    name: Name
    profile: Annotated[str, keyword(*PROFILES, kind="profile")] | None = "adult"
    age: Annotated[float | None, _AGE, ADDED] = Field(None, description="In years, in place of profile")
    reflex: Reflex = Field(description="Time from seeing a card to acting on it")
    miss: Chance = Field(description="Chance to overlook a pattern or a play")
    shift_ms: Shift = Field(0, description="Added to every reflex draw")
    form_ms: Annotated[float, MS, ADDED] = Field(0, description="The sd of a shift that is drawn anew for each game")
    pace: Annotated[float, or_range(number(0.01, 100), "logs"), ADDED] = Field(
        1, description="Multiplies the times that they take to move cards"
    )

    difficulty_miss: Chance = Field(description="Ratscrew: further chance to miss, per step of difficulty")
    difficulty_ms: Annotated[float, or_range(MS, "ms")] = Field(description="Ratscrew: delay per step of difficulty")
    false_slap: Chance = Field(description="Ratscrew: chance to slap a card with no pattern")
    out_of_turn: Chance = Field(description="Ratscrew: chance to lay out of turn, per card with no pattern")
    flip_ms: Duration = Field(description="Ratscrew: time to lay a card")
    own_card_ms: Shift = Field(0, description="Ratscrew: added when they laid the card")
    cards: Annotated[int | None, count(1, MAX_CARDS)] = Field(
        None, description="Ratscrew: a bigger or smaller share of the deal"
    )
    slaps: Annotated[tuple[Name, ...], LISTED] | None = Field(
        None, description="Ratscrew: the only patterns that they may slap"
    )
    gamble: Gamble | None = Field(None, description="Ratscrew: when they slap unseen")
    slap_share: Annotated[float | None, number(0, 10**9, percent=True)] = Field(
        None, description="Ratscrew: their share of the slaps counted at home"
    )
    toll: Annotated[int, count(0, MAX_TOLL), ADDED] = Field(
        0, description="Ratscrew: cards that they burn after taking a pile"
    )
    hands: Annotated[str, keyword(*HANDS_MS), ADDED] = Field(
        "table", description="Ratscrew: where their hands wait between slaps"
    )

    reach_ms: Duration = Field(description="Ratuki: time to bring a card to a stack")
    draw_ms: Duration = Field(description="Ratuki: time to draw")
    junk_ms: Duration = Field(description="Ratuki: time to junk a card")
    points_per_card: Annotated[int, count(1, 20)] = Field(
        1, description="Ratuki: the worth of each card that they take"
    )
    bonus: Annotated[int, count(0, MAX_BONUS)] = Field(0, description="Ratuki: points added to their score each round")
    style: Annotated[str, keyword("greedy", "careful")] = Field(
        "greedy", description="Ratuki: careful players play a 4 only when they hold a 5"
    )
    wild_min: Annotated[int, count(0, 2500)] = Field(4, description="Ratuki: smallest stack worth a wild")
    patience: Annotated[int, count(0, 100)] = Field(3, description="Ratuki: idle looks before any play will do")
    hand_size: Annotated[int | None, count(1, MAX_HAND), ADDED] = Field(
        None, description="Ratuki: how many cards they hold, in place of the usual"
    )

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        if "age" not in settings:
            return usual_settings(settings.get("profile"), None) | settings
        by_age = usual_settings(None, settings["age"]) | {"profile": None} | settings
        if "profile" in settings:
            by_age["age "] = Refused("goes in place of profile, so give only one of the two")
        return by_age

    @property
    def kind(self) -> str:
        """`child`, or `aged 8`."""
        return self.profile or f"aged {self.age:g}"

    def own_settings(self) -> list[str]:
        """The settings in which this player differs from their profile or age."""
        usual = self.model_validate({"name": self.name, "profile": self.profile, "age": self.age})
        return [setting for setting, value in self if value != getattr(usual, setting)]


def usual_settings(profile: object, age: object) -> dict[str, Any]:
    """Those of an age, or else of a profile, as typed. Validation reports one that is wrong."""
    with contextlib.suppress(ValueError):
        years = _AGE.read(age)
        if years < 25:  # it passes through the measured children at 10.5
            return _between(
                PROFILES["adult"], PROFILES["child"], math.expm1(0.21 * (25 - years)) / math.expm1(0.21 * 14.5)
            )
        return _between(PROFILES["adult"], PROFILES["senior"], (years - 25) / 45)
    return PROFILES.get(folded(profile), PROFILES["adult"])


def _between(adult: Any, other: Any, weight: float) -> Any:
    if isinstance(adult, dict):
        return {key: _between(value, other[key], weight) for key, value in adult.items()}
    # Rounded, since one machine's exp differs from another's in the last bits.
    return adult if isinstance(adult, str) else round(adult + weight * (other - adult), 6)
