"""A finished search as plain data, which its folder keeps. It is never searched again, by any later version."""

import contextlib
import json
from typing import Any, NamedTuple, Self

from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.html.pages import card_page
from cardslap_analysis.html.rendering import render
from cardslap_analysis.text import listed, page, section
from cardslap_sim.balancing.answer import Answer
from cardslap_sim.balancing.verdict import Verdict
from cardslap_sim.config import loading
from cardslap_sim.config.document import Document
from cardslap_sim.config.paths import without
from cardslap_sim.errors import ConfigError
from cardslap_sim.reporting.describing import describe
from cardslap_sim.searching.folders import ANSWER
from cardslap_sim.storage.folder import Damaged, Folder


class Finished(NamedTuple):
    figures: dict[str, Any]  # as in balance.json
    config: dict[str, Any]  # as in best.yaml
    findings: list[str]
    text: str  # for the terminal
    card: str  # as HTML
    notebook: str

    @classmethod
    def of(cls, answer: Answer) -> Self:
        verdict = Verdict(answer)
        text = page(
            [answer.title, verdict.headline],
            section("House rules", verdict.house_rules),
            section("Tips for everyone", answer.tips),
            section("What they do", verdict.sentences),
            [verdict.caveat],
            section("In the config", verdict.hints),
        )
        lines = [verdict.headline, *verdict.house_rules]
        return cls(
            figures=answer.to_json(),
            config=answer.best_config,
            findings=[*lines, *verdict.sentences, verdict.caveat],
            text=text,
            card=card_page(answer.described, answer.title, answer.expected, verdict.warning),
            notebook=render("notebook.html", lines=lines, table=verdict.before_and_after()),
        )

    def save(self, folder: Folder) -> None:
        folder.add_json(ANSWER, self._asdict())
        folder.commit()

    @classmethod
    def read(cls, folder: Folder, loaded: loading.Loaded) -> Self | None:
        """None if the search is not over. Without its own file, what it wrote for people to read will do."""
        with contextlib.suppress(Damaged):
            return cls(**folder.read_json(ANSWER))
        if not folder.is_of_this_version:  # or else its journal leads to the same answer, in full
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError, ConfigError):
                return cls._from_outputs(folder, loaded)
        return None

    @classmethod
    def _from_outputs(cls, folder: Folder, loaded: loading.Loaded) -> Self:
        figures = json.loads((folder.path / "balance.json").read_bytes())
        config = without(loading.read(folder.path / "best.yaml").tree, "defaults")
        config["defaults"] = loaded.base.defaults.saved()
        best = loading.load(Document(config))
        described, metrics = describe(best.plan.game, best.own), figures["metrics"]

        title = best.plan.title or best.plan.name_of_game
        headline = (
            "The goals are met." if figures["met"] else "These rules came nearest, but do not meet all the goals."
        )
        wins = listed(f"{name} {metrics[f'win_rate.{name}']['value']:.0%}" for name in best.own.names)
        length = f"A game usually takes about {metrics['minutes.median']['value']:.2g} minutes."
        expected = Expected(length, [f"Wins go to {wins}."])
        effects = [expected.length, *expected.wins]
        findings = [headline, *described.rules, *effects]
        return cls(
            figures,
            config,
            findings,
            text=page([title, headline], section("Rules", described.rules), section("What they do", effects)),
            card=card_page(described, title, expected, "" if figures["met"] else headline),
            notebook=render("notebook.html", lines=findings, table=None),
        )
