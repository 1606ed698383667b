"""Ratuki's steps on positions set up by hand, and whole rounds on decks that leave nothing to chance."""

import numba
import pytest
from exact_tables import ratuki

import cardslap_sim as cs
from cardslap_simulate.compiling.jit import records
from cardslap_simulate.games.ratuki import packing
from cardslap_simulate.games.ratuki.scalar import cards, kernel
from cardslap_simulate.games.ratuki.scalar.state import NEW_STACK, SLOT, WILD, Event, Game
from support import metrics, perfect, plan_of


@numba.njit
def _lay_out(table, game, hand, stacks):
    cards.clear_table(table, game)
    for place, (top, height) in enumerate(stacks):
        cards.show(table, game, place, top)
        game.height[place] = height
    player = game.hands[0]
    for slot, card in enumerate(hand):
        player.card_in[slot] = card
        player.slots[card] |= 1 << SLOT * slot
        player.held += 1


@numba.njit
def _step(step, table, game, log):
    if step == "choose":
        return kernel.best_plays(table, game, table.seats[0], game.hands[0])
    if step == "junk":
        return kernel.least_wanted(table.seats[0], game.hands[0])
    return int(kernel.land(table, game, log, 0))


class Position:
    """A's hand, and stacks as (top card, cards in it)."""

    def __init__(self, hand, stacks=(), idle=0, habits=None, **rules):
        config = ratuki(perfect(0, 0, **habits or {}), **{"stacks": 2} | rules)
        self._tables, self._games = packing.pack(plan_of(config).scenarios[0].setup).table, records(Game)
        self.game, self.hand, self._cards = self._games[0], self._games[0]["hands"][0], hand
        _lay_out(self._tables[0], self.game, tuple(hand), tuple(stacks) or ((0, 0),))
        self.hand["idle_looks"] = idle

    def _bits(self, step):
        found = _step(step, self._tables[0], self.game, records(Event, 0))
        return [divmod(bit, SLOT) for bit in range(64) if found >> bit & 1]

    def plays(self):
        return [(self._cards[slot], "new" if place == NEW_STACK else place) for slot, place in self._bits("choose")]

    def junkable(self):
        return [self._cards[slot] for slot, _ in self._bits("junk")]

    def land(self, card, place):
        self.hand["play"] = self._cards.index(card) * SLOT + (NEW_STACK if place == "new" else place)
        return bool(self._bits("land"))


@pytest.mark.parametrize(
    ("position", "plays"),
    [
        ({"hand": [1, 2, 5]}, [(1, "new")]),
        ({"hand": [1, 3, 4], "stacks": [(2, 2)]}, [(1, 0), (1, "new"), (3, 0)]),
        ({"hand": [1, 4, 5], "stacks": [(1, 1), (1, 1)]}, []),
        ({"hand": [2, 2, 4], "stacks": [(1, 1), (3, 3)]}, [(2, 0), (2, 1), (2, 0), (2, 1), (4, 1)]),
        ({"hand": [5, WILD, 3], "stacks": [(4, 4), (4, 6)]}, [(5, 1)]),
        ({"hand": [5, 1, 1], "stacks": [(4, 6), (4, 6)]}, [(5, 0), (5, 1)]),
        ({"hand": [WILD, 3, 3], "stacks": [(2, 6), (4, 4)]}, [(WILD, 0)]),
        ({"hand": [WILD, 3, 3], "stacks": [(2, 6), (4, 4)], "wild": "any_number"}, [(WILD, 1)]),
        ({"hand": [WILD, 5, 5], "stacks": [(3, 3)], "idle": 2}, []),
        ({"hand": [WILD, 5, 5], "stacks": [(3, 3)], "idle": 3}, [(WILD, 0), (WILD, "new")]),
        ({"hand": [4, 3, 3], "stacks": [(3, 3)], "habits": {"style": "careful"}}, []),
        ({"hand": [4, 5, 3], "stacks": [(3, 3)], "habits": {"style": "careful"}}, [(4, 0)]),
        ({"hand": [1, 3, 3], "stacks": [(2, 2), (4, 9)], "habits": {"prefers": "high"}}, [(3, 0), (3, 1)] * 2),
        ({"hand": [4, 2, 1], "stacks": [(3, 3)], "habits": {"prefers": "high", "style": "careful"}}, [(2, 0)]),
        ({"hand": [1, 3, 4], "stacks": [(2, 6), (3, 3)], "habits": {"prefers": "big_stack"}}, [(1, 0), (3, 0)]),
        ({"hand": [1, 2, 5], "stacks": [(1, 1)], "habits": {"prefers": "big_stack"}}, [(2, 0)]),
        ({"hand": [1, 3, 5], "stacks": [(1, 1)], "habits": {"prefers": "big_stack"}}, [(1, "new")]),
        ({"hand": [5, 1, 1], "stacks": [(4, 4), (2, 8)], "habits": {"prefers": "big_stack"}}, [(5, 0)]),
    ],
)
def test_the_first_kind_of_play_that_exists(position, plays):
    assert Position(**position).plays() == plays


