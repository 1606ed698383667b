"""Configs as people type them, and their faults."""

import json
import pickle
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

import cardslap_sim as cs
from cardslap_sim.config import document, loading, overrides
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.schema import json_schema
from cardslap_sim.games import GAMES
from cardslap_sim.text_files import decoded
from cardslap_simulate.games.ratscrew.rules import Rules
from cardslap_simulate.players.player import Player
from random_tables import random_tables
from support import FAMILY, PROJECT, plan_of, ratscrew, refusal, write_config

pytestmark = pytest.mark.usefixtures("here")

CLEAN = """\
game: ratscrew
games: 1000000
players:
  - {name: "No", miss: 0.05}
  - {name: "007", profile: child}
  - {name: "NA"}
rules: {lockout: true, slap_last_card: false, slap_in: never, challenges: {J: 1, "10": 2}}
sweep: {rules.penalty_cards: [0, 1], players.No.false_slap: [0.01]}
"""
TYPED = """\
GAME: Ratscrew
Games: {games}
title: none
variants:
players:
  - {{Name: No, MISS: 5%}}
  - {{name: 007, profile: Child, cards: none}}
  - NA
Rules:
  lockout: yes
  Slap_Last_Card: OFF
  slap_in: Never
  window_ms: None
  challenges: {{j: 1, 10: 2}}
sweep:
  RULES.Penalty_Cards: {{From: 0, To: 1}}
  players.no.false_slap: [1%]
"""


