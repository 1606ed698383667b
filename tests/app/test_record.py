"""A family's people and games outlast every edit that does not remove them on purpose."""

from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

import cardslap_sim as cs
from record_model import AnswersMachine, RecordMachine
from support import BY_AGE, HAND_WRITTEN, as_played, loaded, metrics, plan_of, refusal, rows, text_of, write_config

pytestmark = pytest.mark.usefixtures("here")

THREE = "game: ratscrew\nplayers: [Dad, Mia, Gran]\n"


def winners(config, game=None):
    played = config.settings["other_games"][game]["played"] if game else config.settings["played"]
    return [name for entry in played for name, wins in entry["wins"].items() for _ in range(wins)]


@pytest.mark.slow
def test_whatever_was_not_removed_on_purpose_is_still_there():
    run_state_machine_as_test(RecordMachine, settings=settings(max_examples=60, stateful_step_count=30))


@pytest.mark.slow
@pytest.mark.remembering
@pytest.mark.filterwarnings("ignore")  # a random record need not fit
def test_the_answers_are_those_of_a_table_that_nobody_left():
    run_state_machine_as_test(AnswersMachine, settings=settings(max_examples=6, stateful_step_count=15))


COPIES = """\
game: ratscrew
players: [{name: Dad, age: 41}, {name: Mia, age: 9}]
played:
  - {winner: Gran, with: {players: [{name: Dad, age: 41}, {name: Mia, age: 30, toll: 2}, {name: Gran, age: 70}]}}
  - {winner: Dad, with: {players.Mia.age: 8, players.Dad.shift_ms: 80}}
"""


def test_of_copies_of_a_person_the_current_one_counts_and_a_difference_that_day_stays():
    with pytest.warns(UserWarning, match="describe Mia differently"):
        config = loaded(COPIES)
    assert Path("config.yaml").read_text() == COPIES
    first, second = (entry.setup.players for entry in plan_of(config).played)
    assert [(one.age, one.toll) for one in first] == [(41, 0), (9, 2), (70, 0)]
    assert [(one.age, one.shift_ms) for one in second] == [(41, 80), (8, 0)]


def test_a_birthday_outlasts_someones_leaving():
    config = cs.load_config({"game": "ratscrew", "players": BY_AGE}).after_game("Gran").edited({"players.Mia.age": 9})
    config = config.edited({"players": {"remove": "Gran"}}).after_game("Mia").edited({"players": {"add": "Gran"}})
    ages = [[player.age for player in entry.setup.players] for entry in plan_of(config).played]
    assert (ages, "former" in text_of(config)) == ([[41, 8, 70], [41, 9]], False)


def test_someone_who_is_away_is_not_seated_and_keeps_everything():
    before = loaded().edited({"players.Gran.toll": 3, "rules.first": "Gran", "series.games": 4})
    away = before.edited({"players.Gran.away": "yes"})
    assert [(one["name"], one["away"], one["toll"]) for one in away.settings["players"]][2] == ("Gran", True, 3)
    assert as_played(away) == as_played(before)
    assert away.edited({"players.Gran.away": None}).settings == before.settings

    later = away.after_game("Dad")
    assert later.settings["played"][-1]["players"] == ["Dad", "Mia"]
    assert [player["toll"] for player in later.settings["players"]] == [2, 0, 4]  # still 3 above the others' average
    assert later.before_last_game().settings == away.settings


OF_GRAN = """
balance: {goals: {win_rate.Gran: {min: 20%}, win_rate.Mia: {min: 20%}}}
precision: {win_rate.Gran: 0.01}
rates: {women: {winner: [Gran, Mia]}, quick: {slaps.Gran: {above: 3}}}
"""


