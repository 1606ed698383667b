"""Figures in words, rounded to what their interval supports."""

import math

from cardslap_analysis.statistics.metrics import Estimate, Metric


def _decimals(value: float, half_width: float | None) -> int:
    """Three figures, or two where the third is mostly noise. Never one, which would make 14 into 10 and 98 into 100."""
    second_figure = 1 - math.floor(math.log10(abs(value)))
    return second_figure + (half_width is not None and half_width < 10.0**-second_figure)


def _written(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:,.{max(decimals, 0)}f}"


def amount(estimate: Estimate, scale: float = 1, most_decimals: int = 2, *, down: bool = False) -> str:
    """`down` is for a lower bound, which rounding up would make false."""
    if estimate.value is None:
        return "unknown"
    value, half = estimate.value * scale, estimate.half_width
    if not value:
        return "0"
    decimals = min(_decimals(value, half and half * abs(scale)), most_decimals)
    if down:
        decimals = max(decimals, -math.floor(math.log10(abs(value))))  # "at least 0" would say nothing
        value = math.floor(round(value * 10.0**decimals, 6)) / 10.0**decimals
    elif not round(value, decimals):
        return f"under {10.0**-decimals:g}"
    text = _written(value, decimals)
    return text.rstrip("0").rstrip(".") if decimals > 0 else text


def hundredths(estimate: Estimate, *, down: bool = False) -> str:
    """Only the whole is 100."""
    text, size = amount(estimate, 100, 1, down=down), abs(estimate.value or 0)
    if text.lstrip("-") != "100" or size >= 1:
        return text
    return "over 99.9" if size >= 0.9995 else text.replace("100", f"{size * 100:.1f}")


def percent(estimate: Estimate, *, down: bool = False) -> str:
    return f"{hundredths(estimate, down=down)}%"


def exactly(value: float) -> Estimate:
    """A figure that has no noise."""
    return Estimate(value, value, value)


def exact_percent(share: float) -> str:
    """A share from a config, as it was typed."""
    return f"{share * 100:.10g}%"


def with_unit(text: str, unit: str) -> str:
    return f"{text} {unit.removesuffix('s') if text in ('1', 'under 1') else unit}".strip()


def duration(minutes: Estimate, *, down: bool = False) -> str:
    value = abs(minutes.value or 0)
    if value < 1:
        return with_unit(amount(minutes, 60, int(value < 0.05), down=down), "seconds")
    if value >= 180:
        return with_unit(amount(minutes, 1 / 60, 1, down=down), "hours")
    return with_unit(amount(minutes, 1, 1 if value < 10 else 0, down=down), "minutes")


def figure(metric: Metric, estimate: Estimate, *, down: bool = False) -> str:
    """A metric's value with its unit."""
    if metric.is_percent and metric.kind not in ("range", "edge"):
        return percent(estimate, down=down)
    return size_of_change(metric, estimate, down=down)


def size_of_change(metric: Metric, change: Estimate, *, down: bool = False) -> str:
    if metric.is_percent:
        return with_unit(hundredths(change, down=down), "points")
    if metric.unit == "minutes":
        return duration(change, down=down)
    return with_unit(amount(change, down=down), metric.unit)


def unsigned(change: Estimate) -> Estimate:
    return change._replace(value=change.value and abs(change.value))


def cells(metric: Metric, estimate: Estimate, *, is_change: bool = False) -> tuple[str, str]:
    """The value and the interval for a table, with one figure more than a sentence has."""
    # The ends of a change's interval say whether it is clear.
    return _cells(metric, estimate, [(end, 0) for end in estimate if is_change], is_change)


def cells_against(metric: Metric, estimate: Estimate, limit: float) -> tuple[str, str]:
    """As `cells`, with enough digits to show on which side of a limit the value and each end lie."""
    return _cells(metric, estimate, [(number, limit) for number in estimate], is_change=False)


def _cells(
    metric: Metric, estimate: Estimate, apart: list[tuple[float | None, float]], is_change: bool
) -> tuple[str, str]:
    """`apart` has numbers, each with a limit that rounding must not take it to or past."""
    if estimate.value is None:
        return "–", "–"
    scale, half = 100 if metric.is_percent else 1, estimate.half_width
    value = estimate.value * scale
    decimals = -math.floor(math.log10(half * scale)) if half else 0 if value == round(value) else 2
    decimals = min(max(decimals, 0), 4)
    apart = apart + [(estimate.value, end) for end in ((-1, 0, 1) if metric.is_percent else (0,))]
    pairs = [(round(one * scale, 10), round(limit * scale, 10)) for one, limit in apart if one is not None]
    while any(_side(round(one, decimals), limit) != _side(one, limit) for one, limit in pairs):
        decimals += 1
    unit = "%" if metric.is_percent and metric.kind not in ("range", "edge") and not is_change else ""
    points = " points" if metric.is_percent and not unit else ""

    def written(number: float) -> str:
        text = _written(number * scale, decimals)
        return ("+" if is_change and float(text.replace(",", "")) > 0 else "") + text.replace("-", "−") + unit

    if estimate.low is None or estimate.high is None:
        return written(estimate.value) + points, "too few games"
    return written(estimate.value) + points, f"{written(estimate.low)} to {written(estimate.high)}"


def _side(number: float, limit: float) -> int:
    return int(number > limit) - int(number < limit)
