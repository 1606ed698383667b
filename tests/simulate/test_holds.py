"""Cards that a Ratscrew player is sure to be dealt."""

import math

import pytest
from exact_tables import ratscrew

import cardslap_sim as cs
from support import perfect, refusal, rows


def holding(*holds):
    return [player | {"holds": own} if own else player for player, own in zip(perfect(*[0] * 9), holds, strict=False)]


def hands(players, game, **rules):
    """With nothing to win, everyone lays their hand as it was dealt."""
    config = ratscrew(players, challenges={}, slaps=[], ending="all_cards", max_cards=104, **rules)
    events = cs.replay(config, game=game).events
    laid = events[(events.event == "lay") & ((events.event == "collect").cumsum() == 0)]
    return [list(laid[laid.player == player["name"]].card) for player in players]


@pytest.mark.parametrize("rules", [{}, {"leftovers": "pile"}, {"direction": "counterclockwise"}], ids=str)
def test_they_get_those_cards_in_hands_as_big_as_without(rules):
    for game in range(3):
        first, second, third = dealt = hands(holding("J J J J", None, "QS Q 10H"), game, **rules)
        assert {"JC", "JD", "JH", "JS"} <= set(first)
        assert {"QS", "10H"} <= set(third) and {"QC", "QD", "QH"} & set(third)
        assert len({*first, *second, *third}) == len(first + second + third)
        assert list(map(len, dealt)) == list(map(len, hands(holding(None, None, None), game, **rules)))


def test_a_rank_is_any_card_of_it_that_nobody_else_is_sure_of_and_the_rest_is_dealt_at_random():
    deals = {tuple(map(frozenset, hands(holding("J", "JS"), game, deck="JH JS JD 2"))) for game in range(40)}
    assert {first for first, _ in deals} == {frozenset(hand.split()) for hand in ("JH 2", "JD 2", "JH JD")}


@pytest.mark.parametrize("laid", [1, 2, 3])
def test_a_sure_card_is_as_likely_at_any_place_in_the_hand(laid):
    rules, games = {"deck": "2 3 4 5 6 7 8 9", "first": "A", "slaps": [{"name": "nine", "cards": "9"}]}, 10_000
    share = (rows(ratscrew(holding("9", None), max_cards=2 * laid, **rules), games).slaps > 0).mean()
    assert share == pytest.approx(laid / 4, abs=4.5 * math.sqrt(0.25 / games))


@pytest.mark.parametrize(
    ("holds", "rules", "whose", "words"),
    [
        (["J J J J J", None], {}, "A", "need 5 × J, and the deck has 4"),
        (["J J J", "J JS"], {}, "B", "need 5 × J, and the deck has 4"),
        (["JS", "JS"], {}, "B", "need 2 × JS, and the deck has 1"),
        (["joker", None], {}, "A", "the deck has 0"),
        (["JS", None], {"deck": "J J 2 2"}, "A", "the deck has 0"),
        (["2 2 2", None], {"deck": "2 2 2 3 3"}, "A", "3 cards are more than the 2"),  # when B lays first
        ([None, "2 2", None], {"deck": "2 2 3 3 4", "first": "A", "direction": "counterclockwise"}, "B", "than the 1"),
        (["J", None], {"deal": ["J 2", "3 4"]}, "A", "fixed deal"),
        (["J 1", None], {}, "A", "'1'"),
    ],
    ids=str,
)
def test_what_cannot_be_dealt_is_refused(holds, rules, whose, words):
    (fault,) = refusal(ratscrew(holding(*holds), **rules))
    assert f"players.{whose}.holds" in fault and words in fault


@pytest.mark.parametrize(
    ("holds", "rules"),
    [("J J J J J", {"packs": 2}), ("joker", {"jokers": 1}), ("2 2 2", {"deck": "2 2 2 3 3", "first": "A"})],
    ids=str,
)
def test_all_that_the_deck_or_the_hand_has_may_be_asked_for(holds, rules):
    laid = [card.rstrip("CDHS") for card in hands(holding(holds, None), 0, **rules)[0]]
    assert laid.count(holds.split()[0]) >= len(holds.split())


def test_it_is_on_the_card():
    card = cs.run(ratscrew(holding("J J QS 8 2 2", None)), games=2).card.partition("<main>")[2]
    assert card.count("2 jacks, a queen of spades, an 8 and 2 × 2") == 2  # in their box, and in the full rules
