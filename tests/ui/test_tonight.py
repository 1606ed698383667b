"""A night, its clock and the list of games, as the server works them out."""

from pathlib import Path
from types import SimpleNamespace

import pytest

import cardslap_sim as cs
from cardslap_sim.ui import questions
from support import BY_AGE
from ui.client import Page, files
from ui.test_words import TYPED, assert_plain

FAMILY = {"game": "ratscrew", "players": BY_AGE}
WITH_TOKENS = FAMILY | {
    "players": [BY_AGE[0] | {"tokens": 3}, BY_AGE[1] | {"forgiven": True}, BY_AGE[2] | {"tokens": 1}],
    "rules": {"catch_up": True, "time_limit_min": 6},
    "series": {"games": 4, "step": 0},
}


def games_tonight():
    """As another copy of the program sees it."""
    return Page().state()["score"]["gamesTonight"]


def played():
    return cs.load_config("config.yaml").settings["played"]


def tokens(page):
    return [player["tokens"] for player in page.state()["settings"]["players"]]


def test_a_night_goes_past_midnight_and_ends_after_six_hours_with_no_game(open_page, wait):
    page = open_page(FAMILY)
    page.do("won", name="Mia")
    wait(hours=5, minutes=59)
    page.do("drawn")
    assert [entry["date"] for entry in played()] == ["2026-12-26 23:40", "2026-12-27 05:39"]
    wait(hours=5, minutes=59)
    assert games_tonight() == 2
    wait(minutes=1)
    assert (page.state()["score"]["gamesTonight"], page.state()["score"]["last"]) == (0, None)
    assert "tonight" in page.refusal("take_back")
    page.do("won", name="Dad")
    assert games_tonight() == 1


def test_games_of_the_other_kind_keep_a_night_going(open_page, wait):
    page = open_page(FAMILY)
    for game in ("ratuki", "ratscrew"):
        page.do("won", name="Mia")
        page.do("set_game", game=game)
        wait(hours=4)
    assert games_tonight() == 1


def test_a_new_night_can_begin_within_the_minute_and_be_undone(open_page, wait):
    page = open_page(FAMILY)
    for _ in range(2):
        page.do("won", name="Mia")
        assert games_tonight() == 1
        page.do("new_night")
        assert games_tonight() == 0
        page.refusal("take_back")
    page.do("undo")
    assert games_tonight() == 1


@pytest.fixture
def play_by(monkeypatch):
    """Takes up a card with these changes, as if a search had found it."""

    def take_up(page, changes, met=True, tips=()):
        def find(_family, job):
            job.kept = SimpleNamespace(changes=changes, met=met, tips=tips)

        monkeypatch.setitem(questions.QUESTIONS, "fair", find)
        page.do("ask", question="fair")
        page.finished("fair")
        return page.do("adopt")

    return take_up


def test_those_who_sit_out_with_no_handicaps_get_a_guests_from_a_new_card(open_page, play_by):
    away = [{"name": "Mum", "age": 38}, {"name": "Tom", "profile": "child"}, {"name": "Al", "age": 30, "tokens": 1}]
    page = open_page(FAMILY | {"players": BY_AGE + [one | {"away": True} for one in away]})
    card = {"players.Dad.tokens": 3, "players.Dad.slaps": ["double"], "players.Mia.forgiven": True}
    players = play_by(page, card)["settings"]["players"][3:]
    handicaps = [(one["tokens"], one["slaps"], one["forgiven"]) for one in players]
    assert handicaps == [(3, ["double"], False), (0, None, True), (1, None, False)]


def test_a_card_that_is_taken_up_after_some_games_begins_a_night(open_page, wait, play_by):
    page = open_page(WITH_TOKENS)
    for winner in ("Dad", "Dad"):
        page.do("won", name=winner)
    assert (play_by(page, {"series.games": 2})["score"]["gamesTonight"], len(played())) == (0, 2)
    assert page.do("undo")["score"]["gamesTonight"] == 2


@pytest.mark.parametrize(
    "date", [None, "2026-12-26", "Boxing Day", 7, ["a"], "2026-12-26 23:30+01:00", "2099-01-01 20:00"]
)
def test_a_game_with_no_time_of_tonight_is_an_earlier_one(open_page, wait, date):
    page = open_page(FAMILY | {"played": [{"date": date, "winner": "Dad"}]})
    assert (games_tonight(), page.games()[0]["isTonight"]) == (0, False)
    page.do("won", name="Mia")
    assert games_tonight() == 1


