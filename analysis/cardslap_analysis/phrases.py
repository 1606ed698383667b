"""Figures in words, rounded to what their interval supports."""

import math

from cardslap_analysis.metrics import Estimate, Metric


def _decimals(value: float, half_width: float | None, digits: int) -> int:
    """The last decimal place worth showing: at most `digits` figures, and none that is mostly noise."""
    first_figure = -math.floor(math.log10(abs(value))) if value else 0
    if half_width is None:
        return first_figure + 1
    supported = -math.floor(math.log10(half_width)) if half_width else 99
    return max(min(supported, first_figure + digits - 1), first_figure)


def _written(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:,.{max(decimals, 0)}f}"


def amount(estimate: Estimate, scale: float = 1, most_decimals: int = 2) -> str:
    if estimate.value is None:
        return "unknown"
    value, half = estimate.value * scale, estimate.half_width
    if not value:
        return "0"
    decimals = min(_decimals(value, half and half * abs(scale), 3), most_decimals)
    text = _written(value, decimals)
    return text.rstrip("0").rstrip(".") if decimals > 0 else text


def percent(estimate: Estimate) -> str:
    value = estimate.value
    if value is not None and 0 < value < 0.0005:
        return "under 0.1%"
    if value is not None and 0.9995 <= value < 1:
        return "over 99.9%"
    if value is not None and 0.9 < value < 1:  # round what is left, so that 97% never becomes 100%
        rest = amount(estimate._replace(value=1 - value), 100, 1)
        return f"{100 - float(rest):g}%"
    return f"{amount(estimate, 100, 1)}%"


def exact_percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def with_unit(text: str, unit: str) -> str:
    return f"{text} {unit.removesuffix('s') if text == '1' else unit}".strip()


def duration(minutes: Estimate) -> str:
    value = abs(minutes.value or 0)
    if value < 1:
        return with_unit(amount(minutes, 60, 0), "seconds")
    if value >= 180:
        return with_unit(amount(minutes, 1 / 60, 1), "hours")
    return with_unit(amount(minutes, 1, 1 if value < 10 else 0), "minutes")


def figure(metric: Metric, estimate: Estimate) -> str:
    """A metric's value with its unit."""
    if metric.is_percent and metric.kind not in ("range", "edge"):
        return percent(estimate)
    return size_of_change(metric, estimate)


def size_of_change(metric: Metric, change: Estimate) -> str:
    if metric.is_percent:
        small = change.value and abs(change.value) < 0.0005
        return "under 0.1 points" if small else with_unit(amount(change, 100, 1), "points")
    return duration(change) if metric.unit == "minutes" else with_unit(amount(change), metric.unit)


def unsigned(change: Estimate) -> Estimate:
    return change._replace(value=change.value and abs(change.value))


def cells(metric: Metric, estimate: Estimate, *, is_change: bool = False) -> tuple[str, str]:
    """The value and the interval for a table, with one figure more than a sentence has."""
    if estimate.value is None:
        return "–", "–"
    scale, half = 100 if metric.is_percent else 1, estimate.half_width
    value = estimate.value * scale
    decimals = -math.floor(math.log10(half * scale)) if half else 0 if value == round(value) else 2
    decimals = min(max(decimals, 0), 4)
    unit = "%" if metric.kind in ("rate", "share") and not is_change else ""
    points = " points" if metric.is_percent and not unit else ""

    def written(number: float) -> str:
        text = _written(number * scale, decimals)
        return ("+" if is_change and float(text.replace(",", "")) > 0 else "") + text.replace("-", "−") + unit

    if estimate.low is None or estimate.high is None:
        return written(estimate.value) + points, "too few games"
    return written(estimate.value) + points, f"{written(estimate.low)} to {written(estimate.high)}"
