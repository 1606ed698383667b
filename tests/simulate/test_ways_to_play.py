"""What players decide at Ratscrew and in slap games, and `big_pile`, in tiny games that are worked out by hand."""

import re

import pytest
from exact_tables import ratscrew, slap

import cardslap_sim as cs
from support import perfect, refusal, rows


def seated(seats, habits):
    """A is the quickest, and each of the others 10 ms slower than the one before."""
    return [player | habits.get(player["name"], {}) for player in perfect(*range(0, 10 * seats, 10))]


def play(deal, cards, habits, **rules):
    return cs.replay(ratscrew(seated(len(deal), habits), deal=deal, max_cards=cards, **rules))


def who(replay, event):
    return "".join(replay.events[replay.events.event == event].player)


def laid_before(replay, event):
    """How many cards had been laid at each such event."""
    events = replay.events
    return list((events.event == "lay").cumsum()[events.event == event])


def tokens(replay):
    return list(replay.events.filter(regex=r"^tokens\.").iloc[-1])


def last_race(replay):
    """Who won it, and in how many ms."""
    events = replay.events.assign(ms=replay.events.minutes.diff() * 60_000)
    race = events[events.event == "slap"].iloc[-1]
    return race.player, round(race.ms, 3)


# A lays the first 4, B burns the 9 for playing out of turn, and lays the second 4.
WITH_A_BURNED_CARD, BURNING = ["4 2 3", "9 4 5"], {"B": {"out_of_turn": 1}}


@pytest.mark.parametrize(("min_pile", "slapper"), [(3, "A"), (4, "B")])
def test_burned_cards_count_for_min_pile(min_pile, slapper):
    assert who(play(WITH_A_BURNED_CARD, 2, BURNING | {"A": {"min_pile": min_pile}}), "slap") == slapper


@pytest.mark.parametrize(("big_pile", "taken"), [(3, 2), (4, 1)])
def test_burned_cards_count_for_big_pile(big_pile, taken):
    assert tokens(play(WITH_A_BURNED_CARD, 2, BURNING, catch_up=True, big_pile=big_pile)) == [taken, 0]


@pytest.mark.parametrize(("of_b", "most", "after"), [(0, 5, [2, 0]), (3, 5, [1, 2]), (0, 1, [1, 0])])
def test_after_a_big_pile_only_one_token_each_goes_back(of_b, most, after):
    game = play(["4 2", "4 3"], 2, {"B": {"tokens": of_b}}, catch_up=True, big_pile=2, max_tokens=most)
    assert tokens(game) == after


def test_someone_with_no_cards_lets_no_pile_go():
    assert who(play(["4", "4 3", "7"], 2, {"A": {"min_pile": 9}}), "slap") == "A"


def test_a_gamble_comes_before_min_pile():
    game = play(["4 2", "4 3"], 2, {"B": {"min_pile": 9, "gamble": {"pile": 2}}})
    assert (who(game, "slap"), who(game, "let_go")) == ("B", "")


@pytest.mark.parametrize(
    ("gamble", "cards"),
    [
        ({"after": [3]}, [3, 4, 5]),
        ({"pile": 2}, [2, 3, 4, 5]),
        ({"after": [3], "pile": 2}, [3, 4, 5]),
        ({"after": [3], "pile": 5}, [5]),
        ({"after": [10], "pile": 1}, []),
        ({"pile": 1, "chance": 0}, []),
        ({"when_out": True}, []),
        ({}, []),
    ],
    ids=str,
)
def test_the_cards_on_which_a_holder_gambles(gamble, cards):
    game = play(["2 4 6 8", "3 5 7"], 5, {"B": {"gamble": gamble, "forgiven": True}})
    assert laid_before(game, "gamble") == cards
    assert (game.row["mistakes"], game.events["cards.B"].iloc[-1]) == (len(cards), 1)


def test_burned_cards_do_not_count_for_a_gamble():
    game = play(["4 2 3", "9 8 5 6"], 2, BURNING | {"A": {"gamble": {"pile": 3}}})
    assert who(game, "gamble") == ""


