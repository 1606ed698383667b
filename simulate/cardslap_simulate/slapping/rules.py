"""The rules that Ratscrew and the slap games declare alike, and their deal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import setting
from cardslap_simulate.settings.readers import count, duration
from cardslap_simulate.settings.reading import Fault

MAX_PATTERNS = 32
DIFFICULTY_LEVELS = 4

Difficulty = Annotated[int, count(0, DIFFICULTY_LEVELS - 1)]
TimeLimit = Annotated[float | None, duration()]
MaxCards = Annotated[int, count(1, 10**7)]


class OrItsName:
    """Tells the JSON Schema that a built-in pattern's name will do."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)

    def __get_pydantic_json_schema__(self, schema: Any, describe: Any) -> dict[str, Any]:
        return {"anyOf": [{"enum": self._names}, *describe(schema)["anyOf"]]}


def time_limit_rule(description: str) -> Any:
    return setting(None, description, label="time limit", off=None, is_common=True, test_values=[0.2, 1])


def max_cards_rule() -> Any:
    return setting(10**6, "A longer game is unfinished", label="most cards in a game", test_values=[1, 50])


def pickup_ms_rule() -> Any:
    return setting(2000, "Time that a collection takes", label="time to pick up", test_values=[0, 60_000])


def penalty_ms_rule() -> Any:
    return setting(1500, "Time that a mistake takes", label="time for a mistake", test_values=[0, 60_000])


def hand_sizes(fixed: Sequence[int | None], deck_size: int, first: int, deals_leftovers: bool) -> list[int]:
    """The starting hands, when the deal begins with the seat `first`. `fixed` has each seat's own `cards`."""
    sizes = [cards or 0 for cards in fixed]
    dealing_order = [*range(first, len(fixed)), *range(first)]
    sharing = [seat for seat in dealing_order if fixed[seat] is None]
    if not sharing:
        return sizes
    share, leftovers = divmod(deck_size - sum(sizes), len(sharing))
    for seat in sharing:
        sizes[seat] = share
    if deals_leftovers:
        for seat in sharing[:leftovers]:
            sizes[seat] += 1
    return sizes


def faults_of_the_deal(players: Sequence[Player], deck_size: int, deals_all: bool) -> Iterator[Fault]:
    fixed = {seat: player.cards for seat, player in enumerate(players) if player.cards is not None}
    left = deck_size - sum(fixed.values())
    others = len(players) - len(fixed)
    where = ("players", max(fixed), "cards") if fixed else ("rules", "deck")
    if deals_all and not others and left:
        yield Fault(
            where,
            f"everyone has a number of cards, so they must add up to the deck's {deck_size}, not {deck_size - left}",
        )
    elif left < others:
        yield Fault(where, f"everyone needs a card, which takes {deck_size - left + others}; the deck has {deck_size}")


def faults_of_pattern_names(names: Sequence[str]) -> Iterator[Fault]:
    if len(names) > MAX_PATTERNS:
        yield Fault(("rules", "slaps"), f"{len(names):,} patterns are over the limit of {MAX_PATTERNS}")
    for name, times in Counter(names).items():
        if times > 1:
            yield Fault(("rules", "slaps"), f"'{name}' is listed {times} times. Give each its own name")
