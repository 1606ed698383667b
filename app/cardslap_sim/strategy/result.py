"""What a search for tactics found: for Python, and as the files of its folder."""

import copy
import functools
import json
from collections.abc import Sequence
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import pandas as pd

from cardslap_analysis.html.rendering import render
from cardslap_analysis.tactics.findings import findings
from cardslap_analysis.tactics.study import Studies, Study, Trick
from cardslap_sim.errors import InputError
from cardslap_sim.reporting.outputs import csv_bytes, write_report
from cardslap_sim.storage.folder import Folder
from cardslap_simulate.settings.reading import unknown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from cardslap_analysis.charts.chart import Chart

_FIGURES = ["win_rate", "gain", "low", "high", "minutes", "unfinished_rate"]
_MOST_SUGGESTIONS = 50


class Tactics:
    """What `tactics` returns. Its figures come from fresh games, which had no part in choosing a tactic.

    `print` shows the findings, as the command does.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> found = cs.tactics({"game": "slap", "players": 2}, games=20_000)
    >>> found.best.player.tolist()
    ['P1', 'P2']
    """

    def __init__(self, found: Studies, folder: Path | None) -> None:
        self._found = found
        self._folder = folder

    @functools.cached_property
    def best(self) -> pd.DataFrame:
        """A row per scenario and player, as in tactics.csv. `changes` is empty where nothing pays."""
        return _frame([(study, trick) for study in self._found.studies for trick in study.best])

    @functools.cached_property
    def tried(self) -> pd.DataFrame:
        """As `best`, for every tactic by itself, as in tried.csv."""
        return _frame([(study, trick) for study in self._found.studies for trick in study.tried])

    @functools.cached_property
    def exploit(self) -> pd.DataFrame:
        """Each scenario's row of `best` that has the largest gain."""
        return _frame([(study, study.top) for study in self._found.studies])

    @functools.cached_property
    def settled(self) -> pd.DataFrame:
        """A row per scenario, as in settled.csv: the table once everyone knows, and as `before.METRIC` until then."""
        return pd.DataFrame([_settled_row(study) for study in self._found.studies])

    @property
    def findings(self) -> list[str]:
        """What the search found, in sentences. Their wording may change."""
        return findings(self._found).as_list()

    @property
    def folder(self) -> Path | None:
        """The results folder, if there is one."""
        return self._folder

    @property
    def charts(self) -> list[str]:
        """The names that `plot` takes."""
        return ["tactics", "exploit"]

    def plot(
        self,
        name: str = "tactics",
        ax: "Axes | None" = None,
        *,
        scenarios: str | Sequence[str] | None = None,
        player: str | None = None,
        title: str | EllipsisType | None = ...,
    ) -> "Figure":
        """Draws a chart.

        Parameters
        ----------
        name
            `tactics` ranks one player's tactics, and `exploit` compares the scenarios.
        ax
            The matplotlib axes to draw into. The default is a new figure.
        scenarios
            Names of scenarios. The default is the first for `tactics`, and all for `exploit`.
        player
            Whose tactics. The default is whoever gains most.
        title
            Replaces the finding that is its title. None leaves the title off.

        Returns
        -------
        matplotlib.figure.Figure
            The figure that it is in.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> cs.tactics({"game": "slap", "players": 2}, games=20_000).plot("tactics").savefig("tactics.png")
        """
        from cardslap_analysis.charts.chart import View, draw

        if name not in self.charts:
            raise InputError(unknown("chart", name, self.charts))
        studies = self._found.studies
        if scenarios is not None:
            studies = [self._study(one) for one in ([scenarios] if isinstance(scenarios, str) else scenarios)]
        if not studies or (name == "tactics" and scenarios and studies[1:]):
            raise InputError(f"the chart '{name}' cannot show {len(studies)} scenarios. Give scenarios= one name")
        names = [trick.player for trick in studies[0].best]
        if player is not None and player not in names:
            raise InputError(unknown("player", player, names))
        return draw(_chart(name, studies, player), View([]), ax, title, _prefix(name, self._found, studies[0]))[0]

    def _study(self, name: str) -> Study:
        by_name = {study.scenario: study for study in self._found.studies}
        if name not in by_name:
            raise InputError(unknown("scenario", name, list(by_name)[:_MOST_SUGGESTIONS]))
        return by_name[name]

    def __str__(self) -> str:
        return findings(self._found).as_text()

    def __repr__(self) -> str:
        return f"<Tactics: {self._found.title!r}, exploit={self._found.studies[0].top.worth:.3f}>"

    def _repr_html_(self) -> str:
        return render("notebook.html", lines=self.findings, table=None)


def _frame(tricks: list[tuple[Study, Trick]]) -> pd.DataFrame:
    rows = [
        (study.scenario, one.player, copy.deepcopy(one.changes), *_figures(one), one.words) for study, one in tricks
    ]
    frame = pd.DataFrame(rows, columns=["scenario", "player", "changes", *_FIGURES, "advice"])
    return frame.astype(dict.fromkeys(_FIGURES, float))


def _figures(trick: Trick) -> tuple[float | None, ...]:
    return trick.win_rate, *trick.gain, trick.minutes, trick.unfinished_rate


def _settled_row(study: Study) -> dict[str, Any]:
    ending, changes, _, figures = study.settled
    row = {"scenario": study.scenario, "changes": copy.deepcopy(changes), "is_stable": ending == "stable"}
    after = {name: figure.after.value for name, figure in figures.items()}
    return row | after | {f"before.{name}": figure.before.value for name, figure in figures.items()}


def _chart(name: str, studies: list[Study], player: str | None = None) -> "Chart":
    from cardslap_analysis.tactics.charts import exploit_chart, tactics_chart

    return tactics_chart(studies[0], player) if name == "tactics" else exploit_chart(studies)


def _prefix(name: str, found: Studies, study: Study) -> str:
    return f"{study.heading}: " if name == "tactics" and found.studies[1:] else ""


def write_tables(found: Studies, folder: Folder) -> None:
    result = Tactics(found, None)
    tables = {"tactics.csv": result.best, "tried.csv": result.tried, "settled.csv": result.settled}
    as_json = functools.partial(json.dumps, ensure_ascii=False)
    folder.write_outputs(
        {name: csv_bytes(one.assign(changes=one.changes.map(as_json))) for name, one in tables.items()}
    )


def write_tactics_report(found: Studies, folder: Folder, footer: str) -> None:
    from cardslap_analysis.charts.chart import Picture, View
    from cardslap_analysis.tactics.pages import report

    first, *others = found.studies
    names = ["tactics"] * bool(first.tried) + ["exploit"] * bool(others)
    pictures = [Picture.of(name, _chart(name, found.studies), View([]), _prefix(name, found, first)) for name in names]
    write_report(folder, report(found, pictures, footer), pictures)
