"""Figures in words, rounded to what their interval supports."""

import math

from cardslap_analysis.statistics.metrics import Estimate, Metric

_MOST_CELL_DECIMALS = 4
_NEARLY_ALL = 0.9995  # from here a share would round to 100.0%
_LOOSE = 0.1  # the width of an interval
_LONGEST_IN_MINUTES = 180


def _decimals(value: float, half_width: float | None) -> int:
    """Two digits, or three where the third is known. A decimal that is all noise is dropped, but 14 is never 10."""
    for_two_digits = 1 - math.floor(math.log10(abs(value)))
    if half_width is None:
        return for_two_digits
    if half_width < 10.0**-for_two_digits:
        return for_two_digits + 1
    return min(for_two_digits, max(-math.floor(math.log10(half_width)), 0))


def _written(value: float, decimals: int) -> str:
    rounded = round(value, decimals) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return f"{rounded:,.{max(decimals, 0)}f}"


def amount(estimate: Estimate, scale: float = 1, most_decimals: int = 2, *, down: bool = False) -> str:
    """A number. `down` rounds it down, for a lower bound, which rounding up would make false."""
    if estimate.value is None:
        return "unknown"
    value = estimate.value * scale
    if not value:
        return "0"
    half_width = None if estimate.half_width is None else estimate.half_width * abs(scale)
    decimals = min(_decimals(value, half_width), most_decimals)
    if down:
        decimals = max(decimals, -math.floor(math.log10(abs(value))))  # "at least 0" would say nothing
        value = math.floor(round(value * 10.0**decimals, 6)) / 10.0**decimals
    elif not round(value, decimals):
        return f"under {10.0**-decimals:g}"
    text = _written(value, decimals)
    return text.rstrip("0").rstrip(".") if decimals > 0 else text


def hundredths(estimate: Estimate, *, down: bool = False) -> str:
    """A percentage without its sign. Nothing less than the whole is written as 100."""
    text = amount(estimate, 100, 1, down=down)
    size = abs(estimate.value or 0)
    if text.lstrip("-") != "100" or size >= 1:
        return text
    if (estimate.half_width or 0) >= 0.01:  # tenths are not known
        return "over 99" if text == "100" else "under -99"
    return "over 99.9" if size >= _NEARLY_ALL else text.replace("100", f"{size * 100:.1f}")


def percent(estimate: Estimate, *, down: bool = False) -> str:
    return f"{hundredths(estimate, down=down)}%"


def rough_percent(share: Estimate) -> str:
    """For a share of some variation. Where it is known only loosely, its interval is given instead."""
    if share.low is not None and share.high is not None and share.high - share.low > _LOOSE:
        return f"{math.floor(share.low * 20) * 5}% to {math.ceil(share.high * 20) * 5}%"  # outwards, in fives
    return percent(share) if (share.value or 0) >= 0.01 else "under 1%"


def exactly(value: float) -> Estimate:
    """A figure that has no noise."""
    return Estimate(value, value, value)


def exact_percent(share: float) -> str:
    """A share from a config, as it was typed."""
    return f"{share * 100:.10g}%"


def about(text: str) -> str:
    """`about 5 minutes`, but not `about at least 5 minutes`."""
    return f"about {text}" if text[0].isdigit() else text


def with_unit(text: str, unit: str) -> str:
    if text in ("1", "under 1"):
        unit = unit.removesuffix("s")
    return f"{text} {unit}".strip()


def duration(minutes: Estimate, *, down: bool = False) -> str:
    """In seconds, minutes or hours. Only a small number of them gets a decimal."""
    size = abs(minutes.value or 0)
    if size < 1:
        decimals = 1 if size * 60 < 3 else 0
        return with_unit(amount(minutes, 60, decimals, down=down), "seconds")
    if size >= _LONGEST_IN_MINUTES:
        return with_unit(amount(minutes, 1 / 60, 1, down=down), "hours")
    decimals = 1 if size < 10 else 0
    return with_unit(amount(minutes, 1, decimals, down=down), "minutes")


