"""The results of a run, for Python."""

import functools
import warnings
from collections.abc import Sequence
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.reporting.following import chances_frame, positions_frame
from cardslap_sim.reporting.summary import Summary
from cardslap_sim.storage.store import FolderStore

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from cardslap_sim.reporting.plotting import Gallery


class Results:
    """What `run` and `open_results` return. `print` shows the findings, as the command does.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> results = cs.run({"game": "ratuki"}, games=1000)
    >>> length = results.summary.set_index("metric").loc["minutes"]
    >>> bool(length.low < length.value < length.high)
    True
    """

    def __init__(self, summary: Summary) -> None:
        self._summary = summary

    @functools.cached_property
    def summary(self) -> pd.DataFrame:
        """A row per scenario and metric, as in summary.csv. It covers every game played."""
        return self._summary.to_frame()

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A row per stored game, as in games/. It warns if that is not every game."""
        games = self._summary.store.rows().to_pandas()
        if len(games) < self._summary.games:
            warnings.warn(
                f"These are {len(games):,} of the {self._summary.games:,} games played: the first of each scenario. "
                "`summary` covers every game, and keep_games='all' stores them all.",
                stacklevel=3,
            )
        return games

    @functools.cached_property
    def positions(self) -> pd.DataFrame:
        """A row per position of each game that is followed and stored, as in positions/. Empty without `follow`."""
        plan = self._summary.plan
        if plan.kept_games < plan.followed_games:
            warnings.warn(
                f"These are of the first {plan.kept_games:,} games of each scenario. `chances` covers every game that "
                "was followed, and keep_games='all' stores them all.",
                stacklevel=3,
            )
        return positions_frame(self._summary.store)

    @functools.cached_property
    def chances(self) -> pd.DataFrame:
        """The chance of winning by cards held, lead and deal, as in chances.csv. Empty without `follow`."""
        return chances_frame(self._summary.outcomes)

    @functools.cached_property
    def draws(self) -> pd.DataFrame:
        """A row for each of a scenario's first 4,096 draws, as in draws.parquet. Empty if nothing is unknown."""
        return self._summary.draws_frame()

    @functools.cached_property
    def effects(self) -> pd.DataFrame:
        """Each path's and pair's share of a metric's variance, as in effects.csv. Empty unless two paths are swept."""
        return self._summary.effects_frame()

    @functools.cached_property
    def checks(self) -> pd.DataFrame:
        """What was noted under `played` beside what the model expects, as in checks.csv. Empty with no `played`."""
        return self._summary.checks_frame()

    @property
    def findings(self) -> list[str]:
        """What the run found, in sentences. Each says which scenario it is about. Their wording may change."""
        return self._summary.findings.as_list()

    @property
    def highlights(self) -> dict[str, dict[str, dict[str, str]]]:
        """By scenario and metric, the main figures in words: each a `heading`, a `figure` and a `sentence`."""
        return {outcome.name: self._summary.highlights(outcome) for outcome in self._summary.outcomes}

    @property
    def card(self) -> str:
        """The first scenario's rules as one HTML page, to print and play from."""
        return self.card_with()

    def card_with(self, *notices: str, tips: Sequence[str] = ()) -> str:
        """Writes the card, with more for its players to know.

        Parameters
        ----------
        notices
            Sentences, which it sets apart above the full rules.
        tips
            Ways to play that everyone should know of, such as a `Balance`'s.

        Returns
        -------
        str
            The text of an HTML page.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> "Bed at eight." in cs.run({"game": "ratuki"}, games=100).card_with("Bed at eight.")
        True
        """
        from cardslap_analysis.html.pages import card_page

        if not self._summary.outcomes:
            raise InputError("no games have been played yet, so there is no card")
        expected = self._summary.expected().doubted(*notices)
        described = self._summary.outcomes[0].describe()
        described = described._replace(card=described.card._replace(tips=tuple(tips)))
        return card_page(described, self._summary.findings.title, expected)

    @property
    def complete(self) -> bool:
        """False for the folder of a run that was stopped, or is still going."""
        return self._summary.store.is_complete

    @property
    def folder(self) -> Path | None:
        """The results folder, if there is one."""
        store = self._summary.store
        return store.folder.path if isinstance(store, FolderStore) else None

    @property
    def charts(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._gallery.charts)

    def plot(
        self,
        name: str,
        ax: "Axes | None" = None,
        *,
        scenarios: str | Sequence[str] | None = None,
        metric: str | None = None,
        title: str | EllipsisType | None = ...,
    ) -> "Figure":
        """Draws a chart.

        Parameters
        ----------
        name
            One of `charts`.
        ax
            The matplotlib axes to draw into. The default is a new figure.
        scenarios
            Names of scenarios or variants. The default is all for a chart that compares, and otherwise the first.
        metric
            Replaces the chart's own, where it has one.
        title
            Replaces the finding that is its title. None leaves the title off.

        Returns
        -------
        matplotlib.figure.Figure
            The figure that it is in.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> results = cs.run({"game": "ratuki"}, games=1000)
        >>> results.plot("spread").savefig("spread.png")
        """
        return self._gallery.plot(name, ax, scenarios, metric, title)

    @functools.cached_property
    def _gallery(self) -> "Gallery":
        from cardslap_sim.reporting.plotting import Gallery

        return Gallery(self._summary)

    def __str__(self) -> str:
        return self._summary.findings.as_text()

    def __repr__(self) -> str:
        found = self._summary.findings
        return f"<Results: {found.title!r}, {found.subtitle!r}>"

    def _repr_html_(self) -> str:
        from cardslap_analysis.html.pages import notebook_table

        summary = self._summary
        return notebook_table(summary.findings, summary.outcomes, summary.headlines)
