"""Every minute is a real one: `slowdown`, the break between games, and Ratuki's clock."""

import numpy as np
import pandas as pd
import pytest
from exact_tables import exact, ratuki

import cardslap_sim as cs
from cardslap_sim.games import GAMES
from support import EXAMPLES, FAMILY, metrics, perfect, rows


def timed(game, slowdown, uncertainty):
    players = [player | {"gives_up_min": 0.2 * slowdown} for player in [{}, *FAMILY[1:]]]
    rules = {"slowdown": slowdown, "time_limit_min": (1 if game == "slap" else 5) * slowdown}
    config = {"game": game, "players": players if game == "ratscrew" else FAMILY, "rules": rules}
    return config | {"uncertainty": uncertainty}


def times_in(frame):
    return frame.filter(regex="minutes")


def assert_doubled(slow, brisk):
    pd.testing.assert_frame_equal(times_in(slow), 2 * times_in(brisk), check_exact=True)
    pd.testing.assert_frame_equal(slow.drop(columns=times_in(slow).columns), brisk.drop(columns=times_in(slow).columns))


@pytest.mark.parametrize("uncertainty", ["none", "auto"])
@pytest.mark.parametrize("game", GAMES)
def test_twice_the_pauses_and_twice_the_limits_give_the_same_games_in_twice_the_time(game, uncertainty):
    slow, brisk = (timed(game, slowdown, uncertainty) for slowdown in (2, 1))
    played = rows(slow, 600)
    assert played.timed_out.any()
    assert_doubled(played, rows(brisk, 600))
    assert_doubled(cs.replay(slow, game=45).events, cs.replay(brisk, game=45).events)


def test_those_games_would_differ_if_nobody_gave_up():
    config = timed("ratscrew", 2, "none")
    assert not rows(config, 100).cards.equals(rows(config | {"players": FAMILY}, 100).cards)


@pytest.mark.parametrize("game", GAMES)
def test_each_draw_has_its_own_pauses_and_they_change_no_race(game):
    config = {"game": game, "games": 10_500, "keep_games": "all"}
    usual, unpaused = cs.run(config), cs.run(config | {"rules": {"slowdown": 1}}).games
    slowdown = usual.draws["rules.slowdown"].to_numpy()[usual.games.draw]
    assert usual.games.cards.equals(unpaused.cards)
    assert np.allclose(usual.games.minutes, slowdown * unpaused.minutes)


def test_a_range_of_pauses_is_in_logs():
    drawn = cs.run(exact({"game": "slap", "rules": {"slowdown": "1 to 9"}}), games=250_000, keep_games=0).draws
    assert list(drawn["rules.slowdown"].quantile([0.05, 0.5, 0.95])) == pytest.approx([1, 3, 9], rel=0.15)


@pytest.mark.parametrize("game", GAMES)
def test_a_break_counts_only_in_the_length_of_the_series(game):
    def played(**more):
        config = {"game": game, "rules": EXAMPLES[game].rules, "series": {"games": 4} | more}
        return metrics(config, games=400).value

    without, usual, long = played(break_min=0), played(), played(break_min=2.5)
    pd.testing.assert_series_equal(*(one[~one.index.str.startswith("series_minutes")] for one in (long, without)))
    assert without["series_minutes"] == pytest.approx(4 * without["minutes"], abs=1e-4)
    assert long["series_minutes"] - without["series_minutes"] == pytest.approx(10)
    assert usual["series_minutes"] - without["series_minutes"] == pytest.approx(0 if game == "ratuki" else 4)


def alone(limit_ms, patience=0, **rules):
    """B never lands a card. A's land at 1, 2.7, 5.9 and 7.6 s, and by turns open the stack and take it."""
    players = perfect(0, 10**6, patience=patience, wild_min=0)
    rules = {"deck": {"wild": 7}, "stacks": 1, "floor_at_zero": False, "time_limit_min": limit_ms / 60_000} | rules
    return cs.replay(ratuki(players, **rules))


def of_row(game, *columns):
    return [game.row[column] for column in columns]


@pytest.mark.parametrize(("limit_ms", "cards", "score", "ms"), [(2700, 2, 2 - 2, 2700), (2701, 3, 2 - 1, 5900)])
def test_the_first_card_at_or_past_the_limit_counts_with_its_draw_and_ends_the_round(limit_ms, cards, score, ms):
    game = alone(limit_ms)
    assert of_row(game, "cards", "score.A", "score.B", "rounds", "winner", "timed_out") == [
        cards,
        score,
        -4,
        1,
        "A",
        True,
    ]
    assert game.row["minutes"] == pytest.approx((ms + 45_000) / 60_000)
    assert list(game.events.event).count("time") == 1


def test_a_card_that_is_junked_past_the_limit_ends_nothing():
    events = list(alone(0, patience=2).events.fillna({"player": ""}).query("player != 'B'").event)
    assert events[: events.index("time")] == ["round", "junk", "junk", "open"]


def test_a_round_that_the_clock_ends_is_not_stalled():
    assert of_row(alone(0, deck={1: 9}), "cards", "stalled_rounds", "timed_out") == [1, 0, True]
    assert of_row(alone(10**6, deck={1: 9}, rounds=1), "cards", "stalled_rounds", "timed_out") == [1, 1, False]


@pytest.mark.parametrize(("limit_ms", "rounds", "cards"), [(52_600, 1, 4), (52_601, 2, 5)])
def test_a_round_whose_shuffling_ends_at_or_past_the_limit_is_the_last(limit_ms, rounds, cards):
    assert of_row(alone(limit_ms), "rounds", "cards", "status", "timed_out") == [rounds, cards, "finished", True]


def test_a_game_that_reaches_its_target_in_a_whole_round_has_not_timed_out():
    assert of_row(alone(30_000, target=4), "rounds", "timed_out") == [1, False]


@pytest.mark.parametrize(
    ("ties", "expected"), [("draw", ["draw", 1, 1, True]), ("play_on", ["unfinished", 3, 1 + 2 + 2, False])]
)
def test_a_tie_at_the_limit_is_played_on_in_whole_rounds(ties, expected):
    """Nobody ever scores. A game that is then cut short was not ended by the clock."""
    game = cs.replay(ratuki(perfect(0, 0), deck={1: 9}, time_limit_min=0, max_rounds=3, ties=ties))
    assert of_row(game, "status", "rounds", "cards", "timed_out") == expected


def test_against_the_clock_a_comeback_is_still_measured_against_the_target():
    results = cs.run(ratuki(4, time_limit_min=4), games=2000)
    games = results.games
    assert games.comeback.any()
    assert games.comeback.equals((games.winner_deficit >= 10).fillna(False).astype(games.comeback.dtype))
    assert results.summary.set_index("metric").value["timed_out_rate"] == games.timed_out.mean() > 0.9
