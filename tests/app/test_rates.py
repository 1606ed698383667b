"""A config's own rates."""

import pytest

import cardslap_sim as cs
from support import FAMILY, metrics, ratscrew, ratuki, refusal

SHARED = {
    "past bedtime": ({"minutes": {"above": 7}}, lambda games: games.minutes > 7),
    "Gran fights back": (
        {"winner": "gran", "comeback": "yes"},
        lambda games: (games.winner == "Gran") & games.comeback,
    ),
    "an adult wins": ({"winner": ["Dad", "Gran"]}, lambda games: games.winner.isin(["Dad", "Gran"])),
    "open": ({"decided_at": {"min": "50%", "below": 1}}, lambda games: games.decided_at.between(0.5, 1, "left")),
    "cut": ({"status": "unfinished"}, lambda games: games.status == "unfinished"),
}
CASES = {
    "ratscrew": (
        ratscrew(FAMILY, max_cards=600),
        {
            "low": ({"winner_low": {"max": 3}}, lambda games: games.winner_low <= 3),
            "Mia slaps": ({"slaps.Mia": [1, 2]}, lambda games: games["slaps.Mia"].isin([1, 2])),
        },
    ),
    "ratuki": (
        ratuki(FAMILY, max_rounds=4),
        {"close": ({"margin": {"min": 1, "max": 5}}, lambda games: games.margin.between(1, 5))},
    ),
}
AGES = {"players": [{"name": name, "age": age} for name, age in (("Dad", 41), ("Mia", 9), ("Gran", 60))]}


@pytest.mark.parametrize("blocks", [{}, AGES | {"uncertainty": "typical"}], ids=["exact", "in draws"])
@pytest.mark.parametrize("game", CASES)
def test_each_is_the_share_of_the_rows_whether_or_not_they_are_kept(game, blocks):
    config, cases = CASES[game][0], SHARED | CASES[game][1]
    config = config | blocks | {"rates": {name: conditions for name, (conditions, _) in cases.items()}, "games": 7500}
    games, found = cs.run(config).games, metrics(config).value
    for name, (_, holds) in cases.items():
        assert 0 < found[f"rate.{name}"] == pytest.approx(holds(games).fillna(False).mean()), name


def test_one_has_differences_findings_and_charts_and_serves_in_precision():
    config = ratscrew() | {"rates": {"late": {"minutes": {"above": 20}}}, "variants": {"two": {"rules.packs": 2}}}
    results = cs.run(config | {"precision": {"rate.late": 0.008}, "uncertainty": "none"}, keep_games=0)
    late = results.summary.query("metric == 'rate.late'")
    assert (late.games < 100_000).all()
    assert ((late.high - late.low) / 2 <= 0.008).all()
    assert late.diff_low.iloc[1] > 0
    assert sum("“late”" in one for one in results.findings) == 2
    assert "late" in results.plot("differences", metric="rate.late").get_suptitle()


@pytest.mark.slow
def test_one_serves_as_a_goal():
    search = {"goals": {"rate.late": {"max": 0.01}}, "options": {"rules.time_limit_min": [30, 15]}}
    found = cs.balance(
        ratscrew() | {"rates": {"late": {"minutes": {"above": 20}}}, "balance": search, "uncertainty": "none"}
    )
    assert (found.met, found.changes) == (True, {"rules.time_limit_min": 15})


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"minuts": 3}, "Did you mean 'minutes'"),
        ({"winner": "Mya"}, "Did you mean 'Mia'"),
        ({"minutes": {"abve": 3}}, "Did you mean 'above'"),
        ({"minutes": "__import__('os')"}, "expected a number"),
        ({"winner": {"above": 3}}, "is not a number"),
        ({"minutes": {"min": 5, "max": 1}}, "no value is both"),
        ("minutes > 20", "expected conditions such as"),
    ],
)
def test_a_bad_condition_is_named(conditions, message):
    assert message in " ".join(refusal(ratscrew(FAMILY) | {"rates": {"mine": conditions}}))


def test_there_are_at_most_32():
    assert "limit of 32" in " ".join(refusal(ratscrew() | {"rates": {f"r{at}": {"cards": at} for at in range(33)}}))


@pytest.mark.parametrize("conditions", [{"minutes": [10, 20]}, {"decided_at": {"above": 90}}])
def test_one_that_could_hardly_hold_is_warned_of(conditions):
    with pytest.warns(UserWarning, match="The rate 'mine'"):
        cs.run(ratscrew() | {"rates": {"mine": conditions}}, games=5)
