"""`fit`: from reaction times to players."""

import dataclasses
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from cardslap_analysis.fitting import estimates
from cardslap_analysis.fitting.estimates import MIN_TIMES, TIMED_OUT, TooFewTimesError
from cardslap_analysis.fitting.families import FAMILIES
from cardslap_analysis.text import shown
from cardslap_sim.config import loading
from cardslap_sim.config.idle import traits_idle_for_a_newcomer
from cardslap_sim.errors import InputError
from cardslap_sim.measuring.entries import Person, players_yaml
from cardslap_sim.measuring.joining import sittings_by_name
from cardslap_sim.measuring.lab_files.reading import Reading, Times, read_trials
from cardslap_sim.measuring.lab_files.units import UNITS, is_human, unit_advice
from cardslap_sim.measuring.messages import MAX_NAMED, some, warn, warnings_prefixed
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.settings.reading import folded, quoted, read_name, unknown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Data: TypeAlias = str | os.PathLike[str] | pd.DataFrame

_ENOUGH_TIMES = 30
_MAX_DROPPED_SHARE = 0.1


class Fit:
    """Players fitted to measured times. `print` shows them as a config's YAML.

    `fit` makes one: do not call this class yourself.

    Attributes
    ----------
    players : list of dict
        The people as a config's `players`.
    people : pandas.DataFrame
        A row per person, with counts, means and intervals.
    column, unit : str
        Where the times were read from, and in which unit.

    Examples
    --------
    >>> import pandas as pd
    >>> import cardslap_sim as cs
    >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
    >>> cs.load_config({"game": "ratscrew", "players": [*fitted.players, "Dad"]}).game
    'ratscrew'
    """

    def __init__(self, readings: list[Reading], people: list[Person]) -> None:
        self._column = readings[0].column
        self._unit = readings[0].unit
        self._by = readings[0].by
        self._sources = [_source(reading, among_several=len(readings) > 1) for reading in readings]
        self._people = people

    @property
    def column(self) -> str:
        """The column that the times were read from.

        Returns
        -------
        str
            Its heading, in the first file.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> fitted.column
        'rt'
        """
        return self._column

    @property
    def unit(self) -> str:
        """The unit that the times were read in. All results are in ms.

        Returns
        -------
        str
            The first file's unit, such as `s` or `ms`.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> fitted.unit
        'ms'
        """
        return self._unit

    @property
    def people(self) -> pd.DataFrame:
        """A row per person.

        Returns
        -------
        pandas.DataFrame
            `read` and `mean_ms` cover all their numbers above 0. `used` of those were fitted, and have the mean
            `reflex_ms`, with a 95% interval from `reflex_low` to `reflex_high`. `dist` is the family that was
            kept. Trials from the reflex test add `miss`, `difficulty_miss`, `difficulty_ms` and `false_slap`.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> fitted.people[["name", "used", "reflex_ms"]]
          name  used  reflex_ms
        0  Mia    40      600.0
        """
        return pd.DataFrame([person.row() for person in self._people])

    @property
    def players(self) -> list[dict[str, Any]]:
        """The people as a config's `players`.

        Returns
        -------
        list of dict
            Each has a `name`, a `reflex`, and any other setting that was measured.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> [player["name"] for player in fitted.players]
        ['Mia']
        """
        return [person.entry() for person in self._people]

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draws each person's times and fitted curve.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            The axes to draw into. By default, a new figure is made.

        Returns
        -------
        matplotlib.figure.Figure
            The figure that holds the chart.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> fitted.plot().savefig("reflexes.png")
        """
        from cardslap_analysis.fitting.chart import draw_fits

        return draw_fits({person.name: person.reflexes for person in self._people}, ax)

    def __str__(self) -> str:
        return players_yaml(self._sources, self._people)

    def __repr__(self) -> str:
        return "\n".join([*self._sources, self._rounded().to_string(index=False)])

    def _repr_html_(self) -> str:
        return self._rounded().to_html(index=False, border=0, na_rep="")

    def _rounded(self) -> pd.DataFrame:
        people = self.people.assign(name=lambda rows: rows["name"].map(shown))
        return people.round(dict.fromkeys(["mean_ms", "reflex_ms", "reflex_low", "reflex_high"], 1))

    def to_dict(self) -> dict[str, Any]:
        """What `cardslap-sim fit --json` prints.

        Returns
        -------
        dict
            Plain data: `column`, `unit`, `by` and `people`, and with `ranges` also `uncertainty`.

        Examples
        --------
        >>> import pandas as pd
        >>> import cardslap_sim as cs
        >>> fitted = cs.fit(pd.DataFrame({"player": "Mia", "rt": [500, 550, 600, 650, 700] * 8}))
        >>> fitted.to_dict()["by"]
        'player'
        """
        people = [person.record() for person in self._people]
        uncertainty = {"uncertainty": "typical"} if self._people[0].with_ranges else {}
        return {"column": self._column, "unit": self._unit, "by": self._by, **uncertainty, "people": people}


def fit(
    file: Data | Iterable[Data],
    *more_files: Data,
    column: str | None = None,
    unit: str | None = None,
    by: str | None = None,
    dist: str | None = None,
    ranges: bool = False,
    config: Any = None,
) -> Fit:
    """Fits a player to each person's reaction times.

    Parameters
    ----------
    file : str, path or pandas.DataFrame, or a list of them
        A CSV, TSV, xlsx or JSON file, a file with a list of numbers, or a DataFrame with the columns of such a file.
        A DataFrame's cells may be numbers or text, with `""` or NaN for no response.
    more_files : str, path or pandas.DataFrame
        Several, as `fit(a, b)` or `fit([a, b])`, are read alike, and their people are joined by name.
    column : str, optional
        The column of times, by its heading or its number from 1. It is found if left out.
    unit : {"s", "ms", "0.1ms", "log_ms"}, optional
        The unit of the times. `"log_ms"` is the natural logarithm of ms. Only the first two are found if left out.
    by : str, optional
        The column of people, or `"none"` to pool them. It is found if left out.
    dist : str, optional
        The family to fit, such as `"exgaussian"`. By default, the best by AIC.
    ranges : bool, default False
        Whether each player's `shift_ms` and `miss` are 90% ranges, such as `"-80 to 80"`.
    config : str, path, dict or Config, optional
        The config that the players are for. What was measured and would do nothing in its game is left out.

    Returns
    -------
    Fit
        The players, with their estimates and a chart.

    Raises
    ------
    InputError
        If the times cannot be read, or could be read in two ways. It names the cause.

    Examples
    --------
    >>> from pathlib import Path
    >>> import pandas as pd
    >>> import cardslap_sim as cs
    >>> trials = pd.DataFrame({"player": "Mia", "rt": [0.5, 0.55, 0.6, 0.65, 0.7] * 8})
    >>> cs.fit(trials, dist="normal").players[0]["reflex"]["mean"]
    600.0
    >>> _ = Path("Dad.txt").write_text("410 455 480 520 565 " * 8)
    >>> [player["name"] for player in cs.fit(trials, "Dad.txt").players]
    ['Mia', 'Dad']
    """
    unit = _one_of(UNITS, "unit", unit)
    family = _one_of(FAMILIES, "dist", dist)
    files: list[Data] = [file] if isinstance(file, str | os.PathLike | pd.DataFrame) else list(file)
    files += more_files
    if not files:
        raise InputError("fit needs at least one file")

    readings = [
        _read(one, number, column, unit, by, among_several=len(files) > 1) for number, one in enumerate(files, 1)
    ]
    sittings = sittings_by_name(readings, pooled=by is not None and folded(by) == "none")
    try:
        people = _fit_people(sittings, readings[0], family, ranges)
    except InputError as error:
        names = ", ".join(reading.source for reading in readings)
        raise InputError(f"{names}: {error.args[0]}") from None
    _warn_of_weak_fits(people)
    if config is not None:
        loaded = getattr(config, "_loaded", None) or loading.load(loading.read(config))
        idle = traits_idle_for_a_newcomer(loaded)
        people = [dataclasses.replace(person, idle=idle.intersection(person.settings)) for person in people]
    return Fit(readings, people)


def _one_of(known: Collection[str], kind: str, typed: str | None) -> str | None:
    """An option's value in its usual spelling, or None if it was left out."""
    if typed is None:
        return None
    if folded(typed) not in known:
        raise InputError(unknown(kind, typed, known))
    return folded(typed)


