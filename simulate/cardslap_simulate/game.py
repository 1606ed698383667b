"""What a game brings to the simulation. mypy names any part that a new one lacks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Check, Rules, Setup
from cardslap_simulate.words.rule_card import Example, RuleCard

Packed = TypeVar("Packed")
Arrays = dict[str, Any]  # of whole numbers, with at least `winner`, `cards`, `clock` and `lead_changes`


class Lineups(NamedTuple):
    """The settings that can differ from one draw to the next."""

    habits: dict[str, Any]  # by setting: an array by draw and player. Exact players have one draw
    block: int  # games in a row that belong together. A kernel starts and stops only between blocks


# Ways to even a table out in one respect, each as values by path. `balance` starts from the first.
Lever = list[dict[str, Any]]


class Line(NamedTuple):
    """An event in a player's terms."""

    event: str
    player: str | None
    card: str | None
    text: str


class Recording(NamedTuple):
    """One game played by the usual kernel, with its recorder on."""

    arrays: Arrays  # as `play` gives them
    corrections: dict[str, Any]  # what the game's row has in a replay and not in a run
    clock: Any  # by event
    lines: Callable[[], Iterator[Line]]
    state: Arrays  # more columns of the events
    charted: tuple[str, str]  # which of those a chart shows, and its label
    deal: list[list[str]] | None = None  # each player's starting cards, if the rules can be given those


@dataclass(frozen=True)
class Kernel(Generic[Rules, Packed]):
    """The compiled part of a game."""

    pack: Callable[[Setup[Rules]], Packed]  # its result must pickle
    play: Callable[
        [Packed, Lineups, int, int, int], Arrays
    ]  # given the seed, the first game, and the most games to play
    replay: Callable[[Setup[Rules], Lineups, int, int], Recording]  # given the seed and the game
    needs_compiling: Callable[[], bool]


class Words(Protocol[Rules]):
    """A game's `words` module."""

    def card(self, setup: Setup[Rules]) -> RuleCard: ...
    def examples(self) -> dict[str, dict[str, Example]]: ...  # by rule and by choice, for those that cards can show
    def player(self, person: Player) -> str: ...
    def assumptions(self, setup: Setup[Rules]) -> list[str]: ...
    def doubts(self, setup: Setup[Rules]) -> Iterator[str]: ...


@dataclass(frozen=True)
class Simulation(Generic[Rules]):
    title: str
    model: int  # raise it whenever the same config and seed would give other games
    seats: range
    rules: type[Rules]
    checks: Sequence[Check]
    player_settings: Sequence[str]
    seated: Callable[[Setup[Rules]], tuple[Player, ...]]  # the players as they play
    rules_in_force: Callable[[Setup[Rules]], dict[str, Any]]
    handicaps: Sequence[str]  # the players' settings that a table agrees on. The others say what people are like
    ladder: Ladder
    counted: str  # what people note down for each player at home, as a key of `played`
    words: Words[Rules]
    default_options: Callable[[Setup[Rules]], dict[str, Sequence[Any]]]  # for `balance`
    levers: Callable[[Setup[Rules]], list[Lever]]  # given exact players
    search_cards: int  # about a minute and a half of one core's time
    learning_games: int  # to play in learning from a record: some seconds on two cores
    kernel: Callable[[], Kernel[Rules, Any]]  # imports numba, which checking a config must not wait for
