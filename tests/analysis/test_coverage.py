import pytest

from interval_coverage import CASES, RANGES, coverage, plausible_share

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_about_95_percent(case):
    """With 400 runs the standard error is 1.1 points. Covering every time would be a fault too."""
    assert 0.91 <= coverage(case, 400) <= 0.99


@pytest.mark.parametrize("case", RANGES)
def test_nine_families_in_ten_are_inside_the_plausible_range(case):
    """One run's share has a standard deviation of about 2 points. Leaving the noise in gives up to 98%."""
    assert 0.87 <= plausible_share(case, 30) <= 0.94
