"""Hypothesis strategies for whole configs."""

from hypothesis import strategies as st

RANKS = ["A", "2", "3", "4", "5", "6", "9", "10", "J", "Q", "K"]
CARDS = [*(rank + suit for rank in RANKS for suit in ("", "H", "S")), "joker", "-"]
PATTERNS = [
    *["double", "sandwich", "hoagie", "top_bottom", "marriage", "divorce", "ten_sandwich", "joker"],
    {"pattern": "tens", "ace": False},
    {"pattern": "run", "length": 2, "ace": "low", "difficulty": 0},
    {"pattern": "flush", "length": 2},
    {"name": "red", "cards": "10H|QH * x", "any_order": True},
    {"name": "pairs", "cards": "x y x y", "difficulty": 3},
    {"name": "spades", "cards": "AS|2S|3S JS|KH|2", "difficulty": 2},
    {"name": "hearts", "cards": "*H *S|J"},
]


def pattern_name(pattern):
    return pattern if isinstance(pattern, str) else pattern.get("name") or pattern["pattern"]


def some_of(**options):
    return st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in options.items()})


BLOCKS = some_of(series=[{"games": 2, "step": 1000}, {"games": 7}], uncertainty=["typical"])
RATSCREW_RULES = some_of(
    direction=["counterclockwise"],
    challenges=[{}, {"J": 2, "2": 1, "joker": 3}],
    stoppers=[["10"], ["5", "6"]],
    short_payer=["challenger_collects"],
    slap_last_card=[False],
    window_ms=[505, 560],
    slap_in=["never", "same_pile"],
    strikes=[1, 2],
    penalty_cards=[0, 2, 10],
    penalty_to=["opponents", "layer"],
    lockout=[True],
    burned_cards=["bottom"],
    ending=["last_turn", "all_cards"],
    time_limit_min=[0.2, 1],
    first=["rotate", "B"],
)


@st.composite
def ratscrew_tables(draw, chance=True, in_lanes=False):
    """Without `chance`, hands are fixed, reflexes are constant and differ, and mistakes are certain or never."""
    seats = draw(st.sampled_from([2, 3, 4, 5, 6] if in_lanes else [2, 2, 3, 4, 7, 16]))
    patterns = [pattern for pattern in PATTERNS if not (in_lanes and "cards" in pattern)]
    slaps = draw(st.lists(st.sampled_from(patterns), max_size=6, unique_by=pattern_name))
    rules = draw(RATSCREW_RULES) | {"slaps": slaps, "max_cards": 2000 if in_lanes else 400}
    players = []
    for seat, name in enumerate("ABCDEFGHIJKLMNOP"[:seats]):
        gambles = [{"after": ["J", "Q"], "ms": 300 + seat}, {"pile": 4, "ms": 530.5 + seat}]
        habits = some_of(
            gamble=gambles,
            own_card_ms=[-40, 80],
            difficulty_ms=[20],
            flip_ms=[0, 1234.5],
            toll=[1, 20],
            hands=["lap"],
            pace=[1.5],
        )
        player = {"name": name, "profile": "perfect", "shift_ms": seat * 7 % 17} | (draw(habits) if seat < 3 else {})
        if draw(st.integers(0, 5)) == 5:
            player[draw(st.sampled_from(["false_slap", "out_of_turn"]))] = 0.2 if chance else 1
        if draw(st.integers(0, 3)) == 3:
            player["slaps"] = [pattern_name(pattern) for pattern in slaps[1::2]]
        if chance:
            player |= draw(some_of(profile=["child", "expert"], shift_ms=[-900], form_ms=[300]))
        players.append(player)
    if chance:
        rules |= draw(some_of(packs=[2, 8], jokers=[3, 16], leftovers=["pile"], pickup=["shuffled"]))
        players[0] |= draw(some_of(cards=[1, 30]))
    else:
        hand = st.lists(st.sampled_from(CARDS), min_size=1, max_size=14 if seats < 5 else 3)
        rules["deal"] = [draw(hand) for _ in players]
    if in_lanes:
        rules |= {"packs": min(rules.get("packs", 1), 2), "pickup": "in_order", "penalty_to": "pile"}
        players = [player | {"gamble": None} for player in players]
    return {"game": "ratscrew", "players": players, "rules": rules} | (draw(BLOCKS) if chance else {})


@st.composite
def ratuki_tables(draw, in_lanes=False):
    counts = (12, 12, 12, 12, 8, 8) if in_lanes else (100, 100, 100, 100, 60, 40)
    most = dict(zip((1, 2, 3, 4, 5, "wild"), counts, strict=True))
    rules = draw(
        some_of(
            deck=[{1: 6}, {"wild": 6}, {1: 1, 2: 9, 5: 4}, most],
            hand_size=[1, 2, 5],
            stacks=[1, 5 if in_lanes else 8],
            wild=["any_number"],
            junk=["in_order"],
            round_ends=["all_cards"],
            hand_counts=[True],
            floor_at_zero=[False],
            target=[1, 30],
            rounds=[1, 2],
            ties=["play_on"],
        )
    )
    habits = some_of(
        profile=["perfect", "child"],
        style=["careful"],
        wild_min=[0, 9],
        patience=[0, 20],
        points_per_card=[20],
        bonus=[1000],
        shift_ms=[-5000],
        reach_ms=[0],
        draw_ms=[0],
        hand_size=[1, 5],
        form_ms=[300],
    )
    players = [{"name": name} | draw(habits) for name in "ABCDE"[: draw(st.integers(2, 5))]]
    return {"game": "ratuki", "players": players, "rules": rules | {"max_rounds": 3}} | draw(BLOCKS)
