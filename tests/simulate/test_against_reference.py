"""The kernels against the plain Python players of tests/reference, which share no code with them."""

import random

import pandas as pd
import pytest
from exact_tables import ratscrew, ratuki, slap

import cardslap_sim as cs
from random_tables import random_tables
from reference import ratscrew as plain_ratscrew
from reference import ratuki as plain_ratuki
from reference import slap as plain_slap
from reference.players import play_series
from support import FAMILY, arrays, assert_same_mean, perfect, rows

RANKS = ["A", "2", "3", "4", "5", "6", "9", "10", "J", "Q", "K"]
CARDS = [*(rank + suit for rank in RANKS for suit in ("", "H", "S")), "joker", "-"]
BY_CHANCE = {"profile", "age", "reflex", "miss", "difficulty_miss", "shift_ms", "form_ms", "slap_share"}
OF_A_SHUFFLED_DEAL = {"packs", "jokers", "deck", "cards", "holds", "pickup"}


def without_chance(config, rng):
    """Hands are fixed, no two hands land together, and mistakes are certain or never."""
    rules = {key: value for key, value in config["rules"].items() if key not in OF_A_SHUFFLED_DEAL}
    longest = 14 if len(config["players"]) < 5 else 3
    rules["deal"] = [rng.choices(CARDS, k=rng.randint(1, longest)) for _ in config["players"]]
    players = []
    for seat, typed in enumerate(config["players"]):
        player = {key: value for key, value in typed.items() if key not in BY_CHANCE | OF_A_SHUFFLED_DEAL}
        player |= {"name": f"P{seat + 1}", "profile": "perfect", "shift_ms": seat / 100 + seat * 7 % 17}
        player |= with_certain_choices(player, seat)
        if isinstance(player.get("gives_up_min"), str):  # a range
            player["gives_up_min"] = 0.3
        if "false_slap" in player:
            player |= {"false_slap": 1, "out_of_turn": 0}
        elif "out_of_turn" in player:
            player["out_of_turn"] = 1
        players.append(player)
    return ratscrew(players, **{"slaps": ["double", "sandwich"]} | with_known_pauses(rules))


def with_certain_choices(player, seat):
    changes = {}
    if "gamble" in player:
        changes["gamble"] = player["gamble"] | {"chance": 1, "ms": player["gamble"].get("ms", 0) + 1 + seat}
    if "memory" in player:  # and no two are so quick as to tie at 0
        changes |= {"memory": 1, "ready_ms": min(player.get("ready_ms", 250), 250 if seat else 900)}
    return changes


def with_known_pauses(rules):
    slowdown = rules.get("slowdown", 2)
    return rules | {"slowdown": 4 if isinstance(slowdown, str) else slowdown}


def pattern_name(pattern):
    return pattern if isinstance(pattern, str) else pattern.get("name") or pattern["pattern"]


def with_tactics(config, rng, **traits):
    """Few random tables have several of these at once, where they could get in each other's way."""
    traits |= {
        "min_pile": [2, 3, 4, 6],
        "gamble": [
            {"pile": 5, "ms": 505},
            {"when_out": True},
            {"after": traits.pop("after"), "pile": 3, "when_out": True},
        ],
    }
    players = [
        player | {trait: rng.choice(values) for trait, values in traits.items() if rng.random() < 0.4}
        for player in config["players"]
    ]
    return config | {"players": players, "rules": config["rules"] | {"catch_up": True, "big_pile": rng.randint(2, 7)}}


def test_ratscrew_without_chance_agrees_exactly():
    rng, tables = random.Random(0), random_tables("ratscrew")
    thinking = [with_tactics(config, rng, after=["J", "3"], memory=[1]) for config in 2 * tables]
    for config in 5 * tables + thinking:
        config = without_chance(config, rng)
        theirs = plain_ratscrew.play(config, 0, random.Random(0))
        if theirs["winner"] is None:
            theirs["winner_slapped_in"] = False
        assert_agrees_exactly(config, theirs)


