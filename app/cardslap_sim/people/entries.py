"""A fitted person as a config entry, a table row, JSON and YAML."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cardslap_analysis.fitting.estimates import Estimate, Reflexes
from cardslap_analysis.fitting.ranges import chance_range, shift_range
from cardslap_analysis.text import counted, listed, shown


@dataclass(frozen=True)
class Person:
    """`read` and `mean_ms` cover all their numbers above 0, used or not."""

    name: str
    read: int
    mean_ms: float
    reflexes: Reflexes
    sittings: int
    with_ranges: bool

    @property
    def used(self) -> int:
        return len(self.reflexes.times)

    @property
    def settings(self) -> dict[str, Estimate]:
        """What the reflex test measured besides `reflex`, to the digits that are worth printing."""
        return {
            setting: Estimate(*(round(value, 1 if setting.endswith("_ms") else 3) for value in estimate))
            for setting, estimate in self.reflexes.settings.items()
        }

    @property
    def ranges(self) -> dict[str, str]:
        """The settings that are given as `a to b`."""
        if not self.with_ranges:
            return {}
        ranges = {"shift_ms": "{:.0f} to {:.0f}".format(*shift_range(self.reflexes.standard_error, self.sittings))}
        if self.reflexes.misses:
            ranges["miss"] = " to ".join(map(_chance, chance_range(*self.reflexes.misses)))
        return ranges

    def entry(self) -> dict[str, Any]:
        return {"name": self.name, "reflex": self.reflexes.curve.reflex, **self._values(), **self.ranges}

    def row(self) -> dict[str, Any]:
        return {**self._counts(), "dist": self.reflexes.curve.family, **self._values()}

    def record(self) -> dict[str, Any]:
        intervals = {setting: [low, high] for setting, (_, low, high) in self.settings.items()}
        return {**self._counts(), "dropped": self.reflexes.dropped, **self.entry(), "intervals": intervals}

    def _values(self) -> dict[str, float]:
        return {setting: estimate.value for setting, estimate in self.settings.items()}

    def _counts(self) -> dict[str, Any]:
        mean = dict(zip(("reflex_ms", "reflex_low", "reflex_high"), self.reflexes.mean, strict=True))
        return {"name": self.name, "read": self.read, "mean_ms": self.mean_ms, "used": self.used, **mean}


def players_yaml(sources: Sequence[str], people: Sequence[Person]) -> str:
    """A `players:` list to paste, with all that explains it in comments."""
    lines = [f"# {source}" for source in sources]
    if people[0].with_ranges:
        lines += ["# A setting written `a to b` is 90% sure to lie between. Ranges in comments are 95% intervals."]
        lines += ["uncertainty: typical", "players:"]
    else:
        lines += ["# Ranges are 95% intervals. A few ms can move a win rate by points.", "players:"]
    return "\n".join([*lines, *(line for person in people for line in _entry_lines(person))])


def _entry_lines(person: Person) -> Iterator[str]:
    mean, dropped = person.reflexes.mean, person.reflexes.dropped
    reasons = listed(f"{count:,} {reason}" for reason, count in dropped.items()) or "none"
    reflex = ", ".join(f"{key}: {value}" for key, value in person.reflexes.curve.reflex.items())
    yield f"  - name: {_in_quotes(person.name)}"
    yield f"    # Mean {mean.value:.0f} ms ({mean.low:.0f} to {mean.high:.0f}), from {person.used:,} times."
    yield f"    # Dropped: {reasons}."
    yield f"    reflex: {{{reflex}}}"
    ranges = person.ranges
    if ranges:
        yield f"    {'shift_ms: ' + ranges['shift_ms']:<23} # from {counted(person.sittings, 'sitting')}"
    for setting, (value, low, high) in person.settings.items():
        if setting in ranges:
            yield f"    {f'{setting}: {ranges[setting]}':<23} # measured {value:g}"
        else:
            yield f"    {f'{setting}: {value:g}':<24}# {low:g} to {high:g}"


def _chance(chance: float) -> str:
    """To three figures of its distance from 0 or 1, neither of which has log odds."""
    return f"{chance:.{2 - int(np.floor(np.log10(min(chance, 1 - chance))))}f}".rstrip("0")


def _in_quotes(name: str) -> str:
    """YAML reads JSON's strings, and the escapes that `shown` writes."""
    return shown(json.dumps(name, ensure_ascii=False))
