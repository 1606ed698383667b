"""Maximum-likelihood fits of the reflex distributions, with the parameters that a config takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, stats

Times = NDArray[np.float64]

_RESOLUTION_MS = 0.1
_MAX_POINTS = 20_000
# With few times AIC rewards a family for hugging the extremes, so these wait for enough of them.
_MIN_TIMES_FOR_SKEW = 10
_MIN_TIMES_FOR_UNIFORM = 100

# For the searches. Sizes are in sds of the times.
_LEAST_SPREAD = 0.02  # of an ex-Gaussian's sigma and tau
_STARTING_TAUS = (0.4, 0.9)
_WIDEST_GAP = 1000  # between a shift and the fastest time
_GRID_POINTS = 12
_LARGEST_WEIBULL_SHAPE = 1e9


@dataclass(frozen=True)
class Curve:
    """A fitted family. `density` is scipy's frozen distribution; `constant` and `empirical` have none."""

    family: str
    parameters: dict[str, Any]
    density: Any = None

    def aic(self, times: Times) -> float:
        return float(2 * len(self.parameters) - 2 * self.density.logpdf(times).sum())

    @property
    def reflex(self) -> dict[str, Any]:
        """The curve as a player's `reflex` setting."""
        rounded = {name: np.round(value, 1).tolist() for name, value in self.parameters.items()}
        for spread in ("sd", "sigma", "tau"):
            if spread in rounded:
                rounded[spread] = max(rounded[spread], _RESOLUTION_MS)  # a config refuses 0
        return {"dist": self.family, **rounded}


def fit_curve(times: Times, family: str | None = None) -> Curve:
    """The fit of `family`, or else of the family with the lowest AIC. Times that never vary are constant."""
    if family == "empirical":
        return Curve(family, {"samples": times})
    if family == "constant" or np.ptp(times) < _RESOLUTION_MS:
        return Curve("constant", {"ms": times.mean()})
    if len(times) > _MAX_POINTS:  # evenly spaced quantiles fit as well, and far sooner
        times = np.quantile(times, (np.arange(_MAX_POINTS) + 0.5) / _MAX_POINTS)
    families = [family] if family else _contenders(len(times))
    curves = [_FITTERS[name](times) for name in families]
    return min(curves, key=lambda curve: curve.aic(times))


def _contenders(count: int) -> list[str]:
    if count < _MIN_TIMES_FOR_SKEW:
        return ["normal"]
    return [name for name in _FITTERS if name != "uniform" or count >= _MIN_TIMES_FOR_UNIFORM]


def _normal(times: Times) -> Curve:
    mean, sd = stats.norm.fit(times)
    return Curve("normal", {"mean": mean, "sd": sd}, stats.norm(mean, sd))


def _uniform(times: Times) -> Curve:
    return Curve("uniform", {"low": times.min(), "high": times.max()}, stats.uniform(*stats.uniform.fit(times)))


def _exgaussian(times: Times) -> Curve:
    mean = times.mean()
    sd = times.std()
    scores = (times - mean) / sd  # so that the three parameters have one scale

    def cost(point: Times) -> float:
        mu, sigma, tau = point
        return -stats.exponnorm.logpdf(scores, tau / sigma, mu, sigma).mean()

    bounds = [(-mean / sd, None), (_LEAST_SPREAD, None), (_LEAST_SPREAD, None)]
    starts = [(-tau, np.sqrt(1 - tau**2), tau) for tau in _STARTING_TAUS]  # each has mean 0 and sd 1
    searches = [optimize.minimize(cost, start, bounds=bounds) for start in starts]
    best = min(searches, key=lambda search: search.fun)
    mu, sigma, tau = best.x * sd + (mean, 0, 0)
    parameters = {"mu": max(mu, 0.0), "sigma": sigma, "tau": tau}
    return Curve("exgaussian", parameters, stats.exponnorm(tau / sigma, mu, sigma))


def _shifted(family: str, law: Any, fit_excess: Callable[[Times], tuple[float, float]], times: Times) -> Curve:
    """Searches for the likeliest shift. `fit_excess` gives the best shape and scale for the times less a shift."""
    fastest = times.min()

    def cost(log_gap: float) -> float:
        excess = times - fastest + np.exp(log_gap)
        shape, scale = fit_excess(excess)
        return -law.logpdf(excess, shape, scale=scale).sum()

    # The likelihood has no bound as the shift nears the fastest time, so it stays half a tick of the clock
    # away. Nor need it have only one peak, so a coarse search comes first.
    tick = max(np.median(np.diff(np.unique(times.round(3)))), times.std() / len(times))
    widest = min(fastest, _WIDEST_GAP * times.std())
    grid = np.linspace(np.log(min(tick, widest) / 2), np.log(widest), _GRID_POINTS)
    nearest = int(np.argmin([cost(log_gap) for log_gap in grid]))
    below = grid[max(nearest - 1, 0)]
    above = grid[min(nearest + 1, len(grid) - 1)]
    best_log_gap = optimize.minimize_scalar(cost, bounds=(below, above)).x
    shift = max(fastest - np.exp(best_log_gap), 0.0)
    shape, scale = fit_excess(times - shift)
    density = law(shape, loc=shift, scale=scale)
    shift = min(shift, density.mean() - 2 * _RESOLUTION_MS)  # still below the mean once both are rounded
    return Curve(family, {"mean": density.mean(), "sd": density.std(), "shift": shift}, density)


def _lognormal_excess(excess: Times) -> tuple[float, float]:
    shape, _, scale = stats.lognorm.fit(excess, floc=0)
    return shape, scale


def _wald_excess(excess: Times) -> tuple[float, float]:
    shape, _, scale = stats.invgauss.fit(excess, floc=0)
    return shape, scale


def _gamma_excess(excess: Times) -> tuple[float, float]:
    shape = max(stats.gamma.fit(excess, floc=0)[0], 1.0)  # below 1 the density is infinite at the shift
    return shape, excess.mean() / shape


def _weibull_excess(excess: Times) -> tuple[float, float]:
    """Solves the likelihood equation, which is far quicker than scipy's general search."""
    logs = np.log(excess / excess.max())

    def slope(shape: float) -> float:
        return 1 / shape + logs.mean() - np.average(logs, weights=np.exp(shape * logs))

    shape = optimize.brentq(slope, 1, _LARGEST_WEIBULL_SHAPE) if slope(1) > 0 else 1.0
    return shape, excess.max() * np.exp(shape * logs).mean() ** (1 / shape)


_FITTERS: dict[str, Callable[[Times], Curve]] = {
    "exgaussian": _exgaussian,
    "normal": _normal,
    "lognormal": partial(_shifted, "lognormal", stats.lognorm, _lognormal_excess),
    "gamma": partial(_shifted, "gamma", stats.gamma, _gamma_excess),
    "wald": partial(_shifted, "wald", stats.invgauss, _wald_excess),
    "weibull": partial(_shifted, "weibull", stats.weibull_min, _weibull_excess),
    "uniform": _uniform,
}

FAMILIES = (*_FITTERS, "constant", "empirical")
