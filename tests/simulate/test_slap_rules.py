"""A slap game's rules: figures that can be worked out exactly, and what is refused or warned of."""

import math
import warnings

import numpy as np
import pytest
from exact_tables import exact

import cardslap_sim as cs
from support import metrics, perfect, plan_of, refusal, rows, shipped, slap

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def share_with_no_race(rules, cards, games):
    return (rows(slap(perfect(0, 0, 0, 0), **rules, max_cards=cards), games).slaps == 0).mean()


def test_a_whole_pack_passes_the_chant_as_often_as_in_frustration_solitaire():
    rules, chance, games = {"aim": "shed", "chant": RANKS, "slaps": ["chant"], "last_slap": True}, 0.0162327, 300_000
    assert share_with_no_race(rules, 52, games) == pytest.approx(chance, abs=4.5 * math.sqrt(chance / games))


def test_taco_cats_first_race_is_on_the_card_that_arithmetic_gives():
    rules = {key: shipped("taco-cat").settings["rules"][key] for key in ("deck", "hand", "chant", "slaps", "aim")}
    games, longest = 50_000, 26  # a wait of more cards adds under 0.001 to the mean
    waits = np.array([1, *(share_with_no_race(rules, cards, games) for cards in range(1, longest))])
    assert waits.sum() == pytest.approx(3.16866, abs=4.5 * 2.6 / math.sqrt(games))  # the wait's sd is 2.6


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"deck": {"taco": 1, "cat": 1}}, "can never bring a race: no two cards are of one kind"),
        ({"deck": {"taco": 8}, "slaps": ["sandwich"]}, "a sandwich needs a second kind"),
        ({"deck": {"2 plum": 9}, "piles": "own", "slaps": [{"name": "five", "sum": 5}]}, "add up to 5"),
        ({"deck": {"1 plum": 9}, "piles": "own", "slaps": [{"name": "five", "sum": 5}]}, "no 2 cards or fewer"),
        ({"deck": {"taco": 8, "cat": 0}, "slaps": [{"name": "meow", "cards": ["cat"]}]}, "no card for 'meow'"),
        ({"deck": {"taco": 8}, "chant": ["tacco"], "slaps": ["chant"]}, "Did you mean 'taco'?"),
        ({"deck": {"3 plum": 8}, "slaps": [{"name": "fruit", "cards": ["3 plum"]}]}, "Give only its kind"),
        ({"slaps": ["chant"]}, "Give the kinds to call"),
        ({"slaps": []}, "at least one thing to slap"),
        ({"slaps": ["double"]}, "unknown trigger 'double'"),
        ({"slaps": [{"name": "five", "sum": 5}]}, "each player needs their own pile"),
        ({"slaps": ["sandwich"], "piles": "own"}, "one pile"),
        ({"stake": "pair"}, "rules.stake: is only for games in which each player has their own pile"),
        ({"aim": "shed", "slap_in": True}, "rules.slap_in: is only for games whose aim is to collect"),
        ({"last_slap": True}, "whose aim is to shed"),
        ({"aim": "shed", "piles": "own", "racers": "pair", "last_slap": True}, "rules.last_slap: cannot be won"),
        ({"deck": {"Taco": 4, "taco": 4}}, "'taco' is repeated"),
        ({"deck": {"lion": 12, "seal:12": None}}, "'seal:12' has no count"),
        ({"deck": {"red + ring": 4, "ring+Red": 4}}, "'ring+Red' is repeated"),
        ({"deck": {"a + b + c + d": 4}}, "4 parts, which is over the limit of 3"),
        ({"deck": {"2 pear +": 4}}, "no part on one side"),
        *(
            ({"deck": {"3 pear": 4, card: 4}}, "looks like a card of several parts")
            for card in ("2 pear 1 fig", "2 pear, 1 fig", "2 pear and 1 fig", "2 pear/1 fig", "2 pear - 1 fig")
        ),
        ({"deck": {"red & ring": 4, "red & star": 4, "blue & ring": 4}}, "'red & ring' looks like a card of several"),
        *(
            ({"deck": {"3 pear": 4, card: 4}, "piles": "own", "slaps": [{"name": "six", "sum": 6}]}, f"'{card}'")
            for card in ("-1pear", "1.5 pear", "2pear + 1fig", "minus 1 pear", "2 pear & fig")
        ),
        ({"deck": {"-100 plum": 4}}, "from 1 to 99"),
        ({"deck": {"100 plum": 4}}, "from 1 to 99"),
        ({"deck": {"taco": 400, "cat": 33}}, "433 cards are over the limit of 432"),
        ({"deck": {f"kind {number}": 2 for number in range(65)}}, "65 kinds of card are over the limit of 64"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_reason(rules, words):
    assert words in " ".join(refusal(slap(**rules)))


def test_a_deck_is_the_same_in_any_order_case_or_way_of_typing_an_accent():
    composed = slap(deck={"Café": 6, "タコ": 5, "3 plum": 4}, chant=["café", "plum"], slaps=["chant"])
    decomposed = slap(deck={"3  Plum": 4, "cafe\u0301": 6, "タコ": 5}, chant="CAFÉ, plum", slaps=["chant"])
    with warnings.catch_warnings(action="ignore"):  # that the 3 is unused
        assert rows(composed, 50).equals(rows(decomposed, 50))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2 pear+1 Fig", [("fig", 1), ("pear", 2)]),
        ("2 pear +1 fig", [("fig", 1), ("pear", 2)]),
        ("red ＋ +2 + C++", [("+2", 1), ("c++", 1), ("red", 1)]),
        ("−1 pear", [("pear", -1)]),
        ("+3 pear + - 2 fig", [("fig", -2), ("pear", 3)]),
        *((kind, [(kind.lower(), 1)]) for kind in ("Draw +2", "A+", "+", "-1", "Salt & Pepper")),
    ],
)
def test_a_card_is_read_in_its_parts(typed, parts):
    assert plan_of(slap(deck={typed: 2})).scenarios[0].setup.rules.cards == [tuple(parts)] * 2


