"""Plays the studies in configs/, and writes README.md, its pictures and docs/evidence.md. Needs Chromium."""

import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

import cardslap_sim as cs

HERE = Path(__file__).parent
CONFIGS = HERE.parent / "configs"
PAGES = {"article.md.jinja": HERE / "README.md", "evidence.md.jinja": HERE.parent / "docs/evidence.md"}
DPI = 140
GAMES_AT_A_TABLE = 250
SMALLEST_PAIR = 0.02  # the share of the variation from which a pair of rules gets a row
LENGTH_OF_A_NIGHT = ("series.games", "series.step", "rules.time_limit_min", "rules.rounds")


class Study:
    prefix = "study-"  # of its config's name

    def __init__(self, name: str, **overrides: Any) -> None:
        print(f"Playing {name} ...", flush=True)
        self.name = name
        self.config = cs.load_config(CONFIGS / f"{self.prefix}{name}.yaml", overrides=overrides)
        self.results = cs.run(self.config)
        self.tables = self.config.games // GAMES_AT_A_TABLE

    def rows(self, metric: str, variant: str = "baseline") -> list[Any]:
        """One for each point of the sweep."""
        summary = self.results.summary
        rows = summary[(summary.metric == metric) & (summary.variant == variant)]
        if rows.empty:  # or a claim about all of them would hold
            raise KeyError(f"{self.name} has no {metric} for {variant}")
        return list(rows.itertuples())

    def value(self, metric: str, variant: str = "baseline", point: int = 0) -> float:
        return self.rows(metric, variant)[point].value

    def diff(self, metric: str, variant: str, point: int = 0) -> float:
        return self.rows(metric, variant)[point].diff

    def chance(self, by: str, value: int, variant: str = "baseline") -> float:
        """Of any player, from such a position. The games must have been followed."""
        return self.results.chances.set_index(["scenario", "player", "by", "value"]).chance[variant, "*", by, value]

    def rises(self, metric: str, *variants: str) -> bool:
        """Clearly, in each of these variants and at every point."""
        return all(row.diff_low > 0 for variant in variants for row in self.rows(metric, variant))

    def falls(self, metric: str, *variants: str) -> bool:
        return all(row.diff_high < 0 for variant in variants for row in self.rows(metric, variant))

    def moves(self, metric: str, *variants: str) -> float:
        """The largest change either way, as a share of the baseline's value."""
        rows = [row for variant in variants for row in self.rows(metric, variant)]
        return max(abs(row.diff) / (row.value - row.diff) for row in rows)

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


class Family(Study):
    """An uncertain family's half hour: with no handicap, with a ladder, and with tokens."""

    def __init__(self, game: str) -> None:
        config = CONFIGS / f"study-fair-{game}.yaml"
        self.tokens = cs.balance(config)
        self.ladder = cs.balance(cs.load_config(config, overrides={"balance.without": ["tokens"]}))
        night = {path: value for path, value in self.tokens.changes.items() if path in LENGTH_OF_A_NIGHT}
        variants = {"no handicap": night, "ladder": self.ladder.changes, "tokens": self.tokens.changes}
        idle = {f"idle, {name}": changes | {"players.Mia.miss": 0.99} for name, changes in variants.items()}
        super().__init__(f"fair-{game}", variants=variants | idle)
        self.equals = Study(
            f"fair-{game}",
            players=3,
            uncertainty="none",
            games=100_000,
            skill_probe_ms=50,
            variants={name: _of_the_table(changes) for name, changes in variants.items()},
            sweep={"players.P1.miss": [0.03, 0.3]},
        )


class Example(Study):
    """A shipped example's rules, played by four adults unless the overrides say otherwise."""

    prefix = ""

    def __init__(self, name: str, **overrides: Any) -> None:
        super().__init__(name, **{"players": 4, "games": 100_000, "keep_games": 0} | overrides)


class Tricks:
    """A study of `tactics`, at a table of interchangeable players."""

    def __init__(self, game: str, **overrides: Any) -> None:
        print(f"Looking for tactics in {game} ...", flush=True)
        self.name = f"tactics-{game}"
        self.results = cs.tactics(cs.load_config(CONFIGS / f"study-tactics-{game}.yaml", overrides=overrides))

    def best(self, variant: str = "baseline") -> Any:
        return self.results.exploit.set_index("scenario").loc[variant]

    def alone(self, variant: str = "baseline", **changes: Any) -> Any:
        """One tactic by itself."""
        by_path = {f"players.P1.{trait}": value for trait, value in changes.items()}
        (found,) = (row for row in self.results.tried.itertuples() if (row.scenario, row.changes) == (variant, by_path))
        return found

    def settled(self, metric: str, variant: str = "baseline") -> Any:
        return self.results.settled.set_index("scenario").loc[variant, metric]


class Draft:
    """Pages and charts, held back until every claim in them is known to hold."""

    def __init__(self) -> None:
        self.pages: dict[Path, str] = {}
        self.charts: dict[Path, Figure] = {}
        self.false_claims: list[str] = []

    def claim(self, words: str, *conditions: bool) -> None:
        if not all(conditions):
            self.false_claims.append(words)

    def chart(self, study: Study | Tricks, name: str, title: str, **options: Any) -> str:
        file = f"charts/{study.name}-{name}.png"
        self.charts[HERE / file] = study.results.plot(name, title=title, **options)
        return f"![{title}]({file})"

    def fill(self, template: str, page: Path) -> None:
        templates = jinja2.Environment(
            undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True, extensions=["jinja2.ext.do"]
        )
        templates.filters |= {
            "percent": lambda share, places=0: f"{share:.{places}%}",
            "whole": "{:,.0f}".format,
            "points": lambda share: f"{100 * abs(share):.0f}",
            "skill": lambda skill: f"{max(skill, 0):.2f}",  # luck can put its estimate just below 0
            "change": change,
            "changes": changes,
        }
        self.pages[page] = templates.from_string(template).render(
            study=Study, family=Family, example=Example, tricks=Tricks, claim=self.claim, chart=self.chart
        )

    def save(self) -> None:
        if self.false_claims:
            sys.exit(
                "\n- ".join(["Nothing was written. Reword these claims, which no longer hold:", *self.false_claims])
            )
        for page, text in self.pages.items():
            page.write_text(text, encoding="utf-8")
        for file, figure in self.charts.items():
            figure.savefig(file, dpi=DPI)


def _of_the_table(changes: dict[str, Any]) -> dict[str, Any]:
    return {path: value for path, value in changes.items() if not path.startswith("players.")}


def change(row: Any, scale: int = 1, places: int = 0) -> str:
    if row.diff_low <= 0 <= row.diff_high:
        return "no clear change"
    return f"{row.diff * scale:+.{places}f}".replace("-", "−")


def changes(by_path: dict[str, Any]) -> str:
    return ", ".join(f"`{path.removeprefix('players.')}: {value}`".replace("'", "") for path, value in by_path.items())


def picture_the_card() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cs.balance(CONFIGS / "starter.yaml", out=folder)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path(folder, "report.html").as_uri())
        page.locator(".card").screenshot(path=HERE / "charts/starter-card.png")


def main() -> None:
    draft = Draft()
    for template, page in PAGES.items():
        draft.fill((HERE / template).read_text(encoding="utf-8"), page)
    draft.save()
    cs.run(CONFIGS / "starter.yaml").plot("wins").savefig(HERE / "charts/starter-wins.png", dpi=DPI)
    picture_the_card()


if __name__ == "__main__":
    main()
