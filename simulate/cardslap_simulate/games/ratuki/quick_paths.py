"""The tables that Ratuki's lanes can play. Any setting that is not listed takes the scalar kernel."""

from cardslap_simulate.games.ratuki.lanes.state import MOST_SLOTS, MOST_STACKS, RING
from cardslap_simulate.games.ratuki.rules import MAX_SEATS
from cardslap_simulate.kernels.lanes_series import LONGEST_MS, LONGEST_TOKEN_MS
from cardslap_simulate.tables.quick_paths import QuickPath, any_value, one_of

IN_LANES = QuickPath(
    game="ratuki",
    seats=range(2, MAX_SEATS + 1),
    rules={
        "deck": lambda copies: sum(copies.values()) <= RING,
        "hand_size": lambda cards: cards <= MOST_SLOTS,
        "stacks": lambda stacks: stacks <= MOST_STACKS,
        "wild": one_of("captures", "any_number"),
        "junk": one_of("shuffled", "in_order"),
        "round_ends": one_of("piles_empty", "all_cards"),
        "hand_counts": any_value,
        "floor_at_zero": any_value,
        "target": any_value,
        "rounds": any_value,
        "ties": one_of("draw", "play_on"),
        "catch_up": any_value,
        "big_pile": any_value,
        "max_tokens": any_value,
        "time_limit_min": any_value,
        "slowdown": any_value,
        "token_ms": lambda ms: ms <= LONGEST_TOKEN_MS,
        "max_rounds": any_value,
        "pickup_ms": any_value,
        "shuffle_ms": any_value,
    },
    traits={
        "profile": any_value,
        "age": any_value,
        "reflex": any_value,
        "miss": any_value,
        "shift_ms": any_value,
        "form_ms": any_value,
        "reach_ms": any_value,
        "draw_ms": any_value,
        "junk_ms": any_value,
        "pace": any_value,
        "style": one_of("greedy", "careful"),
        "keeps": any_value,
        "prefers": one_of("any", "high", "big_stack"),
        "wild_min": any_value,
        "patience": any_value,
        "tokens": any_value,
        "forgiven": any_value,
        "bonus": any_value,
        "hand_size": lambda cards: cards <= MOST_SLOTS,
        "points_per_card": any_value,
    },
    series={"games": any_value, "step": any_value, "break_min": any_value},
    longest_ms=LONGEST_MS,
    long_times=["shuffle_ms"],  # it goes straight onto the game's clock, which has 64 bits
)
