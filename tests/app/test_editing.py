"""A config is changed as its owner would change it."""

import difflib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardslap_sim as cs
from cardslap_sim.config.document import as_yaml, on_one_line, read_text
from cardslap_sim.config.rewriting.splicing import spliced
from support import BY_AGE, HAND_WRITTEN, as_played, loaded, plan_of, rows, text_of, write_config

pytestmark = pytest.mark.usefixtures("here")


def changed_lines(config, before=HAND_WRITTEN):
    return [line for line in difflib.ndiff(before.splitlines(), text_of(config).splitlines()) if line[0] in "+-"]


def comments(text):
    return sorted(re.findall("# .*", text))


WORDS = st.sampled_from(["a", "b", "No", "007", "x: y", "# not one", "<b>Zoë</b>", "=1+1", "1,000", "", "- x", "it's"])
VALUES = st.recursive(
    WORDS | st.integers(0, 3) | st.sampled_from([None, True, 0.5, 1e-7]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS.filter(bool), inner, max_size=3),
    max_leaves=8,
)


@st.composite
def altered(draw, value):
    if isinstance(value, dict) and draw(st.integers(0, 5)):
        kept = {key: draw(altered(one)) for key, one in value.items() if draw(st.integers(0, 4))}
        return kept | draw(st.dictionaries(st.sampled_from("cd"), VALUES, max_size=1))
    if isinstance(value, list) and draw(st.integers(0, 5)):
        kept = [draw(altered(one)) for one in value if draw(st.integers(0, 4))]
        return draw(st.lists(VALUES, max_size=1)) + kept + draw(st.lists(VALUES, max_size=1))
    return value if draw(st.booleans()) else draw(VALUES)


@pytest.mark.slow
@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from("wxyz"), VALUES, min_size=1), st.booleans(), st.data())
def test_any_change_to_any_text_says_the_new_values_and_leaves_the_rest(tree, in_flow, data):
    untouched = {"rules": {"slaps": ["double", {"name": "n", "cards": "x x"}], "deck": {"J": [1]}}}
    text = as_yaml({"game": "here", **untouched, **tree}, in_flow=in_flow).replace(": null\n", ":\n")
    if in_flow:
        text = text.replace(", ", ",\n  ")
    text = "".join(f"# above {at}\n{line}  # beside {at}\n" for at, line in enumerate(text.splitlines()))
    altered_parts = {key: data.draw(altered(one)) for key, one in tree.items() if data.draw(st.booleans())}
    new = {"game": "there", **untouched, **altered_parts}
    result = spliced(read_text(text, ""), new)
    assert result.tree == read_text(on_one_line(new), "").tree
    assert text[text.index("rules") : text.index("[1]")] in result.text