def test_goals_and_rates_of_someone_who_is_away_wait_until_they_are_back():
    before = loaded(THREE + OF_GRAN)
    away = before.edited({"players.Gran.away": True})
    assert list(away._loaded.search.goals) == ["win_rate.Mia"]
    figures = metrics(away, games=50).value
    assert [name for name in figures.index if "quick" in name] == []
    assert figures["rate.women"] == figures["win_rate.Mia"]

    back = away.edited({"players.Gran.away": None})._loaded
    assert (back.plan, back.search) == (before._loaded.plan, before._loaded.search)


def test_someone_who_is_away_cannot_win():
    with pytest.raises(cs.ConfigError, match="Gran sits out"):
        loaded(THREE).edited({"players.Gran.away": True}).after_game("gran")


@pytest.mark.parametrize(("name", "advice"), [("Zed", "Choose from"), ("Gram", "Did you mean 'win_rate.Gran'")])
def test_another_players_metric_is_offered_only_if_the_names_are_near(name, advice):
    with pytest.raises(cs.ConfigError, match=advice):
        loaded(THREE + f"precision: {{win_rate.{name}: 0.01}}")


def test_a_table_with_someone_away_plays_the_games_of_one_without_them():
    six = [*BY_AGE, "A", {"name": "B", "away": True, "bonus": 4}, "C"]
    assert rows({"game": "ratuki", "players": six}, 9).equals(rows({"game": "ratuki", "players": [*six[:4], "C"]}, 9))
    assert "2 to 5 players" in refusal({"game": "ratuki", "players": six, "set": {"players.B.away": False}})[0]
    assert refusal({"game": "ratuki", "players": [*six[:5], {"name": "C", "miss": 1}]})[0].startswith("players.C.miss")
    swept = cs.load_config({"game": "ratuki", "players": six, "sweep": {"players.C.bonus": ["1e0", 2]}})
    assert swept.scenarios == ["baseline (players.C.bonus=1)", "baseline (players.C.bonus=2)"]


def test_what_the_games_have_in_common_is_written_once():
    six = "game: ratscrew\nplayers: [A, B, C, D, E, F]\nplayed:\n" + "  - {date: 2026-01-01, winner: A}\n" * 750
    config = loaded(six).edited({"players": {"add": ["G"]}}).edited({"rules.jokers": 2})
    assert text_of(config).endswith(
        "A}\n  - {games_above: {absent: [G], with: {rules.jokers: null}}}\nrules:\n  jokers: 2\n"
    )
    assert len(text_of(config)) < len(six) + 100
    assert as_played(cs.load_config("saved.yaml")) == as_played(loaded(six))
    assert text_of(config.edited({"players": {"remove": ["G"]}, "rules.jokers": None})) == six


def test_a_ladder_adds_one_line_a_game():
    config = loaded(THREE + "series: {games: 9}\nplayed: [{winner: Mia}]\n").after_game("Dad")
    assert text_of(config.after_game("Gran").after_game("Mia")).count("games_above") == 1


@pytest.mark.slow
def test_a_long_record_takes_more_games_and_learning_uses_the_latest():
    entry = (
        "  - {date: 2026-01-01, winner: Dad, with: {players.Dad.toll: 1, players.Mia.toll: 0, players.Gran.toll: 2}}\n"
    )
    config = loaded(THREE + "played:\n" + entry * 12_000).after_game("Mia")
    assert len(text_of(config)) > 1_000_000
    assert winners(cs.load_config("saved.yaml")) == ["Dad"] * 12_000 + ["Mia"]
    assert (len(plan_of(config).played), plan_of(config).played[-1].wins) == (1000, [0, 1, 0])
    assert "leaves out the first 11,001 entries" in str(config)


def test_the_other_game_is_data_that_is_validated():
    text = text_of(loaded().edited({"game": "ratuki"}))
    assert "kept for" not in text
    assert winners(loaded(text), "ratscrew") == ["Mia", "Dad", "Dad", "Gran"]
    (fault,) = refusal(text.replace("winner: Mia", "winner: Mai"))
    line = 1 + text[: text.index("winner: Mia")].count("\n")
    assert fault.startswith(f"config.yaml:{line}: other_games.ratscrew.played.0.winner.Mai: unknown player")
    assert "is also the game being played" in refusal(text.replace("game: ratuki", "game: ratscrew"))[0]