def figure(metric: Metric, estimate: Estimate, *, down: bool = False) -> str:
    """A metric's value with its unit."""
    if estimate.value is None:
        return "unknown"
    if metric.is_percent and not metric.is_in_points:
        return percent(estimate, down=down)
    return size_of_change(metric, estimate, down=down)


def size_of_change(metric: Metric, change: Estimate, *, down: bool = False) -> str:
    if metric.is_share_of_a_game:
        return f"{percent(change, down=down)} of a game"
    if metric.is_percent:
        return with_unit(hundredths(change, down=down), "points")
    if metric.unit == "minutes":
        return duration(change, down=down)
    return with_unit(amount(change, down=down), metric.unit)


def from_to(low: str, high: str) -> str:
    """Two figures as a range. A unit that both have is written once, and "0% to under 1%" is "under 1%"."""
    if low == high or high.startswith("under "):
        return high
    if low.startswith("over "):
        return low
    number, _, unit = low.rpartition(" ")
    if number and high.endswith((f" {unit}", f" {unit}s")):
        return f"{number} to {high}"
    return f"{low} to {high}"


def unsigned(change: Estimate) -> Estimate:
    return change if change.value is None else change._replace(value=abs(change.value))


def cells(metric: Metric, estimate: Estimate, *, is_change: bool = False) -> tuple[str, str]:
    """The value and the interval for a table, with one digit more than a sentence has."""
    # A change is clear if its interval leaves out 0, so rounding must not take either end to 0.
    return _cells(metric, estimate, limit=0 if is_change else None, is_change=is_change)


def cells_against(metric: Metric, estimate: Estimate, limit: float) -> tuple[str, str]:
    """As `cells`, with enough digits to show on which side of a limit the value and each end lie."""
    return _cells(metric, estimate, limit, is_change=False)


def range_cell(metric: Metric, estimate: Estimate, ends: tuple[float, float]) -> str:
    """Another range than the estimate's own, to as many digits as `cells` gives its value."""
    return _cells(metric, estimate, limit=None, is_change=False, ends=ends)[1]


def _cells(
    metric: Metric, estimate: Estimate, limit: float | None, is_change: bool, ends: tuple[float, float] | None = None
) -> tuple[str, str]:
    if estimate.value is None:
        return "–", "–"
    scale = 100 if metric.is_percent else 1
    decimals = _cell_decimals(estimate.value * scale, (estimate.half_width or 0) * scale)

    # No value is rounded to nothing, or a percentage to everything.
    for natural_limit in (-1, 0, 1) if metric.is_percent else (0,):
        decimals = _decimals_to_stay_apart([estimate.value * scale], natural_limit * scale, decimals)
    if limit is not None:
        numbers = [number * scale for number in estimate if number is not None]
        decimals = _decimals_to_stay_apart(numbers, limit * scale, decimals)

    is_in_points = metric.is_percent and (metric.is_in_points or is_change)

    def written(number: float) -> str:
        text = _written(number * scale, decimals).replace("-", "−")
        if is_change and round(number * scale, decimals) > 0:
            text = f"+{text}"
        return f"{text}%" if metric.is_percent and not is_in_points else text

    value = f"{written(estimate.value)} points" if is_in_points else written(estimate.value)
    low, high = ends or (estimate.low, estimate.high)
    if low is None or high is None:
        return value, "too few games"
    return value, f"{written(low)} to {written(high)}"


def _cell_decimals(value: float, half_width: float) -> int:
    """As far as the first digit of the half-width."""
    if not half_width:
        return 0 if value == round(value) else 2
    return min(max(-math.floor(math.log10(half_width)), 0), _MOST_CELL_DECIMALS)


def _decimals_to_stay_apart(numbers: list[float], limit: float, decimals: int) -> int:
    """So many decimals, or more if rounding would take one of the numbers to the limit or past it."""
    # Rounding to ten places first drops the error of floats.
    limit = round(limit, 10)
    numbers = [round(number, 10) for number in numbers]
    while any(_side(round(number, decimals), limit) != _side(number, limit) for number in numbers):
        decimals += 1
    return decimals


def _side(number: float, limit: float) -> int:
    return int(number > limit) - int(number < limit)