ANN, BO, CY = "{name: Ann, age: 40}", "{name: Bo, age: 9}", "{name: Cy, age: 70}"
DI = {"name": "Di", "age": 5}


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        (
            f"players:\n  - {ANN}  # a\n  - {BO}  # b\n  - {CY}  # c\n",
            {"players": {"remove": "Ann", "add": DI}},
            f"players:\n  - {BO}  # b\n  - {CY}  # c\n  - {{name: Di, age: 5}}\n",
        ),
        ("players:\n- Ann\n# of Bo\n- Bo  # b\n- Cy\n", {"players": {"remove": "Bo"}}, "players:\n- Ann\n- Cy\n"),
        (
            "players:\n- Ann\n# - Zed\n- Bo\n- Cy\n",
            {"players": {"remove": "Bo"}},
            "players:\n- Ann\n# - Zed\n- Cy\n",
        ),
        (
            "players:\n  - Ann  # a\n  # of Bo\n  - Bo\n  - Cy  # c\n",
            {"players": ["Cy", "Bo", "Ann"]},
            "players:\n  - Cy  # c\n  # of Bo\n  - Bo\n  - Ann  # a\n",
        ),
        (
            f"players: [  # all\n  {ANN},  # a\n  {BO},  # b\n]\n",
            {"players": {"add": DI}},
            f"players: [  # all\n  {ANN},  # a\n  {BO},  # b\n  {{name: Di, age: 5}},\n]\n",
        ),
        (
            f"players: [\n  {ANN},  # a\n  # of Bo\n  {BO},  # b\n  {CY}  # c\n]\n",
            {"players": {"remove": "Bo"}},
            f"players: [\n  {ANN},  # a\n  {CY}  # c\n]\n",
        ),
        (
            "rules:\n  slaps:\n    - double  # d\n    - sandwich  # s\n",
            {"rules.slaps": {"remove": "double", "add": "run"}},
            "rules:\n  slaps:\n    - sandwich  # s\n    - run\n",
        ),
        (
            "rules:\n  slaps:  # ours\n    - double  # d\n  jokers: 2  # j\n",
            {"rules.slaps": []},
            "rules:\n  slaps: []  # ours\n  jokers: 2  # j\n",
        ),
        ("title: >-  # t\n  Our\n  night\n# s\nseed: 1\n", {"title": "New"}, "title: New  # t\n# s\nseed: 1\n"),
        ("title: |+\n  Ours\n\n# end\n", {"seed": 1}, "title: |+\n  Ours\n\nseed: 1\n# end\n"),
        (
            "played:\n- {winner: P1}  # a\n- {winner: P2}  # b\n- {winner: P3}  # c\n",
            {"played.0": None, "played.1.winner": "P4", "played.2.winner": "P1"},
            "played:\n- {winner: P4}  # b\n- {winner: P1}  # c\n",
        ),
        (
            "played:\n- {winner: P1}  # a\n",
            {"played.0.date": "May", "rules.jokers": 2},
            "played:\n- {winner: P1, date: May}  # a\n- {games_above: {with: {rules.jokers: null}}}\n"
            "rules:\n  jokers: 2\n",
        ),
        ("title: >-\n  Ours\n\n# s\nseed: 1\n", {"title": None}, "\n# s\nseed: 1\n"),
        (
            "players:\n  - Ann  # a\n  - name: Bo  # b\n    age: 9\n",
            {"players.Ann.name": "Bo", "players.Bo.name": "Ann", "players.Ann.toll": 1},
            "players:\n  - {name: Bo, toll: 1}  # a\n  - name: Ann  # b\n    age: 9\n",
        ),
    ],
)
def test_a_comment_stays_with_its_item_and_goes_with_it(before, changes, after):
    assert text_of(loaded(f"game: ratscrew\n{before}").edited(changes)) == f"game: ratscrew\n{after}"


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"games": 5}, ["- games: 20_000", "+ games: 5"]),
        ({"seed": 3}, ["+ seed: 3"]),
        ({"players.Gran.age": 71}, ["-     age: 70  # or so she says", "+     age: 71  # or so she says"]),
        ({"players.Gran.pace": 2}, ["+     pace: 2"]),
        ({"players.Gran.age": None}, ["-     age: 70  # or so she says"]),
        ({"rules.lockout": True}, ["+     lockout: true"]),
        ({"rules.slaps": {"add": ["run"]}}, ["+       - run"]),
        ({"variants.short": None}, ["-   short: {rules.time_limit_min: 5, players.Mia.cards: 30}"]),
    ],
)
def test_only_what_is_changed_changes(changes, lines):
    assert changed_lines(loaded().edited(changes, correction=True)) == lines


def test_a_change_behind_an_alias_reaches_only_its_own_place():
    text = "game: ratscrew  # ours\nplayers:\n  - &kid {name: A, age: 8}\n  - {<<: *kid, name: B}\n"
    config = loaded(text).edited({"players.A.age": 9})
    assert [player["age"] for player in config.settings["players"]] == [9, 8]
    assert "# ours" in text_of(config)


