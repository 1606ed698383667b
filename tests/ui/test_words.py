"""No message on the page names a config key, a flag or YAML."""

import html
import pickle
import re
import warnings
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_sim.errors import warning_with_parts
from cardslap_sim.ui.inquiries import caught_warnings
from cardslap_sim.ui.wording import Wording, game_schema
from support import BY_AGE

CONFIG_WORDS = re.compile(
    r"""
    \b[a-z]+_[a-z_]+\b                                              # slap_in
    | \b(?:rules|players|series|balance|minutes|played|variants)\.\w  # rules.slaps
    | \b(?:uncertainty|game|key|jokers|slaps|name|age|with|budget):\ (?:typical|none|slap|value|\d|\[)
    | --\w | [{}`] | \[\] | YAML | \bconfig\b(?!\.yaml|-reflexes) | \bthe\ baseline\b
    | \bunfairness\b | \bof\ played\b | \bfrom\ played\b
    """,
    re.VERBOSE,
)
# What a box may be given. Any word that comes back in quotes is the user's own.
TYPED = [-1, 0, 1, 1.5, 30, 10**12, "many", "1.000", "1 to 2", "none", "J", "2, 2"]
# Values that are fine in themselves, but not with what came before.
CLASHES = {
    "ratscrew": [
        {"rules.jokers": 2, "rules.deck": "A, K, Q"},
        {"rules.packs": 2, "rules.deck": "A, K, Q"},
        {"players.Dad.cards": 40, "players.Mia.cards": 40},
        {"players.Dad.cards": 10, "players.Mia.cards": 10, "players.Gran.cards": 10},
        {"players.Mia.slaps": "double", "rules.slaps": {"remove": ["double"]}},
        {"players.Mia.false_slap": 0.7, "players.Mia.out_of_turn": 0.7},
        {"players.Mia.tokens": 5, "rules.max_tokens": 2},
        {"players.*.slap_share": 1, "players.Mia.shift_ms": "0 to 50"},
        {"players.Mia.holds": "J J J", "players.Dad.holds": "J J"},
        {"players.Mia.holds": "J J J", "players.Mia.cards": 2},
        {"rules.challenges": {"J": 1}, "rules.stoppers": "10", "rules.challenges.10": 1},
    ],
    "ratuki": [
        {"rules.deck": {"1": 3}},
        {"rules.deck": {"2": 30}},
        {"rules.deck": {"1": 400, "2": 400}},
        {"rules.deck": {"1": 4}, "players.Mia.hand_size": 5},
        {"rules.rounds": 50, "rules.max_rounds": 5},
    ],
    "slap": [
        {"rules.penalty": "pay", "rules.aim": "shed"},
        {"rules.racers": "pair"},
        {"rules.piles": "own", "rules.turn_over": True, "rules.slaps": ["sandwich"]},
        {"rules.slaps": []},
        {"rules.slaps": ["chant"]},
        {"rules.chant": "taco"},
        {"rules.deck": {"A": 1, "K": 1, "Q": 1}},
        {"rules.deck": {"A": -1}},
        {"rules.deck": {"A": "many"}},
        {"players.Mia.cards": 40, "rules.deck": {"A": 9}},
    ],
}
DOUBTFUL = {
    "a pattern that cannot show": {"rules": {"slaps": ["joker"]}},
    "no stack can be taken": {"game": "ratuki", "rules": {"deck": {"1": 20}, "max_rounds": 1}},
    "a name with an age in it": {"players": ["Dad", "Mia (8)"]},
    "too few series": {"series": {"games": 12}, "uncertainty": "none"},
    "a setting that does nothing": {"rules": {"max_tokens": 7}},
    "a time that cannot be believed": {"played": [{"winner": "Mia", "minutes": 0.05}]},
    "one person known exactly": {
        "uncertainty": "none",
        "players": ["Dad", {"name": "Mia", "shift_ms": "0 to 50"}],
        "played": [{"winner": "Mia"}],
    },
    "nothing to learn": {"uncertainty": "none", "played": [{"winner": "Mia"}]},
    "an idle What if": {"variants": {"what if": {"rules.penalty_cards": 1}}},
    "seconds for ms": {"players": ["Dad", {"name": "Mia", "reflex": {"dist": "constant", "ms": 0.5}}]},
    "another kind of test": {"players": ["Dad", {"name": "Mia", "reflex": {"dist": "constant", "ms": 220}}]},
    "an unlikely record": {
        "players": BY_AGE[:2],
        "played": [{"winner": "Mia", "minutes": 5000, "with": {"players.Dad.toll": 1}}],
    },
}


def assert_plain(messages):
    assert messages
    leaks = [one for one in messages if CONFIG_WORDS.search(one)]
    assert not leaks


