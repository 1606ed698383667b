"""A designer's own game, through the rest of the product."""

import html
import re
from pathlib import Path

import pytest

import cardslap_sim as cs
from support import cli, metrics, ratscrew, ratuki, shipped, slap

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:With under 30")]

FIVE = {
    "snap": "Snap",
    "irish-snap": "Irish Snap",
    "taco-cat": "Taco Cat",
    "halli-galli": "Halli Galli",
    "jungle-speed": "Jungle Speed",
}


def words_of(page):
    return " ".join(html.unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", page)).split())


@pytest.mark.parametrize(("name", "title"), FIVE.items())
@pytest.mark.filterwarnings("error")
def test_each_example_plays_with_no_warning_and_goes_by_its_own_title(name, title):
    results = cs.run(shipped(name), games=7600)
    said = " ".join([str(results), words_of(results.card), *cs.replay(shipped(name)).story()])
    assert title in words_of(results.card)
    assert not re.search("Ratscrew|[♠♥♦♣]", said)


@pytest.mark.slow
def test_init_writes_an_example_whose_report_never_speaks_of_ratscrew():
    cli("init", "taco-cat")
    assert "Taco Cat" in cli("check", "config.yaml").stdout
    cli("run", "config.yaml", "--games", 7600, "--out", "out", "--no-report")
    cli("report", "out", "--draw", "all")
    pages = [path.read_text(encoding="utf-8") for path in (Path("out/report.html"), *Path("out/charts").glob("*.svg"))]
    assert not any("Ratscrew" in page for page in pages)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*font")
def test_kinds_and_triggers_stay_text():
    kinds = ["<b>タコ</b>", "$x_$", "=חתול"]
    triggers = ["chant", {"name": "<i>$^$", "cards": [kinds[1]]}]
    config = slap(deck=dict.fromkeys(kinds, 8), chant=kinds, slaps=triggers) | {"title": "<script>Mine"}
    cs.run(config | {"players": [{"name": "Ann"}, {"name": "Bob"}]}, games=500, out="out", report=False)
    cs.report("out", draw="patterns")
    report = Path("out/report.html").read_text(encoding="utf-8")
    assert not re.search("<b>タコ|<i>\\$|<script>Mine", report)
    assert all(kind in words_of(report) for kind in kinds)
    assert set(cs.replay(config).events.card.dropna()) == set(kinds)


def test_a_cards_count_and_a_triggers_setting_can_be_swept_and_ranked():
    sweep = {"rules.deck.gorilla": [0, 12], "rules.slaps.gesture.action_ms": [0, 5000]}
    config = shipped("taco-cat", uncertainty="none", sweep=sweep, rates={"pile-up": {"winner_high": {"above": 20}}})
    results = cs.run(config, games=4000)
    minutes = results.summary.query("metric == 'minutes'").set_index(list(sweep)).value
    assert minutes[0, 0] < minutes[0, 5000] < minutes[12, 5000]
    shares = results.effects.query("metric == 'minutes'").set_index("paths").share
    assert shares.idxmax() == "rules.slaps.gesture.action_ms"
    assert results.summary.query("metric == 'rate.pile-up'").value.mean() == pytest.approx(
        (results.games.winner_high > 20).mean()
    )


def test_findings_spell_swept_cards_and_triggers_as_the_designer_did():
    config = slap(deck={"Mr. Fox": 8, "Hen": 8}, slaps=[{"name": "Dr. Salute", "cards": ["Hen"]}])
    sweep = {"rules.deck.mr. fox": [4, 8], "rules.slaps.Dr. Salute.action_ms": [0, 500]}
    first = cs.run(config | {"sweep": sweep, "uncertainty": "none"}, games=100).findings[0]
    assert ("(Mr. Fox)" in first, "“Dr. Salute”" in first) == (True, True)


@pytest.mark.slow
def test_it_learns_from_games_played():
    before = metrics(shipped("halli-galli"), games=15_000).value
    after = cs.run(shipped("halli-galli", played=[{"wins": {"Gran": 10, "Dad": 2}}]), games=15_000)
    assert before["win_rate.Gran"] < 0.4 < 0.6 < after.summary.set_index("metric").value["win_rate.Gran"]


def test_a_card_can_be_taken_out_by_its_path():
    edited, overridden = (
        shipped("taco-cat").edited({"rules.deck.cat": None}),
        shipped("taco-cat", **{"rules.deck.cat": None}),
    )
    assert edited.settings["rules"]["deck"]["cat"] == overridden.settings["rules"]["deck"]["cat"] == 0


def test_each_slap_game_keeps_its_own_record():
    snap = shipped("snap").after_game("Mia")
    mine = snap.edited({"game": "slap", "title": "Mine"}).edited({"rules.aim": "shed"}).after_game("Dad")
    assert [entry["wins"] for entry in mine.settings["played"]] == [{"Dad": 1, "Mia": 0, "Gran": 0}]
    back = mine.edited({"game": "ratuki"}).edited({"game": "slap", "title": "snap"})
    assert (back.settings["rules"], back.settings["played"]) == (snap.settings["rules"], snap.settings["played"])
    assert back.edited({"game": "slap", "title": "Mine"}).settings["played"] == mine.settings["played"]


@pytest.mark.parametrize(
    ("rules", "is_subtitled"),
    [({"slaps": ["double"]}, True), ({"challenges": {}}, False), ({"deck": "2 2 3 3 J Q"}, False)],
)
def test_a_game_with_its_own_title_and_its_own_deck_or_challenges_is_not_called_ratscrew(rules, is_subtitled):
    results = cs.run(ratscrew(**rules) | {"title": "Ours"}, games=100)
    assert ("Egyptian Ratscrew" in str(results) + results.card) == is_subtitled


@pytest.mark.parametrize(
    ("config", "is_told"),
    [(slap(16), True), (slap(4, hand=3), False), (slap(4, hand=4), True), (slap(4, hand=3, slap_in=True), True)],
)
def test_comebacks_are_no_finding_where_they_would_be_from_no_cards(config, is_told):
    assert any("starting cards" in finding for finding in cs.run(config, games=200).findings) == is_told


@pytest.mark.parametrize(("players", "is_told"), [(3, False), (["Ann", "Bo", {"name": "Mia", "age": 8}], True)])
def test_a_card_says_that_seats_matter_only_if_the_players_differ(players, is_told):
    assert ("Seats matter" in cs.run(slap(players, aim="shed"), games=20).card) == is_told


def test_words_that_run_from_right_to_left_keep_their_places_in_a_line():
    card = cs.run(slap(["سلمى", "עדי לוי", "Bo"], deck={"موز": 5, "تفاح": 6}), games=20).card
    assert "سلمى\u200e, עדי לוי\u200e and Bo" in card
    assert "موز\u200e; 6 of تفاح\u200e" in card or "تفاح\u200e; 5 of موز\u200e" in card


def test_a_finding_says_that_seats_matter_when_shedding():
    players = [{"name": "Mia", "profile": "child"}, "Ann", "Bo", "Cy"]
    results = cs.run(shipped("irish-snap", players=players, uncertainty="none"), games=20_000)
    wins = results.summary.set_index("metric").value
    assert wins["win_rate.Ann"] > wins["win_rate.Bo"] > wins["win_rate.Cy"]
    assert any(finding.startswith("Seats matter: Ann, Bo and Cy are alike") for finding in results.findings)
    assert not any("Seats" in finding for finding in cs.run(slap(players), games=2000).findings)


@pytest.mark.slow
def test_balance_tries_other_seatings_when_shedding():
    players = [{"name": "Slow", "shift_ms": 250}, "Quick", {"name": "Bo", "shift_ms": 120}]
    everything_else = ["tokens", "forgiven", "hands", "cards", "rules"]
    found = cs.balance(shipped("irish-snap", players=players, uncertainty="none", balance={"without": everything_else}))
    assert [player["name"] for player in found.config["players"]] == ["Slow", "Bo", "Quick"]
    assert "Slow, Bo and Quick" in words_of(found.card)


@pytest.mark.parametrize(
    "config", [ratscrew(slap_in="never"), ratuki(target=40), slap(piles="own")], ids=lambda one: one["game"]
)
@pytest.mark.slow
def test_a_sweep_over_players_opens_with_the_designers_table(config):
    results = cs.run(config | {"sweep": {"players": [4, 2]}}, games=10_000, out="out")
    report = Path("out/report.html").read_text(encoding="utf-8")
    table = re.search("(?s)<table.*?</table>", report)
    assert table.start() < report.index("<img")
    cells = [
        [words_of(cell) for cell in re.findall("(?s)<t[hd][ >].*?</t[hd]>", row)] for row in table[0].split("</tr>")
    ]
    rows = [dict(zip(cells[0], row, strict=True)) for row in cells[1:-1]]
    assert [row["Players"] for row in rows] == ["2", "4"]
    medians = results.summary.query("metric == 'minutes.median'").set_index("players").value
    skills = results.summary.query("metric == 'skill'").set_index("players").value
    for row in rows:
        players, minutes = int(row["Players"]), float(row["Usual length"].split()[0])
        assert minutes == pytest.approx(medians[players], abs=0.5)
        assert float(row["Skill"].split()[0]) == pytest.approx(skills[players], abs=0.05)
        assert 0.2 < skills[players] < 1


@pytest.mark.slow
def test_luck_does_not_pass_for_skill():
    unknown = {"players.*.flip_ms": "800 to 1000"}  # which wins nobody a race
    config = slap() | {"uncertainty": "none", "set": unknown, "sweep": {"players": [2, 4]}}
    best = cs.run(config, games=40_000).summary.query("metric == 'best_win_rate'").set_index("players").value
    assert [2 * best[2], 4 * best[4]] == pytest.approx([1, 1], abs=0.11)
