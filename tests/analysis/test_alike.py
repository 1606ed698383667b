"""Players who are interchangeable are reported together, and nothing is made of a figure that is not known yet."""

import re

import pytest
from matplotlib.text import Text

import cardslap_sim as cs
from cardslap_analysis.html.table_sizes import table_of_sizes
from cardslap_analysis.text import spoken
from cardslap_sim.games import GAMES
from support import FAMILY, ratscrew, ratuki

PAIRS = ["Ann", {"name": "Kid", "profile": "child"}, "Bob", {"name": "Tot", "profile": "child"}]
SLOWER = {"variants": {"slower": {"rules.pickup_ms": 9000}}}


def everything_said(results):
    """Findings, highlights, and all the text of each chart. The first finding only lists the players."""
    said = [finding for finding in results.findings if "Playing:" not in finding]
    said += [
        tile[part]
        for tiles in results.highlights.values()
        for tile in tiles.values()
        for part in ("figure", "sentence")
    ]
    for chart in results.charts:
        said += [text.get_text() for text in results.plot(chart).findobj(Text)]
    return [" ".join(text.split()) for text in said]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("games", "uncertainty"), [(4, "auto"), (20_000, "auto"), (400, "none")])
@pytest.mark.filterwarnings("ignore:With under 30")
def test_none_of_a_count_of_players_is_named_and_no_figure_is_unknown(game, games, uncertainty):
    config = {"game": game, "sweep": {"players": [4, 2]}, "series": {"games": 2}, "uncertainty": uncertainty}
    results = cs.run(config, games=games, keep_games=0)
    said = " | ".join([*everything_said(results), results._repr_html_()])
    assert re.findall(r".{0,30}(?:\bP\d|your table|unknown (?:points|%)|\bnan\b).{0,30}", said) == []
    assert (
        len({results.highlights[results.summary.scenario[0]][f"win_rate.P{seat}"]["figure"] for seat in (1, 2, 3, 4)})
        == 1
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_two_who_are_alike_are_never_named_apart(game):
    config = {"game": game, "players": PAIRS, "series": {"games": 2}}
    variants = {"variants": {"slow children": {"players.Kid.shift_ms": 200, "players.Tot.shift_ms": 200}}}
    for text in everything_said(cs.run(config | variants, games=20_000, keep_games=0)):
        assert ("Ann" in text, "Kid" in text) == ("Bob" in text, "Tot" in text), text
        assert not re.search(r"\w Each|^each of", text), text


def test_a_chance_to_win_most_is_claimed_only_for_one_or_other_of_a_pair():
    verdict = cs.run(ratscrew(PAIRS), games=10_000).highlights["baseline"]["unfairness"]["sentence"]
    assert verdict.startswith("Ann or Bob ")


@pytest.mark.parametrize("rules", [{}, {"first": "P1"}])
def test_the_summary_keeps_everyones_own_rows(rules):
    results = cs.run(ratscrew(4, **rules), games=500)
    wins = results.summary.set_index("metric").value.filter(regex=r"^win_rate\.")
    assert list(wins) == list(results.games.winner.value_counts().sort_index() / 500)


def test_skill_is_a_highlight_a_change_and_a_column_once_it_is_known():
    config = ratscrew() | {"sweep": {"players": [2, 4]}, "variants": {"luck": {"rules.slaps": []}}, "keep_games": 0}
    results = cs.run(config, games=10_000)
    skill = results.summary.query("metric == 'skill'").set_index("scenario")
    tiles = [results.highlights[scenario]["skill"]["figure"] for scenario in skill.index]
    assert tiles == [f"{max(value, 0):.1f}" for value in skill.value]
    table = table_of_sizes(results._summary.outcomes)
    assert [table.headings[-1], *(row[-1].text for row in table.rows)] == ["Skill", *tiles[:2]]
    [clause] = [one for one in results.highlights[skill.index[2]]["change"]["sentence"].split(";") if "kill" in one]
    assert float(clause.rpartition(" ")[2].rstrip(".")) == pytest.approx(-skill["diff"].iloc[2], abs=0.05)

    early = cs.run(config, games=100)
    assert not any("skill" in tiles for tiles in early.highlights.values())
    assert "Skill" not in table_of_sizes(early._summary.outcomes).headings
    for chart in ("sweep", "differences"):
        with pytest.raises(cs.InputError, match="10,000 games"):
            early.plot(chart, metric="unfairness")


def test_with_no_interval_nothing_is_called_unchanged():
    results = cs.run(ratscrew() | SLOWER, games=20)
    assert "no clear change" not in " ".join([*results.findings, results.plot("differences").get_suptitle()])


def test_the_title_of_scores_spans_the_scores_and_not_their_medians():
    results = cs.run(ratuki(4), games=2000)
    scores = results.games.filter(like="score.").stack()
    figures = [int(number) for number in re.findall(r"\d+", results.plot("scores").get_suptitle())]
    assert figures == list(scores.quantile([0.5, 0.1, 0.9], interpolation="lower"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "config", [ratscrew(4, max_cards=500), ratscrew(FAMILY, max_cards=300), ratuki(4, max_rounds=3)]
)
def test_no_word_of_the_cut_splits_a_phrase(config):
    config = config | SLOWER | {"series": {"games": 10}, "rates": {"long": {"cards": {"min": 99}}}}
    said = " | ".join(everything_said(cs.run(config, games=10_000, keep_games=0)))
    assert "up to the cut" in said
    assert re.findall(r".{0,30}up to the cut (?:of|apart|longer|shorter|times|points).{0,30}", said) == []


def test_a_change_in_when_a_game_is_decided_is_a_share_of_a_game():
    results = cs.run(ratuki(4) | {"variants": {"short": {"rules.target": 40}}}, games=1000)
    change = 100 * results.summary.set_index(["scenario", "metric"])["diff"]["short", "decided_at"]
    for text in (" ".join(results.findings), " ".join(results.plot("differences_decided_at").get_suptitle().split())):
        assert float(re.search(r"([\d.]+)% of a game", text)[1]) == pytest.approx(change, abs=0.5)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"add": [{"name": "seven", "cards": "7"}]}, "also seven"),
        ({"remove": ["sandwich"], "add": ["tens", "top_bottom"]}, "also tens and top bottom but without sandwich"),
        ([{"pattern": "run", "length": 4}, {"pattern": "tens"}], "run (length: 4) and tens"),
        ({"dist": "normal", "mean": 500, "sd": 60}, "normal (mean: 500, sd: 60)"),
        ({}, "none"),
    ],
)
def test_a_changed_setting_is_said_in_words(value, words):
    assert spoken(value) == words


@pytest.mark.parametrize(
    ("game", "traits", "words"),
    [
        (ratuki, {"style": "careful"}, "style: careful"),
        (ratuki, {"miss": "2% to 40%", "forgiven": True}, "misses: 2% to 40%, forgiven"),
        (ratscrew, {"reflex": {"dist": "normal", "mean": 600, "sd": 80}}, "own reflexes"),
        (ratscrew, {"shift_ms": -30, "hands": "behind_back"}, "reaction time: -30 ms added, hands: behind back"),
        (ratscrew, {"gamble": {"pile": 4}, "slaps": ["double"]}, "slapping unseen, slap patterns: double"),
    ],
)
def test_whoever_differs_from_their_profile_is_told_how(game, traits, words):
    findings = cs.run(game([{"name": "A", **traits}, "B"]), games=1).findings
    assert f"Playing: A (adult, {words}); B (adult)." in findings


def test_exact_players_have_no_skill_even_if_their_pauses_are_not_known():
    results = cs.run(ratscrew(2, slowdown="1 to 3") | {"uncertainty": "none"}, games=10_000, keep_games=0)
    assert "skill" not in set(results.summary.metric)
    assert not re.search("best player|luck", str(results))


def test_a_sweep_shows_no_change_where_a_player_only_stops_being_interchangeable():
    config = ratscrew(2, pickup="shuffled") | {"uncertainty": "typical", "sweep": {"players.P1.memory": [0, 0.5, 1]}}
    with pytest.warns(UserWarning, match="does nothing"):
        results = cs.run(config, games=1000)
    line, *_ = results.plot("sweep", metric="win_rate.P1").axes[0].lines
    assert len(line.get_ydata()) == 3
    assert len(set(line.get_ydata())) == 1
