"""What the findings and the charts' titles state, against the figures that they are about."""

import random
import re

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki
from matplotlib.figure import Figure
from stated_figures import stated, states

import cardslap_sim as cs
from cardslap_analysis.findings.comebacks import has_a_chance
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect, figure_text
from support import FAMILY


def values_of(outcome, estimates=None):
    estimates = estimates or outcome.metrics
    return {name: (one.value or 0) * (100 if outcome.specs[name].is_percent else 1) for name, one in estimates.items()}


def played(config, games=20_000):
    """The findings, and the first scenario's figures."""
    results = cs.run(config, games=games, keep_games=0)
    return results.findings, values_of(results._summary.outcomes[0])


def stating(findings, *values):
    return [sentence for sentence in findings if states(sentence, *values)]


def about(findings, name):
    return next(sentence for sentence in findings if sentence.startswith(name))


def test_a_family_hears_its_lengths_wins_comebacks_and_waits():
    findings, m = played(ratscrew(FAMILY))
    assert "Mia (child)" in findings[0]
    assert stating(findings, m["minutes.median"], m["minutes.p10"], m["minutes.p90"])
    [wins] = stating(findings, m["win_rate.Dad"], m["win_rate.Mia"], m["win_rate.Gran"], 100 / 3)
    assert re.findall("Dad|Mia|Gran", wins) == ["Dad", "Mia", "Gran"]
    assert round(m["win_rate.Dad"]) == 93
    assert stating(findings, m["comeback_rate"], m["slap_in_win_rate"])
    [waits] = stating(findings, m["out_share.Mia"], m["out_share.Dad"])
    assert re.findall("Dad|Mia|Gran", waits) == ["Mia", "Dad"]
    assert not any("cut" in sentence or "at least" in sentence for sentence in findings)
    assert stating(findings[-1:], 95)


def test_an_even_table_names_nobody():
    four, two = played(ratscrew(4))[0], played(ratscrew(2))[0]
    assert stating(four, 25)
    assert not re.search(r"P\d", " ".join(four[1:] + two[1:]))


def test_the_time_limit_is_told():
    findings, m = played(ratscrew(time_limit_min=3))
    assert stating(findings, m["timed_out_rate"])


def test_ratuki_tells_its_rounds_spreads_and_comebacks():
    findings, m = played(ratuki(FAMILY))
    assert stating(findings, 4, m["rounds.p99"])
    assert stating(findings, m["spread.median"], m["spread.p90"], m["margin.median"])
    assert stating(findings, m["comeback_rate"], 10)


def test_ratuki_tells_its_stalls_and_the_deck_that_it_assumed():
    (many, m), (few, n) = played(ratuki(2)), played(ratuki(FAMILY))
    assert stating(many, 100 * m["stalled_rounds"] / m["rounds"])
    assert 0 < n["stalled_rounds"] / n["rounds"] < 0.05
    assert "stall" not in " ".join(few)
    assert "deck: {1: 7, 2: 8" in str(cs.run(ratuki(2), games=100))
    assert "deck: {" not in str(cs.run(ratuki(deck={1: 9, 2: 9, "wild": 2}), games=100))


def test_variants_are_spelled_out_and_ranked_by_their_effect():
    variants = {"idle": {}, "quick pickup": {"rules.pickup_ms": 1900}, "out is out": {"rules.slap_in": "never"}}
    *_, first, second, third, _ = played(ratscrew(4) | {"variants": variants})[0]
    assert first.startswith("out is out [slapping back in: never]")
    assert stated(first)[0].value == 18
    assert second.startswith("quick pickup")
    assert third.startswith("idle")
    assert not stated(third)


@pytest.mark.slow
def test_two_hundred_scenarios_stay_short_and_warn_of_chance():
    found = cs.run(ratscrew() | {"sweep": {"rules.pickup_ms": {"from": 1, "to": 200}}}, games=50).findings
    assert len(found) < 35
    assert stating(found, 199)


def test_a_clear_change_in_the_skill_edge_is_told():
    config = ratscrew() | {"skill_probe_ms": 30, "variants": {"luck": {"rules.slaps": []}, "idle": {}}}
    results = cs.run(config, games=4000)
    luck = results._summary.outcomes[1]
    loss = -100 * luck.versus_baseline["skill_edge"].value
    assert any(states(clause, 30, loss) for clause in about(results.findings, "luck").split(";"))
    assert not stated(about(results.findings, "idle"))


@pytest.mark.parametrize(
    ("game", "cut"), [(ratscrew, {"max_cards": 300}), (ratscrew, {"max_cards": 20}), (ratuki, {"max_rounds": 2})]
)
def test_lengths_that_the_cut_reaches_are_lower_bounds(game, cut):
    findings, m = played(game(4, **cut), 2000)
    lengths = next(sentence for sentence in findings if re.search("minute|second", sentence))
    assert {one.word for one in stated(lengths)} == {"at least"}
    assert "seldom" not in lengths
    assert stating(findings, m["unfinished_rate"])


