"""A player, and the one declaration of each of their traits."""

import functools
from typing import Annotated, Any

from cardslap_simulate.players.profiles import AGE, PROFILES, usual_traits
from cardslap_simulate.players.reflex import Reflex
from cardslap_simulate.players.tactics import Gamble, Keeps
from cardslap_simulate.settings.cards import CARD_LIST, MAX_CARDS
from cardslap_simulate.settings.declaring import NO_DEFAULT, Declaration, Settings, refuse, setting
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.ranges import or_range
from cardslap_simulate.settings.readers import (
    CHANCE,
    LISTED,
    MS,
    SIGNED_MS,
    Ms,
    Name,
    Switch,
    count,
    duration,
    keyword,
    number,
)

MAX_PLAYERS = 16
MAX_TOLL, MAX_BONUS, MAX_HAND, MAX_TOKENS = 20, 1000, 5, 20
HANDS_MS = {"table": 0, "lap": 80, "head": 130, "behind_back": 200}  # assumed

BY_PROFILE = NO_DEFAULT  # profiles.py has its value
RATSCREW, RATUKI, SLAPPING = ["ratscrew"], ["ratuki"], ["ratscrew", "slap"]

Chance = Annotated[float, or_range(CHANCE, "log odds")]
Shift = Annotated[float, or_range(SIGNED_MS, "ms")]
Duration = Annotated[float, or_range(MS, "logs")]