def paths_with_controls(game):
    schema = game_schema(game)
    rules = schema["properties"]["rules"]["anyOf"][0]["properties"].keys() - {"deal"}
    traits = [f"players.Mia.{key}" for key in cs.schema()["$defs"]["Player"]["properties"] if key != "name"]
    return [*(f"rules.{key}" for key in sorted(rules)), *traits, "series.games", "series.step"]


@pytest.mark.slow
@pytest.mark.parametrize("game", CLASHES)
def test_whatever_is_typed_into_any_box_is_refused_in_plain_words(open_page, game):
    page = open_page({"game": game, "players": BY_AGE})
    requests = [("edit", {"changes": {path: typed}}) for path in paths_with_controls(game) for typed in TYPED]
    requests += [("set_age", {"name": "Mia", "age": typed}) for typed in TYPED]
    requests += [("set_minutes", {"minutes": typed}) for typed in TYPED]
    requests += [("rename", {"name": "Mia", "to": typed}) for typed in ("", "*", "dad", "x" * 300)]
    requests += [("won", {"name": "Nobody"}), ("take_back", {}), ("remove_player", {"name": "Nobody"})]
    requests += [("add_guest", {"name": "Sam", "age": typed}) for typed in [*TYPED, None]]
    requests += [("add_guest", {"name": typed, "age": 9}) for typed in ("", "*", "dad", "x" * 300)]
    for path in ("rules.max_tokens", "rules.deck", "rules.slaps"):
        requests += [("edit", {"changes": {"variants.what if": {path: typed}}}) for typed in TYPED]
    messages = []
    for action, arguments in requests:
        reply = page.send(action, **arguments).json
        messages += reply.get("errors", [])
        if reply.get("history", {}).get("undo"):
            messages.append(reply["history"]["undo"]["label"])
            page.do("undo")
    assert_plain(messages)


@pytest.mark.parametrize("game", CLASHES)
def test_whatever_is_noted_of_a_game_is_refused_in_plain_words(open_page, game):
    page = open_page({"game": game, "players": BY_AGE[:2], "played": [{"wins": {"Mia": 2}}]})
    (noted,) = page.games()
    details = [{"minutes": typed} for typed in (-1, 10**12, "many", "1 to 2")]
    details += [{key: [typed, 1]} for key in ("wins", "totals") for typed in (-(10**12), 1.5, "many", "1.000")]
    details += [{"tokens": [typed, 1]} for typed in (-1, 10**12)]
    replies = [page.mend(noted, 422, **one) for one in details]
    assert_plain([error for reply in replies for error in reply["errors"]])


@pytest.mark.parametrize(("game", "steps"), [(game, steps) for game in CLASHES for steps in CLASHES[game]])
def test_settings_that_clash_are_named_by_their_titles(open_page, game, steps):
    page = open_page({"game": game, "players": BY_AGE, "uncertainty": "none"})
    *earlier, (last_path, last_value) = steps.items()
    for path, value in earlier:
        page.do("edit", changes={path: value})
    assert_plain([page.refusal("edit", changes={last_path: last_value})])


def test_a_part_of_a_players_setting_goes_by_that_settings_title(open_page):
    players = ["Dad", {"name": "Mia", "gamble": {"after": ["goat"]}}]
    page = open_page({"game": "slap", "players": players, "rules": {"deck": {"goat": 9, "cat": 9}}})
    assert "“Mia's slapping unseen”: unknown card 'goat'" in page.refusal("set_game", game="ratscrew")


@pytest.mark.slow
@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_warnings_and_findings_are_in_plain_words(open_page, doubt):
    page = open_page({"game": "ratscrew", "players": BY_AGE, "games": 100} | DOUBTFUL[doubt], answers=True)
    answer = page.finished()
    assert_plain(answer["warnings"])
    assert_plain(answer["result"]["findings"])
    assert_plain([headline["sentence"] for headline in answer["result"]["scenarios"][0]])


def text_of(document):
    return html.unescape(re.sub(r"<[^>]*>", " ", document.partition("<body")[2]))


@pytest.mark.slow
@pytest.mark.parametrize("game", CLASHES)
def test_what_falls_short_is_in_plain_words(open_page, game):
    wishes = {"goals": {"minutes.p90": {"max": 0.01}}, "budget": 20_000}
    page = open_page({"game": game, "players": BY_AGE[:2], "uncertainty": "typical", "balance": wishes})
    page.do("edit", changes={"rates": {"round": {"minutes": 5}}})  # which brings a warning
    page.do("ask", question="fair")
    search = page.finished("fair")
    assert not search["result"]["met"]
    assert_plain([*search["result"]["findings"], *search["warnings"], text_of(page.get("/card/fair").text)])


