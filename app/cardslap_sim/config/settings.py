"""The top-level keys of a config."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from cardslap_sim.games import GAMES
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.readers import LISTED, POSITIVE_MS, Name, Reader, count, duration, keyword, number
from cardslap_simulate.settings.reading import by_key, folded, is_cleared, quoted

MAX_GAMES = 10**12
# The keys that wait under `other_games` while another game is played.
OF_ONE_GAME = (
    "rules", "series", "played", "comeback", "set", "variants", "sweep", "sample", "rates", "precision", "balance",
    "defaults",
)  # fmt: skip
_GAMES = count(1, MAX_GAMES)
_STORED_GAMES = count(0, MAX_GAMES)
_BOUND = number(-(10**15), 10**15, percent=True)
_OBJECTIVES = ("maximize", "minimize")


def _read_games_or_all(typed: object) -> int:
    return MAX_GAMES if folded(typed) == "all" else _STORED_GAMES.read(typed)


class Goal(NamedTuple):
    """Bounds on a metric, or the wish to have it as high or as low as can be."""

    min: float | None = None
    max: float | None = None
    objective: str | None = None


def _read_goal(typed: object) -> Goal:
    word = folded(typed).replace("ise", "ize")
    if word in _OBJECTIVES:
        return Goal(objective=word)
    if not isinstance(typed, Mapping):
        raise ValueError(f"expected {{min: N}}, {{max: N}}, maximize or minimize, not {quoted(typed)}")
    bounds = by_key(typed, ("min", "max"))
    goal = Goal(**{key: _BOUND.read(bound) for key, bound in bounds.items() if not is_cleared(bound)})
    if goal == Goal():
        raise ValueError("needs min or max")
    if goal.min is not None and goal.max is not None and goal.min > goal.max:
        raise ValueError(f"min ({goal.min:g}) is above max ({goal.max:g})")
    return goal


_BOUNDS_SCHEMA = {"type": "object", "properties": {"min": _BOUND.schema, "max": _BOUND.schema}}
_GOAL = Reader(_read_goal, {"anyOf": [{"enum": list(_OBJECTIVES)}, _BOUNDS_SCHEMA | {"additionalProperties": False}]})
_HANDICAPS = dict.fromkeys(name for game in GAMES.values() for name in game.simulation.handicaps)
_UNWELCOME = keyword(*_HANDICAPS, "rules", kind="handicap")
_GAMES_OR_ALL = Reader(_read_games_or_all, {"anyOf": [{"const": "all"}, _STORED_GAMES.schema]})


class BalanceSettings(Settings):
    """What `cardslap-sim balance` searches, and for what."""

    minutes: Annotated[float | None, duration(above=True)] = Field(
        None, description="How long you have. The search then chooses a whole night, which ends in that time"
    )
    options: dict[str, Any] = Field({}, description="What the table is willing to change, written like sweep")
    goals: dict[str, Annotated[Goal, _GOAL]] = Field({}, description="Bounds on metrics, and at most one objective")
    budget: Annotated[int | None, count(1000, MAX_GAMES)] = Field(None, description="A cap on games")
    without: Annotated[tuple[Annotated[str, _UNWELCOME], ...], LISTED] = Field(
        (), description="Handicaps that nobody is to have, and `rules` to leave the table's rules alone"
    )


class TopLevel(Settings):
    """A cardslap-sim config."""

    _NONE_IS_A_VALUE: ClassVar = ("uncertainty",)

    game: Annotated[str, keyword(*GAMES, kind="game")]
    title: Name | None = None
    games: Annotated[int, _GAMES] = Field(100_000, description="Games per scenario")
    seed: Annotated[int, count(0, 2**64 - 1)] = 0
    comeback: Annotated[float | None, number(0, 1, percent=True)] = Field(
        None, description="How far behind a winner must have been for a comeback"
    )
    players: Any = Field(4, description="A count, or a list in seating order")
    rules: Any = Field({}, description="House rules")
    series: Any = Field(None, description="Play games in a row, with a ladder between them")
    uncertainty: Annotated[str, keyword("auto", "typical", "none")] = Field(
        "auto",
        description="typical: players differ from their settings as much as real people do. auto: those do whose "
        "reflex is not given",
    )
    played: Annotated[tuple[Any, ...], LISTED] = Field((), description="Real games to learn from")
    former_players: dict[str, dict[str, Any]] = Field(
        {}, description="By name: the age and reflexes of those who were in earlier games, and have left"
    )
    other_games: dict[str, Any] = Field(
        {}, description="By game: its rules, games played and seats, kept until it is played again"
    )
    set: dict[str, Any] = Field({}, description="Changes by path that hold in every scenario, as --set makes")
    variants: dict[str, Any] = Field({}, description="House rules to compare, each a set of changes by path")
    sweep: dict[str, Any] = Field({}, description="Values by path. Every combination is played")
    sample: Annotated[int | None, count(2, 10_000)] = Field(
        None, description="Play only this many of the sweep's points"
    )
    rates: dict[str, Any] = Field({}, description="Your own rates: by name, conditions on a game's row")
    confidence: Annotated[float, number(0.5, 0.999, percent=True)] = Field(
        0.95, description="The level of every interval"
    )
    precision: dict[str, Annotated[float, number(0, 10**15, above=True, percent=True)]] = Field(
        {}, description="Stop once each of these metrics has a half-width this small"
    )
    keep_games: Annotated[int | None, _GAMES_OR_ALL] = Field(None, description="Rows stored per scenario, or all")
    follow: Annotated[int | None, _GAMES_OR_ALL] = Field(
        None, description="Follow this many games per scenario, or all, for the chances from each position"
    )
    skill_probe_ms: Annotated[float | None, POSITIVE_MS] = Field(
        None, description="Also play with the first player this much faster, for skill_edge"
    )
    defaults: dict[str, Any] = Field({}, description="Written by a results folder: the defaults that it was run with")
    balance: BalanceSettings = Field(default_factory=lambda: BalanceSettings.model_validate({}))