@pytest.mark.parametrize("limit", [100, 400, 900, 2000])
def test_a_figure_is_either_that_of_the_games_played_out_or_marked(limit):
    """The same seed deals the same games, so a run with no cut has the truth."""
    outcomes = cs.run(
        ratscrew(FAMILY) | {"variants": {"cut": {"rules.max_cards": limit}}}, games=2000
    )._summary.outcomes
    truth, ours = map(values_of, outcomes)
    for metric, spec in outcomes[1].specs.items():
        effect = cut_effect(outcomes[1], metric)
        if effect is CutEffect.TOO_LOW:
            assert stated(figure_text(outcomes[1], metric))[0].value <= truth[metric] + 1e-9, metric
        elif not effect and spec.kind != "share" and metric != "unfinished_rate":
            assert ours[metric] == pytest.approx(truth[metric], rel=0.005), metric
    assert bool(cut_effect(outcomes[1], "cards.median")) == (truth["cards.median"] > limit)


def test_a_variant_that_looks_short_and_fair_because_it_is_cut_is_not_called_so():
    results = cs.run(ratscrew(FAMILY) | {"variants": {"cut": {"rules.max_cards": 100}}}, games=2000)
    base, cut = map(values_of, results._summary.outcomes)
    clauses = about(results.findings, "cut").partition("]")[2].split(";")
    [length] = stating(clauses, cut["minutes"], base["minutes"])
    assert [one.word for one in stated(length)] == ["at least", ""]
    assert stating(clauses, cut["unfairness"], base["unfairness"])
    assert stating(clauses, cut["unfinished_rate"])


def test_a_change_that_the_cut_can_only_enlarge_is_a_lower_bound():
    config = ratscrew() | {"variants": {"long": {"players": 4, "rules.max_cards": 1000}}}
    results = cs.run(config, games=2000)
    base, long = map(values_of, results._summary.outcomes)
    [clause] = stating(about(results.findings, "long").partition("]")[2].split(";"), long["minutes"] - base["minutes"])
    assert stated(clause)[0].word == "at least"


@pytest.mark.slow
def test_a_goal_that_is_narrowly_missed_reads_as_missed():
    def search(limit):
        goals = {"unfairness": {"max": limit}}
        return cs.balance(ratscrew(FAMILY) | {"balance": {"goals": goals, "options": {"rules.pickup_ms": [2001]}}})

    gap = search(0.5).metrics["unfairness"]
    for end in ("value", "high"):
        limit = round(gap[end] - 0.0001, 5)
        found = search(limit)
        goal, value, _, high = (one.value for one in stated(found.findings[0])[:4])
        assert goal == pytest.approx(100 * limit)
        assert high > goal
        assert (value > goal) == (found.metrics["unfairness"]["value"] > limit)


