"""What one person's trials say of their settings, and how surely."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from cardslap_analysis.fitting.families import Curve, Times, fit_curve

MIN_TIMES = 3
FASTEST_MS = 100
SLOWEST_MS = 10_000
TIMED_OUT = "timed out"

# What a card of the reflex test made, as its `difficulty`.
NO_PATTERN = -1
DOUBLE = 0
SANDWICH = 1

_UPPER_QUANTILE = 0.975  # of a 95% interval
_MIN_TIMES_FOR_QUARTILES = 10
_STRAY_IQRS = 10  # an exponential tail passes this fence 4 times in a million
_MAX_FALSE_SLAP = 0.9  # leaves room for any profile's `out_of_turn`


class TooFewTimesError(ValueError):
    """Not enough is left to fit."""


class Fitted(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float

    def clipped(self, least: float = -np.inf, most: float = np.inf) -> "Fitted":
        return Fitted(*(min(max(float(number), least), most) for number in self))


@dataclass(frozen=True)
class Reflexes:
    """`times` are those that `curve` was fitted to, and `dropped` counts the other trials by reason.

    `misses` is the patterns missed and the patterns shown, on which the setting `miss` rests.
    """

    times: Times
    curve: Curve
    mean: Fitted
    standard_error: float
    dropped: dict[str, int]
    settings: dict[str, Fitted] = field(default_factory=dict)
    misses: tuple[int, int] | None = None


def from_times(trials: Times, family: str | None, timeouts: int = 0) -> Reflexes:
    """From plain reaction times in ms. NaN, or 0 and below, is a trial with no response.

    `timeouts` counts further trials, which reached a deadline.
    """
    kept, dropped = _screen(trials)
    if timeouts:
        dropped[TIMED_OUT] = timeouts
    times = trials[kept]
    _require(len(times), "usable times")
    mean, standard_error = _mean(times, len(times))
    return Reflexes(times, fit_curve(times, family), mean, standard_error, dropped)


def from_slaps(trials: Times, difficulty: NDArray[np.int_], family: str | None) -> Reflexes:
    """From a time per card, NaN if it was not slapped, and the pattern that each card made."""
    on_other_cards = trials[difficulty == NO_PATTERN]
    on_patterns = trials[difficulty != NO_PATTERN]
    is_sandwich = difficulty[difficulty != NO_PATTERN] == SANDWICH
    kept, dropped = _screen(on_patterns, no_response="missed")
    doubles = on_patterns[kept & ~is_sandwich]
    sandwiches = on_patterns[kept & is_sandwich]
    _require(len(doubles), "slapped doubles")

    # A slap too early to be a reaction says nothing of whether the pattern would have been seen.
    slapped = on_patterns > 0
    too_early = slapped & (on_patterns < FASTEST_MS)
    missed, settings = _miss_rates(slapped[~too_early & ~is_sandwich], slapped[~too_early & is_sandwich])
    misses = (int(missed.sum()), len(missed))
    delay = 0.0
    if len(sandwiches) >= MIN_TIMES:
        settings["difficulty_ms"] = _delay(doubles, sandwiches)
        delay = settings["difficulty_ms"].value
    if len(on_other_cards):
        settings["false_slap"] = _rate(on_other_cards > 0).clipped(most=_MAX_FALSE_SLAP)

    # In the game a sandwich takes a reflex draw plus the delay, so its times tell of the same curve.
    times = np.concatenate([doubles, np.maximum(sandwiches - delay, FASTEST_MS)])
    mean, standard_error = _mean(times, len(doubles))
    return Reflexes(times, fit_curve(times, family), mean, standard_error, dropped, settings, misses)


def _screen(trials: Times, no_response: str = "without a response") -> tuple[NDArray[np.bool_], dict[str, int]]:
    """Which trials are reactions, and how many are not, by reason."""
    slowest = float(SLOWEST_MS)
    plausible = trials[(trials >= FASTEST_MS) & (trials <= slowest)]
    if len(plausible) >= _MIN_TIMES_FOR_QUARTILES:
        lower, upper = np.quantile(plausible, [0.25, 0.75])
        spread = max(upper - lower, upper / _STRAY_IQRS)  # so that a stray is also over twice the upper quartile
        slowest = min(slowest, upper + _STRAY_IQRS * spread)
    reasons = {
        no_response: ~(trials > 0),  # which NaN is too
        f"under {FASTEST_MS} ms": (trials > 0) & (trials < FASTEST_MS),
        f"over {slowest:,.0f} ms": trials > slowest,
    }
    dropped = {reason: int(which.sum()) for reason, which in reasons.items() if which.any()}
    return (trials >= FASTEST_MS) & (trials <= slowest), dropped


def _require(count: int, what: str) -> None:
    if count < MIN_TIMES:
        raise TooFewTimesError(f"a fit needs {MIN_TIMES} {what} from {FASTEST_MS} to {SLOWEST_MS:,} ms, not {count}")


def _mean(times: Times, count: int) -> tuple[Fitted, float]:
    """Student's interval and the standard error, for a mean that rests on `count` of the times."""
    error = float(times.std(ddof=1) / np.sqrt(count))
    margin = stats.t.ppf(_UPPER_QUANTILE, count - 1) * error
    return Fitted(float(times.mean()), float(times.mean() - margin), float(times.mean() + margin)), error


