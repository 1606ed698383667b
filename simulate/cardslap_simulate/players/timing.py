"""Times as the kernels take them: whole microseconds, and each reflex as a table of equally likely times.

A table of k quantiles is never more than 1 / 2k from its distribution. With 8,192 of them per player at the
table, no chance to win a race can be off by more than 0.000062, whatever the distributions are.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from cardslap_simulate.players.reflex import Constant, Distribution, Empirical, ExGaussian, Normal, Shifted, Uniform

QUANTILES_PER_PLAYER = 8192
_LONGEST_MS = 2_000_000  # half an hour; longer draws are cut to fit 32 bits

Floats = NDArray[np.float64]
Curve = Callable[[Floats], Floats]


def microseconds(ms: ArrayLike) -> Any:
    return np.rint(np.multiply(ms, 1000.0)).astype(np.int64)


def pack_reflexes(reflexes: Sequence[Distribution]) -> tuple[NDArray[np.int32], list[tuple[int, int]]]:
    """All players' tables in one array, and the first index and length of each. Equal players share one."""
    tables = {reflex: reflex_table(reflex, QUANTILES_PER_PLAYER * len(reflexes)) for reflex in reflexes}
    spans, first = {}, 0
    for reflex, table in tables.items():
        spans[reflex] = first, len(table)
        first += len(table)
    return np.concatenate(list(tables.values())), [spans[reflex] for reflex in reflexes]


def pack_reactions(seats: NDArray[Any], spans: Sequence[tuple[int, int]], shift_ms: Floats, form_ms: Floats) -> None:
    """Fills in the `reactions` of records that go by draw and player. `spans` are from `pack_reflexes`."""
    reactions = seats["reactions"]
    reactions["reflex_first"] = [first for first, _ in spans]
    reactions["reflex_length"] = [length for _, length in spans]
    reactions["shift"] = microseconds(shift_ms)
    reactions["form_sd"] = microseconds(form_ms)


@functools.lru_cache(maxsize=64)
def reflex_table(reflex: Distribution, length: int) -> NDArray[np.int32]:
    if isinstance(reflex, Constant):
        times = np.array([reflex.ms], float)
    elif isinstance(reflex, Empirical):
        times = np.sort(np.array(reflex.samples, float))
    else:
        with np.errstate(all="ignore"):  # far tails overflow harmlessly
            times = _quantiles(reflex, (np.arange(length) + 0.5) / length)
    return np.rint(times.clip(-_LONGEST_MS, _LONGEST_MS) * 1000).astype(np.int32)


def _quantiles(reflex: ExGaussian | Normal | Shifted | Uniform, levels: Floats) -> Floats:
    if isinstance(reflex, Uniform):
        return reflex.low + (reflex.high - reflex.low) * levels
    if isinstance(reflex, Normal):
        return reflex.mean + reflex.sd * special.ndtri(levels)
    if isinstance(reflex, ExGaussian):
        # Below a microsecond these change no table entry, and they are divisors.
        sigma, tau = max(reflex.sigma, 1e-4), max(reflex.tau, 1e-4)
        return reflex.mu + _invert(_exgaussian_cdf(sigma, tau), -7 * sigma, 7 * sigma + 20 * tau, levels)
    mean = reflex.mean - reflex.shift
    spread = min(max(reflex.sd / mean, 1e-7), 1e9)
    return reflex.shift + mean * _skewed_quantiles(reflex.dist, spread, levels)


def _skewed_quantiles(family: str, sd: float, levels: Floats) -> Floats:
    """The quantiles of a positive distribution with mean 1."""
    if family == "lognormal":
        variance = math.log1p(sd**2)
        return np.exp(math.sqrt(variance) * special.ndtri(levels) - variance / 2)
    if family == "weibull":
        power = _bisect(_weibull_sd, 0, 100, np.array([sd]))[0]
        return (-np.log1p(-levels)) ** power / special.gamma(1 + power)
    shape = sd**-2
    cdf = _wald_cdf(shape) if family == "wald" else _gamma_cdf(shape)
    return np.exp(_invert(lambda log_time: cdf(np.exp(log_time)), -60, 60, levels))


def _weibull_sd(power: Floats) -> Floats:
    """The sd of a Weibull with mean 1 and shape 1 / power."""
    return np.sqrt(np.expm1(special.gammaln(1 + 2 * power) - 2 * special.gammaln(1 + power)).clip(0))


def _exgaussian_cdf(sigma: float, tau: float) -> Curve:
    def cdf(time: Floats) -> Floats:
        z, ratio = time / sigma, sigma / tau
        early = np.exp(-(z**2) / 2) * special.erfcx((ratio - z) / math.sqrt(2)) / 2
        late = np.exp(ratio * (ratio / 2 - z)) * special.ndtr(z - ratio)
        return special.ndtr(z) - np.where(z < ratio, early, late)  # equal, but each overflows on one side

    return cdf


def _gamma_cdf(shape: float) -> Curve:
    return lambda time: special.gammainc(shape, shape * time)


def _wald_cdf(shape: float) -> Curve:
    def cdf(time: Floats) -> Floats:
        root = np.sqrt(shape / time)
        z = root * (time - 1)
        return special.ndtr(z) + np.exp(-(z**2) / 2) * special.erfcx(root * (time + 1) / math.sqrt(2)) / 2

    return cdf


def _invert(cdf: Curve, low: float, high: float, levels: Floats) -> Floats:
    """Quantiles from a CDF on a grid that follows the distribution. scipy's `ppf` takes 1 ms a point."""
    knots = _bisect(cdf, low, high, special.ndtr(np.linspace(-5, 5, 65)))
    grid = np.interp(np.linspace(0, 64, 8193), np.arange(65), knots)  # 128 points between each two knots
    return np.interp(levels, np.maximum.accumulate(cdf(grid)), grid)


def _bisect(rising: Curve, low: float, high: float, targets: Floats) -> Floats:
    """Where a rising curve meets each target."""
    points = np.full_like(targets, (low + high) / 2)
    step = (high - low) / 4
    for _ in range(40):
        points += np.where(rising(points) < targets, step, -step)
        step /= 2
    return points
