"""The tables that Ratscrew's two quick paths can play. Any setting that is not listed takes the general kernel."""

from collections.abc import Sequence

from cardslap_simulate.games.ratscrew.lanes import patterns as lanes_patterns
from cardslap_simulate.games.ratscrew.lanes.state import MOST_BURNED, MOST_CARDS, MOST_PATTERNS, MOST_PLAYERS
from cardslap_simulate.games.ratscrew.patterns import AnyPattern, BuiltIn
from cardslap_simulate.games.ratscrew.scalar.matching import needs_only_ranks
from cardslap_simulate.kernels.lanes_series import LONGEST_MS, LONGEST_TOKEN_MS
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.tables.quick_paths import QuickPath, any_value, one_of

_SERIES = {"games": any_value, "step": any_value, "break_min": any_value}

_RULES_OF_BOTH = {
    "packs": any_value,
    "jokers": any_value,
    "first": any_value,
    "direction": one_of("clockwise", "counterclockwise"),
    "leftovers": one_of("dealt", "pile"),
    "challenges": any_value,
    "stoppers": any_value,
    "short_payer": one_of("next_continues", "challenger_collects"),
    "window_ms": any_value,
    "strikes": any_value,
    "burned_cards": one_of("dead", "bottom"),
    "ending": one_of("last_holder", "last_turn", "all_cards"),
    "max_cards": any_value,
    "pickup_ms": any_value,
    "penalty_ms": any_value,
    "big_pile": any_value,
    "max_tokens": any_value,
    "slowdown": any_value,
}
_TRAITS_OF_BOTH = {
    "profile": any_value,
    "age": any_value,
    "reflex": any_value,
    "miss": any_value,
    "shift_ms": any_value,
    "form_ms": any_value,
    "difficulty_miss": any_value,
    "difficulty_ms": any_value,
    "false_slap": any_value,
    "out_of_turn": any_value,
    "ready_ms": any_value,  # nobody here has `memory`
    "flip_ms": any_value,
    "pace": any_value,
    "hands": any_value,
    "cards": any_value,
    "forgiven": any_value,
}

# The scalar kernel, compiled with `general` off.
PLAIN = QuickPath(
    game="ratscrew",
    seats=range(2, MAX_PLAYERS + 1),
    rules={
        **_RULES_OF_BOTH,
        "deck": any_value,
        "deal": any_value,
        "slaps": needs_only_ranks,
        "slap_in": one_of("always", "never"),
        "penalty_cards": any_value,
        "penalty_to": one_of("opponents", "layer"),
        "token_ms": any_value,  # nobody here has tokens
    },
    # A toll can come and go with the ladder, so the kernel itself sends each game that has one the general way.
    traits={**_TRAITS_OF_BOTH, "slap_share": any_value, "toll": any_value},
    series=_SERIES,
)


def _lanes_can_match(patterns: Sequence[AnyPattern]) -> bool:
    are_known = all(isinstance(one, BuiltIn) and one.pattern in lanes_patterns.KNOWN for one in patterns)
    return are_known and len(patterns) <= MOST_PATTERNS


IN_LANES = QuickPath(
    game="ratscrew",
    seats=range(2, MOST_PLAYERS + 1),
    rules={
        **_RULES_OF_BOTH,
        "slaps": _lanes_can_match,
        "slap_last_card": any_value,
        "slap_in": one_of("always", "never", "same_pile"),
        "penalty_cards": lambda cards: cards <= MOST_BURNED,
        "lockout": any_value,
        "time_limit_min": any_value,
        "catch_up": any_value,
        "token_ms": lambda ms: ms <= LONGEST_TOKEN_MS,
    },
    traits={
        **_TRAITS_OF_BOTH,
        "own_card_ms": any_value,
        "slap_share": any_value,
        "toll": any_value,
        "slaps": any_value,
        "tokens": any_value,
        "gamble": lambda gamble: gamble.ms <= LONGEST_MS,
        "min_pile": any_value,
        "gives_up_min": any_value,
    },
    series=_SERIES,
    fits=lambda setup: len(setup.rules.cards) <= MOST_CARDS,
    longest_ms=LONGEST_MS,
    long_times=["window_ms"],  # it is only compared with
)
