"""A game that gives the analysis only what is required."""

from dataclasses import replace

import pytest
from exact_tables import ratscrew

import cardslap_sim as cs
from cardslap_analysis.game import Analysis
from cardslap_analysis.inputs import SeriesInputs
from cardslap_analysis.statistics.metrics import ChangeWords
from cardslap_sim.games import GAMES, Game
from support import FAMILY

RATSCREW = GAMES["ratscrew"]


def with_analysis(monkeypatch, **parts):
    usual = RATSCREW.analysis
    required = {"metrics": usual.metrics, "schema": usual.schema, "counting": usual.counting}
    monkeypatch.setitem(GAMES, "ratscrew", replace(RATSCREW, analysis=Analysis(**required | parts)))


def test_metrics_columns_and_counting_are_enough(monkeypatch):
    with_analysis(monkeypatch)
    results = cs.run(ratscrew(FAMILY), games=300)
    assert set(results.charts) == {"wins", "length", "decided"}
    assert {"minutes.median", "unfairness", "win_rate.Dad"} <= set(results.highlights["baseline"])
    assert any("Dad wins" in finding for finding in results.findings)


def test_a_headline_brings_its_own_wording(monkeypatch):
    wording = ChangeWords("Heaps", "heaps", "{} more heaps are taken", "{} fewer heaps are taken")

    def metrics(names):
        usual = RATSCREW.analysis.metrics(names)
        return [metric._replace(wording=wording) if metric.name == "piles" else metric for metric in usual]

    with_analysis(monkeypatch, metrics=metrics, headlines=("minutes", "piles"))
    results = cs.run(ratscrew() | {"variants": {"longer": {"rules.packs": 2}}}, games=300)
    assert "more heaps are taken" in " ".join(results.findings)
    assert ">Heaps<" in results._repr_html_()


@pytest.fixture
def without_a_ladder(monkeypatch):
    """The kernel gives no `handicaps`, and the series names none."""
    kernel, inputs = RATSCREW.simulation.kernel(), Game.inputs

    def play_without_handicaps(*arguments):
        return {name: array for name, array in kernel.play(*arguments).items() if name != "handicaps"}

    def inputs_without_handicap(*arguments):
        return inputs(*arguments)._replace(series=SeriesInputs(games=3, step=0, handicap=None))

    simulation = replace(RATSCREW.simulation, kernel=lambda: replace(kernel, play=play_without_handicaps))
    monkeypatch.setitem(GAMES, "ratscrew", replace(RATSCREW, simulation=simulation))
    monkeypatch.setattr(Game, "inputs", inputs_without_handicap)


def test_a_series_needs_no_ladder(without_a_ladder):
    config = ratscrew() | {"series": {"games": 3, "step": 0}}
    results = cs.run(config, games=300)
    assert results.summary.set_index("metric").value["winless_rate"] == pytest.approx(0.25, abs=0.1)
    assert list(results.games.leg[:4]) == [0, 1, 2, 0]
    assert [ax.get_ylabel() for ax in results.plot("ladder").axes if ax.lines] == ["Games won"]
    replay = cs.replay(config, game=4)
    assert next(replay.story()) == "Game 2 of 3."
    assert replay.row["cards"] == results.games.cards[4]