def _read(
    file: Data, number: int, column: str | None, unit: str | None, by: str | None, *, among_several: bool
) -> Reading:
    """Says which file each error and warning is about."""
    if isinstance(file, pd.DataFrame):
        data, source = file, f"DataFrame {number}" if among_several else "DataFrame"
    else:
        data, source = Path(file), os.fspath(file)
    try:
        with warnings_prefixed(f"{source}: " if among_several else ""):
            reading = read_trials(data, source, column, unit, by)
            _doubt_the_unit(reading)
            return reading
    except InputError as error:
        raise InputError(*(f"{source}: {fault}" for fault in error.args)) from None


def _doubt_the_unit(reading: Reading) -> None:
    """Tenths of a ms and logarithms look just like ms and seconds, and only the result gives them away."""
    unlikely = {}
    for name, sittings in reading.people.items():
        ms = np.concatenate([sitting.ms[~sitting.timed_out] for sitting in sittings])
        times = ms[ms > 0]
        is_reflex_test = sittings[0].difficulty is not None  # whose unit is known
        if len(times) >= MIN_TIMES and not is_reflex_test and not is_human(np.median(times)):
            unlikely[name] = float(np.median(times))
    if unlikely:
        usual_ms = next(iter(unlikely.values()))
        warn(
            f"Read in {reading.unit}, a usual time of {_some_names(unlikely)} is about {usual_ms:,.0f} ms, "
            f"which is not a human reflex. {unit_advice(usual_ms, reading.unit)}."
        )