@pytest.mark.parametrize("marks", ["{", '{"clock": 3}', '{"night_ended": "2099-01-01T20:00:00"}'])
def test_marks_that_are_damaged_or_in_the_future_harm_nothing(open_page, wait, marks):
    page = open_page(FAMILY)
    page.do("won", name="Mia")
    Path(".config.yaml.history/night.json").write_text(marks, encoding="utf-8")
    page.do("won", name="Dad")
    assert (games_tonight(), played()[-1]["date"]) == (2, "2026-12-26 23:40")


def test_the_clock_times_a_game_without_its_pauses_and_up_to_the_limit(open_page, wait):
    page = open_page(WITH_TOKENS)
    for is_running, seconds in ((True, 120), (False, 600), (True, 30)):
        page.do("set_clock", is_running=is_running)
        wait(seconds=seconds)
    assert Page().state()["clock"] == {"seconds": 150, "limit": 360, "isRunning": True}
    assert page.do("won", name="Dad")["clock"]["seconds"] == 0
    page.do("take_back")
    page.do("won", name="Mia")
    for hours in (1, 6):  # the second is a clock that was forgotten
        page.do("set_clock", is_running=True)
        wait(hours=hours)
        page.do("drawn")
    assert [entry["minutes"] for entry in played()] == [2.5, 6, None]


def test_tokens_carry_on_only_from_the_last_game_and_go_back_with_it(open_page):
    page = open_page(WITH_TOKENS)
    first = page.do("won", name="Mia")["score"]["last"]
    assert (first["tokens"], played()[0]["tokens"]) == ([3, 0, 1], None)
    page.mend(first, tokens=[2, 1, 0])
    page.mend(page.do("won", name="Dad")["score"]["last"], tokens=[4, 0, 0])
    page.mend(page.games()[1], tokens=[1, 1, 0])
    assert tokens(page) == [4, 0, 0]
    began_with = [
        [one.tokens for one in entry.noted.setup.players] for entry in cs.load_config("config.yaml")._loaded.record
    ]
    assert began_with == [[3, 0, 1], [2, 1, 0]]
    page.do("take_back")
    assert tokens(page) == [2, 1, 0]


@pytest.mark.parametrize("name", ["Draw", "None", "007"])
def test_a_draw_and_a_win_are_told_apart_whatever_someone_is_called(open_page, name):
    page = open_page({"game": "ratuki", "players": ["Dad", name]})
    page.do("drawn")
    assert page.games()[0]["wins"] == [0, 0]
    for wins in ([0, 1], [0, 0]):
        page.mend(page.games()[0], wins=wins, totals=[-3, 4])
        assert page.games()[0]["wins"] == wins
    assert played()[0]["scores"] == {"Dad": -3, name: 4}


def test_any_game_of_a_long_record_is_edited_or_removed_and_no_other(open_page):
    page = open_page(FAMILY | {"played": [{"wins": {"Dad": 2, "Mia": 1}}] + [{"winner": "Gran"}] * 24})
    page.do("remove_player", name="Gran")
    assert [len(page.games(number)) for number in (0, 1, 2, 99)] == [10, 10, 5, 5]
    page.mend(page.games(2)[-1], wins=[2, 1, 1], minutes="9:30")
    assert [played()[0][key] for key in ("games", "minutes")] == [4, 9.5]
    seen_elsewhere = page.games(1)[0]
    page.do("remove_game", key=seen_elsewhere["key"])
    before = files()
    page.refusal("remove_game", key=seen_elsewhere["key"])
    page.mend(seen_elsewhere, 422, minutes=3)
    assert (files(), len(played())) == (before, 24)


@pytest.mark.slow
def test_whatever_is_typed_for_a_game_is_taken_or_refused_in_plain_words(open_page):
    page = open_page(FAMILY | {"played": [{"wins": {"Dad": 2}, "games": 3}]})
    (game,) = page.games()
    attempts = [{"wins": None}]
    for typed in [*TYPED, None]:
        attempts += [{"minutes": typed}, {"totals": [typed, 1, 1]}, {"wins": [typed, 1, 1]}]
    messages = []
    for details in attempts:
        untouched = {"key": game["key"], "wins": game["wins"], "minutes": None, "totals": None, "tokens": None}
        reply = page.send("mend_game", **untouched | details).json
        messages += reply.get("errors", [])
        if reply.get("history", {}).get("undo"):
            page.do("undo")
    assert_plain(messages)


def test_a_guest_gets_the_handicaps_for_their_age_and_their_old_games(open_page):
    page = open_page(WITH_TOKENS)
    for name, age, kind in (("Sam", 9, "child"), ("Jo", 35, "adult")):
        handicaps = page.state()["settings"]["guests"][kind]
        page.do("add_guest", name=name, age=age)
        assert handicaps and handicaps.items() <= page.player(name).items()
    page.do("won", name="Sam")
    page.do("remove_player", name="Sam")
    assert page.do("add_guest", name="sam", age=9)["score"]["wins"][-1]["tonight"] == 1


