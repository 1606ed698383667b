"""What a search found: for Python, and as the files of its folder."""

import dataclasses
from pathlib import Path
from typing import Any

from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.html.pages import card_page
from cardslap_analysis.html.rendering import render
from cardslap_analysis.text import page, section
from cardslap_sim.balancing.answer import Answer, by_path
from cardslap_sim.balancing.verdict import Verdict
from cardslap_sim.config.document import as_yaml
from cardslap_sim.reporting.outputs import footer, json_bytes, write_report
from cardslap_sim.storage.folder import Folder


def write_answer(answer: Answer, folder: Folder) -> None:
    heading = "# The rules that `cardslap-sim balance` chose. `cardslap-sim run` plays them.\n"
    best = heading + as_yaml(answer.best_config)
    folder.write_outputs({"best.yaml": best.encode(), "balance.json": json_bytes(answer.to_json())})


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
        described=answer.after.describe(),
        expected=_expected(answer),
        pictures=pictures,
        footer=footer(answer.loaded.plan),
    )
    write_report(folder, html, pictures)


def _expected(answer: Answer) -> Expected:
    return answer.loaded.plan.game.analysis.findings().expected(answer.after)


class Balance:
    """What `balance` returns. Its figures come from fresh games, played once after the search had chosen."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._verdict = Verdict(answer)

    @property
    def met(self) -> bool:
        """Whether each goal's whole interval is inside its bound. If not, these are the nearest rules found."""
        return not self._answer.unmet

    @property
    def changes(self) -> dict[str, Any]:
        """The chosen values, by path."""
        return by_path(self._answer.choice.changes)

    @property
    def metrics(self) -> dict[str, dict[str, float | None]]:
        """Each metric's `value`, `low` and `high` under the chosen rules, as in balance.json."""
        return self._answer.metrics

    @property
    def config(self) -> dict[str, Any]:
        """The config with the changes made, as in best.yaml. `run` takes it."""
        return self._answer.best_config

    @property
    def candidates(self) -> int:
        """How many sets of rules were played."""
        return self._answer.choice.candidates

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return self._answer.games

    @property
    def findings(self) -> list[str]:
        """The verdict, the rule card, and the table before and after, in sentences. Their wording may change."""
        verdict = self._verdict
        return [verdict.headline, *verdict.house_rules, *verdict.sentences, verdict.caveat]

    @property
    def card(self) -> str:
        """The chosen rules as one HTML page, to print and play from."""
        return card_page(self._answer.after, self._answer.title, _expected(self._answer), self._verdict.warning)

    @property
    def folder(self) -> Path | None:
        """The results folder, if there is one."""
        return self._answer.folder

    def __str__(self) -> str:
        verdict = self._verdict
        return page(
            [self._answer.title, verdict.headline],
            section("House rules", verdict.house_rules),
            section("What they do", verdict.sentences),
            [verdict.caveat],
            section("In the config", verdict.hints),
        )

    def __repr__(self) -> str:
        return f"<Balance: met={self.met}, changes={self.changes}>"

    def _repr_html_(self) -> str:
        verdict = self._verdict
        return render("notebook.html", lines=[verdict.headline, *verdict.house_rules], table=verdict.before_and_after())
