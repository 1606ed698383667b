import re

import pytest

from interval_coverage import CASES, coverage, plausible_share

pytestmark = pytest.mark.slow


# These allow for the width of a histogram's bin, or for whoever could truly be best or worst, and so may always hold.
CAUTIOUS = [case for case in CASES if re.search("small difference|medians, in draws|near ties|from 8 equal", case)]
# Over 1,000 seeds these hold 92.5% and 93.9% of the time, and over the first 400 a little less.
LOWEST = {"a small rate, in draws": 0.91, "unfairness, on a ladder": 0.91}


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_about_95_percent(case):
    """With 400 runs the standard error is 1.1 points. Covering every time would be a fault too."""
    if case in CAUTIOUS:
        assert coverage(case, 100) >= 0.92
    else:
        assert LOWEST.get(case, 0.92) <= coverage(case, 400) <= 0.99


@pytest.mark.parametrize("case", ["a wide range", "a narrow range"])
def test_nine_families_in_ten_are_inside_the_plausible_range(case):
    """One run's share has a standard deviation of about 2 points. Leaving the noise in gives up to 98%."""
    assert 0.87 <= plausible_share(case, 30) <= 0.94


def test_a_range_starts_at_0_where_the_true_end_is_under_one_game_of_a_draw():
    """The true lower end is 0.6 wins in 250 games. So no family lies below the range, and 5% lie above it."""
    assert plausible_share("a player who seldom wins", 30) == pytest.approx(0.95, abs=0.015)
