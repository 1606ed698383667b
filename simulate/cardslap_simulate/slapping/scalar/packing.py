"""Fills in the shared fields of the records."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardslap_simulate.compiling.bits import as_set
from cardslap_simulate.compiling.jit import Array, fill, layout, records
from cardslap_simulate.compiling.stream import as_chance, gap_scale
from cardslap_simulate.kernels.calling import on_the_kernels_clock
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.tactics import Gamble
from cardslap_simulate.players.timing import microseconds, pack_reactions, pack_reflexes
from cardslap_simulate.slapping.rules import DIFFICULTY_LEVELS
from cardslap_simulate.slapping.scalar.state import Tactics
from cardslap_simulate.tables.lineups import Lineups
from cardslap_simulate.tables.setups import Setup


class Racers(NamedTuple):
    """What is the same about the players in every draw."""

    reflexes: Array
    reflex_spans: list[tuple[int, int]]  # by player
    hands_ms: list[float]  # by player
    time_limit_min: float | None

    @classmethod
    def of(cls, setup: Setup) -> "Racers":
        reflexes, spans = pack_reflexes([player.reflex for player in setup.players])
        return cls(
            reflexes, spans, [setup.hands_ms[player.hands] for player in setup.players], setup.rules.time_limit_min
        )

    def drawn(self, seat: type, lineups: Lineups, mistakes: Array) -> Array:
        """A record of that kind for each draw and player. `mistakes` is the chance of one, on a card that allows it."""
        traits = lineups.traits
        seats = np.zeros(traits["miss"].shape, layout(seat))
        shift_ms = traits["shift_ms"] + self.hands_ms
        pack_reactions(seats, self.reflex_spans, shift_ms, traits["form_ms"])

        levels = np.arange(DIFFICULTY_LEVELS)
        notices_easiest, notices_next = 1 - traits["miss"][..., None], 1 - traits["difficulty_miss"][..., None]
        seats["notices"] = as_chance(notices_easiest * notices_next**levels)
        # Rounded together with the shift, so that the two add up to the nearest microsecond.
        with_shift = microseconds(shift_ms[..., None] + levels * traits["difficulty_ms"][..., None])
        seats["delay"] = with_shift - with_shift[..., :1]

        seats["own_card_time"] = microseconds(traits["own_card_ms"])
        seats["flip_time"] = microseconds(traits["flip_ms"])
        seats["mistake_gap"] = gap_scale(mistakes)
        seats["time_limit"] = on_the_kernels_clock(self.time_limit_min, lineups)
        return seats


def packed_tactics(by_seat: Sequence[Player], codes_of: Callable[[Sequence[str]], set[int]]) -> Array:
    """A `Tactics`. `codes_of` gives the kernel's numbers for those of some ranks or kinds that the game has."""
    gambles = [player.gamble or Gamble() for player in by_seat]
    awaited = [sum(1 << code for code in codes_of(gamble.after or ())) for gamble in gambles]
    with_cards = as_set(
        bool(codes if gamble.after else gamble.pile) for gamble, codes in zip(gambles, awaited, strict=True)
    )
    when_out = as_set(gamble.when_out for gamble in gambles)
    tactics = records(Tactics)[0]
    fill(
        tactics,
        gamblers=with_cards | when_out,
        gamble_with_cards=with_cards,
        gamble_when_out=when_out,
        choosy=as_set(player.min_pile > 0 for player in by_seat),
        gamble_after=np.array(awaited, np.uint64).view(np.int64),
        gamble_pile=[gamble.pile or 0 for gamble in gambles],
        gamble_chance=as_chance(np.array([gamble.chance for gamble in gambles])),
        gamble_time=microseconds([gamble.ms for gamble in gambles]),
        min_pile=[player.min_pile for player in by_seat],
    )
    return tactics


def table_fields(rules: Any, by_seat: Sequence[Player], difficulties: list[int]) -> dict[str, Any]:
    """Of a `Table`, apart from the deal. `difficulties` are the patterns', from the easiest up."""
    return {
        "players": len(by_seat),
        "everyone": (1 << len(by_seat)) - 1,
        "forgiven": as_set(player.forgiven for player in by_seat),
        "max_cards": rules.max_cards,
        "pickup_time": microseconds(rules.pickup_ms),
        "penalty_time": microseconds(rules.penalty_ms),
        "pattern_count": len(difficulties),
        "difficulty": difficulties,
    }