@pytest.mark.parametrize(
    ("players", "deck", "chance"),
    [
        (3, {"3 pear": 3, "2 pear": 1, "-1 pear": 2}, 1 / 2),
        (2, {"3 pear": 2, "2 pear": 1, "2 pear + 1 fig": 1}, 2 / 3),
        (2, {"1 fig + 6 pear": 2, "2 fig + -1 pear": 2}, 2 / 3),  # only a negative number brings it back to 5
    ],
)
def test_each_part_adds_to_its_own_kinds_sum(players, deck, chance):
    games, config = 20_000, slap(perfect(*[0] * players), **sums(deck), max_cards=players)
    del config["rules"]["chant"]
    assert (rows(config, games).slaps > 0).mean() == pytest.approx(chance, abs=4.5 * 0.5 / math.sqrt(games))


def test_the_card_and_a_replay_spell_cards_of_several_parts_as_they_were_typed():
    deck = {"2 Pear + 1 fig": 4, "3 pear": 3, "-1 fig": 2}
    config = slap(3, deck=deck, piles="own", slaps=["pair", {"name": "five", "sum": 5}])
    assert set(cs.replay(config).events.card.dropna()) == set(deck)
    assert "counts as each of them" in str(cs.load_config(config))


def sums(deck):
    return {"deck": deck, "chant": [], "piles": "own", "slaps": [{"name": "five", "sum": 5}]}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": {"deck": {"plum": 8, "plums": 8}, "chant": [], "slaps": ["pair"]}}, "'plum' and 'plums' are two"),
        ({"sweep": {"rules.deck.tcao": [0, 8]}}, "'tcao' is added to the deck as a new card. Did you mean 'taco'"),
        ({"variants": {"more": {"rules": {"deck.Tako": 9}}}}, "'tako' is added .* Did you mean 'taco'"),
        ({"rules": sums({"1 cherry": 5, "2 cherries": 4, "3 cherries": 3})}, "'cherry' and 'cherries' are two"),
        ({"rules": sums({"2 вишни": 4, "3 вишни": 3, "1 вишня": 5})}, "'вишни' and 'вишня' are two"),
        ({"rules": sums({"2 いぬ": 4, "3 いぬ": 4, "3ねこ": 4})}, "'3ねこ' is read as a kind of its own"),
        ({"rules.deck.pitza": 8}, "'pitza' is added .* Did you mean 'pizza'"),
        ({"rules.slaps.gesture.action_ms": 0.7}, "only 0.7 ms. Is that in seconds"),
        ({"rules": {"deck": {"taco": 8}, "chant": [], "slaps": ["pair"]}}, "The whole deck is of the kind 'taco'"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*nothing at this table")
def test_a_likely_slip_gets_a_warning(changes, words):
    with pytest.warns(UserWarning, match=words):
        str(shipped("taco-cat", **changes))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("example", "card"), [("taco-cat", "TACO"), ("taco-cat", "lion"), ("halli-galli", "6 plum")])
def test_a_path_to_a_card_of_the_deck_or_to_a_really_new_one_gets_no_warning(example, card):
    assert "is valid" in str(shipped(example, sweep={f"rules.deck.{card}": [1, 2]}))


FEW_PAIRS = {"twin": 2, **{f"kind {number}": 1 for number in range(48)}}


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        (slap(3, piles="own", deck=FEW_PAIRS), "few pairs"),
        (exact(slap(8, piles="own", slap_in=True)), "can slap back in"),
    ],
)
def test_check_warns_of_a_game_that_seldom_ends_and_is_right(config, reason):
    with pytest.warns(UserWarning, match=f"may seldom end.*{reason}"):
        str(cs.load_config(config))
    with warnings.catch_warnings(action="ignore"):
        assert metrics(config, games=100).value["minutes.median"] > 60


@pytest.mark.parametrize(
    "config",
    [
        slap(3, piles="own", deck=FEW_PAIRS, time_limit_min=5),
        slap(3, piles="own", deck=FEW_PAIRS, aim="shed"),
        slap(3, piles="own", slap_in=True),
        slap(8, piles="own"),
        slap(8, piles="own", slap_in=True),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_game_that_ends_gets_no_warning(config):
    assert metrics(config, games=100).value["minutes.median"] < 15


def test_a_run_warns_of_endless_games_that_the_rules_did_not_show():
    twins = dict.fromkeys(RANKS, 2)  # they go round in a fixed order, and never meet
    with pytest.warns(UserWarning, match="Games seldom end"):
        assert cs.run(
            slap(3, deck=twins, piles="own", stake="pair", turn_over=True, max_cards=50_000), games=20
        ).complete
