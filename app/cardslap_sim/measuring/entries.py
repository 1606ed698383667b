"""A fitted person as a config entry, a table row, JSON and YAML."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cardslap_analysis.fitting.estimates import Fitted, Reflexes
from cardslap_analysis.fitting.ranges import chance_range, shift_range
from cardslap_analysis.text import counted, listed, shown

_SETTING_WIDTH = 23  # so that the comments after settings line up


@dataclass(frozen=True)
class Person:
    """`read` and `mean_ms` cover all their numbers above 0, used or not."""

    name: str
    read: int
    mean_ms: float
    reflexes: Reflexes
    sittings: int
    with_ranges: bool
    idle: frozenset[str] = frozenset()  # settings that their game has no use for, and so are left out of a config

    @property
    def used(self) -> int:
        return len(self.reflexes.times)

    @property
    def settings(self) -> dict[str, Fitted]:
        """What the reflex test measured besides `reflex`, to the digits that are worth printing."""
        settings = {}
        for setting, (value, low, high) in self.reflexes.settings.items():
            digits = 1 if setting.endswith("_ms") else 3
            settings[setting] = Fitted(round(value, digits), round(low, digits), round(high, digits))
        return settings

    @property
    def ranges(self) -> dict[str, str]:
        """The settings that are given as `a to b`."""
        if not self.with_ranges:
            return {}
        low, high = shift_range(self.reflexes.standard_error, self.sittings)
        ranges = {"shift_ms": f"{low:.0f} to {high:.0f}"}
        if self.reflexes.misses:
            low, high = chance_range(*self.reflexes.misses)
            ranges["miss"] = f"{_chance(low)} to {_chance(high)}"
        return ranges

    def entry(self) -> dict[str, Any]:
        """For a config's `players`."""
        entry = {"name": self.name, "reflex": self.reflexes.curve.reflex, **self._values(), **self.ranges}
        return {key: value for key, value in entry.items() if key not in self.idle}

    def row(self) -> dict[str, Any]:
        """For `Fit.people`."""
        return {**self._counts(), "dist": self.reflexes.curve.family, **self._values()}

    def record(self) -> dict[str, Any]:
        """For `fit --json`."""
        intervals = {setting: [low, high] for setting, (_, low, high) in self.settings.items()}
        return {**self._counts(), "dropped": self.reflexes.dropped, **self.entry(), "intervals": intervals}

    def _values(self) -> dict[str, float]:
        return {setting: estimate.value for setting, estimate in self.settings.items()}

    def _counts(self) -> dict[str, Any]:
        mean = self.reflexes.mean
        return {
            "name": self.name,
            "read": self.read,
            "mean_ms": self.mean_ms,
            "used": self.used,
            "reflex_ms": mean.value,
            "reflex_low": mean.low,
            "reflex_high": mean.high,
        }


def players_yaml(sources: Sequence[str], people: Sequence[Person]) -> str:
    """A `players:` list to paste, with all that explains it in comments."""
    lines = [f"# {source}" for source in sources]
    if people[0].with_ranges:
        lines += ["# A setting written `a to b` is 90% sure to lie between. Ranges in comments are 95% intervals."]
        lines += ["uncertainty: typical", "players:"]
    else:
        lines += ["# Ranges are 95% intervals. A few ms can move a win rate by points.", "players:"]
    for person in people:
        lines += _entry_lines(person)
    return "\n".join(lines)


def _entry_lines(person: Person) -> Iterator[str]:
    mean = person.reflexes.mean
    dropped = person.reflexes.dropped
    reasons = listed(f"{count:,} {reason}" for reason, count in dropped.items()) or "none"
    reflex = ", ".join(f"{key}: {value}" for key, value in person.reflexes.curve.reflex.items())
    yield f"  - name: {_in_quotes(person.name)}"
    yield f"    # Mean {mean.value:.0f} ms ({mean.low:.0f} to {mean.high:.0f}), from {person.used:,} times."
    yield f"    # Dropped: {reasons}."
    yield f"    reflex: {{{reflex}}}"
    ranges = person.ranges
    if ranges:
        yield _setting_line("shift_ms", ranges["shift_ms"], "from " + counted(person.sittings, "sitting"))
    for setting, (value, low, high) in person.settings.items():
        if setting in person.idle:
            continue
        if setting in ranges:
            yield _setting_line(setting, ranges[setting], f"measured {value:g}")
        else:
            yield _setting_line(setting, f"{value:g}", f"{low:g} to {high:g}")


def _setting_line(setting: str, value: str, comment: str) -> str:
    assignment = f"{setting}: {value}".ljust(_SETTING_WIDTH)
    return f"    {assignment} # {comment}"


def _chance(chance: float) -> str:
    """To three figures of its distance from 0 or 1. A range may not end at either, so it must not round to one."""
    distance = min(chance, 1 - chance)
    decimals = 2 - int(np.floor(np.log10(distance)))
    return f"{chance:.{decimals}f}".rstrip("0")


def _in_quotes(name: str) -> str:
    """YAML reads JSON's strings, and the escapes that `shown` writes."""
    return shown(json.dumps(name, ensure_ascii=False))