OLD_BLOCK = """\
# kept for ratuki| rules: {target: 50}  # short
# kept for ratuki| played:
# kept for ratuki|   - {winner: Gran}
# kept for ratuki| players: [{name: Dad}, {name: Gran}]
"""


def test_old_comments_become_data_with_their_own_comments():
    config = loaded(THREE + OLD_BLOCK)
    assert winners(config, "ratuki") == ["Gran"]
    other = config.edited({"game": "ratuki"})
    assert (other.settings["rules"]["target"], other.settings["played"][0]["players"]) == (50, ["Dad", "Gran"])
    assert ("kept for" in text_of(other), "# short" in text_of(other)) == (False, True)


@pytest.mark.parametrize(
    "text",
    [
        f"game: ratuki\nplayers: [Dad, Mia]\n{OLD_BLOCK}played:\n  - {{winner: Mia}}\n",
        f"game: ratuki\nplayers: [Dad, Mia]\nplayed:\n  - {{winner: Mia}}\n{OLD_BLOCK}",
        f"game: ratscrew\nplayers: [Dad, Mia]\n{OLD_BLOCK}"
        "# kept for ratuki| played: [{winner: Mia}]\n# kept for ratuki| players: [{name: Dad}, {name: Mia}]\n",
    ],
)
def test_older_and_newer_games_both_stay_where_the_game_was_set_by_hand(text):
    back = loaded(text).edited({"game": "ratscrew"}).edited({"game": "ratuki"})
    assert winners(back) == ["Gran", "Mia"]
    assert [(one.setup.names, one.setup.rules.target) for one in plan_of(back).played] == [
        (["Dad", "Gran"], 50),
        (["Dad", "Mia"], 100),
    ]


def test_nobody_takes_the_name_of_someone_whom_they_played_against_in_either_game():
    here = loaded().edited({"players": {"remove": "Gran"}})
    elsewhere = loaded().edited({"game": "ratuki"}).edited({"players": {"remove": "Gran"}})
    for config in (here, elsewhere, loaded("game: ratscrew\nplayers: [Dad, Mia]\n" + OLD_BLOCK)):
        with pytest.raises(cs.ConfigError, match="someone called Gran was in earlier games with Dad"):
            config.edited({"players.Dad.name": "Gran"})


def test_a_name_that_would_change_a_rule_is_refused():
    with pytest.raises(cs.ConfigError, match="taken for something else"):
        loaded(THREE + "rules: {first: Dad}").edited({"players.Dad.name": "None"})


@pytest.mark.parametrize(
    ("names", "new_names"),
    [
        (["a", "a.b"], {"a": "c"}),
        (["a", "a.b"], {"a.b": "c"}),
        (["age", "toll"], {"age": "c"}),
        (["Ann", "Bo"], {"Ann": "Bo", "Bo": "Ann"}),
        (["Ann", "Bo"], {"Ann": "None"}),
        (["Ann", "Bo"], {"Ann": "Mary\u00a0Ann", "Bo": "花\u3000子"}),
    ],
    ids=str,
)
def test_any_name_keeps_its_games_and_settings(names, new_names):
    first, second = names
    table = {"game": "ratscrew", "players": names, "series": {"games": 5}}
    variants = {"v": {"players": {first: {"cards": 30}}, f"players.{second}": {"hands": "lap"}}}
    config = cs.load_config(table | {"variants": variants, "precision": {f"win_rate.{first}": 0.01}})
    config = config.after_game(first).after_game(second).after_game(first)
    config = loaded(text_of(config.edited({f"players.{old}.name": new for old, new in new_names.items()})))
    first, second = (new_names.get(name, name) for name in names)
    assert winners(config.after_game(second).after_game(first)) == [first, second, first, second, first]
    assert config.settings["variants"]["v"] == {f"players.{first}.cards": 30, f"players.{second}.hands": "lap"}
    assert list(plan_of(config).precision) == [f"win_rate.{first}"]