def with_chance_only_in_shuffles(config, rng):
    """No two hands land together, and overlooking and false slaps are certain or never."""
    players = []
    for seat, typed in enumerate(config["players"]):
        player = {key: value for key, value in typed.items() if key not in BY_CHANCE}
        player |= {"name": f"P{seat + 1}", "profile": "perfect", "shift_ms": seat / 100 + seat * 7 % 17}
        player |= rng.choice([{}, {}, {}, {"miss": 1}, {"difficulty_miss": 1}])
        player |= with_certain_choices(player, seat)
        if "false_slap" in player:
            player["false_slap"] = 1
        players.append(player)
    return slap(players, **{"slaps": ["pair"]} | with_known_pauses(config["rules"]))


FRUIT = {f"{number} {fruit}": 4 - number for number in (1, 2, 3) for fruit in ("lime", "plum", "fig")}
FOUR = {"name": "four", "sum": 4}
ACTION = {"name": "action", "cards": ["6"], "action_ms": 700}
SHORT_DECK = dict.fromkeys(["A", "2", "3", "4", "5", "6"], 4)
OWN_PILES = {"deck": SHORT_DECK, "piles": "own"}
CHANT = {"chant": ["A", "2", "3", "4", "5"], "slaps": ["chant", "pair"]}
MIXED = {
    "2 lime + 1 fig": 4,
    "-1 lime": 3,
    "3 lime": 3,
    "2 fig + -2 plum + 6": 3,
    "3 plum + 1 plum": 2,
    "2 fig": 4,
    "6": 3,
}
SLAP_RULES = [
    {"deck": MIXED, "chant": ["plum", "fig"], "slaps": ["sandwich", "chant", ACTION, "pair"]},
    {"deck": MIXED, "piles": "own", "slaps": [FOUR], "turn_over": True, "time_limit_min": 2},
    {"deck": MIXED, "piles": "own", "aim": "shed", "racers": "pair", "stake": "pair"},
    {"deck": SHORT_DECK, "slaps": ["sandwich", "pair"], "slap_in": True, "time_limit_min": 1.5},
    OWN_PILES | {"stake": "pair", "turn_over": True, "penalty": "pay", "time_limit_min": 2},
    OWN_PILES | CHANT | {"racers": "pair", "stake": "pair", "hand": 3, "catch_up": True, "max_tokens": 2},
    {"deck": FRUIT, "piles": "own", "slaps": [FOUR], "penalty": "pay", "ending": "last_two"},
    {"deck": SHORT_DECK, "aim": "shed", "catch_up": True} | CHANT,
    {"deck": SHORT_DECK, "aim": "shed", "hand": 4, "chant": ["A", "6"], "slaps": ["chant", ACTION], "last_slap": True},
    OWN_PILES | {"aim": "shed", "racers": "pair", "stake": "pair", "hand": 3},  # stocks often run out together
    {
        "deck": FRUIT,
        "piles": "own",
        "aim": "shed",
        "slaps": [FOUR, {"pattern": "pair", "difficulty": 2, "action_ms": 300}],
        "stake": "pair",
        "turn_over": True,
        "time_limit_min": 0.7,
    },
]


@pytest.mark.filterwarnings("ignore:.*whose number no rule uses", "ignore:.*nothing at this table")
def test_slap_agrees_exactly_on_the_same_shuffles():
    rng = random.Random(0)
    tables = [*([{}] * players for players in (2, 3, 4, 5)), [{"cards": 1}, {}, {"false_slap": 1}]]
    chosen = [slap(players, max_cards=300, **rules) for rules in SLAP_RULES for players in tables]
    thinking = [with_tactics(config, rng, after=[next(iter(config["rules"]["deck"])).split()[-1]]) for config in chosen]
    for config in 2 * (random_tables("slap") + chosen) + thinking:
        assert_slap_agrees_exactly(with_chance_only_in_shuffles(config, rng) | {"seed": rng.randrange(1000)})


def assert_slap_agrees_exactly(config):
    seen = cs.replay(config).events.query("event == 'lay'").card.tolist()
    assert_agrees_exactly(config, plain_slap.play(config, 0, random.Random(0), seen))


