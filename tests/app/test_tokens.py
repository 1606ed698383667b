"""Tokens and `forgiven`, from a config to the rows, the replay and the family's record."""

import pytest

import cardslap_sim as cs
from support import metrics, perfect, ratscrew, ratuki, rows

NIGHT = {
    "game": "ratscrew",
    "players": [{"name": "Dad", "age": 41, "tokens": 3}, {"name": "Mia", "age": 8, "forgiven": True}],
    "rules": {"catch_up": True, "time_limit_min": 2},
    "series": {"games": 3, "step": 0},
}


def own(config, trait):
    return [player[trait] for player in config.settings["players"]]


def slaps_in(config):
    return cs.replay(config).events.query("event == 'slap'")


def test_tokens_delay_a_hand_after_it_is_cut_at_zero_and_before_the_window():
    players = perfect(-900, 5000)
    players[0]["tokens"] = 2
    table = ratscrew(players, deal=["2 9", "2 8"], token_ms=150)
    assert "in 300 ms" in slaps_in(table).text.iloc[0]
    table["rules"] |= {"window_ms": 299, "max_cards": 2}
    assert slaps_in(table).empty


def test_a_token_goes_to_each_winner_until_all_have_one():
    """A is 300 ms quicker, so B wins just when A has two tokens."""
    table = ratscrew(perfect(0, 300), deal=["2 2 2 2 2 2", "2 2 2 2 2 2"], catch_up=True, max_cards=8)
    slaps = slaps_in(table)
    assert list(zip(slaps.player, slaps["tokens.A"], slaps["tokens.B"], strict=True)) == [
        ("A", 1, 0),
        ("A", 2, 0),
        ("B", 1, 0),
        ("A", 2, 0),
    ]


@pytest.mark.parametrize("game", [ratscrew, ratuki])
def test_rows_have_tokens_only_where_they_are_in_use(game):
    assert not any("tokens" in column for column in rows(game(perfect(0, 0), max_tokens=3), 2))
    assert set(rows(game(perfect(0, 0), catch_up=True), 2).filter(like="tokens")) == {"tokens.A", "tokens.B"}


def test_tokens_carry_on_through_a_series_and_start_afresh_in_the_next():
    played = rows(NIGHT, 30)
    assert set(played.query("leg == 0")["tokens.Dad"]) == {3}
    for game in (3, 4, 6, 7):
        assert cs.replay(NIGHT, game).events["tokens.Dad"].iloc[-1] == played["tokens.Dad"][game + 1]
    assert cs.replay(NIGHT, 5).row["minutes"] == played.minutes[5]


def test_series_minutes_is_the_length_of_a_whole_series():
    night = NIGHT | {"uncertainty": "none"}  # so that the series are independent
    lengths = rows(night, 3000).groupby(lambda game: game // 3).minutes.sum() + 3  # and a break for each game
    found = metrics(night, games=3000)
    assert found.value["series_minutes"] == pytest.approx(lengths.mean())
    assert found.value["series_minutes.p90"] == pytest.approx(lengths.quantile(0.9), rel=0.003)
    assert found.high["series_minutes"] - lengths.mean() == pytest.approx(1.96 * lengths.sem(), rel=0.02)


def test_more_tokens_than_the_most_are_refused():
    with pytest.raises(cs.ConfigError) as raised:
        cs.load_config(ratscrew([{"name": "A", "tokens": 6}, "B"]))
    assert [fault.path for fault in raised.value.faults] == ["players.A.tokens"]


def test_a_game_is_noted_with_all_that_was_counted_and_can_be_taken_back():
    start = cs.load_config(NIGHT)
    noted = {"minutes": "6:30", "slaps": {"Dad": 7, "Mia": 6}, "tokens": {"Dad": 4, "Mia": 0}}
    after = start.after_game("Mia", **noted).after_game("draw", tokens={"Dad": 0, "Mia": 1})
    first, second = after.settings["played"]
    assert first.items() >= (noted | {"minutes": 6.5, "wins": {"Dad": 0, "Mia": 1}}).items()
    assert second["wins"] == {"Dad": 0, "Mia": 0}
    assert own(after, "tokens") == [0, 1]
    assert [entry.noted.setup.players[0].tokens for entry in after._loaded.record] == [3, 4]
    assert own(after.before_last_game(), "tokens") == [4, 0]
    assert after.before_last_game().before_last_game().settings == start.settings
    assert after.edited({"players.Dad.name": "Papa"}).settings["played"][0]["tokens"] == {"Papa": 4, "Mia": 0}


@pytest.mark.parametrize("tokens", [{"Dad": 6, "Mia": 0}, {"Dad": 1}, {"Dad": 1, "Mia": 0, "Gran": 2}])
def test_tokens_that_no_game_ends_with_are_refused(tokens):
    with pytest.raises(cs.ConfigError):
        cs.load_config(NIGHT).after_game("Mia", tokens=tokens)


@pytest.mark.parametrize("sections", [NIGHT, {key: NIGHT[key] for key in ("game", "players")}])
def test_tokens_and_forgiveness_stay_with_the_game_that_they_were_for(sections):
    config = cs.load_config(sections).after_game("Dad").edited({"game": "ratuki"})
    assert (own(config, "tokens"), own(config, "forgiven")) == ([0, 0], [False, False])
    config = config.edited({"players.Mia.tokens": 1}).after_game("Mia").edited({"game": "ratscrew"})
    assert (own(config, "tokens"), own(config, "forgiven")) == ([3, 0], [False, True])
    assert [player.tokens for player in config._loaded.record[0].noted.setup.players] == [3, 0]
    assert own(config.edited({"game": "ratuki"}), "tokens") == [0, 1]


def test_a_guest_starts_like_someone_of_their_kind():
    assert cs.load_config(NIGHT).settings["guests"] == {"child": {"forgiven": True}, "adult": {"tokens": 3}}
    assert cs.load_config(ratscrew(2)).settings["guests"] == {"child": {}, "adult": {}}