def test_an_entry_is_mended_or_removed_by_its_number():
    text = THREE + "played:\n  - {winner: Dad}  # 0\n  - {winner: Dad, date: Sunday}  # 1\n  - {winner: Dad}  # 2\n"
    config = loaded(text)
    assert text_of(config.edited({"played.1.date": None})) == text.replace(", date: Sunday", "")
    assert text_of(config.edited({"played.0": None})) == text.replace("  - {winner: Dad}  # 0\n", "")
    assert text_of(config.edited({"played.2.winner": "Mia"})) == text.replace("Dad}  # 2", "Mia}  # 2")
    longer = config.edited({"rules.jokers": 2}).after_game("Gran")
    assert winners(longer.edited({"played.3.winner": "Mia", "played.0": None, "played.1": None})) == ["Dad", "Mia"]


@pytest.mark.parametrize("path", ["played.2", "played.date", "played.-1", "games.x", "played.0.winner.x"])
def test_a_path_that_leads_nowhere_deletes_nothing(path):
    with pytest.raises(cs.ConfigError, match=r"no entry"):
        loaded().edited({path: None})


def test_games_that_are_given_with_a_new_rule_are_kept_as_played_before_it():
    config = loaded().edited({"played": [{"winner": "Gran"}], "rules.penalty_cards": 2})
    assert (winners(config), plan_of(config).played[0].setup.rules.penalty_cards) == (["Gran"], 1)


@pytest.mark.parametrize(
    ("winner", "players", "wins"),
    [
        ("draw", "[Ann, Bo, Cy]", [0, 0, 0]),
        ("[Ann, Cy]", "[Ann, Bo, Cy]", [0, 0, 0]),
        ("[Cy]", "[Ann, Bo, Cy]", [0, 0, 1]),
        ("draw", "[Ann, Draw, Cy]", [0, 1, 0]),
        ("none", "[Ann, Bo, Cy]", None),
        ("None", "[Ann, None, Cy]", [0, 1, 0]),
    ],
)
def test_a_draw_is_a_game_that_nobody_won(winner, players, wins):
    (entry,) = plan_of(
        loaded(f"game: ratuki\nplayers: {players}\nplayed: [{{winner: {winner}, minutes: 9:30}}]")
    ).played
    assert (entry.games, entry.wins, entry.minutes) == (1, wins, 9.5)


