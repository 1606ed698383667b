"""`fit`: from a file of reaction times to players."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from cardslap_analysis.fitting import estimates
from cardslap_analysis.fitting.estimates import Reflexes, TooFewTimesError
from cardslap_analysis.fitting.families import FAMILIES
from cardslap_analysis.text import shown
from cardslap_sim.errors import InputError
from cardslap_sim.people.entries import Person, players_yaml
from cardslap_sim.people.lab_files.cells import MS_PER_UNIT
from cardslap_sim.people.lab_files.reading import Reading, Trials, read_file
from cardslap_sim.people.messages import some, warn
from cardslap_simulate.fields import folded, quoted, read_name, unknown
from cardslap_simulate.players import MAX_PLAYERS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ENOUGH_TIMES = 30
_MAX_DROPPED_SHARE = 0.1


class Fit:
    """Players fitted to measured times, as `fit` returns them. `print` shows them as a config's YAML."""

    def __init__(self, reading: Reading, people: list[Person]) -> None:
        self._column, self._unit, self._by = reading.column, reading.unit, reading.by
        self._people = people

    @property
    def column(self) -> str:
        """The column that the times were read from."""
        return self._column

    @property
    def unit(self) -> str:
        """The file's unit, `s` or `ms`. All results are in ms."""
        return self._unit

    @property
    def people(self) -> pd.DataFrame:
        """A row per person.

        `read` and `mean_ms` cover all their numbers above 0. `used` of those were fitted, and have the mean
        `reflex_ms`, with a 95% interval from `reflex_low` to `reflex_high`. `dist` is the family that was
        kept. A file from the reflex test adds `miss`, `difficulty_miss`, `difficulty_ms` and `false_slap`.
        """
        return pd.DataFrame([person.row() for person in self._people])

    @property
    def players(self) -> list[dict[str, Any]]:
        """The people as a config's `players`."""
        return [person.entry() for person in self._people]

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draws each person's times and fitted curve, into `ax` if one is given."""
        from cardslap_analysis.fitting.chart import draw_fits

        return draw_fits({person.name: person.reflexes for person in self._people}, ax)

    def __str__(self) -> str:
        return players_yaml(self._source(), self._people)

    def __repr__(self) -> str:
        return f"{self._source()}\n{self._rounded().to_string(index=False)}"

    def _repr_html_(self) -> str:
        return self._rounded().to_html(index=False, border=0, na_rep="")

    def _rounded(self) -> pd.DataFrame:
        people = self.people.assign(name=lambda rows: rows["name"].map(shown))
        return people.round(dict.fromkeys(["mean_ms", "reflex_ms", "reflex_low", "reflex_high"], 1))

    def _source(self) -> str:
        by = f", and people from {quoted(self._by)}" if self._by else ", as one person's"
        return shown(f"Read times in {self._unit} from {quoted(self._column)}{by}.")

    def to_dict(self) -> dict[str, Any]:
        """What `fit --json` prints."""
        people = [person.record() for person in self._people]
        return {"column": self._column, "unit": self._unit, "by": self._by, "people": people}


def fit(
    file: str | os.PathLike[str],
    *,
    column: str | None = None,
    unit: str | None = None,
    by: str | None = None,
    dist: str | None = None,
) -> Fit:
    """Fits a player to each person's reaction times in a CSV, TSV or xlsx file, or a list of numbers.

    `column` names the times, `unit` is `"s"` or `"ms"`, and `by` names the column of people (`"none"` pools
    them). Each is found if left out. `dist` is the family to fit, by default the best by AIC.

    Raises an `InputError` that names the cause if the file cannot be read, or could be read in two ways.
    """
    for kind, typed, known in (("unit", unit, MS_PER_UNIT), ("dist", dist, FAMILIES)):
        if typed is not None and folded(typed) not in known:
            raise InputError(unknown(kind, typed, known))
    try:
        reading = read_file(Path(file), column, unit and folded(unit), by)
        people = _fit_people(reading, dist and folded(dist))
    except InputError as error:
        raise InputError(*(f"{os.fspath(file)}: {fault}" for fault in error.args)) from None
    _warn_of_weak_fits(people)
    return Fit(reading, people)


def _fit_people(reading: Reading, family: str | None) -> list[Person]:
    people, unfit = [], {}
    for name, trials in reading.people.items():
        try:
            read_name(name)
        except ValueError as error:
            raise InputError(f"the name {quoted(name)} {error}") from None
        try:
            reflexes = _estimate(trials, family)
        except TooFewTimesError as error:
            unfit[name] = error
            continue
        read = trials.ms[trials.ms > 0]
        people.append(Person(name, len(read), float(read.mean()), reflexes))
    if unfit:
        name, reason = next(iter(unfit.items()))
        if not people:
            pool = ", or pool the people with --by none" if len(unfit) > 1 else ""
            source = f"{quoted(reading.column)} in {reading.unit}"
            raise InputError(f"{reason} ({quoted(name)}, from {source}). Check --column and --unit{pool}")
        warn(f"Left out {some(unfit, 5, 'and')}: {reason}.")
    return people


def _estimate(trials: Trials, family: str | None) -> Reflexes:
    if trials.difficulty is None:
        return estimates.from_times(trials.ms, family)
    return estimates.from_slaps(trials.ms, trials.difficulty, family)


def _warn_of_weak_fits(people: list[Person]) -> None:
    if few := [person.name for person in people if person.used < _ENOUGH_TIMES]:
        warn(f"Too few trials for {some(few, 5, 'and')}: a fit to under {_ENOUGH_TIMES} times is rough. Measure more.")
    cut = [
        person.name
        for person in people
        if not person.reflexes.settings and person.used < (1 - _MAX_DROPPED_SHARE) * person.read
    ]
    if cut:
        warn(
            f"Over {_MAX_DROPPED_SHARE:.0%} of the times of {some(cut, 5, 'and')} are too fast or too slow to be "
            "reactions, so the rest may mislead. Check the column and the unit."
        )
    if len(people) > MAX_PLAYERS:
        warn(f"A table seats {MAX_PLAYERS}, so choose among these {len(people):,} people.")
