"""A finding is true, says what it is about, and is there only if it tells the reader something."""

import html
import re

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki

import cardslap_sim as cs
from cardslap_analysis.html.grids import metrics_table
from cardslap_analysis.statistics.plausible import shares_of_doubt
from interval_coverage import uncertain_race
from support import BY_AGE, FAMILY

UNCERTAIN = {"uncertainty": "typical", "games": 10_000, "keep_games": 0}


def table_of(results):
    """The report's table of every figure, by metric."""
    rows = metrics_table(results._summary.outcomes[0]).rows
    return {name.detail: [cell.text for cell in cells] for name, *cells in rows}


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize(
    ("config", "unsaid"),
    [
        (ratuki(rounds=1), "takes the lead|trailed|come back|usually has"),
        (ratuki(3, rounds=1, ties="play_on"), "takes the lead"),
        (ratuki(3, target=1), "takes the lead|trailed"),
        (ratuki(3, rounds=3), "usually has"),
        (ratuki(2), "winning margin"),
        (ratscrew(3, slap_in="never"), "slapped back"),
        (ratscrew(3, slaps=[]), "slapped back"),
        (ratscrew(3, time_limit_min=0), "takes the lead"),
        (ratscrew(2), "out of cards|sits out"),
        (ratscrew(3) | {"comeback": 1}, "been down to"),
        (ratscrew(3) | {"series": {"games": 5, "step": 0}}, "wins nothing"),
        (ratuki(3, rounds=1) | {"variants": {"three": {"rules.rounds": 3}}}, "decided|comebacks"),
    ],
)
def test_what_holds_by_construction_is_not_a_finding(config, unsaid):
    usual = ratuki(3) if config["game"] == "ratuki" else ratscrew(3)
    usual |= {"series": {"games": 6, "step": 0}, "variants": {"same": {}}}
    assert re.search(unsaid, str(cs.run(usual, games=400)))
    assert not re.search(unsaid, str(cs.run(config, games=400)))


@pytest.mark.parametrize(
    "config",
    [ratuki(3, rounds=1), ratuki(2, rounds=1, ties="play_on"), ratscrew(3, slap_in="never"), ratscrew(3, slaps=[])],
)
def test_a_metric_that_a_game_calls_settled_is_the_same_in_every_game(config):
    (outcome,) = cs.run(config, games=2000, keep_games=0)._summary.outcomes
    settled = [spec for name, spec in outcome.specs.items() if outcome.is_settled(name)]
    assert settled
    assert [spec.name for spec in settled if outcome.tally.variance(spec.source)] == []


def test_what_cannot_happen_has_an_interval_in_the_summary_and_none_in_the_report():
    results = cs.run(ratscrew(BY_AGE, slap_in="never") | UNCERTAIN)
    assert results.summary.set_index("metric").high["slap_in_win_rate"] > 3 / 40  # one for each draw
    table = table_of(results)
    for metric in ("slap_ins", "slap_in_win_rate", "timed_out_rate", "unfinished_rate"):
        assert numbers(" ".join(table[metric])) == [0], metric


def test_every_finding_and_chart_of_one_scenario_says_which():
    results = cs.run(ratscrew() | {"sweep": {"players": [3, 6]}}, games=1000)
    *findings, _caveat = results.findings
    assert all("3 players" in finding for finding in findings)
    assert "3 players" in " ".join(results.plot("time_out").get_suptitle().split())
    assert "6 players" in " ".join(results.plot("time_out", scenarios="baseline (players=6)").get_suptitle().split())


def test_shares_of_doubt_find_the_truth_and_rank_no_twin_first():
    """Two unknowns explain 45% each, and four nothing."""
    inside = ranked = 0
    for seed in range(100):
        noise, *values = np.random.default_rng(seed).uniform(size=(7, 32))
        figure = 3 * values[0] - 3 * values[1] + np.sqrt(2) * noise
        doubt = shares_of_doubt(figure[None], dict(zip("abcdef", values, strict=True)), 0.95)
        assert sum(share.value for share in doubt.shares.values()) <= 1
        inside += doubt.shares["a"].low <= 0.45 <= doubt.shares["a"].high
        ranked += len(doubt.leaders) == 1
    assert inside >= 90
    assert ranked <= 3


def test_of_identical_uncertain_players_none_is_named():
    results = cs.run(ratscrew(2) | UNCERTAIN)
    titles = [results.plot(chart).get_suptitle() for chart in ("wins", "slaps", "unknowns")]
    assert not re.search(r"P\d", " ".join(results.findings[1:] + titles))
    bars = [bar.get_width() for bar in results.plot("unknowns").axes[0].patches]
    assert len(bars) == 3  # everyone's reaction time, misses and pace
    assert bars[0] > 0.8


def test_with_too_few_draws_no_share_of_the_doubt_is_shown():
    figure = cs.run(ratscrew(4) | UNCERTAIN).plot("unknowns")
    assert "too few" in figure.get_suptitle()
    assert not figure.axes[0].patches


