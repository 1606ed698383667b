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
_STRAY_IQRS = 10  # an exponential tail passes this fence 4 times in a million
_MAX_FALSE_SLAP = 0.9  # leaves room for any profile's `out_of_turn`


class TooFewTimesError(ValueError):
    """Not enough is left to fit."""


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Reflexes:
    """`times` are those that `curve` was fitted to, and `dropped` counts the other trials by reason.

    `misses` is the patterns missed and the patterns shown, on which the setting `miss` rests.
    """

    times: Times
    curve: Curve
    mean: Estimate
    standard_error: float
    dropped: dict[str, int]
    settings: dict[str, Estimate] = field(default_factory=dict)
    misses: tuple[int, int] | None = None


def from_times(trials: Times, family: str | None, timeouts: int = 0) -> Reflexes:
    """From plain reaction times in ms. NaN, or 0 and below, is a trial with no response.

    `timeouts` counts further trials, which reached a deadline.
    """
    kept, dropped = _screen(trials)
    dropped |= {TIMED_OUT: timeouts} if timeouts else {}
    times = trials[kept]
    _require(len(times), "usable times")
    return Reflexes(times, fit_curve(times, family), *_mean(times, len(times)), dropped)


def from_slaps(trials: Times, difficulty: NDArray[np.int_], family: str | None) -> Reflexes:
    """From a time per card, NaN if unslapped. `difficulty` is 0 for a double, 1 for a sandwich, else -1."""
    plain = trials[difficulty < 0]
    trials, hard = trials[difficulty >= 0], difficulty[difficulty >= 0] == 1
    kept, dropped = _screen(trials)
    doubles, sandwiches = trials[kept & ~hard], trials[kept & hard]
    _require(len(doubles), "slapped doubles")

    # A slap too early to be a reaction says nothing of whether the pattern would have been seen.
    seen, fair = trials > 0, ~((trials > 0) & (trials < FASTEST_MS))
    missed, settings = _miss_rates(seen[fair & ~hard], seen[fair & hard])
    misses = int(missed.sum()), len(missed)
    delay = 0.0
    if len(sandwiches) >= MIN_TIMES:
        settings["difficulty_ms"] = _delay(doubles, sandwiches)
        delay = settings["difficulty_ms"].value
    if len(plain):
        settings["false_slap"] = Estimate(*(min(rate, _MAX_FALSE_SLAP) for rate in _rate(plain > 0)))

    # In the game a sandwich takes a reflex draw plus the delay, so its times tell of the same curve.
    times = np.concatenate([doubles, np.maximum(sandwiches - delay, FASTEST_MS)])
    dropped = {"missed" if reason == "without a response" else reason: n for reason, n in dropped.items()}
    return Reflexes(times, fit_curve(times, family), *_mean(times, len(doubles)), dropped, settings, misses)


def _screen(trials: Times) -> tuple[NDArray[np.bool_], dict[str, int]]:
    """Which trials are reactions, and how many are not, by reason."""
    slowest = float(SLOWEST_MS)
    plausible = trials[(trials >= FASTEST_MS) & (trials <= slowest)]
    if len(plausible) >= 10:
        lower, upper = np.quantile(plausible, [0.25, 0.75])
        slowest = min(slowest, upper + _STRAY_IQRS * max(upper - lower, upper / 10))
    reasons = {
        "without a response": ~(trials > 0),
        f"under {FASTEST_MS} ms": (trials > 0) & (trials < FASTEST_MS),
        f"over {slowest:,.0f} ms": trials > slowest,
    }
    dropped = {reason: int(which.sum()) for reason, which in reasons.items() if which.any()}
    return (trials >= FASTEST_MS) & (trials <= slowest), dropped


def _require(count: int, what: str) -> None:
    if count < MIN_TIMES:
        raise TooFewTimesError(f"a fit needs {MIN_TIMES} {what} from {FASTEST_MS} to {SLOWEST_MS:,} ms, not {count}")


def _mean(times: Times, count: int) -> tuple[Estimate, float]:
    """Student's interval and the standard error, for a mean that rests on `count` of the times."""
    error = float(times.std(ddof=1) / np.sqrt(count))
    margin = stats.t.ppf(0.975, count - 1) * error
    return Estimate(float(times.mean()), float(times.mean() - margin), float(times.mean() + margin)), error


def _delay(easy: Times, hard: Times) -> Estimate:
    freedom = len(easy) + len(hard) - 2
    variance = (len(easy) * easy.var() + len(hard) * hard.var()) / freedom
    margin = stats.t.ppf(0.975, freedom) * np.sqrt(variance * (1 / len(easy) + 1 / len(hard)))
    gap = hard.mean() - easy.mean()
    return Estimate(*(max(float(ms), 0.0) for ms in (gap, gap - margin, gap + margin)))


def _rate(happened: NDArray[np.bool_]) -> Estimate:
    low, high = stats.binomtest(int(happened.sum()), len(happened)).proportion_ci(method="wilson")
    return Estimate(float(happened.mean()), float(low), float(high))


def _miss_rates(
    easy_seen: NDArray[np.bool_], hard_seen: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], dict[str, Estimate]]:
    """The trials behind `miss`, and the rates. A sandwich is seen with chance (1 - miss) * (1 - difficulty_miss)."""
    if not len(hard_seen):
        return ~easy_seen, {"miss": _rate(~easy_seen)}
    ratio = hard_seen.mean() / easy_seen.mean()
    # Katz's interval for a ratio of rates, with half a trial added so that it holds at 0 and at 1.
    hits, trials = np.array([(seen.sum(), len(seen)) for seen in (easy_seen, hard_seen)]).T + 0.5
    centre = hits[1] / trials[1] / (hits[0] / trials[0])
    spread = np.exp(stats.norm.ppf(0.975) * np.sqrt((1 / hits - 1 / (trials + 0.5)).sum()))
    ratios = ratio, max(centre * spread, ratio), min(centre / spread, ratio)
    further = Estimate(*(max(float(1 - each), 0.0) for each in ratios))
    # Sandwiches cannot be the easier, so when they seem so the likeliest account is one rate for both.
    seen = easy_seen if ratio < 1 else np.concatenate([easy_seen, hard_seen])
    return ~seen, {"miss": _rate(~seen), "difficulty_miss": further}
