"""Figures from outside this project: published ones, and those that other implementations gave."""

import math

import pytest
from exact_tables import exact, ratscrew

import cardslap_sim as cs
from support import BEGGAR, metrics, perfect, rows, shared_cases


@pytest.mark.parametrize(
    "case",
    [
        *(
            case
            for name in ("", "new_", "tokens_", "rules_", "slap_", "tactics_")
            for case in shared_cases(f"{name}figures.json", dict.items)
        ),
    ],
)
@pytest.mark.slow
def test_figures(case):
    games = 20_000
    ours = metrics(exact(case["config"]), games=games).value
    for name, expected in case["metrics"].items():
        noise = 4.5 * expected["sd"] * math.sqrt(1 / games + 1 / case["games"])
        assert abs(ours[name] - expected["value"]) <= noise + 5 / games + 0.0002 * abs(expected["value"]), name


@pytest.mark.parametrize("case", shared_cases("edge_cases.json", dict.items))
def test_edge_cases(case):
    row = rows(exact(case["config"]), 1).iloc[0]
    assert {name: row[name] for name in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)


def beggar(hands):
    return cs.replay(ratscrew(perfect(0, 0), deal=hands, max_cards=20_000, **BEGGAR)).row


@pytest.mark.parametrize("deal", shared_cases("record_deals.json", lambda deals: [(d["credit"], d) for d in deals]))
def test_record_deals(deal):
    row = beggar(deal["hands"])
    assert (row["cards"], row["piles"]) == (deal["cards"], deal["tricks"])
    if deal["terminates"]:
        assert row["status"] == "finished"
    else:
        assert (row["status"], row["period_cards"], row["period_piles"]) == ("loop", 440, 62)


@pytest.mark.parametrize(
    "case", shared_cases("camicia/canonical-data.json", lambda data: [(c["description"], c) for c in data["cases"]])
)
def test_camicia(case):
    row = beggar([case["input"]["playerA"], case["input"]["playerB"]])
    assert {"status": row["status"], "cards": row["cards"], "tricks": row["piles"]} == case["expected"]


def assert_published(found, value, last_digit):
    assert abs(found.value - value) <= 4.5 * (found.high - found.value) / 1.96 + last_digit / 2


def test_beggar_my_neighbour_means():
    found = metrics(ratscrew(perfect(0, 0), first="A", **BEGGAR), games=400_000)
    assert_published(found.loc["cards"], 254.7, 0.1)
    assert_published(found.loc["piles"], 35.25, 0.01)
    assert_published(found.loc["first_win_rate"], 0.498, 0.001)


@pytest.mark.parametrize(
    ("deck", "cards"),
    [("2 2 3 3 J Q", 7.78), ("2 2 3 3 J Q K A", 9.33), ("2 2 3 3 4 4 J J", 16.24), ("2 2 2 3 3 3 J J", 17.98)],
)
def test_exact_means_on_tiny_decks(deck, cards):
    """The means are from arclabs561/games."""
    assert_published(metrics(ratscrew(perfect(0, 0), deck=deck, first="A"), games=500_000).loc["cards"], cards, 0.01)
