"""`fit --ranges` prints what a measurement leaves unknown."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

import cardslap_sim as cs
from cardslap_analysis.fitting.estimates import from_times
from cardslap_analysis.fitting.ranges import chance_range, shift_range
from cardslap_sim.cli.group import cli

pytestmark = [pytest.mark.filterwarnings("ignore:Too few trials"), pytest.mark.usefixtures("here")]


def sittings(name="reflexes.csv", rounds=1, caught=16, missed=4, ms=500):
    """Doubles caught at 60 ms either side of the mean, so that 16 have a standard error of √240."""
    rows = [
        f"Mia,{number + 1},double,{ms + number / 10 + (60 if i % 2 else -60) if i < caught else ''}\n"
        for number in range(rounds)
        for i in range(caught + missed)
    ]
    Path(name).write_text("player,round,pattern,rt_ms\n" + "".join(rows))
    return name


def mia(*files):
    return cs.fit(*files, dist="normal", ranges=True).players[0]


def test_one_sitting():
    # 1.645 √(240 + 45²), and log(4.5 / 16.5) ± 1.645 √(1 / 4.5 + 1 / 16.5)
    reflex = {"dist": "normal", "mean": 500, "sd": 60}
    assert mia(sittings()) == {"name": "Mia", "reflex": reflex, "shift_ms": "-78 to 78", "miss": "0.102 to 0.395"}


@pytest.mark.parametrize(
    ("config", "kept"),
    [
        ({"game": "ratscrew"}, {"false_slap", "difficulty_ms", "difficulty_miss"}),
        ({"game": "slap"}, {"false_slap"}),
        ({"game": "ratuki"}, set()),
    ],
)
def test_for_a_config_it_leaves_out_what_that_game_has_no_use_for(config, kept):
    file = sittings()
    with Path(file).open("a") as more:
        more.write("".join(f"Mia,1,sandwich,{540 + 10 * i}\nMia,1,none,\n" for i in range(20)))
    Path("config.yaml").write_text(json.dumps(config))
    printed = CliRunner().invoke(cli, ["fit", file, "--ranges", "--config", "config.yaml"]).stdout
    (player,) = cs.fit(file, ranges=True, config=cs.load_config(config)).players
    assert set(player) == set(YAML(typ="safe").load(printed)["players"][0])
    assert set(player) == {"name", "reflex", "shift_ms", "miss", *kept}


def test_rounds_and_files_are_sittings():
    # 1.645 √(3600 / 63 + 45² / 4)
    assert mia(sittings(rounds=4))["shift_ms"] == "-39 to 39"
    assert mia(sittings(rounds=3), sittings("later.csv", ms=501))["shift_ms"] == "-39 to 39"


def test_many_trials_cannot_beat_a_days_form():
    assert mia(sittings(caught=5000))["shift_ms"] == "-74 to 74"


@pytest.mark.parametrize(("caught", "missed"), [(4, 0), (20_000, 0), (4, 20_000)])
def test_no_chance_ends_at_0_or_1(caught, missed):
    text = mia(sittings(caught=caught, missed=missed))["miss"]
    low, high = map(float, text.split(" to "))
    assert 0 < low < high < 1
    assert "e" not in text


def test_plain_times_say_nothing_of_misses():
    Path("mia.csv").write_text("session,rt\n" + "1,440\n1,560\n" * 4 + "2,441\n2,559\n" * 4)
    player = mia("mia.csv")
    assert (player["shift_ms"], "miss" in player) == ("-58 to 58", False)


def test_the_command_keeps_everyone_else_uncertain():
    def printed(*options):
        return (
            CliRunner().invoke(cli, ["fit", sittings(), sittings("b.csv", ms=520), "--dist", "normal", *options]).stdout
        )

    config = YAML(typ="safe").load(printed("--ranges"))
    assert config == {"uncertainty": "typical", "players": [mia("reflexes.csv", "b.csv")]}
    found = json.loads(printed("--ranges", "--json"))
    assert (found["uncertainty"], found["people"][0]["miss"]) == ("typical", config["players"][0]["miss"])
    assert "uncertainty" not in printed() + printed("--json")
    assert "shift_ms" not in printed()


def test_ranges_hold_the_truth_nine_times_in_ten():
    rng = np.random.default_rng(0)
    fits = [from_times(rng.normal(550 + rng.normal(0, 45), 100, 20), "constant") for _ in range(1000)]
    shifts = [abs(fit.mean.value - 550) <= shift_range(fit.standard_error, 1)[1] for fit in fits]
    chances = [(chance, chance_range(rng.binomial(20, chance), 20)) for chance in rng.uniform(0.03, 0.4, 1000)]
    assert np.mean(shifts) == pytest.approx(0.9, abs=0.03)
    assert np.mean([low <= chance <= high for chance, (low, high) in chances]) == pytest.approx(0.9, abs=0.04)