@pytest.mark.slow
def test_the_findings_of_a_downloaded_report_are_in_plain_words(open_page):
    what_if = {"what if": {"rules.slap_in": "never", "rules.time_limit_min": 5}}
    page = open_page(
        {"game": "ratscrew", "players": BY_AGE, "uncertainty": "typical", "games": 500, "variants": what_if}
    )
    page.do("ask", question="report")
    page.finished("report")
    findings = re.findall(r'class="(?:findings|topic)"(.*?)</(?:ul|section)>', page.get("/report").text, re.DOTALL)
    assert_plain([text_of(f"<body{one}") for one in findings])


@pytest.mark.parametrize("minutes", [0, -5, "soon"])
def test_how_long_you_have_takes_only_a_time(open_page, minutes):
    assert "above 0" in open_page({"game": "ratscrew"}).refusal("set_minutes", minutes=minutes)


def test_a_what_if_that_is_in_the_way_can_be_dropped(open_page):
    page = open_page({"game": "ratscrew", "players": BY_AGE, "variants": {"what if": {"rules.first": "Gran"}}})
    for action, arguments in (("remove_player", {"name": "Gran"}), ("edit", {"changes": {"players": ["Al", "Bo"]}})):
        refused = page.do(action, 422, **arguments)
        assert "What if" in refused["errors"][0]
        assert page.do(action, **arguments, **refused["offer"]["request"])["whatIf"]["changes"] == {}
        assert page.do("undo")["whatIf"]["changes"] == {"rules.first": "Gran"}


def test_a_clash_with_the_files_own_variants_says_so(open_page):
    page = open_page({"game": "ratscrew", "players": BY_AGE, "variants": {"hers": {"rules.first": "Gran"}}})
    assert "written in your file" in page.refusal("remove_player", name="Gran")


def test_a_file_in_a_code_page_keeps_its_warning_and_its_bytes(open_page):
    Path("config.yaml").write_bytes("game: ratscrew\nplayers: [Dad, Zoë]\n".encode("cp1252"))
    page = open_page()
    (warning,) = page.state()["warnings"]
    assert "1252" in warning
    assert page.do("won", name="Zoë")["warnings"] == [warning]
    assert "Zoë".encode("cp1252") in Path("config.yaml").read_bytes()
    page.refusal("rename", name="Dad", to="Michał")
    assert [player["name"] for player in cs.load_config("config.yaml").settings["players"]] == ["Dad", "Zoë"]


def test_names_and_quoted_text_are_left_as_they_are(open_page):
    names = ["hand_size", "dr. Who", "{Al}", "rules.deck"]
    page = open_page({"game": "ratuki", "players": names})
    for name in names:
        assert f"“{name}'s bonus”" in page.refusal("edit", changes={f"players.{name}.bonus": 10**12})
    assert "'max_rounds: 3'" in page.refusal("edit", changes={"rules.target": "max_rounds: 3"})


def test_a_setting_is_the_subject_of_its_fault_and_a_clash_is_told_apart(open_page):
    (fault,) = faults_of({"game": "slap", "rules": {"aim": "shed", "penalty": "pay"}})
    sentence = f"“The penalty” {fault.message}"
    page = open_page({"game": "slap", "rules": {"aim": "shed"}})
    assert page.refusal("edit", changes={"rules.penalty": "pay"}) == sentence

    page.do("edit", changes={"rules.aim": "collect", "rules.penalty": "pay"})
    clash = page.refusal("edit", changes={"rules.aim": "shed"})
    assert clash.endswith(f": {sentence}")


def test_a_fault_that_names_other_settings_gives_keys_in_the_terminal_and_titles_on_the_page(open_page):
    (fault,) = faults_of({"game": "ratscrew", "players": [{"name": "Al", "false_slap": 0.7, "out_of_turn": 0.6}, "Bo"]})
    assert "out_of_turn (0.6)" in fault.message
    assert [part.path for part in fault.parts if part.path] == ["players.Al.false_slap", "players.Al.out_of_turn"]
    page = open_page({"game": "ratscrew", "players": ["Al", "Bo"]})
    refusal = page.refusal("edit", changes={"players.Al.false_slap": 0.7, "players.Al.out_of_turn": 0.6})
    assert "“Al's cards out of turn” (0.6)" in refusal


def test_a_message_keeps_its_parts_in_a_pickle_an_error_and_a_warning():
    (fault,) = faults_of({"game": "ratscrew", "rules": {"deck": "A, taco"}})
    assert "advice" in [part.kind for part in fault.parts]
    assert pickle.loads(pickle.dumps(cs.ConfigError(fault))).faults[0].parts == fault.parts
    caught = []
    with caught_warnings(caught):
        warnings.warn(warning := warning_with_parts(fault.message), stacklevel=1)
    assert type(str(warning)) is str
    assert caught[0].parts == fault.parts
    (line,) = Wording("ratscrew").error(cs.InputError(fault.message))
    assert "'taco'" in line
    assert_plain([line])


def faults_of(config):
    with pytest.raises(cs.ConfigError) as raised:
        cs.load_config(config)
    return raised.value.faults