@pytest.mark.parametrize(
    ("gamble", "rules", "cards"),
    [
        ({"when_out": True}, {}, [1, 2, 3, 4]),  # from their own last card on
        ({"when_out": True, "after": [10], "pile": 9}, {}, [1, 2, 3, 4]),
        ({"when_out": True}, {"strikes": 2}, [1, 2]),
        ({"when_out": True}, {"lockout": True}, [1]),
        ({"when_out": True}, {"slap_in": "never"}, []),
        ({"pile": 1}, {}, []),
    ],
    ids=str,
)
def test_the_cards_on_which_someone_who_is_out_gambles(gamble, rules, cards):
    assert laid_before(play(["2", "3 5 7", "4 6 8"], 4, {"A": {"gamble": gamble}}, **rules), "gamble") == cards


PAIR_COMES_BACK = ["4H", "4S 2 9"]  # A wins the pair, and lays it again round B's 2
FOURS = {"slaps": [{"name": "four", "cards": "4"}], "stoppers": [10]}


@pytest.mark.parametrize(
    ("deal", "rules", "races", "ready"),
    [
        pytest.param(PAIR_COMES_BACK, {}, [2, 5], [5], id="the top card"),
        pytest.param(["4H 9", "4S 4D 2"], {}, [2, 5], [], id="the card under it"),
        pytest.param(["4H", "4S 2 4D 9"], {"slaps": ["double"]}, [2, 6], [], id="the card after it"),
        pytest.param(["J", "4 10 9"], FOURS | {"slap_last_card": False}, [5], [], id="a pile won by a challenge"),
        pytest.param(["4", "2 9"], FOURS, [1, 2, 3], [2, 3], id="won again"),
        pytest.param(
            ["4", "6 9 9 10 9", "J"], FOURS | {"slap_last_card": False, "leads": "next"}, [1, 10], [], id="laid since"
        ),
    ],
)
def test_a_card_is_marked_from_topping_a_pile_won_in_a_race_until_it_is_laid(deal, rules, races, ready):
    game = play(deal, races[-1], {"B": {"memory": 1, "ready_ms": 5}}, ending="all_cards", **rules)
    assert (laid_before(game, "slap"), laid_before(game, "ready")) == (races, ready)


@pytest.mark.parametrize(("penalty_to", "back_at"), [("pile", 6), ("opponents", 7)])
def test_a_card_stays_marked_when_it_is_burned_or_paid(penalty_to, back_at):
    habits = {"A": {"out_of_turn": 1}, "C": {"memory": 1}}
    game = play(["4", "5 2 9", "J"], back_at, habits, leads="next", ending="all_cards", penalty_to=penalty_to, **FOURS)
    assert (laid_before(game, "ready"), who(game, "slap")) == ([back_at], "AC")


@pytest.mark.parametrize(("pickup", "slaps"), [("in_order", 1), ("shuffled", 0)])
def test_no_card_of_a_shuffled_pile_is_marked(pickup, slaps):
    players = seated(2, {"B": {"memory": 1}})
    played = rows(ratscrew(players, deal=PAIR_COMES_BACK, max_cards=5, ending="all_cards", pickup=pickup), 40)
    assert (set(played.slaps), set(played["slaps.B"])) == ({2}, {slaps})


@pytest.mark.parametrize(
    ("habits", "slapper", "ms"),
    [
        ({}, "B", 510 - 250),
        ({"miss": 1, "difficulty_miss": 1, "difficulty_ms": 100}, "B", 510 - 250),
        ({"ready_ms": 900, "tokens": 1}, "B", 200),  # the cut at 0 comes between
        ({"gamble": {"pile": 3, "ms": 400}}, "B", 400),
        ({"min_pile": 4}, "A", 500),
    ],
    ids=str,
)
def test_when_the_hand_of_someone_who_is_ready_lands(habits, slapper, ms):
    game = play(PAIR_COMES_BACK, 5, {"B": {"memory": 1} | habits}, ending="all_cards")
    assert last_race(game) == (slapper, ms)


def snap(seats, cards, habits, **rules):
    """Every card is of one kind, so the shuffle does not matter."""
    return cs.replay(slap(seated(seats, habits), **{"deck": {"owl": 9}, "max_cards": cards} | rules))


BURNS_ONE = {"C": {"false_slap": 1}}


@pytest.mark.parametrize("piles", ["one", "own"])
@pytest.mark.parametrize(("size", "slapper", "taken"), [(3, "A", [2, 0, 0]), (4, "B", [0, 1, 0])])
def test_the_pot_counts_for_min_pile_and_big_pile(piles, size, slapper, taken):
    game = snap(3, 2, BURNS_ONE | {"A": {"min_pile": size}}, piles=piles, catch_up=True, big_pile=size)
    assert (who(game, "slap"), tokens(game)) == (slapper, taken)