@pytest.mark.parametrize(
    ("hand", "habits", "junkable"),
    [
        ([WILD, 5, 2], {}, [5, 2]),
        ([WILD, 5, 2], {"style": "careful"}, [2]),
        ([5, 5, WILD], {"style": "careful"}, [5]),
        ([WILD, 5, WILD], {"style": "careful"}, [WILD, 5, WILD]),
        ([WILD, 5, 2], {"keeps": []}, [WILD, 5, 2]),
        ([WILD, 5, 2], {"keeps": [], "style": "careful"}, [WILD, 2]),
        ([5, 5, WILD], {"keeps": [5]}, [WILD]),
        ([5, 5, 2], {"keeps": [5], "style": "careful"}, [2]),
        ([5, 4, 5], {"keeps": [4, 5]}, [5, 4, 5]),
    ],
)
def test_what_is_spared_from_junking(hand, habits, junkable):
    assert Position(hand, habits=habits).junkable() == junkable


def test_a_big_stack_is_counted_with_the_card_that_takes_it():
    config = ratuki(perfect(0, 10**6), catch_up=True, big_pile=6, max_tokens=20, rounds=1)
    costs = set()
    for game in range(20):
        events = cs.replay(config, game=game).events.query("minutes < 16")  # when B's first card lands
        takings = events[["taken.A", "tokens.A"]].diff()[events.event == "take"]
        costs.update(takings.itertuples(index=False, name=None))
    assert {(5, 1), (6, 2)} <= costs
    assert all(tokens == (2 if cards >= 6 else 1) for cards, tokens in costs)


@pytest.mark.parametrize(
    ("card", "place", "wild", "tops", "taken"),
    [
        (3, 0, "captures", [3, 0], 0),
        (5, 0, "captures", [0, 0], 7),
        (WILD, 0, "captures", [0, 0], 7),
        (WILD, 0, "any_number", [0, 0], 7),
        (WILD, "new", "captures", [4, 1], 0),
    ],
)
def test_landing(card, place, wild, tops, taken):
    position = Position([3, 5, WILD], [(4, 6)], wild=wild)
    assert position.land(card, place)
    assert (list(position.game["top"][:2]), position.hand["taken"], position.hand["held"]) == (tops, taken, 2)


def test_a_wild_that_stands_for_a_number_only_builds():
    position = Position([3, 5, WILD], [(2, 6)], wild="any_number")
    assert position.land(WILD, 0)
    assert (position.game["top"][0], position.hand["taken"]) == (3, 0)


def test_lost_races_leave_the_card_in_hand():
    changed, full, replaced = (Position([1, 3, WILD], [(3, 3), (2, 2)]) for _ in range(3))
    replaced.game["serial"][1] += 1
    assert [changed.land(3, 0), full.land(1, "new"), replaced.land(3, 1)] == [False] * 3
    for position in (changed, full, replaced):
        assert (position.hand["held"], position.game["row"]["lost_races"]) == (3, 1)


def test_junk_in_order_comes_back_first_junked_first():
    config = ratuki(perfect(0, 10**6), deck={1: 1, 2: 1, 3: 1, 4: 1, 5: 3}, hand_size=1, junk="in_order", rounds=1)
    config["players"][0]["miss"] = 0.99
    events = cs.replay(config).events.query("player == 'A'")
    junked = list(events.card[(events.event != "junk").cumsum() == 0])
    assert len(junked) > 14
    assert junked[7:] == junked[:-7]


# A is so much quicker that B never lands a card. Each wild of A's takes 1 s to land, and opens or takes a stack.
ALONE = perfect(0, 10**6, patience=0, wild_min=0)
WILDS = {"deck": {"wild": 7}, "stacks": 1}


@pytest.mark.parametrize(
    ("rules", "played", "scores"),
    [
        ({}, 4, [4, 0]),
        ({"floor_at_zero": False}, 4, [4, -4]),
        ({"floor_at_zero": False, "hand_counts": True}, 4, [1, -7]),
        ({"round_ends": "all_cards"}, 7, [6, 0]),
    ],
)
def test_endings_and_scoring(rules, played, scores):
    row = cs.replay(ratuki(ALONE, rounds=1, **WILDS, **rules)).row
    assert (row["cards"], [row["score.A"], row["score.B"]], row["stalled_rounds"]) == (played, scores, 0)


def test_the_clock_of_a_round():
    row = cs.replay(ratuki(ALONE, rounds=1, **WILDS)).row
    assert row["minutes"] == pytest.approx((4 * 1000 + 3 * 700 + 1500 + 45_000) / 60_000)


def test_points_per_card_bonus_and_target():
    players = [ALONE[0] | {"points_per_card": 3}, ALONE[1] | {"bonus": 5}]
    row = cs.replay(ratuki(players, target=30, **WILDS)).row
    assert [row[key] for key in ("rounds", "score.A", "score.B", "spread", "winner")] == [3, 36, 15, 21, "A"]


@pytest.mark.parametrize(("ties", "status", "rounds"), [("draw", "draw", 1), ("play_on", "unfinished", 4)])
def test_a_round_that_stalls_and_a_tie(ties, status, rounds):
    row = cs.replay(ratuki(perfect(0, 0), deck={1: 9}, rounds=1, max_rounds=4, ties=ties)).row
    assert (row["status"], row["rounds"], row["stalled_rounds"], row["cards"]) == (status, rounds, rounds, 2 * rounds)


def test_a_game_that_would_go_on_for_ever_is_cut():
    players = perfect(0, 0, miss=0.99, patience=100)
    config = ratuki(players, deck={1: 250, 2: 250}, target=10**9, max_rounds=10_000)
    found = metrics(config, games=1).value
    assert found["unfinished_rate"] == 1
    assert found["rounds"] < 10_000