def test_the_title_of_wins_is_about_its_bars():
    variants = {"variants": {"two packs": {"rules.packs": 2}}}
    strangers = cs.run(ratscrew(2) | UNCERTAIN | variants)
    assert strangers.summary.query("metric == 'unfairness'").value.min() > 0.3
    best = strangers.summary.query("metric == 'best_win_rate'").value
    assert numbers(strangers.plot("wins").get_suptitle()) == sorted(round(100 * best))
    figure = cs.run(ratscrew(FAMILY) | variants, games=1000).plot("wins")
    labels = [numbers(text.get_text())[0] for text in figure.axes[0].texts]
    assert numbers(figure.get_suptitle()) == sorted(labels)


def test_a_heat_map_of_no_clear_change_is_nearly_one_shade():
    sweep = {"rules.pickup_ms": [2000, 2001], "rules.jokers": [0, 1]}
    figure = cs.run(ratscrew() | {"sweep": sweep}, games=100).plot("sweep_decided_at")
    assert "no clear change" in " ".join(figure.get_suptitle().split())
    (cells,) = figure.axes[0].collections
    assert np.ptp(cells.norm(cells.get_array())) < 0.2


def test_a_range_takes_in_the_figure_beside_it():
    """P1 wins at one table in fifty and never at the others, which pulls the average outside the percentiles."""
    config, _ = uncertain_race(600, 5000, games=100_000)
    results = cs.run({"game": "ratscrew", "keep_games": 0} | config)
    found = results.summary.set_index("metric")
    assert found.value["win_rate.P2"] < found.plausible_low["win_rate.P2"] - 0.01
    for name in ("P1", "P2"):
        tile = results.highlights["baseline"][f"win_rate.{name}"]
        assert min(numbers(tile["sentence"])) <= numbers(tile["figure"])[0] <= max(numbers(tile["sentence"]))
    for metric, (value, _, plausible) in table_of(results).items():
        if plausible != "–":
            low, high = numbers(plausible)
            assert low <= numbers(value)[0] <= high, metric


@pytest.mark.parametrize("game", [ratscrew, pytest.param(ratuki, marks=pytest.mark.slow)])
def test_uncertain_players_get_no_more_than_two_digits(game):
    results = cs.run(game(BY_AGE) | UNCERTAIN | {"games": 100_000})
    assert not re.search(r"\d\d\.\d|\d\.\d\d", " ".join(results.findings))


@pytest.mark.slow
@pytest.mark.parametrize("game", [ratscrew, ratuki])
def test_only_the_terminal_names_a_key_or_a_command(game, here):
    config = game(BY_AGE) | UNCERTAIN | {"games": 15_000, "variants": {"slower": {"players.Dad.shift_ms": 50}}}
    results = cs.run(config, out="out")
    page = (here / "out/report.html").read_text(encoding="utf-8").partition("<main>")[2].partition("<footer>")[0]
    without_metric_names = re.sub(r"<br><small>[a-z_]+(\.\w+)?</small>", "", page)
    text = html.unescape(re.sub(r"<[^>]*>", " ", without_metric_names))
    technical = r"[a-z]_[a-z]|[{}`]|--[a-z]|cardslap-sim|players\.[A-Z]|config|yaml"
    findings = results.findings
    assert re.findall(technical, " ".join([text, *findings]), re.IGNORECASE) == []
    assert "played: [" in str(results)


def what_if(changes, games):
    highlights = cs.run(ratscrew(FAMILY) | {"variants": {"what if": changes}}, games=games, keep_games=0).highlights
    return highlights["baseline"], highlights["what if"]


def test_what_if_compares_the_medians_that_its_tiles_show():
    now, limited = what_if({"rules.time_limit_min": 10}, 20_000)  # this shortens the mean, and leaves the median
    assert now["minutes.median"]["figure"] == limited["minutes.median"]["figure"]
    assert re.search("no clear change in [^;]*length", limited["change"]["sentence"], re.IGNORECASE)
    now, slower = what_if({"rules.pickup_ms": 5000}, 20_000)
    before, after = (numbers(one["minutes.median"]["figure"])[0] for one in (now, slower))
    assert numbers(slower["change"]["sentence"])[0] == pytest.approx(after - before, abs=0.15)


def test_what_if_says_when_it_cannot_tell_yet():
    _, few = what_if({"rules.pickup_ms": 3000}, 20)
    assert "cannot tell yet" in few["change"]["sentence"]
    assert "no clear change" not in few["change"]["sentence"].lower()


@pytest.mark.parametrize(
    ("more", "matters"),
    [
        ({}, True),
        ({"games": 20}, False),
        ({"players": 2}, False),
        ({"rules": {"slap_in": "never"}}, False),
        ({"set": {"players.*.gives_up_min": 9}}, False),
    ],
)
def test_findings_say_where_giving_up_would_matter_and_how_to_see_it(more, matters):
    results = cs.run({"game": "ratscrew", "players": 4, "games": 5000} | more)
    assert any("wait for ever" in finding for finding in results.findings) == matters
    assert ("wait for ever" in str(results), "players.*.gives_up_min: 2" in str(results)) == (matters, matters)


def test_where_the_findings_say_so_giving_up_shortens_the_usual_game_by_a_tenth():
    config = {"game": "ratscrew", "variants": {"giving up": {"players.*.gives_up_min": 2}}}
    results = cs.run(config, games=10_000, keep_games=0)
    patient, giving_up = results.summary.query("metric == 'minutes.median'").value
    assert "wait for ever" in str(results)
    assert giving_up <= 0.9 * patient