def test_a_change_holds_where_set_has_the_same_setting():
    config = loaded("game: ratscrew\nplayers: 2\nset: {players.*.toll: 2}").edited({"players.P1.toll": 5})
    assert [player["toll"] for player in config.settings["players"]] == [5, 2]


@pytest.mark.parametrize(
    "changes",
    [
        {"rules.slap_in": "never", "players.Dad.toll": 4},
        {"rules.slaps": {"remove": ["sandwich"]}},
        {"players": {"add": [{"name": "Tom", "age": 12}]}},
        {"players": {"remove": ["gran"]}},
        {"series.games": 5},
    ],
    ids=str,
)
def test_games_already_played_keep_the_table_that_they_had(changes):
    config = loaded().edited(changes)
    assert config.settings != loaded().settings
    assert as_played(config) == as_played(loaded()) == as_played(config.edited({"rules.jokers": 2}))
    assert set(comments(HAND_WRITTEN)) - set(comments(text_of(config))) <= {"# or so she says"}  # which is Gran's


@pytest.mark.parametrize("since", [{}, {"players": {"add": ["Tom"]}}])
def test_a_correction_was_true_of_those_games_too(since):
    config = loaded().edited(since).edited({"players.Mia.age": 9}, correction=True)
    assert [entry.setup.players[1].age for entry in plan_of(config).played] == [9, 9]


@pytest.mark.parametrize("name", ["Mia B.", "<b>Zoë</b>", "=1+1", "007", "x: y # z", "\\1"])
def test_a_new_name_goes_wherever_the_old_one_was(name):
    before = loaded().edited({"balance.goals.win_rate.Mia": {"min": 0.2}, "rules.first": "Mia", "title": "Mia"})
    config = before.edited({"players.Mia.name": name})
    assert [entry["wins"][name] for entry in config.settings["played"]] == [1, 0]
    assert f"players.{name}.cards" in config.settings["variants"]["short"]
    assert config.settings["title"] == "Mia"
    assert text_of(config.edited({f"players.{name}.name": "Mia"})) == text_of(before)


def test_players_who_were_only_counted_can_be_named():
    config = cs.load_config({"game": "ratuki", "players": 2}).edited({"players.P2.name": "Mia"})
    assert [player["name"] for player in config.settings["players"]] == ["P1", "Mia"]


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"players.Mia.age": 2}, "players.Mia.age", "at least 4"),
        ({"players.Mia.name": "Dad"}, "players.Dad.name", "repeated"),
        ({"players.Mai.age": 9}, "players.Mai.age", "Did you mean 'Mia'"),
        ({"players": {"remove": ["Mia"]}}, "players.Mia.cards", "unknown player"),
        ({"rules.slap": []}, "rules.slap", "Did you mean 'slaps'"),
        ({"game": "snap"}, "game", "unknown game"),
    ],
    ids=str,
)
def test_a_change_that_is_wrong_is_refused_with_its_cause(changes, path, words):
    with pytest.raises(cs.ConfigError) as caught:
        loaded().edited(changes)
    assert any(fault.path == path and words in fault.message for fault in caught.value.faults)


def test_what_belongs_to_one_game_waits_while_the_other_is_played():
    other = loaded().edited({"game": "ratuki"})
    assert (other.game, other.scenarios, other.settings["played"]) == ("ratuki", ["baseline"], [])
    other = other.edited({"rules.target": 50}).after_game("Mia")
    back = other.edited({"game": "ratscrew"})
    assert back.settings | {"other_games": {}} == loaded().settings
    assert re.sub(r"other_games:\n( .*\n)*", "", text_of(back)) == HAND_WRITTEN
    assert back.edited({"game": "ratuki"}).settings == other.settings
    joined = other.edited({"players": {"add": ["Tom"]}}).edited({"game": "ratscrew"})
    assert as_played(joined) == as_played(loaded())


