"""The chance of a comeback, and the findings and charts of games that are followed."""

import itertools
import re
import shutil

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki, slap
from stated_figures import stated, states

import cardslap_sim as cs
from cardslap_analysis.statistics.course import Counts
from cardslap_analysis.statistics.intervals import for_chance
from support import FAMILY, PROJECT, metrics


def fell_behind(table, games):
    """By game and player, from the rows and the rules pages."""
    match table:
        case "ratscrew":
            return games.filter(like="low.") <= 4  # of 17 or 18
        case "shedding":
            return games.filter(like="high.") >= 10  # from 8
        case "to a target":
            return games.filter(like="deficit.") >= 4
    deficits = games.filter(like="deficit.")
    return (10 * deficits).ge(games.filter(like="score.").max(axis=1), axis=0) & (deficits > 0)


TABLES = {
    "ratscrew": ratscrew(FAMILY, time_limit_min=8),
    "shedding": slap(FAMILY, aim="shed", hand=8),
    "to a target": ratuki(FAMILY, target=40),
    "two rounds": ratuki(FAMILY, rounds=2),
}


@pytest.mark.parametrize("table", TABLES)
def test_the_chance_of_a_comeback_is_the_share_of_those_behind_who_won(table):
    results = cs.run(TABLES[table], games=2000)
    found = results.summary.set_index("metric").value
    behind = fell_behind(table, results.games).rename(columns=lambda column: column.partition(".")[2])
    wins = {name: (behind[name] & (results.games.winner == name)).sum() for name in behind}
    assert found["comeback_chance"] == sum(wins.values()) / behind.sum().sum()
    assert {name: found[f"comeback_chance.{name}"] for name in wins} == {
        name: won / behind[name].sum() for name, won in wins.items()
    }


def test_it_is_null_where_nobody_fell_behind_and_is_then_no_finding():
    config = ratuki(3, rounds=1) | {"variants": {"two": {"rules.rounds": 2}}}
    assert metrics(config, games=100).loc["comeback_chance", ["value", "low", "high"]].isna().all()
    results = cs.run(config, games=100)
    assert not any("still wins" in finding for finding in results.findings)
    assert "in “two”" in title_of(results.plot("comeback"))


def test_the_findings_lead_with_it_beside_a_fair_share():
    results = cs.run(ratscrew(4, time_limit_min=10), games=3000)
    chance = results.summary.set_index("metric").value["comeback_chance"]
    assert states(results.findings[1], 1, 1 / chance, 1, 4)
    assert next(metric for metric in results.highlights["baseline"] if "comeback" in metric) == "comeback_chance"


def test_it_says_who_comes_back_where_players_differ():
    results = cs.run(ratscrew(FAMILY), games=3000)
    found = results.summary.set_index("metric").value * 100
    dad, mia = stated(results.findings[1])[-2:]
    assert re.findall("Dad|Mia|Gran", results.findings[1]) == ["Dad", "Mia"]
    assert dad.fits(found["comeback_chance.Dad"]) and mia.fits(found["comeback_chance.Mia"])


def title_of(figure):
    return " ".join(figure.get_suptitle().split())


def test_the_curve_of_comebacks_is_the_chance_at_every_depth():
    results = cs.run(ratscrew(3, time_limit_min=8), games=1000)
    lows = results.games.filter(like="low.").to_numpy()
    depths, chances = results.plot("comeback").axes[0].lines[0].get_data()
    assert list(depths) == list(range(int(results.games.winner_low.max()) + 1))
    assert list(chances) == [(results.games.winner_low <= depth).sum() / (lows <= depth).sum() for depth in depths]


def test_an_older_folder_lacks_the_chance_and_draws_its_winners(here):
    results = cs.open_results(shutil.copytree(PROJECT / "tests/app/released/format-1-ratuki", here / "old"))
    found = results.summary.drop_duplicates("metric").set_index("metric").value
    assert "comeback_chance" not in found
    assert stated(title_of(results.plot("comeback")))[0].fits(100 * found["comeback_rate"])


@pytest.fixture(scope="module")
def followed():
    variants = {"no slapping in": {"rules.slap_in": "never"}, "$tokens$": {"rules.catch_up": True}}
    return cs.run(ratscrew(3, time_limit_min=8) | {"variants": variants}, games=4000, follow="all")


