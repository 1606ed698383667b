"""What a game brings to the simulation. mypy names any required part that a new one lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.tables.idle import Idle, idle_in_any_game
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Constraint, Rules, Setup
from cardslap_simulate.words.players import reactions_only
from cardslap_simulate.words.rule_card import Example, RuleCard

Packed = TypeVar("Packed")

# What a kernel gives: numpy arrays of whole numbers, by name. Each of these has an entry for each game:
#
#   winner         the player's place in the config's list, or -1 for nobody
#   cards          cards played
#   lead_changes   how often someone else took the lead
#   clock          the game's length, in real microseconds
#   decided        the clock when the leader last changed
#   handicaps      only in a game with a ladder: by player and then game, the handicap with which they played it
#   tokens         only in a game with tokens: by player and then game, those with which they began it
#   start, low     only in a game of slapping: by player and then game, the cards dealt and the fewest held. When
#                  shedding, `high` has the most held, in place of `low`
#   deficit        only in Ratuki: by player and then game, the furthest behind with a round still to play
#
# Any other array is for the game's own analysis.
Arrays = dict[str, Any]

# Ways to even a table out in one respect, each as values by path. `balance` starts from the first.
Lever = list[dict[str, Any]]
Options = dict[str, Sequence[Any]]  # the values to try, by path
Habits = dict[str, Sequence[Any]]  # the values that a player might choose, by a trait or by a part of `gamble`


class Line(NamedTuple):
    """An event in a player's terms."""

    event: str
    player: str | None
    card: str | None
    text: str


class Recording(NamedTuple):
    """One game played by the scalar kernel, with its recorder on."""

    arrays: Arrays  # as `play` gives them
    corrections: dict[str, Any]  # what the game's row has in a replay and not in a run
    clock: Any  # by event
    lines: Callable[[], Iterator[Line]]
    state: dict[str, Any]  # more columns of the events
    charted: tuple[str, str]  # which of those a chart shows, and its label
    deal: list[list[str]] | None = None  # each player's starting cards, if the rules can be given those


@dataclass(frozen=True)
class Kernel(Generic[Rules, Packed]):
    """The compiled part of a game."""

    pack: Callable[[Setup[Rules]], Packed]  # its result must pickle
    play: Callable[[Packed, Lineups, Games], Arrays]  # it may stop early, between blocks
    replay: Callable[[Setup[Rules], Lineups, int, int], Recording]  # given the seed and the game
    expect: Callable[[Iterable[Setup[Rules]]], None] = lambda _setups: None  # all of a job's, so as to compile least


class Brief(NamedTuple):
    """What a game's levers are asked for."""

    setup: Setup  # with exact players
    tokens_move: bool  # so that they do most of the evening out
    minutes: float | None  # of a night


@dataclass(frozen=True, kw_only=True)
class Advice(Generic[Rules]):
    """What a game tells `balance` and `tactics`. With none of it, they have only the config's own options."""

    options: Callable[[Setup[Rules]], Options] = lambda _setup: {}  # that are tried unless the config has its own
    endings: Options = field(default_factory=dict)  # how the games of a night may end
    levers: Callable[[Brief], list[Lever]] = lambda _brief: []
    slowness: Callable[[Player], float] = lambda player: player.reflex.mean  # of an exact player, on any scale
    # A number for each of a player's handicaps, which is larger the harder it makes their game.
    burdens: Callable[[Setup[Rules], Player], dict[str, float]] = lambda _setup, _player: {}
    is_unkind: Callable[[Setup[Rules], Player], bool] = lambda _setup, _player: False  # whatever the others have
    seats_matter: Callable[[Setup[Rules]], bool] = lambda _setup: False  # so that other seatings are worth trying
    habits: Callable[[Setup[Rules]], Habits] = lambda _setup: {}  # the tactics that are worth trying
    most_exploit: float = 0.15  # that a card with tokens or `forgiven` may invite
    is_easily_gamed: Callable[[Setup[Rules]], bool] = lambda _setup: False  # by a trick that needs no search
    cards: int = 10**9  # that a search may play: about a minute and a half of one core's time


@dataclass(frozen=True, kw_only=True)
class Simulation(Generic[Rules]):
    name: str  # as a config writes it
    title: str
    model: int  # raise it whenever the same config and seed would give other games
    seats: range
    rules: type[Rules]
    counted: str  # what people note down for each player at home: `slaps` or `scores`
    card: Callable[[Setup[Rules]], RuleCard]
    kernel: Callable[[], Kernel[Rules, Any]]  # imports numba, which checking a config must not wait for

    # All the rest is optional.
    is_a_family: bool = False  # of games. A config's title then names its game, and each has a record of its own
    deserves_its_title: Callable[[Setup[Rules]], bool] = lambda _setup: True  # or its rules make it another game
    checks: Sequence[Constraint] = ()
    idle_settings: Callable[[Setup[Rules]], Iterable[Idle]] = lambda _setup: []  # those that do nothing at a table
    seated: Callable[[Setup[Rules]], tuple[Player, ...]] = lambda setup: setup.players  # the players as they play
    # The rules whose value in force depends on the table, with their values at this one.
    resolved_rules: Callable[[Setup[Rules]], dict[str, Any]] = lambda _setup: {}
    ladder: Ladder | None = None
    break_min: float = 1  # between the games of a series, by default
    treats_seats_alike: Callable[[Setup[Rules]], bool] = lambda _setup: True  # so that only who sits next counts
    can_draw: Callable[[Setup[Rules]], bool] = lambda _setup: False  # whether a game can finish with no winner

    describe_player: Callable[[Player], str] = reactions_only
    assumptions: Callable[[Setup[Rules]], list[str]] = lambda _setup: []
    likely_slips: Callable[[Setup[Rules]], Iterable[str]] = lambda _setup: []  # what is valid, but worth a warning
    examples: Callable[[], dict[str, dict[str, Example]]] = dict  # cards to show, by rule and choice

    advice: Advice[Rules] = field(default_factory=Advice)
    learning_games: int = 360_000  # to play in learning from a record: some seconds on two cores

    @property
    def traits(self) -> dict[str, Declaration]:
        return Player.traits_in(self.name)

    @property
    def handicaps(self) -> list[str]:
        return [trait for trait, declared in self.traits.items() if declared.is_handicap]

    def idle(self, setup: Setup[Rules]) -> dict[str, Idle]:
        """By path, every setting that does nothing at this table, whether it was typed or not."""
        found: dict[str, Idle] = {}
        for idle in (*idle_in_any_game(setup, self.traits, self.ladder is not None), *self.idle_settings(setup)):
            found.setdefault(idle.path, idle)
        return found