def title_figures(chart, outcomes):
    """The figures that a chart's title may give, in each order in which it may give them."""
    first, m = outcomes[0], values_of(outcomes[0])
    kind, _, metric = chart.partition("_")
    if kind in ("sweep", "lengths"):
        metric = metric or ("minutes" if kind == "sweep" else "minutes.median")
        values = [values_of(one)[metric] for one in outcomes]
        return [(min(values), max(values))]
    if kind == "differences":
        metric = metric or "minutes"
        clear = [one for one in outcomes if one.baseline and one.is_clear(metric)]
        sizes = [abs(values_of(one, one.versus_baseline)[metric]) for one in clear]
        if any(one.value("unfinished_rate") for one in outcomes):
            return [(), *((size,) for size in sizes)]
        return [(max(sizes),) if sizes else ()]

    def ends(values):
        return [(max(values), min(values)), (min(values), max(values))]

    def each(metric):
        return [m[f"{metric}.{name}"] for name in first.names]

    totals = {name: np.array(total) for name, total in first.tally.totals.items()}
    match chart:
        case "length" | "still_going" | "spread":
            metric = "spread" if chart == "spread" else "minutes"
            return [(m[f"{metric}.median"], m[f"{metric}.p90"])]
        case "rounds":
            return [(m["rounds.median"], m["rounds.p99"]), (m["rounds.median"],)]
        case "margin":
            return [(m["margin.median"],)]
        case "decided":
            return [(m["decided_at.median"],) if any(each("win_rate")) else ()]
        case "wins" if len(outcomes) > 1:
            wins = [[values_of(one)[f"win_rate.{name}"] for one in outcomes] for name in first.names]
            best = max(wins, key=max)
            return [(), (min(best), max(best))]
        case "wins":
            return [(), (np.mean(each("win_rate")),), (min(each("win_rate")),), *ends(each("win_rate"))]
        case "comeback":
            chances = [values_of(one)["comeback_chance"] for one in outcomes if has_a_chance(one)]
            return ends(chances) if chances else [()]
        case "slaps":
            return [(m["slaps"],)] * (np.ptp(each("slap_share")) <= 1).item() + ends(each("slap_share"))
        case "patterns":
            top = totals["shown"].argmax()
            return [(totals["shown"][top] / first.games, 100 * totals["slapped"][top] / totals["shown"][top])]
        case "time_out":
            waits = each("out_minutes")
            brief = [()] * (max(waits) < m["minutes"] / 100)
            return [*brief, (np.mean(each("out_share")),), (max(each("out_share")), min(each("out_share")))]
        case "reflexes":
            return ends([times.mean() for times in first.reflexes()])
        case "scores" | "round_scores":
            scores = [first.tally.histograms[f"{chart[:-1]}.{seat}"] for seat in range(len(first.names))]
            everyone = tuple(map(sum(scores[1:], scores[0]).quantile, (0.5, 0.1, 0.9)))
            return [everyone, ends([own.quantile(0.5) for own in scores])[0]]
        case "endings":
            return [(100 * m["stalled_rounds"] / m["rounds"],)]
        case "takes":
            return [(100 * totals["five_takes"].sum() / (totals["five_takes"] + totals["wild_takes"]).sum(),)]
    raise AssertionError(f"say what the title of '{chart}' may state")


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 3)) for seed in range(24)])
def test_every_title_gives_the_figures_of_its_data(seed):
    choose = random.Random(seed).choice
    game, cut, limits, sweeps = [
        (ratscrew, "max_cards", [150, 700], {"rules.pickup_ms": [1900, 2000, 9000], "rules.packs": [1, 2]}),
        (ratuki, "max_rounds", [3, 5], {"rules.hand_size": [2, 3, 4], "rules.target": [99, 100, 101]}),
    ][seed % 2]
    path = choose(list(sweeps))
    config = game(choose([2, 4, FAMILY]), **choose([{}, {}, *({cut: limit} for limit in limits)]))
    results = cs.run(config | {"sweep": {path: sweeps[path]}, "seed": seed}, games=choose([5, 40, 300, 1500]))
    for chart in results.charts:
        title = results._gallery.charts[chart].draw(Figure().add_subplot(), results._gallery._view(chart, None, None))
        bare = re.sub(r"\d+ scenarios?|^A 5|, with [^:]+: \d+$| \([^:]+: \d+\)", "", title)
        if chart == "comeback":
            bare = re.sub(r"with [^:]+: \d+|10 points", "", bare)
        figures, allowed = stated(bare), title_figures(chart, results._summary.outcomes)
        # One figure may stand for two only if it is true of both.
        assert any(
            states(bare, *values) or (len(figures) == 1 and values and all(map(figures[0].fits, values)))
            for values in allowed
        ), (chart, title, allowed)


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        (ratscrew(["Dad", {"reflex": {"dist": "normal", "mean": 250, "sd": 30}}]), "seems to mix"),
        (ratscrew(["Dad", {"reflex": {"dist": "normal", "mean": 0.6, "sd": 0.1}}]), "Times are in ms"),
        (ratscrew(["Dad", "Mia (child)"]), "one player's name, with the adult profile"),
        (ratscrew(slaps=["joker"]), "no jokers"),
        (ratuki(deck={1: 9}), "No stack can ever be taken"),
        (ratuki() | {"variants": {"head start": {"players.P1.cards": 36}}}, "'head start' changes nothing in Ratuki"),
    ],
)
def test_what_looks_like_a_slip_is_warned_of(config, warning):
    with pytest.warns(UserWarning, match=warning):
        cs.run(config, games=10)


def test_uncertain_players_are_told_by_their_plausible_range_and_by_what_matters_most():
    players = [
        {"name": "Dad", "shift_ms": "-25 to -15", "miss": "2.9% to 3.1%"},
        {"name": "Mia", "flip_ms": "500 to 1500"},
    ]
    results = cs.run(ratscrew(players) | {"series": {"games": 5, "step": 0}}, games=50_000)
    found = results.summary.set_index("metric")
    ends = found[["plausible_low", "plausible_high"]]
    assert states(results.plot("wins").get_suptitle(), *100 * ends.loc["win_rate.Dad"])
    assert states(results.plot("length").get_suptitle(), *found.value[["minutes.median", "minutes.p90"]])
    assert states(
        results.plot("slaps").get_suptitle(), *100 * ends.loc["slap_share.Dad"], *100 * ends.loc["slap_share.Mia"]
    )
    by_leg = (results.games.winner == "Dad").groupby(results.games.leg).mean()
    assert states(results.plot("ladder").get_suptitle(), 100 * by_leg[0], 100 * by_leg[4])
    assert any(
        states(one, 100 * found.value["winless_rate"], 5, 100 * found.value["repeat_rate"]) for one in results.findings
    )
    assert "Dad's reaction time" in about(results.findings, "What matters most")
    players[0]["shift_ms"] = -20  # who wins is then as good as known, and the length is not
    assert "Mia's laying of a card" in about(cs.run(ratscrew(players), games=50_000).findings, "What matters most")