def assert_agrees_exactly(config, theirs):
    ours, raw = rows(config, 1, threads=1).iloc[0].to_dict(), arrays(config, 1, config.get("seed", 0))
    for index, name in enumerate(map(pattern_name, config["rules"]["slaps"])):
        ours[f"shown.{name}"], ours[f"slapped.{name}"] = raw["shown"][index], raw["slapped"][index]
    last_event = cs.replay(config).events.iloc[-1] if config["rules"].get("catch_up") else {}
    for name, tokens in theirs.pop("tokens").items():
        assert last_event.get(f"tokens.{name}", tokens) == tokens, config
    assert {key: None if pd.isna(ours[key]) else ours[key] for key in theirs} == pytest.approx(theirs), config


CLUMSY = [
    {"name": "A", "false_slap": 0.1},
    {"name": "B", "out_of_turn": 0.05, "shift_ms": -560},
    {"name": "C", "gamble": {"pile": 5}},
]
AGED = [
    {"name": "A", "age": 41, "toll": 2, "hands": "head", "hand_size": 1, "form_ms": 120},
    {"name": "B", "age": 8, "pace": 0.7, "hand_size": 5},
    {"name": "C", "age": 70, "form_ms": 45},
]
WITH_TOKENS = [
    {"name": "A", "tokens": 2},
    {"name": "B", "age": 7, "forgiven": True},
    {"name": "C", "age": 70, "tokens": 1},
]
UNEVEN = [
    {"name": "A", "cards": 4, "false_slap": 0.08, "tokens": 1, "own_card_ms": -150},
    {"name": "B", "age": 7, "forgiven": True, "false_slap": 0.05},
    {"name": "C", "age": 70, "hands": "head", "form_ms": 80},
    {"name": "D", "miss": 0.3, "shift_ms": -560},
]
CAREFUL = [
    {"name": "A", "style": "careful", "patience": 1},
    {"name": "B", "wild_min": 2, "bonus": 3},
    {"name": "C", "points_per_card": 2},
]
THINKING = [
    {"name": "A", "min_pile": 4, "memory": 0.6, "ready_ms": 150, "holds": "J JS 7H"},
    {"name": "B", "age": 8, "forgiven": True, "gamble": {"after": ["Q"], "pile": 3, "chance": 0.4, "ms": 300}},
    {"name": "C", "age": 70, "cards": 5, "holds": "A JH", "gamble": {"when_out": True, "chance": 0.5}},
]
CHOOSY = [
    {"name": "A", "keeps": [4, 5], "prefers": "high"},
    {"name": "B", "keeps": [], "prefers": "big_stack", "style": "careful"},
    {"name": "C", "keeps": [1, 5, "wild"], "style": "careful"},
]
GAMBLING = [
    {"name": "A", "min_pile": 4},
    {"name": "B", "forgiven": True, "gamble": {"after": ["2"], "chance": 0.4, "ms": 300}},
    {"name": "C", "cards": 3, "gamble": {"pile": 6, "when_out": True, "chance": 0.5}},
]
BIG_PILES = {"catch_up": True, "big_pile": 6}