class Player(Settings):
    """One person. A setting that belongs to another game is accepted, and is idle."""

    name: Name
    profile: Annotated[str, keyword(*PROFILES, kind="profile")] | None = setting(
        "adult", "The kind of player that they are most like", test_values=["child", "expert", "perfect"]
    )
    age: Annotated[float | None, AGE] = setting(None, "In years, in place of profile", off=None, test_values=[4, 90])

    # What people are like.
    reflex: Reflex = setting(
        BY_PROFILE,
        "Time from seeing a card to acting on it",
        label="reflexes",
        is_measured=True,
        test_values=[{"dist": "gamma", "mean": 560, "sd": 90}, {"dist": "empirical", "samples": [0, 500, 510]}],
    )
    miss: Chance = setting(
        BY_PROFILE,
        "Chance to overlook a pattern or a play",
        label="misses",
        is_measured=True,
        test_values=[0, 0.6, "0.01 to 0.4"],
    )
    shift_ms: Shift = setting(
        0,
        "Added to every reflex draw",
        label="reaction time",
        unit="ms added",
        off=0,
        test_values=[-900, -5000, 40, "-100 to 100"],
    )
    form_ms: Ms = setting(
        0,
        "The sd of a shift that is drawn anew for each game",
        label="swings of form",
        off=0,
        test_values=[300],
    )
    difficulty_miss: Chance = setting(
        BY_PROFILE,
        "Further chance to miss, per step of difficulty",
        label="misses of hard patterns",
        games=SLAPPING,
        is_measured=True,
        test_values=[0.5, 1],
    )
    difficulty_ms: Annotated[float, or_range(MS, "ms")] = setting(
        BY_PROFILE,
        "Delay per step of difficulty",
        label="reaction to hard patterns",
        games=SLAPPING,
        is_measured=True,
        test_values=[20, 400],
    )
    false_slap: Chance = setting(
        BY_PROFILE, "Chance to slap a card with no pattern", label="false slaps", games=SLAPPING, test_values=[0.2, 1]
    )
    out_of_turn: Chance = setting(
        BY_PROFILE,
        "Chance to lay out of turn, per card with no pattern",
        label="cards out of turn",
        games=RATSCREW,
        test_values=[0.2, 1],
    )
    flip_ms: Duration = setting(
        BY_PROFILE,
        "Time to lay a card",
        label="laying of a card",
        games=SLAPPING,
        is_paced=True,
        test_values=[0, 1234.5],
    )
    own_card_ms: Shift = setting(
        0,
        "Added when they laid the card",
        label="reaction to their own card",
        games=SLAPPING,
        off=0,
        test_values=[-40, 80],
    )
    memory: Chance = setting(
        0,
        "Chance to see a card coming that won a slap last time round",
        games=RATSCREW,
        off=0,
        test_values=[0.5, 1, "0.1 to 0.6"],
    )
    ready_ms: Ms = setting(
        250,
        "How much sooner their hand lands when they saw the card coming. It is assumed",
        label="time gained by memory",
        games=RATSCREW,
        test_values=[0, 900],
    )
    slap_share: Annotated[float | None, number(0, 10**9, percent=True)] = setting(
        None,
        "Their share of the slaps counted at home",
        label="share of slaps",
        games=SLAPPING,
        off=None,
        test_values=[0, 1, 5],
    )
    gives_up_min: Annotated[float | None, or_range(duration(), "logs")] = setting(
        None,
        "After so long with no cards, they stop trying to slap back in",
        label="time before giving up",
        games=RATSCREW,
        is_common=True,
        off=None,
        test_values=[0, 0.1, "0.05 to 1"],
    )
    reach_ms: Duration = setting(
        BY_PROFILE, "Time to bring a card to a stack", label="reach", games=RATUKI, is_paced=True, test_values=[0]
    )
    draw_ms: Duration = setting(
        BY_PROFILE, "Time to draw", label="drawing", games=RATUKI, is_paced=True, test_values=[0]
    )
    junk_ms: Duration = setting(
        BY_PROFILE, "Time to junk a card", label="junking", games=RATUKI, is_paced=True, test_values=[0, "200 to 900"]
    )
    pace: Annotated[float, or_range(number(0.01, 100), "logs")] = setting(
        1,
        "Multiplies the times that they take to move cards",
        label="pace with the cards",
        off=1,
        test_values=[1.5],
    )

    # How they choose to play.
    gamble: Gamble | None = setting(
        None,
        "When they slap unseen",
        label="slapping unseen",
        games=SLAPPING,
        off=None,
        test_values=[
            {"after": ["K", "2"], "ms": 300},
            {"pile": 4, "ms": 530.5},
            {"after": ["A"], "pile": 3, "when_out": True, "ms": 100},
            {"when_out": True, "ms": 0},
            {"pile": 2, "chance": 0.3, "ms": 0},
        ],
    )
    min_pile: Annotated[int, count(0, MAX_CARDS)] = setting(
        0,
        "While they have cards, they let a smaller pile go",
        label="smallest pile to slap",
        games=SLAPPING,
        off=0,
        test_values=[3, 6],
    )
    keeps: Keeps = setting(
        ("wild",),
        "Cards that they do not junk",
        label="kept cards",
        games=RATUKI,
        empty_form="[]",
        off=("wild",),
        test_values=[[], [5, "wild"], [1, 4]],
    )
    prefers: Annotated[str, keyword("any", "high", "big_stack")] = setting(
        "any",
        "Of the numbers that fit, they play any, the highest, or the one for the biggest stack",
        label="preferred play",
        games=RATUKI,
        off="any",
        test_values=["high", "big_stack"],
    )
    style: Annotated[str, keyword("greedy", "careful")] = setting(
        "greedy", "Careful players play a 4 only when they hold a 5", games=RATUKI, test_values=["careful"]
    )
    wild_min: Annotated[int, count(0, 2500)] = setting(
        4, "Smallest stack worth a wild", label="smallest stack for a wild", games=RATUKI, test_values=[0, 9]
    )
    patience: Annotated[int, count(0, 100)] = setting(
        3, "Idle looks before any play will do", games=RATUKI, test_values=[0, 20]
    )

    # Handicaps, in the order in which a form shows them.
    tokens: Annotated[int, count(0, MAX_TOKENS)] = setting(
        0,
        "How many they start with. Each one makes them wait a little",
        games=SLAPPING + RATUKI,
        is_handicap=True,
        off=0,
        test_values=[1, 4, MAX_TOKENS],
    )
    forgiven: Switch = setting(
        False,
        "Their mistakes cost no cards, or in Ratuki no cards count against them",
        games=SLAPPING + RATUKI,
        is_handicap=True,
        off=False,
        test_values=[True],
    )
    toll: Annotated[int, count(0, MAX_TOLL)] = setting(
        0,
        "Cards that they burn after taking a pile",
        games=RATSCREW,
        is_handicap=True,
        off=0,
        test_values=[1, MAX_TOLL],
    )
    hands: Annotated[str, keyword(*HANDS_MS)] = setting(
        "table",
        "Where their hands wait between slaps",
        games=SLAPPING,
        is_handicap=True,
        off="table",
        test_values=["lap", "head", "behind_back"],
    )
    slaps: Annotated[tuple[Name, ...], LISTED] | None = setting(
        None,
        "The only patterns that they may slap",
        label="slap patterns",
        games=RATSCREW,
        empty_form="[]",
        is_handicap=True,
        off=None,
        test_values=[[], ["double"], ["sandwich", "marriage"]],
    )
    cards: Annotated[int | None, count(1, MAX_CARDS)] = setting(
        None,
        "A bigger or smaller share of the deal",
        label="starting cards",
        games=SLAPPING,
        is_handicap=True,
        off=None,
        test_values=[1, 30],
    )
    holds: Annotated[tuple[str, ...], CARD_LIST] | None = setting(
        None,
        "Cards that they are sure to be dealt, such as J J",
        label="sure cards",
        games=RATSCREW,
        is_handicap=True,
        off=None,
        test_values=["K", "JS A"],
    )
    bonus: Annotated[int, count(0, MAX_BONUS)] = setting(
        0, "Points added to their score each round", games=RATUKI, is_handicap=True, off=0, test_values=[7, MAX_BONUS]
    )
    hand_size: Annotated[int | None, count(1, MAX_HAND)] = setting(
        None,
        "How many cards they hold, in place of the usual",
        games=RATUKI,
        is_handicap=True,
        off=None,
        test_values=[1, MAX_HAND],
    )
    points_per_card: Annotated[int, count(1, 20)] = setting(
        1, "The worth of each card that they take", games=RATUKI, is_handicap=True, off=1, test_values=[20]
    )

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        if "age" not in settings:
            return usual_traits(settings.get("profile"), None) | settings
        filled = usual_traits(None, settings["age"]) | {"profile": None} | settings
        if "profile" in settings:
            refuse(filled, "age", predicate("goes in place of profile, so give only one of the two"))
        return filled

    @classmethod
    @functools.cache
    def traits_in(cls, game: str) -> dict[str, Declaration]:
        """Those that a game uses."""
        return {key: trait for key, trait in cls.declarations().items() if trait.is_used_in(game)}

    @property
    def kind(self) -> str:
        """`child`, or `aged 8`."""
        return self.profile or f"aged {self.age:g}"

    def own_traits(self) -> list[str]:
        """Those in which this player differs from their profile or age."""
        usual = self.model_validate({"name": self.name, "profile": self.profile, "age": self.age})
        return [trait for trait, value in self if value != getattr(usual, trait)]