def _source(reading: Reading, *, among_several: bool) -> str:
    """A sentence on how a file was read."""
    file = f"{reading.source}: " if among_several else ""
    by = f", and people from {quoted(reading.by)}" if reading.by else ", as one person's"
    return shown(f"{file}Read times in {reading.unit} from {quoted(reading.column)}{by}.")


def _fit_people(sittings: dict[str, list[Times]], reading: Reading, family: str | None, ranges: bool) -> list[Person]:
    people = []
    left_out = {}
    for name, own_sittings in sittings.items():
        try:
            read_name(name)
        except ValueError as error:
            raise InputError(f"the name {quoted(name)} {error}") from None
        try:
            people.append(_fit_person(name, own_sittings, family, ranges))
        except TooFewTimesError as error:
            left_out[name] = error
    if left_out:
        name, reason = next(iter(left_out.items()))
        if not people:
            or_pool = ", or pool the people with --by none" if len(left_out) > 1 else ""
            source = f"{quoted(reading.column)} in {reading.unit}"
            raise InputError(f"{reason} ({quoted(name)}, from {source}). Check --column and --unit{or_pool}")
        warn(f"Left out {_some_names(left_out)}: {reason}.")
    return people


def _fit_person(name: str, sittings: list[Times], family: str | None, ranges: bool) -> Person:
    ms = np.concatenate([sitting.ms for sitting in sittings])
    difficulties = [sitting.difficulty for sitting in sittings if sitting.difficulty is not None]
    if difficulties:
        reflexes = estimates.from_slaps(ms, np.concatenate(difficulties), family)
    else:
        timed_out = np.concatenate([sitting.timed_out for sitting in sittings])
        reflexes = estimates.from_times(ms[~timed_out], family, int(timed_out.sum()))
    read = ms[ms > 0]
    sittings_with_times = [sitting for sitting in sittings if np.any(sitting.ms > 0)]
    return Person(name, len(read), float(read.mean()), reflexes, len(sittings_with_times), ranges)


def _warn_of_weak_fits(people: list[Person]) -> None:
    with_few = [person.name for person in people if person.used < _ENOUGH_TIMES]
    if with_few:
        warn(
            f"Too few trials for {_some_names(with_few)}: a fit to under {_ENOUGH_TIMES} times is rough. Measure more."
        )
    with_many_dropped = [person.name for person in people if _has_many_dropped(person)]
    if with_many_dropped:
        warn(
            f"Over {_MAX_DROPPED_SHARE:.0%} of the times of {_some_names(with_many_dropped)} are too fast or too slow "
            "to be reactions, so the rest may mislead. Check the column and the unit."
        )
    if len(people) > MAX_PLAYERS:
        warn(f"A table seats {MAX_PLAYERS}, so choose among these {len(people):,} people.")


def _has_many_dropped(person: Person) -> bool:
    is_reflex_test = bool(person.reflexes.settings)  # whose false slaps are read and not used, as they should be
    responses = person.read - person.reflexes.dropped.get(TIMED_OUT, 0)
    return not is_reflex_test and person.used < (1 - _MAX_DROPPED_SHARE) * responses


def _some_names(names: Iterable[str]) -> str:
    return some(names, MAX_NAMED, "and")
