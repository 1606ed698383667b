import pytest

from interval_coverage import CASES, coverage


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_about_95_percent(case):
    """With 400 runs the standard error is 1.1 points. Covering every time would be a fault too."""
    assert 0.91 <= coverage(case, 400) <= 0.99
