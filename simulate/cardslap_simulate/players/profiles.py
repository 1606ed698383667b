"""The traits that a profile or an age fills in. docs/players.md says where each number is from."""

import contextlib
import math
from typing import Any

from cardslap_simulate.settings.readers import number
from cardslap_simulate.settings.reading import folded

AGE = number(4, 100)
MEASURED_PROFILES = ("adult", "child")  # and in those, only the traits that are declared `is_measured`

_ADULT_AGE, _CHILD_AGE, _SENIOR_AGE = 25, 10.5, 70  # at which someone is just like that profile
_GROWING_UP_RATE = 0.21  # a year


def _exgaussian(mu: int, sigma: int, tau: int) -> dict[str, Any]:
    return {"dist": "exgaussian", "mu": mu, "sigma": sigma, "tau": tau}


# fmt: off
_NAMES =               ("adult", "child", "senior", "expert", "tipsy", "perfect")
_TABLE: dict[str, tuple[Any, ...]] = {
    "reflex": (_exgaussian(481, 60, 70), _exgaussian(610, 98, 73), _exgaussian(540, 65, 85),
               _exgaussian(380, 40, 50), _exgaussian(558, 70, 81), {"dist": "constant", "ms": 500}),
    "miss":            (0.03,    0.18,    0.05,     0.01,     0.12,    0),
    "difficulty_miss": (0.11,    0.27,    0.18,     0.03,     0.2,     0),
    "difficulty_ms":   (50,      60,      70,       25,       60,      0),
    "false_slap":      (0.005,   0.02,    0.005,    0.005,    0.02,    0),
    "out_of_turn":     (0.002,   0.01,    0.002,    0.001,    0.008,   0),
    "flip_ms":         (900,     1300,    1100,     500,      1000,    900),
    "reach_ms":        (500,     650,     600,      350,      550,     500),
    "draw_ms":         (700,     1000,    850,      450,      800,     700),
    "junk_ms":         (400,     550,     500,      250,      450,     400),
}
# fmt: on

Profiles = dict[str, dict[str, Any]]  # the traits of each, as typed
PROFILES = {name: {trait: row[column] for trait, row in _TABLE.items()} for column, name in enumerate(_NAMES)}


def usual_traits(profile: object, age: object, profiles: Profiles = PROFILES) -> dict[str, Any]:
    """Those of an age, or else of a profile, each as typed. One that is wrong is left for validation to report."""
    with contextlib.suppress(ValueError):
        return _traits_at(AGE.read(age), profiles)
    return profiles.get(folded(profile), profiles["adult"])


def _traits_at(years: float, profiles: Profiles) -> dict[str, Any]:
    if years >= _ADULT_AGE:
        return _between(profiles["adult"], profiles["senior"], (years - _ADULT_AGE) / (_SENIOR_AGE - _ADULT_AGE))
    return _between(profiles["adult"], profiles["child"], _youth(years) / _youth(_CHILD_AGE))


def _youth(years: float) -> float:
    return math.expm1(_GROWING_UP_RATE * (_ADULT_AGE - years))


def _between(adult: Any, other: Any, weight: float) -> Any:
    if isinstance(adult, dict):
        return {key: _between(value, other[key], weight) for key, value in adult.items()}
    if isinstance(adult, str):
        return adult
    return round(adult + weight * (other - adult), 6)  # one machine's exp differs from another's in the last bits