def _delay(easy: Times, hard: Times) -> Fitted:
    """How much longer the hard times are on average, with Student's interval."""
    freedom = len(easy) + len(hard) - 2
    variance = (len(easy) * easy.var() + len(hard) * hard.var()) / freedom
    margin = stats.t.ppf(_UPPER_QUANTILE, freedom) * np.sqrt(variance * (1 / len(easy) + 1 / len(hard)))
    gap = hard.mean() - easy.mean()
    return Fitted(gap, gap - margin, gap + margin).clipped(least=0.0)


def _rate(happened: NDArray[np.bool_]) -> Fitted:
    low, high = stats.binomtest(int(happened.sum()), len(happened)).proportion_ci(method="wilson")
    return Fitted(float(happened.mean()), float(low), float(high))


def _miss_rates(
    easy_seen: NDArray[np.bool_], hard_seen: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], dict[str, Fitted]]:
    """The trials behind `miss`, and the rates. A sandwich is seen with chance (1 - miss) * (1 - difficulty_miss)."""
    if not len(hard_seen):
        return ~easy_seen, {"miss": _rate(~easy_seen)}
    ratio = _ratio_of_rates(hard_seen, easy_seen)
    difficulty_miss = Fitted(1 - ratio.value, 1 - ratio.high, 1 - ratio.low).clipped(least=0.0)
    # Sandwiches cannot be the easier, so when they seem so the likeliest account is one rate for both.
    seen = easy_seen if ratio.value < 1 else np.concatenate([easy_seen, hard_seen])
    return ~seen, {"miss": _rate(~seen), "difficulty_miss": difficulty_miss}


def _ratio_of_rates(top: NDArray[np.bool_], bottom: NDArray[np.bool_]) -> Fitted:
    """With Katz's interval. Half a trial is added to each count, so that it holds at rates of 0 and 1."""
    ratio = top.mean() / bottom.mean()
    hits = np.array([top.sum(), bottom.sum()]) + 0.5
    trials = np.array([len(top), len(bottom)]) + 0.5
    top_rate, bottom_rate = hits / trials
    centre = top_rate / bottom_rate
    log_variance = (1 / hits - 1 / (trials + 0.5)).sum()
    factor = np.exp(stats.norm.ppf(_UPPER_QUANTILE) * np.sqrt(log_variance))
    return Fitted(ratio, min(centre / factor, ratio), max(centre * factor, ratio))
