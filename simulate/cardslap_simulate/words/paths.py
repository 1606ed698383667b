"""Paths in a player's words, for sentences, axes and legends."""

from collections.abc import Sequence

_RULES = {
    "deal": "the fixed hands", "deck": "the deck", "first": "who lays first", "direction": "direction of play",
    "leftovers": "leftover cards", "stoppers": "cards that stop a challenge", "short_payer": "a payer who runs out",
    "slaps": "slap patterns", "slap_last_card": "slapping the last card paid", "window_ms": "time to slap (ms)",
    "slap_in": "slapping back in", "penalty_to": "where penalties go", "burned_cards": "burned cards",
    "pickup": "how piles are picked up", "ending": "the ending", "time_limit_min": "time limit (minutes)",
    "max_cards": "most cards in a game", "pickup_ms": "time to pick up (ms)", "penalty_ms": "time for a mistake (ms)",
    "stacks": "most stacks", "wild": "what a wild does", "junk": "the junk pile", "round_ends": "when a round ends",
    "hand_counts": "cards in hand count", "floor_at_zero": "no score below 0", "target": "target score",
    "max_rounds": "most rounds", "shuffle_ms": "time between rounds (ms)",
}  # fmt: skip
_PLAYERS = {
    "shift_ms": "reaction time", "own_card_ms": "reaction to their own card", "form_ms": "swings of form",
    "difficulty_ms": "reaction to hard patterns", "miss": "misses", "difficulty_miss": "misses of hard patterns",
    "false_slap": "false slaps", "out_of_turn": "cards out of turn", "pace": "pace with the cards",
    "flip_ms": "laying of a card", "reach_ms": "reach", "draw_ms": "drawing", "junk_ms": "junking",
    "cards": "starting cards", "slaps": "slap patterns", "gamble": "slapping unseen", "slap_share": "share of slaps",
    "wild_min": "smallest stack for a wild",
}  # fmt: skip
_WHOLE = {"series.games": "games in a series", "series.step": "the ladder's step"}


def setting_in_words(setting: str, *, is_a_players: bool) -> str:
    return (_PLAYERS if is_a_players else _RULES).get(setting, setting.replace("_", " "))


def in_words(path: str, names: Sequence[str], *, with_unit: bool = True) -> str:
    head, _, rest = path.partition(".")
    if head == "series" or not rest:
        return _WHOLE.get(path, path)
    owner = (
        max((name for name in (*names, "*") if rest.startswith(f"{name}.")), key=len, default="")
        if head == "players"
        else ""
    )
    setting, _, entry = rest.removeprefix(f"{owner}.").partition(".")
    words = setting_in_words(setting, is_a_players=bool(owner)) + f" ({entry})" * bool(entry)
    unit = {"shift_ms": " (ms added)"}.get(setting, " (ms)") * (with_unit and setting.endswith("_ms"))
    return f"{'everyone' if owner == '*' else owner}'s {words}{unit}" if owner else words