def test_findings_and_titles_give_the_figures_of_the_tables(followed):
    table = followed.chances.query("scenario == 'baseline' and player == '*'").set_index(["by", "value"]).chance * 100
    even = table["cards"].loc[lambda chance: chance >= 50].index.min()
    assert states(title_of(followed.plot("chances", scenarios="baseline")), 5, table["cards", 5], even)
    title = title_of(followed.plot("deal"))
    most = {"three": 3, "four": 4}[re.search(r"(\w+) jacks", title)[1]]
    assert states(title, table["dealt.J", most], table["dealt.A", most], table["dealt.J", 0])
    assert any(finding.startswith(title) for finding in followed.findings)


def test_the_course_of_several_scenarios_is_titled_by_their_two_ends(followed):
    figure = followed.plot("course", scenarios=["baseline", "$tokens$"])
    halfway = sorted(100 * line.get_ydata()[30] for line in figure.axes[0].lines)
    assert states(title_of(figure), *reversed(halfway))


def test_the_course_is_that_of_the_winners_positions(followed):
    positions = followed.positions.query("scenario == 'baseline'").merge(followed.games[["scenario", "game", "winner"]])
    cards = positions.filter(like="cards.").to_numpy()[
        np.arange(len(positions)), positions.winner.str[1].astype(int) - 1
    ]
    by_game = np.split(cards, np.flatnonzero(positions.step == 0)[1:])
    halfway = [np.interp(len(own) / 2, range(len(own)), own) / 52 for own in by_game]
    median, *tracks = followed.plot("course").axes[0].lines
    assert median.get_ydata()[30] == pytest.approx(np.median(halfway), abs=0.5 / 52)
    assert [track.get_ydata()[30] for track in tracks] == pytest.approx(halfway[:3])


@pytest.mark.parametrize("chart", ["comeback", "chances", "deal", "course"])
def test_lines_are_named_where_they_run_and_no_names_overlap(followed, chart):
    figure = followed.plot(chart)
    figure.draw_without_rendering()
    ax = figure.axes[0]
    names = {"deal": {"jacks", "aces"}, "course": {"game 0"}}.get(
        chart, {"your own rules", "no slapping in", "$tokens$"}
    )
    assert ax.get_legend() is None
    assert names <= {text.get_text() for text in ax.texts}
    boxes = [super(type(text), text).get_window_extent() for text in ax.texts]  # without their pointers
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


@pytest.mark.parametrize(
    ("config", "is_said"), [(ratscrew(), False), (ratscrew(FAMILY), True), ({"game": "ratuki"}, True)]
)
def test_only_among_unlike_people_is_a_position_a_sign_of_slowness(config, is_said):
    findings = cs.run(config, games=1000, follow="all").findings
    assert any("sign of a slow player" in finding for finding in findings) == is_said


@pytest.mark.parametrize(
    "config",
    [
        ratscrew(max_cards=1),
        ratuki(rounds=1),
        slap(3) | {"variants": {"shedding": {"rules.aim": "shed"}}, "games": 2},
    ],
)
def test_games_with_next_to_no_course_still_have_their_charts(config):
    results = cs.run({"games": 40} | config, follow="all")
    titles = [
        title_of(results.plot(name)) for name in ("comeback", "chances", "deal", "course") if name in results.charts
    ]
    assert len(titles) >= 3 and all(titles) and "nan" not in " ".join(titles + results.findings)


def test_a_game_that_comes_back_to_a_position_is_no_more_evidence():
    wins, games = [3, 4, 5, 2] * 16, [8, 12, 9, 11] * 16
    once, often = for_chance(wins, games, 0.95), for_chance([50 * n for n in wins], [50 * n for n in games], 0.95)
    assert often == pytest.approx(once, abs=0.001)


def test_counts_are_the_same_for_values_near_together_and_far_apart():
    values, cells = np.array([-2, 1, 1, 0] * 5), np.array([0, 1, 0, 1] * 5)
    for scale in (1, 10**9):
        counts = Counts.of(values * scale, cells, 2) + Counts.of(values[:1] * scale, cells[:1], 2)
        found = Counts.from_json(counts.to_json())
        assert np.transpose([*found.values_and_cells(), found.times]).tolist() == [
            [-2 * scale, 0, 6],
            [0, 1, 5],
            [scale, 0, 5],
            [scale, 1, 5],
        ]
