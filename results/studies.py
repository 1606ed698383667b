"""Plays the studies in configs/, and writes README.md and its pictures from what they show. Needs Chromium."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from playwright.sync_api import sync_playwright

import cardslap_sim as cs

HERE = Path(__file__).parent
CONFIGS = HERE.parent / "configs"
DPI = 140
SMALLEST_PAIR = 0.02  # the share of the variation from which a pair of rules gets a row
LENGTH_OF_A_NIGHT = ("series.games", "series.step", "rules.time_limit_min", "rules.rounds")


class Study:
    prefix = "study-"  # of its config's name

    def __init__(self, name: str, **overrides: Any) -> None:
        print(f"Playing {name} ...", flush=True)
        self.name = name
        self.config = cs.load_config(CONFIGS / f"{self.prefix}{name}.yaml", overrides=overrides)
        self.results = cs.run(self.config)

    def rows(self, metric: str, variant: str = "baseline") -> list[Any]:
        """One for each point of the sweep."""
        summary = self.results.summary
        return list(summary[(summary.metric == metric) & (summary.variant == variant)].itertuples())

    def value(self, metric: str, variant: str = "baseline", point: int = 0) -> float:
        return self.rows(metric, variant)[point].value

    def mean(self, metric: str, rule: str, value: object) -> float:
        """Over the points at which a rule has this value."""
        summary = self.results.summary
        return summary[(summary.metric == metric) & (summary[f"rules.{rule}"] == value)].value.mean()

    def shares(self, metrics: Iterable[str]) -> pd.DataFrame:
        """Each rule's share of the variation in each metric, from the rule that matters most down."""
        table = self.results.effects.pivot(index="paths", columns="metric", values="share")[list(metrics)]
        is_pair = table.index.str.contains("×")
        table = table[~is_pair | (table.max(axis=1) >= SMALLEST_PAIR)]
        return table.loc[table.sum(axis=1).sort_values(ascending=False, kind="stable").index]

    def chart(self, name: str, title: str, **options: Any) -> str:
        file = f"charts/{self.name}-{name}.png"
        self.results.plot(name, title=title, **options).savefig(HERE / file, dpi=DPI)
        return f"![{title}]({file})"


class Family(Study):
    """An uncertain family's half hour: with no handicap, with a ladder, and with tokens."""

    def __init__(self, game: str) -> None:
        config = CONFIGS / f"study-fair-{game}.yaml"
        self.tokens = cs.balance(config)
        self.ladder = cs.balance(cs.load_config(config, overrides={"balance.without": ["tokens"]}))
        assert self.tokens.met
        night = {path: value for path, value in self.tokens.changes.items() if path in LENGTH_OF_A_NIGHT}
        variants = {"no handicap": night, "ladder": self.ladder.changes, "tokens": self.tokens.changes}
        idle = {f"idle, {name}": changes | {"players.Mia.miss": 0.99} for name, changes in variants.items()}
        super().__init__(f"fair-{game}", variants=variants | idle)
        self.equals = Study(
            f"fair-{game}",
            players=3,
            uncertainty="none",
            games=200_000,
            skill_probe_ms=50,
            variants={name: _of_the_table(changes) for name, changes in variants.items()},
            sweep={"players.P1.miss": [0.03, 0.3]},
        )


class SlapGame(Study):
    """A shipped example, played by four equal adults, and with a child in the first one's seat."""

    prefix = ""

    def __init__(self, name: str) -> None:
        with_a_child = {"with a child": {"players.P1.profile": "child"}}
        super().__init__(name, players=4, uncertainty="none", games=200_000, skill_probe_ms=50, variants=with_a_child)


def _of_the_table(changes: dict[str, Any]) -> dict[str, Any]:
    return {path: value for path, value in changes.items() if not path.startswith("players.")}


def change(row: Any, scale: int = 1) -> str:
    if row.diff_low <= 0 <= row.diff_high:
        return "no clear change"
    return f"{row.diff * scale:+.1f}".replace("-", "−")


def changes(by_path: dict[str, Any]) -> str:
    return ", ".join(f"`{path.removeprefix('players.')}: {value}`".replace("'", "") for path, value in by_path.items())


def picture_the_card() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cs.balance(CONFIGS / "starter.yaml", out=folder)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path(folder, "report.html").as_uri())
        page.locator(".card").screenshot(path=HERE / "charts/starter-card.png")


def main() -> None:
    templates = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters |= {
        "percent": lambda share, places=0: f"{share:.{places}%}",
        "whole": "{:,.0f}".format,
        "change": change,
        "changes": changes,
    }
    article = templates.from_string((HERE / "article.md.jinja").read_text(encoding="utf-8"))
    (HERE / "README.md").write_text(article.render(study=Study, family=Family, slap_game=SlapGame), encoding="utf-8")
    cs.run(CONFIGS / "starter.yaml").plot("wins").savefig(HERE / "charts/starter-wins.png", dpi=DPI)
    picture_the_card()


if __name__ == "__main__":
    main()