@pytest.mark.parametrize(
    ("plain", "config"),
    [
        (plain_ratscrew, ratscrew(FAMILY, time_limit_min=6)),
        (plain_ratscrew, ratscrew(CLUMSY, lockout=True, strikes=2, pickup="shuffled", leftovers="pile", window_ms=600)),
        (plain_ratscrew, ratscrew(CLUMSY, slaps=["top_bottom", "flush", "run"], burned_cards="bottom", jokers=2)),
        (plain_ratscrew, ratscrew(CLUMSY, false_slap_pile="given", leads="next", max_slap_ins=2)),
        (
            plain_ratscrew,
            ratscrew(
                [one | {"gives_up_min": 0.5} for one in WITH_TOKENS], catch_up=True, time_limit_min=12, slowdown=2
            ),
        ),
        (plain_ratuki, ratuki(FAMILY, target=50)),
        (plain_ratscrew, ratscrew(AGED, time_limit_min=6)),
        (plain_ratuki, ratuki(AGED, target=50)),
        (plain_ratuki, ratuki(AGED, target=40, time_limit_min=9, slowdown=3)),
        (plain_ratuki, ratuki(perfect(0, 0), time_limit_min=0.5, slowdown=2, ties="play_on")),  # often tied at 0
        (plain_ratuki, ratuki(CAREFUL, wild="any_number", junk="in_order", round_ends="all_cards", rounds=2)),
        (plain_ratuki, ratuki(perfect(0, 0, 0, 0), hand_size=2, stacks=2, rounds=1, ties="play_on")),
        *((plain_slap, slap(UNEVEN, **rules)) for rules in SLAP_RULES),
        (plain_slap, slap(perfect(0, 0, 0), deck=SHORT_DECK, aim="shed", **CHANT)),  # every race is a tie
        (plain_ratscrew, ratscrew(THINKING, time_limit_min=4, leftovers="pile", **BIG_PILES)),
        (plain_ratuki, ratuki(CHOOSY, rounds=1, **BIG_PILES)),
        (plain_slap, slap(GAMBLING, deck=SHORT_DECK, slap_in=True, time_limit_min=2, **BIG_PILES)),
    ],
)
@pytest.mark.slow
def test_games_with_chance_agree_in_distribution(plain, config):
    rng = random.Random(0)
    ours, theirs = rows(config, 20_000), pd.DataFrame(plain.play(config, game, rng) for game in range(800))
    compared = [name for name in ours.select_dtypes(["number", "bool"]) if name in theirs]
    assert len(compared) >= 10
    for name in compared:
        assert_same_mean(ours[name].dropna(), theirs[name].dropna(), name)
    for player in ours.winner.dropna().unique():
        assert_same_mean((ours.winner == player).fillna(False), (theirs.winner == player).fillna(False), player)


@pytest.mark.slow
def test_ratuki_tallies_agree_in_distribution():
    config, rng, games = ratuki(CAREFUL, rounds=1), random.Random(0), 20_000
    ours, theirs = arrays(config, games), pd.DataFrame(plain_ratuki.play(config, game, rng) for game in range(800))
    for tally in ("rounds_ended", "five_takes", "wild_takes"):
        for seat, name in enumerate("ABC"):
            sample = theirs[f"{tally}.{name}"]
            assert abs(ours[tally][seat] / games - sample.mean()) <= 4.5 * sample.sem() * 1.02, (tally, name)
    assert list((ours["round_score_values"] * ours["round_score_counts"]).sum(axis=1)) == list(
        ours["scores"].sum(axis=1)
    )


@pytest.mark.parametrize(
    ("plain", "config"),
    [
        (plain_ratscrew, ratscrew(AGED, time_limit_min=2)),
        (plain_ratuki, ratuki(AGED, rounds=1)),
        (plain_ratscrew, ratscrew(WITH_TOKENS, time_limit_min=2, catch_up=True, max_tokens=3, slap_in="never")),
        (plain_ratuki, ratuki(WITH_TOKENS, rounds=1, catch_up=True, hand_counts=True)),
        (plain_slap, slap(WITH_TOKENS, deck=SHORT_DECK, time_limit_min=1, catch_up=True, max_tokens=3)),
        (plain_slap, slap(WITH_TOKENS, deck=SHORT_DECK, aim="shed", catch_up=True, **CHANT)),
    ],
)
@pytest.mark.slow
def test_series_agree_in_distribution(plain, config):
    config, rng = config | {"series": {"games": 4}}, random.Random(0)
    ours = rows(config, 20_000).query("leg == 3")
    theirs = pd.DataFrame(play_series(plain.play, config, 4 * series, rng)[-1] for series in range(300))
    for name in ["minutes", *ours.filter(regex=r"^(toll|bonus|tokens)\.")]:
        assert_same_mean(ours[name], theirs[name], name)
    for player in "ABC":
        assert_same_mean((ours.winner == player).fillna(False), (theirs.winner == player).fillna(False), player)