@pytest.mark.parametrize("games", ["1e6", "1_000_000", "1,000,000", "1 000 000", "1\u202f000\u202f000", "1.0E+6"])
def test_spellings(games):
    assert plan_of(write_config(TYPED.format(games=games))) == plan_of(write_config(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_windows_line_endings(encoding):
    text = CLEAN + "title: Søndag 🂡\n"
    Path("saved.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert plan_of("saved.yaml") == plan_of(write_config(text))


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
def test_an_odd_space_in_place_of_any_plain_one_is_named_or_changes_nothing(space):
    text = "game: slap  # ours\nplayers:\n  - Ann # six\n  - {name: Bo, age: 9 }\n \nrules:\n  slaps: [double, run]\n"
    meant = document.read_text(text, "pasted").tree
    for at in (index for index, character in enumerate(text) if character == " "):
        try:
            assert document.read_text(text[:at] + space + text[at + 1 :], "pasted").tree == meant
        except cs.ConfigError as error:
            assert error.faults[0].line == text[:at].count("\n") + 1
            assert f"U+{ord(space):04X}" in str(error)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000", "\t"])
def test_an_odd_space_stays_inside_a_name_or_quotes(space):
    read = document.read_text(f"names: [Mr.{space}B, '{space}a:{space}']", "pasted")
    assert read.tree == {"names": [f"Mr.{space}B", f"{space}a:{space}"]}


def test_a_colon_or_a_question_mark_needs_no_quotes_inside_a_word():
    assert document.read_text("{max: 9:30, names: [Who?]}", "typed").tree == {"max": "9:30", "names": ["Who?"]}


@given(st.text(st.characters(codec="utf-8") | st.sampled_from(" \t\n:?#,-\u00a0\u3000\u2028\ufeff"), max_size=6))
def test_any_text_is_read_as_it_was_written(text):
    tree = {"names": [f"a{text}", f"{text}a"], f"{text}key": {"title": f"{text}a"}}
    assert document.read_text(document.as_yaml(tree), "written").tree == tree


def test_a_ratscrew_deck_may_be_given_by_counts():
    counted = ratscrew(deck={"a": 3, 2: 2, "10H": 1, "K": 0})
    assert plan_of(counted) == plan_of(ratscrew(deck="A A A 2 2 10H"))
    assert setups(counted | {"set": {"rules.deck.a": 1}})["baseline"].rules.deck == ("2", "2", "10H", "A")


def test_all_faults_come_at_once_each_with_its_place():
    text = """\
game: ratscrew
gmes: 10
players:
  - {name: Mia, profile: chlid}
  - {name: Dad, false_slap: 0.7, out_of_turn: 0.7}
rules:
  slaps: [double, sandwhich]
  stoppers: [J]
  packs: 9
variants:
  odd:
    players.Mai.cards: 3
    rules.penalty_cards: 11
"""
    assert refusal(text) == [
        "config.yaml:2: gmes: unknown key 'gmes'. Did you mean 'games'?",
        "config.yaml:4: players.Mia.profile: unknown profile 'chlid'. Did you mean 'child'?",
        "config.yaml:5: players.Dad.false_slap: false_slap (0.7) and out_of_turn (0.7) add up to more than 1",
        "config.yaml:7: rules.slaps: unknown pattern 'sandwhich'. Did you mean 'sandwich'?",
        "config.yaml:8: rules.stoppers: J is also a challenge rank, and cannot be both",
        "config.yaml:9: rules.packs: 9 is over the limit of 8",
        "config.yaml:12: players.Mai.cards: unknown player 'Mai'. Did you mean 'Mia'?",
        "config.yaml:13: rules.penalty_cards: 11 is over the limit of 10",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seed: 1\nseed: 2", "repeated"),
        ("seed: 1\nSeed: 2", "repeated"),
        ("rules: {challenges: {j: 1, J: 2}}", "repeated"),
        ("rules:\n\tpacks: 2", "3: a tab"),
        ("rules: {window_ms: .nan}", "expected a number"),
        ("rules: {pickup_ms: 1,500}", "Write 1_500 for one number"),
        ("sweep: {rules.pickup_ms: [500, 1,000]}", "1,000 is ambiguous"),
        ("rules: {slaps: none}", "Write [] for no slaps"),
        ("variants: {v: {players.P1.slaps: none}}", "ambiguous"),
        ("comeback: 0,5", "decimals with a point"),
        ("games: 100.000", "For thousands, write 100_000"),
        ("penalty_cards: 2", "Indent it under rules"),
        ("variants: {v: {players: {add: [Tom]}}}", "whole list"),
        ("balance: {goals: {unfairness: {max: 5}}}", "write 5%"),
        ("precision: {win_rate: 2}", "write 2%"),
        ("games: 2.5", "whole number"),
        ("games: true", "expected a number"),
        ("players: [A, A]", "unique"),
        ("players: {A: {miss: 0}}", "dash"),
        ("players: [{name: A, cards: 52}, B]", "everyone needs a card"),
        ("players: [{name: A, cards: 20}, {name: B, cards: 20}]", "add up to the deck's 52"),
        ("players: [{name: A, slap_share: 3}, B]", "all players or for none"),
        ("players: [{name: A, slaps: [tens]}, B]", "not one that the table slaps"),
        ("players: [{name: A, gamble: {pile: 3, chance: 2}}, B]", "gamble.chance"),
        ("players: [{name: A, reflex: {dist: gamma, mean: 100, sd: 5, shift: 100}}, B]", "includes shift"),
        ("players: [{name: A, reflex: {dist: normal, mean: 100, sd: 0}}, B]", "must be above 0"),
        ("rules: {deal: [2 3, 4]}", "one hand for each of 4"),
        ("rules: {deck: 2 3 4 1}", "unknown card '1'"),
        ("rules: {deck: 2 3 4 5, packs: 2}", "cannot be used with a deck"),
        ("rules: {first: Zed}", "unknown player"),
        ("rules: {slaps: [{name: big, cards: x x x x x}]}", "1 to 4 slots"),
        ("rules: {slaps: [{pattern: double, length: 3}]}", "unknown key 'length'"),
        ("rules: {target: 5}", "unknown key"),
        ("variants: {baseline: {}}", "another name"),
        ("variants: {v: {slap_in: never}}", "starts with rules or players"),
        ("variants: {v: {rules.slaps: {remove: [tens]}}}", "cannot remove"),
        ("variants: {v: {rules.packs.x: 1}}", "too deep"),
        ("variants: {v: {rules.packs: 2}}\nsweep: {rules: {PACKS: [1, 2]}}", "the sweep also sets"),
        ("rules: {first: P4}\nsweep: {players: [4, 3]}", "in the scenario 'baseline (players=3)'"),
        ("variants: {v: {players.P2.miss: 0}}\nsweep: {players.*.miss: [0.1]}", "the sweep also sets"),
        ("variants: {v: {rules.slaps: {add: [tens], ADD: [run]}}}", "repeated"),
        ("variants: {v: {players.P1.reflex.muu: none}}", "Did you mean 'mu'"),
        ("balance: {goals: {minutes: {max: 5}, Minutes: {min: 2}}}", "repeated"),
        ("balance: {options: {players: [2, 4]}}", "not who is playing"),
        ("sweep: {players: [5, 6]}\nbalance: {goals: {win_rate.P5: {max: 1}}}", "unknown metric"),
        ("sweep: {rules.packs: 2}", "a list of values"),
        ("sweep: {players.P1.miss: {from: 0.1, to: 0.3}}", "smaller step"),
        ("sweep: {players.P1.miss: [0.1, 10%]}", "the same"),
        ("precision: {minutes.p90: 1}", "means and rates"),
        ("balance: {goals: {fairness: {max: 1}}}", "Did you mean 'unfairness'"),
        ("balance: {goals: {cards: maximize, slaps: minimize}}", "at most one"),
        ("balance: {options: {rules.packs: [1, 99]}}", "over the limit of 8"),
        ("---\ngame: ratuki", "one YAML document"),
        ("seed:1\ngames: 5", ":2: a key needs a plain colon and then a space"),
        ("seed：1\ngames: 5", ":2: a key needs a plain colon and then a space"),
        ("rules: {deck: {A: 8, a: 4}}", "'A' is repeated"),
        ("rules: {deck: {A: many}}", "the count of A: expected a number"),
        ("rules: {deck: {A: 400, 2: 400}}", "limit of 432"),
        ("rules: {stoppers: {10: 1}}", "expected a card, not a mapping"),
        ("rules: {slap_in: [never]}", "expected one value, not a list"),
        ("variants: {v: {rules.deck.J: 0}}", "no entries by default"),
        ("players: [{slap_share: 0}, {slap_share: 0}]", "above 0 for someone"),
        ("players: [{slap_share: 0}, B]", "all players or for none"),
        ("title: [oops", "not valid YAML"),
        ("seed: 1\n\t\ngames: 5", ":3: a tab"),
        ("title: é\nseed: \x01", ":3: U+0001 is not text"),
        ('title: "\\ud83e\\udd8a"', ":2: this \\u escape is not a whole character"),
    ],
)
def test_faults(line, message):
    assert message in refusal(f"game: ratscrew\n{line}\n")[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rules: {deck: {2: 9, 3: 9}}", "no card that opens a stack"),
        ("rules: {deck: {1: 3}}", "more cards than a hand of 3"),
        ("rules: {rounds: 201}", "more than the most rounds"),
        ("players: 6", "2 to 5 players"),
        ("players: [{miss: 1}, B]", "at most 0.99"),
    ],
)
def test_ratuki_faults(line, message):
    assert message in refusal(f"game: ratuki\n{line}\n")[0]


def test_a_missing_game_does_not_hide_other_faults():
    assert [line.split(": ")[1] for line in refusal("rules: {hand_size: 9}\n")] == ["game", "rules.hand_size"]


def test_a_config_in_a_windows_code_page_is_read_with_a_warning():
    Path("old.yaml").write_bytes("game: ratuki\ntitle: Søndag\n".encode("cp1252"))
    with pytest.warns(UserWarning, match=r"old\.yaml as cp1252"):
        assert plan_of("old.yaml").title == "Søndag"


@given(
    st.text(st.characters(codec="utf-8", categories=["L", "N", "So"]), min_size=1, max_size=12),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@settings(max_examples=400)
def test_any_unicode_file_is_read_as_it_was_written(title, encoding):
    text = f"game: ratuki\ntitle: {title}\n"
    read = decoded(text.encode(encoding))
    assert (read.text, read.code_page) == (text, None)


@pytest.mark.parametrize(
    ("key", "remedy"),
    [("reverse", "Choose from"), ("limit", "Choose from"), ("slap", "'slaps'"), ("time_limit", "'time_limit_min'")],
)
def test_only_what_is_near_is_offered(key, remedy):
    assert remedy in refusal(ratscrew(**{key: 1}))[0]
    assert "Choose from" in refusal(ratscrew([{"target": 5}, "B"]))[0]


@pytest.mark.parametrize(("players", "limit"), [(17, 16), (64, 16), (65, 64), ([{"away": True}] * 63 + [{}, {}], 64)])
def test_too_many_players_are_refused_by_the_limit_that_they_break(players, limit):
    (fault,) = refusal(ratscrew(players))
    assert ("16" in fault, "limit of 64" in fault) == (limit == 16, limit == 64)


def test_cards_of_ones_own_with_challenges_are_told_to_go_by_ranks():
    assert "let a rank stand for each kind" in refusal(ratscrew(deck={"ant": 9}, challenges={"ant": 1}))[0]


def test_a_path_has_a_limit():
    path = "players." + "a." * 4000 + "miss"
    assert "limit of 500 characters" in refusal(ratscrew() | {"set": {path: 0}})[0]
    with pytest.raises(cs.ConfigError, match="expected PATH=VALUE"):
        cs.load_config(ratscrew(), overrides=[f"{path}=0"])


def test_an_error_lists_its_faults_for_a_program():
    with pytest.raises(cs.ConfigError) as caught:
        cs.load_config(write_config("game: ratscrew\nrules:\n  packs: 9\n"), overrides={"seed": -1})
    assert [(fault.path, fault.line, fault.message) for fault in caught.value.faults] == [
        ("seed", None, "must be at least 0, not -1"),
        ("rules.packs", 3, "9 is over the limit of 8"),
    ]
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults


def test_overrides_outlast_the_arguments_of_run():
    config = cs.load_config(ratscrew(), overrides=["rules.max_cards=3"])
    assert set(cs.run(config, games=5).games.cards) == {3}


def setups(config):
    return {scenario.name: scenario.setup for scenario in plan_of(config).scenarios}


def test_paths_change_one_entry_of_the_value_in_force():
    changes = {
        "players.Mia.reflex.mu": 700,
        "players.*.miss": 0.2,
        "players": [*FAMILY, "Mr. B"],
        "players.Mr. B.slaps": {"remove": ["double"]},
        "rules": {"challenges.J": 5, "challenges.a": "none", "slaps": {"add": ["tens"]}},
    }
    rules, players, *_ = setups(ratscrew() | {"variants": {"v": changes}})["v"]
    assert (players[1].reflex.mu, players[1].reflex.sigma, {player.miss for player in players}) == (700, 98, {0.2})
    assert (rules.challenges, players[3].slaps) == ({"J": 5, "Q": 2, "K": 3}, ("sandwich", "tens"))
    deck = setups({"game": "ratuki", "sweep": {"rules.deck.wild": [0]}})["baseline (rules.deck.wild=0)"].rules.deck
    assert deck == {"1": 7, "2": 8, "3": 8, "4": 7, "5": 3, "wild": 0}


def test_scenarios_and_their_baselines():
    sweep = {"players.Mia.miss": {"from": 0.1, "to": 0.3, "step": 0.1}}
    alone, varied = (plan_of(ratscrew(FAMILY) | {"sweep": sweep, "variants": one}).scenarios for one in ({}, {"v": {}}))
    assert [scenario.name for scenario in varied[2:4]] == [
        "baseline (players.Mia.miss=0.3)",
        "v (players.Mia.miss=0.1)",
    ]
    assert [scenario.baseline for scenario in alone] == [None, 0, 0]
    assert [scenario.baseline for scenario in varied] == [None, None, None, 0, 1, 2]


@pytest.mark.parametrize("more", ["", "sweep: {players: [2, 3]}\nvariants: {v: {players.*.miss: 0.5}}\n"])
def test_overrides_come_before_variants_and_survive_in_the_saved_config(more):
    options = [
        "players.*.miss=20%",
        "rules.slaps={add: [tens]}",
        "rules.slaps={add: [run]}",
        "keep_games=all",
        "title=a: b",
    ]
    given = document.read_text(f"game: ratscrew\n{more}", "given")
    loaded = loading.load(given, [*map(overrides.from_option, options), overrides.from_option("games=1e3")])
    plan = loaded.plan
    assert [one.setup.players[-1].miss for one in plan.scenarios] == ([0.2, 0.2, 0.5, 0.5] if more else [0.2])
    assert (len(plan.scenarios[0].setup.rules.slaps), plan.kept_games, plan.title) == (4, 1000, "a: b")
    assert plan_of(write_config(loaded.as_text())) == plan


def test_a_sweep_over_everyone_and_one_player_names_each_point():
    sweep = {"players.*.miss": [0.1, 0.2], "players.Dad.miss": [0.3]}
    plan = plan_of(ratscrew(FAMILY) | {"sweep": sweep, "variants": {"v": {"players": ["DAD", "Mia"]}}})
    assert [one.sweep for one in plan.scenarios] == [
        {"players.*.miss": miss, "players.Dad.miss": 0.3} for miss in (0.1, 0.2)
    ] * 2


def test_a_list_may_be_typed_without_brackets():
    assert plan_of(ratscrew(slaps="double, tens")) == plan_of(ratscrew(slaps=["double", "tens"]))


def test_a_file_name_may_start_with_a_tilde():
    assert cs.load_config(write_config(ratscrew(), "~old.yaml")).game == "ratscrew"


def test_a_dict_may_hold_numpy_values_and_ranges():
    config = {
        "game": "ratscrew",
        "games": np.int64(5),
        "sweep": {"rules.packs": range(1, 3), "players.P1.miss": np.array([0.5])},
    }
    assert cs.load_config(config).scenarios[-1] == "baseline (rules.packs=2, players.P1.miss=0.5)"


def test_anchors_and_merges():
    text = "game: ratuki\nplayers:\n  - &kid {name: Mia, profile: child}\n  - {<<: *kid, name: Leo}\n"
    assert [(player.name, player.profile) for player in setups(write_config(text))["baseline"].players] == [
        ("Mia", "child"),
        ("Leo", "child"),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_valid_config_fits_the_schema_and_its_plan_is_saved_whole(game):
    for config in random_tables(game):
        plan = plan_of(config)
        assert Plan.from_json(json.loads(json.dumps(plan.to_json()))) == plan
        VALIDATOR.validate(json.loads(json.dumps(config)))


SHIPPED = PROJECT / "configs"
VALIDATOR = jsonschema.Draft202012Validator(json_schema())


def test_the_shipped_schema_is_current_and_catches_faults():
    assert json.loads((SHIPPED / "config.schema.json").read_text(encoding="utf-8")) == json_schema()
    VALIDATOR.check_schema(json_schema())
    for config in (ratscrew(packs=9), ratscrew(target=5), ratscrew([{"nmae": "A"}]), ratscrew(slaps=["sandwhich"]), {}):
        assert not VALIDATOR.is_valid(config)


@pytest.mark.parametrize("name", sorted(entry.name for entry in SHIPPED.iterdir() if entry.name.endswith(".yaml")))
def test_shipped_configs_open_with_their_question_and_are_valid(name):
    text = (SHIPPED / name).read_text(encoding="utf-8")
    assert text.partition("\n")[0].endswith("?")
    assert cs.load_config(write_config(text)).scenarios
    VALIDATOR.validate(json.loads(json.dumps(YAML(typ="safe").load(text))))


def loads_or_is_refused(load):
    try:
        return bool(load().plan.scenarios)
    except cs.ConfigError as error:
        return bool(str(error))


KEYS = [
    *Rules.model_fields,
    *Player.model_fields,
    "add",
    "remove",
    "from",
    "to",
    "step",
    "dist",
    "pattern",
    "max",
    "P1",
    "games",
]
WORDS = [
    "none",
    "all",
    "5%",
    "1e400",
    "x y",
    "10H|*",
    "-JQ",
    "double",
    "run",
    "normal",
    "yes",
    "P1",
    "*",
    ".",
    "0.1 to 0.2",
    "0 to 9",
]
scalars = st.none() | st.booleans() | st.integers(-2, 60) | st.floats() | st.sampled_from(WORDS) | st.text(max_size=4)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=6,
)
paths = st.builds(
    lambda *steps: ".".join(filter(None, steps)),
    st.sampled_from(["rules", "players", "players.P1", "players.*", "series"]),
    *[st.sampled_from(["", *KEYS])] * 2,
)
by_path = st.dictionaries(paths, anything, max_size=2)
sections = {
    "series": anything,
    "played": st.lists(
        st.dictionaries(st.sampled_from(["wins", "winner", "games", "slaps", "absent", "with"]), anything | by_path),
        max_size=2,
    ),
    "rules": anything,
    "players": st.lists(anything, min_size=2, max_size=2) | anything,
    "variants": st.fixed_dictionaries({"v": by_path | anything}),
    "sweep": by_path,
    "set": by_path,
    "precision": anything,
    "balance": st.fixed_dictionaries({"options": by_path, "goals": anything}),
}


@settings(max_examples=600)
@given(st.sampled_from(["ratscrew", "ratuki", None]), st.sampled_from(list(sections)), st.data())
def test_any_settings_give_a_plan_or_a_clear_error(game, key, data):
    config = {"game": game, key: data.draw(sections[key])}
    assert loads_or_is_refused(lambda: loading.load(loading.read(config)))


@settings(max_examples=400)
@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text("\t\n :-[]{},&*!|>'\"%@#?\\\x00\u2028é0a<", max_size=5))
def test_any_edit_of_a_file_gives_a_plan_or_a_clear_error(at, cut, typed):
    text = CLEAN[:at] + typed + CLEAN[at + cut :]
    assert loads_or_is_refused(lambda: loading.load(document.read_text(text, "edited")))


@settings(max_examples=300)
@given(st.text("0123456789AJQKHSjokerxyz*|-, ♥", max_size=12), st.booleans())
def test_any_cards_give_a_playable_game_or_a_clear_error(typed, as_pattern):
    config = ratscrew(max_cards=50, **({"slaps": [{"name": "own", "cards": typed}]} if as_pattern else {"deck": typed}))
    try:
        assert cs.replay(config).row["cards"] >= 1
    except cs.ConfigError as error:
        assert str(error).startswith("rules.")
