"""Sittings of the reflex test, and their file, which is just like the one that the test itself saves."""

import csv
import io
import re
import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cardslap_sim as cs

HEADINGS = ["player", "round", "trial", "card", "pattern", "rt_ms", "date"]
_TRIAL = re.compile(r"(10|[2-9AJQK])[SHDC],(none|double|sandwich),(\d{1,5}(\.\d+)?)?", re.ASCII)
# A spreadsheet would run a name that starts like a formula, so such a name gets an apostrophe.
_NEEDS_APOSTROPHE = re.compile(r"^(?=[-=+@'])")
_APOSTROPHE = re.compile(r"^'(?=[-=+@'])")
# The reflex test's screens.js judges a sitting in the same way.
_FASTEST_MS = 100
_FEWEST_DOUBLES = 3


class ShownCard(NamedTuple):
    """One card, as the file has it."""

    number: str
    card: str
    pattern: str
    ms: str  # empty if it was not slapped


class Sitting(NamedTuple):
    name: str
    round: int
    date: str  # empty if it is not known
    trials: tuple[ShownCard, ...]

    def catches(self, *patterns: str) -> list[float]:
        """The times of the slaps on these patterns, without those that were too quick to be reactions."""
        times = [float(trial.ms) for trial in self.trials if trial.ms and trial.pattern in patterns]
        return [ms for ms in times if ms >= _FASTEST_MS]

    @property
    def wrong_slaps(self) -> int:
        return sum(1 for trial in self.trials if trial.ms and trial.pattern == "none")

    @property
    def flaw(self) -> str:
        """Why it says nothing of their speed, or else empty."""
        plain_cards = sum(1 for trial in self.trials if trial.pattern == "none")
        if not any(trial.ms for trial in self.trials):
            return "no slaps"
        if self.wrong_slaps > plain_cards / 2:
            return "too many wrong slaps"
        if len(self.catches("double")) < _FEWEST_DOUBLES:
            return "too few catches"
        return ""

    @property
    def mean_ms(self) -> int | None:
        times = self.catches("double", "sandwich")
        return round(statistics.fmean(times)) if times else None


def next_round(sittings: Iterable[Sitting]) -> int:
    return 1 + max((sitting.round for sitting in sittings), default=0)


def read_trials(lines: Sequence[str]) -> tuple[ShownCard, ...]:
    """From what the reflex test sends, which is a line such as `7H,double,412.5` for each card."""
    if not lines or not all(_TRIAL.fullmatch(line) for line in lines):
        raise cs.InputError("That is not a sitting of the reflex test")
    return tuple(ShownCard(str(number), *line.split(",")) for number, line in enumerate(lines, start=1))


def from_csv(data: bytes | None) -> tuple[Sitting, ...]:
    """Raises ValueError or csv.Error for anything that `as_csv` could not write back whole."""
    if not data:
        return ()
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    if {*(rows.fieldnames or ()), "date"} != {*HEADINGS}:
        raise ValueError("other columns")

    trials: dict[tuple[str, int], list[ShownCard]] = {}
    dates: dict[tuple[str, int], str] = {}
    for row in rows:
        if None in row or None in row.values():
            raise ValueError("too many cells, or too few")
        name, round_number, number, card, pattern, ms, date = (row.get(heading, "") for heading in HEADINGS)
        key = (_APOSTROPHE.sub("", name), int(round_number))
        if not _TRIAL.fullmatch(f"{card},{pattern},{ms}") or dates.setdefault(key, date) != date:
            raise ValueError("not a trial of this sitting")
        trials.setdefault(key, []).append(ShownCard(number, card, pattern, ms))
    return tuple(Sitting(*key, dates[key], tuple(own)) for key, own in trials.items())


def as_csv(sittings: Iterable[Sitting]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADINGS)
    for sitting in sittings:
        name = _NEEDS_APOSTROPHE.sub("'", sitting.name)
        writer.writerows([name, sitting.round, *trial, sitting.date] for trial in sitting.trials)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark
