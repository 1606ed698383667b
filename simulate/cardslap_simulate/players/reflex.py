"""The nine reflex distributions, as a config writes them. All times are ms."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.messages import Message, advice, predicate
from cardslap_simulate.settings.readers import LISTED, Ms, PositiveMs, keyword
from cardslap_simulate.settings.reading import folded, quoted, unknown


class ExGaussian(Settings):
    """A normal time plus an exponential one: the usual shape of human reaction times."""

    dist: Annotated[str, keyword("exgaussian")] = "exgaussian"
    mu: Ms
    sigma: PositiveMs
    tau: PositiveMs

    @property
    def mean(self) -> float:
        return self.mu + self.tau


class Normal(Settings):
    dist: Annotated[str, keyword("normal")] = "normal"
    mean: PositiveMs
    sd: PositiveMs


class Shifted(Settings):
    """`shift` plus a positive, skewed time. `mean` is the mean of the whole."""

    dist: Annotated[str, keyword("lognormal", "gamma", "wald", "weibull")]
    mean: PositiveMs
    sd: PositiveMs
    shift: Ms = 0

    @model_validator(mode="after")
    def _mean_exceeds_shift(self) -> Self:
        if self.mean <= self.shift:
            raise ValueError(f"mean ({self.mean:g}) includes shift ({self.shift:g}), so it must be larger")
        return self


class Uniform(Settings):
    dist: Annotated[str, keyword("uniform")] = "uniform"
    low: Ms
    high: Ms

    @model_validator(mode="after")
    def _bounds_in_order(self) -> Self:
        if self.high < self.low:
            raise ValueError(f"high ({self.high:g}) is below low ({self.low:g})")
        return self

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2


class Constant(Settings):
    dist: Annotated[str, keyword("constant")] = "constant"
    ms: Ms

    @property
    def mean(self) -> float:
        return self.ms


class Empirical(Settings):
    """Measured times, each equally likely."""

    dist: Annotated[str, keyword("empirical")] = "empirical"
    samples: Annotated[tuple[Ms, ...], LISTED]

    @model_validator(mode="after")
    def _has_samples(self) -> Self:
        if not self.samples:
            raise ValueError("samples needs at least one time")
        return self

    @property
    def mean(self) -> float:
        return sum(self.samples) / len(self.samples)


Distribution = ExGaussian | Normal | Shifted | Uniform | Constant | Empirical

_FAMILIES: dict[str, type[Distribution]] = {
    "exgaussian": ExGaussian,
    "normal": Normal,
    "lognormal": Shifted,
    "gamma": Shifted,
    "wald": Shifted,
    "weibull": Shifted,
    "uniform": Uniform,
    "constant": Constant,
    "empirical": Empirical,
}


def read_reflex(typed: Any) -> Distribution:
    if isinstance(typed, Distribution):
        return typed
    if not isinstance(typed, Mapping):
        example = advice(" like {dist: normal, mean: 550, sd: 90}")
        raise ValueError(Message("expected a distribution", example, f", not {quoted(typed)}"))
    family = next((value for key, value in typed.items() if folded(key) == "dist"), None)
    if family is None:
        raise ValueError(predicate(f"needs dist, one of: {', '.join(_FAMILIES)}"))
    if folded(family) not in _FAMILIES:
        raise ValueError(unknown("dist", family, _FAMILIES, are_keywords=True))
    return _FAMILIES[folded(family)].model_validate(typed)


Reflex = Annotated[Distribution, BeforeValidator(read_reflex)]