def test_an_indented_file_changes_game_and_back():
    indented = "".join(f"  {line}" for line in HAND_WRITTEN.splitlines(keepends=True))
    back = loaded(indented).edited({"game": "ratuki"}).after_game("Mia").edited({"game": "ratscrew"})
    assert back.settings == loaded().settings | {"other_games": back.settings["other_games"]}
    assert (winners(back, "ratuki"), "# of course" in text_of(back)) == (["Mia"], True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.filterwarnings("ignore:Read old.yaml as cp1252")
def test_a_file_keeps_its_encoding_and_line_ends(encoding):
    text = "game: ratuki\r\nplayers: [Michał, Bo]\r\n"
    Path("old.yaml").write_bytes(text.encode(encoding))
    config = cs.load_config("old.yaml")
    config.after_game(config.settings["players"][0]["name"]).save("old.yaml")
    assert Path("old.yaml").read_bytes() == f"{text}played:\r\n  - {{winner: Michał}}\r\n".encode(encoding)


@pytest.mark.filterwarnings("ignore:Read old.yaml as cp1252")
def test_a_letter_that_the_files_code_page_lacks_is_refused():
    Path("old.yaml").write_bytes(before := "game: ratuki\nplayers: [Zoë, Bo]\n".encode("cp1252"))
    with pytest.raises(cs.InputError, match="has no '花'"):
        cs.load_config("old.yaml").edited({"players.Bo.name": "花子"}).save("old.yaml")
    assert Path("old.yaml").read_bytes() == before


def test_a_tab_between_words_is_a_space():
    spaced = "game: ratscrew # ours \nplayers:\n  - Ann \n  - {name: Bo, age: 9 }\nrules: {jokers: 2}\n"
    tabbed = "\n".join(line[:4] + line[4:].replace(" ", "\t") for line in spaced.split("\n"))
    assert plan_of(write_config(tabbed)) == plan_of(write_config(spaced))
    assert text_of(loaded(tabbed).edited({"players.Bo.age": 10})) == tabbed.replace("9", "10")


def on_a_ladder(game="ratscrew", **amounts):
    handicap = {"ratscrew": "toll", "ratuki": "bonus"}[game]
    players = [{"name": name, handicap: amount} for name, amount in amounts.items()]
    return cs.load_config({"game": game, "players": players, "series": {"games": 4}})


def standing(config):
    return [player["toll"] + player["bonus"] for player in config.settings["players"]]


@pytest.mark.parametrize(
    ("before", "winner", "after"),
    [
        (on_a_ladder(Dad=4, Mia=0, Gran=2), "Gran", [3, 0, 3]),
        (on_a_ladder(Dad=4, Mia=0, Gran=2), "Dad", [5, 0, 1]),
        (on_a_ladder("ratuki", Dad=0, Mia=20, Gran=10), "Gran", [0, 15, 0]),
    ],
)
def test_whoever_sits_out_keeps_their_place_on_the_ladder(before, winner, after):
    later = before.edited({"players.Mia.away": True}).after_game(winner)
    assert standing(later) == after
    assert standing(later.before_last_game()) == standing(before)


def test_a_long_absence_moves_nobody_up_or_down_the_ladder():
    config = on_a_ladder(Dad=4, Mia=0, Gran=2, Al=3).edited({"players.Mia.away": True})
    for winner in ["Dad", "Gran", "Al"] * 4:
        config = config.after_game(winner)
    assert standing(config) == [4, 0, 2, 3]


@pytest.mark.parametrize("winner", ["Mia", "draw"])
def test_a_game_whose_winner_was_edited_takes_its_toll_back_with_it(winner):
    config = on_a_ladder(Dad=4, Mia=0, Gran=2).after_game("Dad").edited({"played.0.winner": winner})
    assert standing(config.before_last_game()) == [4, 0, 2]
    assert standing(config.edited({"players.Dad.toll": 9}).before_last_game()) == [9, 0, 2]


@pytest.mark.parametrize("adult", [{"toll": 4}, {"toll": 4, "tokens": 3}])
def test_someone_who_joins_in_one_game_has_a_guests_handicaps_in_the_others(adult):
    def handicaps(config):
        return [{key: one[key] for key in (*adult, "forgiven")} for one in config.settings["players"]]

    players = [{"name": "Dad", "age": 41, **adult}, {"name": "Mia", "age": 8, "forgiven": len(adult) > 1 or None}]
    guests = [{"name": "Jo", "age": 35}, {"name": "Sam", "age": 9}]
    config = cs.load_config({"game": "ratscrew", "players": players})
    own = handicaps(config)
    for _ in range(2):  # the second time, they have left and come again
        config = config.edited({"game": "ratuki"})
        config = config.edited({"players": {"remove": [one["name"] for one in config.settings["players"][2:]]}})
        config = config.edited({"players": {"add": guests}}).edited({"game": "ratscrew"})
        assert handicaps(config) == own * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_doubled_byte_order_mark_moves_no_comment(encoding, tmp_path):
    text, file = "\ufeff\ufeffgame: ratscrew  # ours\nrules:\n  jokers: 1  # one\n", tmp_path / "ours.yaml"
    file.write_bytes(text.encode(encoding))
    cs.load_config(file).edited({"rules.jokers": 2}).save(file)
    assert file.read_bytes() == text.replace("jokers: 1", "jokers: 2").encode(encoding)
