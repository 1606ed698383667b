import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.tally import BATCHES, Blocks, Quantities, Tally, batch_of

values = st.lists(st.integers(-(2**55), 2**55) | st.integers(-600, 600), min_size=2, max_size=60)


def tally(numbers, first=0):
    array = np.array(numbers, np.int64)
    return Tally.of(
        Quantities({"x": array}, {"x": Histogram.of(array)}, {"n": np.array([len(array)])}), first, len(array), Blocks()
    )


@given(values, st.data())
def test_tallies_are_exact_and_add_up(numbers, data):
    cut = data.draw(st.integers(1, len(numbers) - 1))
    whole = tally(numbers)
    assert (whole.sum("x"), whole.squares) == (sum(numbers), {"x": sum(number**2 for number in numbers)})
    assert (tally(numbers[:cut]) + tally(numbers[cut:], cut)).to_json() == whole.to_json()
    assert Tally.from_json(json.loads(json.dumps(whole.to_json()))).to_json() == whole.to_json()


def test_sums_outgrow_64_bits():
    total = tally([2**61])
    for _ in range(10):
        total = Tally.from_json((total + total).to_json())
    assert total.sum("x") == 2**71


@given(values, st.sampled_from([0.1, 0.5, 0.9, 0.99]))
def test_a_quantile_is_within_a_fifth_of_a_percent(numbers, level):
    exact = sorted(numbers)[math.ceil(level * len(numbers)) - 1]
    assert Histogram.of(np.array(numbers)).quantile(level) == pytest.approx(exact, rel=0.002)


@pytest.mark.parametrize("players", [2, 4, 16])
def test_batches_do_not_go_in_step_with_who_lays_first(players):
    games = np.arange(64_000 * players, dtype=np.uint64)
    counts = np.bincount(batch_of(games[::players]), minlength=BATCHES)
    assert np.abs(counts - 1000).max() <= 4.5 * np.sqrt(1000)