@pytest.mark.slow
def test_the_odds_for_the_next_game_are_those_of_single_games(open_page):
    page = open_page(WITH_TOKENS | {"games": 2000}, answers=True)
    answer = page.finished()["result"]
    single = cs.run(cs.load_config("config.yaml", overrides={"series": None})).summary.set_index("metric").value

    def wins(part):
        return next(one["value"] for one in part["scenarios"][0] if one["metric"] == "win_rate.Dad")

    assert wins(answer["nextGame"]) == pytest.approx(single["win_rate.Dad"])
    assert wins(answer["nextGame"]) != wins(answer)


def test_a_card_that_missed_its_goals_says_so_for_as_long_as_it_is_played_by(open_page, play_by):
    def says_so():
        return bool(Page().state()["doubtsOfTheCard"])

    page = open_page(WITH_TOKENS)
    play_by(page, {"series.step": 2, "rules.first": "Mia"}, met=False)
    page.mend(page.do("won", name="Mia")["score"]["last"], tokens=[2, 1, 0], minutes=5)
    page.do("rename", name="Mia", to="Maya")
    page.do("set_game", game="ratuki")
    assert not says_so()
    page.do("set_game", game="ratscrew")
    assert says_so()
    for change in ({"rules.time_limit_min": 9}, {"players.Dad.hands": "lap"}, {"players.Gran.away": True}):
        page.do("edit", changes=change)
        assert not says_so()
        page.do("undo")
    play_by(page, {}, met=True)
    assert not says_so()


def test_our_card_itself_says_that_it_missed_its_goals(open_page, play_by):
    page = open_page(FAMILY | {"games": 40}, answers=True)
    for met in (False, True):
        play_by(page, {"players.Dad.tokens": 2}, met=met)
        page.finished()
        assert ("do not meet" not in page.get("/card/answer").text) == met
        assert not page.state().get("report", {}).get("isCurrent")
        page.do("ask", question="report")
        page.finished("report")
        assert ("do not meet" not in page.get("/report").text.partition('class="card"')[2]) == met


def test_our_card_keeps_its_tips_for_as_long_as_it_is_played_by(open_page, play_by):
    def has_the_tip(page):
        page.finished()
        return "Let &lt;small&gt; piles go." in page.get("/card/answer").text

    page = open_page(WITH_TOKENS | {"games": 40}, answers=True)
    play_by(page, {"rules.big_pile": 6}, tips=["Let <small> piles go."])
    page.do("edit", changes={"players.Dad.tokens": 1})
    assert has_the_tip(open_page(answers=True))  # after a restart too
    page.do("edit", changes={"rules.big_pile": 4})
    assert not has_the_tip(page)


def test_playing_by_a_card_stops_the_clock(open_page, wait, play_by):
    page = open_page(FAMILY)
    page.do("set_clock", is_running=True)
    wait(minutes=9)
    assert play_by(page, {"players.Dad.tokens": 2})["clock"] == {"seconds": 0, "limit": None, "isRunning": False}


def test_a_time_is_noted_to_the_second_that_the_clock_shows(open_page, wait):
    page = open_page({"game": "ratuki", "players": 2, "rules": {"time_limit_min": 10}})
    page.do("set_clock", is_running=True)
    wait(seconds=125.9)
    assert round(page.do("drawn")["score"]["last"]["minutes"] * 60) == 125
    assert page.do("take_back")["clock"] == {"seconds": 125, "limit": 600, "isRunning": False}


def test_removing_the_last_game_takes_its_tokens_and_toll_with_it(open_page):
    page = open_page(WITH_TOKENS | {"series": {"games": 4, "step": 2}})
    before = page.state()["settings"]["players"]
    page.mend(page.do("won", name="Mia")["score"]["last"], tokens=[2, 1, 0])
    assert page.do("remove_game", key=page.games()[0]["key"])["settings"]["players"] == before


def test_a_guest_at_a_table_whose_cards_are_all_given_out_is_offered_an_even_deal(open_page):
    page = open_page({"game": "ratscrew", "players": [{"name": "Dad", "cards": 12}, {"name": "Mia", "cards": 40}]})
    offer = page.do("add_guest", 422, name="Sam", age=9)["offer"]
    players = page.do("add_guest", name="Sam", age=9, **offer["request"])["settings"]["players"]
    assert [player["cards"] for player in players] == [None] * 3