@pytest.mark.parametrize("text", [HAND_WRITTEN, json.dumps(read_text(HAND_WRITTEN, "").tree)], ids=["yaml", "json"])
@pytest.mark.parametrize(
    "changes", [{"players.Mia.name": "Zoë"}, {"players.Dad.toll": 0}, {"players": {"remove": "Gran"}}], ids=str
)
def test_a_change_to_the_players_comes_to_the_same_while_the_other_game_is_played(text, changes):
    handicaps = {"players.Dad.toll": 4, "players.Dad.slaps": ["seesaw"], "rules.first": "Gran"}
    config = loaded(text).edited(handicaps).after_game("Mia")
    meanwhile = config.edited({"game": "ratuki"}).edited(changes).edited({"game": "ratscrew"})
    assert meanwhile.settings == config.edited(changes).settings
    assert as_played(meanwhile) == as_played(config.edited(changes))


@pytest.mark.parametrize("after", ["", "seed: 3\n"])
def test_a_key_with_nothing_after_it_is_filled_where_it_stands(after):
    text = f"game: ratscrew\nplayers: [A, B]\nrules:\n  # slap_in: never\nplayed:  # none yet\n{after}"
    config = loaded(text).edited({"rules.jokers": 2}).after_game("A")
    assert changed_lines(config, text) == ["+   jokers: 2", "+   - {winner: A}"]


def test_counted_slaps_do_not_stop_the_score_being_kept():
    players = [{"name": "Dad", "slap_share": 3}, {"name": "Mia", "slap_share": 2}]
    assert cs.load_config({"game": "ratscrew", "players": players}).after_game("Mia").settings["played"]


@pytest.mark.parametrize(("game", "handicap", "step"), [("ratscrew", "toll", 7), ("ratuki", "bonus", 400)])
def test_the_ladder_at_home_is_the_kernels_and_each_game_can_be_taken_back(game, handicap, step):
    table = {"game": game, "players": BY_AGE, "series": {"games": 12, "step": step}, "uncertainty": "typical"}
    legs, configs = rows(table, 7560).head(12), [cs.load_config(table)]
    for _, leg in legs.iterrows():
        standing = [leg[f"{handicap}.{player['name']}"] for player in BY_AGE]
        assert [player[handicap] for player in configs[-1].settings["players"]] == standing
        if isinstance(leg.winner, str):
            configs.append(configs[-1].after_game(leg.winner, date="today"))
            assert [getattr(one, handicap) for one in plan_of(configs[-1]).played[-1].setup.players] == standing
    assert as_played(configs[-1])[:5] == as_played(configs[5])
    config = configs.pop()
    while configs:
        config = config.before_last_game()
        assert config.settings == configs.pop().settings
    with pytest.raises(cs.ConfigError, match="no game to take back"):
        config.before_last_game()


def test_taking_a_game_back_moves_the_ladder_unless_a_newer_card_has():
    config = loaded().edited({"series.games": 9}).after_game("Dad")
    for since, toll in (({"players.Dad.toll": 9}, 9), ({"players": {"add": "Tom"}}, 0)):
        assert config.edited(since).before_last_game().settings["players"][0]["toll"] == toll


def test_saving_through_a_link_keeps_the_link_and_who_may_read():
    Path(write_config(HAND_WRITTEN, "real.yaml")).chmod(0o600)
    Path("link.yaml").symlink_to("real.yaml")
    cs.load_config("link.yaml").edited({"seed": 4}).save("link.yaml")
    assert Path("link.yaml").is_symlink()
    assert (cs.load_config("real.yaml").seed, Path("real.yaml").stat().st_mode & 0o777) == (4, 0o600)


def test_a_tab_inside_quotes_stays():
    assert read_text('{names: [A, ":-)"], title: "a\tb"}', "").tree == {"names": ["A", ":-)"], "title": "a\tb"}