@pytest.mark.parametrize(
    ("rules", "first_hand"),
    [({"piles": "own"}, "B"), ({"slap_in": True}, "A"), ({"aim": "shed", "last_slap": True}, "A")],
    ids=["an own pile is cards", "out", "rid of them"],
)
def test_min_pile_is_for_those_with_cards(rules, first_hand):
    assert who(snap(3, 2, {"A": {"min_pile": 9, "cards": 1}}, **rules), "slap") == first_hand


def test_in_shedding_whoever_lets_a_pile_go_gets_it_and_the_others_take_the_tokens():
    game = snap(3, 2, {"A": {"min_pile": 9}}, aim="shed", catch_up=True, big_pile=2)
    assert (who(game, "collect"), tokens(game)) == ("A", [0, 2, 2])


def test_a_gambler_in_a_slap_game_notices_and_lands_after_the_action_and_their_tokens():
    gambler = {"gamble": {"after": ["Owl"], "ms": 30}, "tokens": 2, "miss": 1, "hands": "head", "difficulty_ms": 50}
    game = snap(2, 2, {"B": gambler}, slaps=[{"pattern": "pair", "action_ms": 700, "difficulty": 1}])
    assert (laid_before(game, "gamble"), last_race(game)) == ([2], ("B", 30 + 700 + 2 * 200))


@pytest.mark.parametrize(
    ("rules", "forgiven", "left"), [({}, False, 2), ({}, True, 3), ({"aim": "shed"}, False, 4)], ids=str
)
def test_a_gamble_with_no_trigger_showing_is_a_false_slap(rules, forgiven, left):
    game = snap(3, 1, {"C": {"gamble": {"pile": 1}, "forgiven": forgiven}}, **rules)
    assert (who(game, "false_slap"), game.events["cards.C"].iloc[-1]) == ("C", left)


def test_a_gamblers_count_starts_again_after_a_taking_but_not_after_a_reshuffle():
    def gambles(pile, cards, **rules):
        habits = {"A": {"miss": 1}, "B": {"miss": 1, "gamble": {"pile": pile}}}
        return laid_before(snap(2, cards, habits, **rules), "gamble")

    assert gambles(3, 7) == [3, 6]
    assert gambles(6, 6, deck={"owl": 4}, piles="own") == [6]


@pytest.mark.parametrize(
    ("gamble", "rules", "cards"),
    [
        ({"when_out": True}, {"slap_in": True}, [1, 2]),
        ({"when_out": True}, {}, []),
        ({"when_out": True}, {"slap_in": True, "piles": "own"}, []),
        ({"pile": 1}, {"slap_in": True}, []),
        ({"pile": 1}, {"piles": "own"}, [1, 2]),
        ({"when_out": True}, {"aim": "shed", "last_slap": True}, []),
        ({"pile": 2}, {"aim": "shed", "last_slap": True}, [2]),
    ],
    ids=str,
)
def test_gambling_in_a_slap_game_with_no_stock(gamble, rules, cards):
    assert laid_before(snap(3, 2, {"A": {"cards": 1, "gamble": gamble}}, **rules), "gamble") == cards


def test_a_gambler_who_waits_for_what_is_no_card_is_told():
    players = ["A", {"name": "B", "gamble": {"after": ["owls"]}}]
    assert refusal(ratscrew(players))[0].startswith("players.B.gamble.after")
    with pytest.warns(UserWarning, match="B slaps unseen after 'owls'"):  # it may be a kind of another slap game
        cs.run(slap(players), games=1)


@pytest.mark.parametrize(
    ("replay", "words"),
    [
        (lambda: play(["4 2", "4 3"], 2, {"B": {"gamble": {"pile": 2}}}), "B gambles"),
        (lambda: play(WITH_A_BURNED_CARD, 2, BURNING | {"A": {"min_pile": 4}}), "A lets the double go.* 3 cards"),
        (lambda: play(PAIR_COMES_BACK, 5, {"B": {"memory": 1}}, ending="all_cards"), "B saw that card coming"),
        (lambda: snap(3, 2, {"C": {"gamble": {"pile": 2}}}), "C gambles"),
        (lambda: snap(3, 2, BURNS_ONE | {"A": {"min_pile": 4}}), "A lets .*pair go.* 3 cards"),
    ],
)
def test_a_replay_says_what_someone_decided(replay, words):
    assert len(re.findall(words, "\n".join(replay().story()))) == 1
