"""Tiny games with no chance in them, worked out by hand."""

import pytest
from exact_tables import ratscrew

import cardslap_sim as cs
from support import BEGGAR, metrics, perfect


def play(deal, players=None, **rules):
    return cs.replay(ratscrew(players or perfect(*range(0, 10 * len(deal), 10)), deal=deal, **rules))


def steps(replay, *kinds):
    events = replay.events
    return list(events[events.event.isin(kinds)].player)


def test_a_king_is_owed_three_cards_and_no_more():
    game = play(["K 8", "2 4 6 9 3"])
    assert steps(game, "lay")[:5] == ["A", "B", "B", "B", "A"]
    assert game.events.query("event == 'collect'")["cards.A"].iloc[0] == 5


def test_a_challenger_with_no_cards_still_collects():
    assert play(["Q", "2 5"]).row["winner"] == "A"


@pytest.mark.parametrize(
    ("rule", "payers"), [("next_continues", ["B", "C", "C"]), ("challenger_collects", ["B", "A", "C"])]
)
def test_a_short_payment(rule, payers):
    assert steps(play(["K 9", "2", "4 6 8"], short_payer=rule), "lay")[1:4] == payers


def test_a_stopper_cancels_the_challenge_and_nobody_collects():
    assert list(play(["A 3 5", "10 4 6"], stoppers=[10]).events.player[1:5]) == ["A", "B", "A", "B"]


@pytest.mark.parametrize(("can_slap", "collector"), [(True, "B"), (False, "A")])
def test_slapping_the_card_that_pays_off(can_slap, collector):
    assert steps(play(["Q 3", "8 8 2"], perfect(10, 0), slap_last_card=can_slap), "collect")[0] == collector


@pytest.mark.parametrize(("rule", "slaps_in"), [("always", 1), ("same_pile", 1), ("never", 0)])
def test_slapping_back_in_on_the_same_pile(rule, slaps_in):
    assert play(["3", "6 2", "6 9"], slap_in=rule, max_cards=3).row["slap_ins"] == slaps_in


def test_same_pile_ends_at_the_next_collection():
    deal = ["3", "J 7 2", "5 7 9"]
    assert steps(play(deal, max_cards=5), "slap") == ["A"]
    assert steps(play(deal, max_cards=5, slap_in="same_pile"), "slap") == ["B"]


def test_a_burned_card_pays_nothing_and_breaks_no_pattern():
    players = perfect(0, 10)
    players[1]["out_of_turn"] = 1
    game = play(["Q 2", "5 7 8 7 3 4"], players, max_cards=3)
    assert list(game.events.card.dropna()) == ["Q", "7", "7"]
    assert (game.row["mistakes"], game.row["slaps"], game.events["cards.A"].iloc[-1]) == (2, 1, 6)


@pytest.mark.parametrize(("window", "slaps"), [(500, 1), (499.999, 0)])
def test_a_hand_right_on_the_window_is_in_time(window, slaps):
    assert play(["4 2", "4 3"], window_ms=window, max_cards=2).row["slaps"] == slaps


def test_the_clock_and_the_time_out():
    config = ratscrew(perfect(0, 10, 20), deal=["3", "6 2", "6 9"], max_cards=3)
    found = metrics(config, games=1).value
    assert found["minutes"] == pytest.approx((3 * 900 + 500 + 2000) / 60_000)
    assert found["out_minutes.A"] == pytest.approx((2 * 900 + 500 + 2000) / 60_000)
    assert found["out_minutes.B"] == 0


@pytest.mark.parametrize(
    ("ending", "winner", "cards"), [("last_holder", "B", 1), ("last_turn", "B", 2), ("all_cards", "B", 4)]
)
def test_endings(ending, winner, cards):
    row = play(["2", "3 4 5"], ending=ending).row
    assert (row["winner"], row["cards"]) == (winner, cards)


def test_the_time_limit_waits_for_a_sole_leader():
    row = play(["J 2 J", "3 4 5 6 7"], time_limit_min=0).row
    assert (row["timed_out"], row["piles"], row["winner"]) == (True, 2, "A")


def test_earlier_players_get_the_extra_cards_unless_they_are_burned():
    def hands(**rules):
        dealt = cs.replay(ratscrew(5, first="P2", **rules)).events.iloc[0]
        return [dealt[f"cards.P{seat}"] for seat in range(1, 6)], dealt["pile"]

    assert hands() == ([10, 11, 11, 10, 10], 0)
    assert hands(direction="counterclockwise") == ([11, 11, 10, 10, 10], 0)
    assert hands(leftovers="pile") == ([10] * 5, 2)


def test_a_loop_is_found_at_its_first_repeat():
    row = play(["J 5 6", "7 J 8"], **BEGGAR, max_cards=1000).row
    assert (row["status"], row["cards"], row["piles"], row["period_cards"], row["period_piles"]) == ("loop", 8, 3, 6, 2)


SHOWS = [
    ("double", ["7 7", "joker joker"], ["7 8", "- -"]),
    ("sandwich", ["7 2 7", "7 - 7"], ["7 7 7", "- 2 -"]),
    ("hoagie", ["7 2 3 7", "7 - - 7"], ["7 2 7"]),
    ("top_bottom", ["7 2 3 4 5 7", "7 7"], ["7", "2 7 7", "- 2 -"]),
    ("marriage", ["K Q", "Q K"], ["K K", "K 2 Q"]),
    ("divorce", ["K 2 Q", "Q - K"], ["K Q"]),
    ("tens", ["A 9", "5 5", "7 3"], ["10 joker", "J A", "4 7"]),
    ({"pattern": "tens", "ace": False}, ["8 2"], ["A 9", "9 A"]),
    ("ten_sandwich", ["4 K 6"], ["4 6"]),
    ("run", ["4 5 6", "3 2 A", "Q K A"], ["K A 2", "4 6 5", "K joker -", "Q K joker"]),
    ({"pattern": "run", "ace": "low"}, ["A 2 3"], ["Q K A"]),
    ({"pattern": "run", "ace": "high", "length": 2}, ["A K"], ["A 2"]),
    ({"pattern": "run", "ace": "low", "wrap": True, "any_order": True, "length": 4}, ["A Q 2 K"], ["A Q 3 K"]),
    ("flush", ["2H 9H KH"], ["2H 9H KS", "2 9 K", "2H joker KH"]),
    ("joker", ["joker"], ["joker 2"]),
    ({"name": "own", "cards": "6 9", "any_order": True}, ["6 9", "9H 6S"], ["6 6"]),
    ({"name": "own", "cards": "10H|10D"}, ["10D"], ["10S", "10", "9H"]),
    ({"name": "own", "cards": "10H|9S"}, ["9S"], ["10S", "9H"]),
    ({"name": "own", "cards": "x x y y"}, ["2 2 5 5"], ["2 2 2 2", "2 5 2 5"]),
    ({"name": "own", "cards": "* A"}, ["joker A"], ["A", "- A"]),
]


@pytest.mark.parametrize(("pattern", "showing", "not_showing"), SHOWS, ids=str)
def test_patterns(pattern, showing, not_showing):
    def shows(pile):
        laid = pile.split()
        deal = [[*laid[0::2], "-"], [*laid[1::2], "-"]]
        game = play(deal, perfect(0, 0, miss=1), slaps=[pattern], challenges={}, max_cards=len(laid))
        return game.events.event.iloc[-1] == "no_slap"

    assert [pile for pile in showing + not_showing if shows(pile)] == showing
