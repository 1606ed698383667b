"""What a search found: for Python, and as the files of its folder."""

import copy
import dataclasses
from pathlib import Path
from typing import Any

from cardslap_analysis.html.rendering import render
from cardslap_sim.balancing.answer import Answer
from cardslap_sim.balancing.finished import Finished
from cardslap_sim.balancing.verdict import Verdict
from cardslap_sim.config.document import as_yaml
from cardslap_sim.reporting.outputs import footer, json_bytes, write_report
from cardslap_sim.storage.folder import Folder


def write_answer(finished: Finished, folder: Folder) -> None:
    heading = "# The rules that `cardslap-sim balance` chose. `cardslap-sim run` plays them.\n"
    best = heading + as_yaml(finished.config)
    folder.write_outputs({"best.yaml": best.encode(), "balance.json": json_bytes(finished.figures)})


def write_balance_report(answer: Answer, folder: Folder) -> None:
    from cardslap_analysis.charts import distributions, players, series_and_draws
    from cardslap_analysis.charts.chart import Picture, View

    sides = [dataclasses.replace(answer.before, variant="before"), dataclasses.replace(answer.after, variant="after")]
    pictures = [
        Picture.of(
            f"wins_{one.variant}", players.WINS, View([one], "", answer.before.names), f"{one.variant.capitalize()}. "
        )
        for one in sides
    ]
    pictures.append(Picture.of("lengths", distributions.STILL_GOING, View(sides, "minutes")))
    if answer.after.inputs.series and answer.loaded.plan.game.simulation.ladder:
        pictures.append(Picture.of("ladder", series_and_draws.CHARTS["ladder"], View(sides[1:], "")))
    html = render(
        "balance.html",
        title=answer.title,
        verdict=Verdict(answer),
        answer=answer,
        described=answer.described,
        expected=answer.expected,
        pictures=pictures,
        footer=footer(answer.loaded.plan),
    )
    write_report(folder, html, pictures)


class Balance:
    """What `balance` returns. Its figures come from fresh games, played once after the search had chosen.

    `print` shows the verdict and the rules, as the command does.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> options = {"players.P2.cards": [20, 26, 30]}
    >>> found = cs.balance({"game": "ratscrew", "players": 2, "uncertainty": "none", "balance": {"options": options}})
    >>> found.met, found.changes
    (True, {})
    """

    def __init__(self, finished: Finished, folder: Path | None) -> None:
        self._finished = finished
        self._folder = folder

    @property
    def met(self) -> bool:
        """Whether each goal's whole interval is inside its bound. If not, these are the nearest rules found."""
        return self._finished.figures["met"]

    @property
    def changes(self) -> dict[str, Any]:
        """The chosen values, by path."""
        return copy.deepcopy(self._finished.figures["changes"])

    @property
    def metrics(self) -> dict[str, dict[str, float | None]]:
        """Each metric's `value`, `low` and `high` under the chosen rules, as in balance.json."""
        return copy.deepcopy(self._finished.figures["metrics"])

    @property
    def config(self) -> dict[str, Any]:
        """The config with the changes made, as in best.yaml. `run` takes it."""
        return copy.deepcopy(self._finished.config)

    @property
    def candidates(self) -> int:
        """How many sets of rules were played."""
        return self._finished.figures["candidates"]

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return self._finished.figures["games"]

    @property
    def findings(self) -> list[str]:
        """The verdict, the rule card, and the table before and after, in sentences. Their wording may change."""
        return list(self._finished.findings)

    @property
    def tips(self) -> list[str]:
        """The ways to play that still gain 5 points of wins, which the card tells everyone."""
        return list(self._finished.figures.get("tips", []))

    @property
    def card(self) -> str:
        """The chosen rules as one HTML page, to print and play from."""
        return self._finished.card

    @property
    def folder(self) -> Path | None:
        """The results folder, if there is one."""
        return self._folder

    def __str__(self) -> str:
        return self._finished.text

    def __repr__(self) -> str:
        return f"<Balance: met={self.met}, changes={self.changes}>"

    def _repr_html_(self) -> str:
        return self._finished.notebook
