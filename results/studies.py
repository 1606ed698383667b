"""Plays the studies in configs/, and writes README.md and its charts from what they show."""

from pathlib import Path
from typing import Any

import jinja2

import cardslap_sim as cs

HERE = Path(__file__).parent
CONFIGS = HERE.parent / "configs"


class Study:
    def __init__(self, name: str) -> None:
        print(f"Playing {name} ...", flush=True)
        self.name, self.results = name, cs.run(CONFIGS / f"study-{name}.yaml")

    def rows(self, metric: str, variant: str = "baseline") -> list[Any]:
        """One for each point of the sweep."""
        summary = self.results.summary
        return list(summary[(summary.metric == metric) & (summary.variant == variant)].itertuples())

    def value(self, metric: str, variant: str = "baseline", point: int = 0) -> float:
        return self.rows(metric, variant)[point].value

    def chart(self, name: str, title: str, **options: Any) -> str:
        file = f"charts/{self.name}-{name}.png"
        self.results.plot(name, title=title, **options).savefig(HERE / file, dpi=100)
        return f"![{title}]({file})"


def search(game: str) -> cs.Balance:
    print(f"Balancing {game} ...", flush=True)
    return cs.balance(CONFIGS / f"study-fair-{game}.yaml")


def change(row: Any, scale: int = 1) -> str:
    return "no clear change" if row.diff_low <= 0 <= row.diff_high else f"{row.diff * scale:+.1f}".replace("-", "−")


def main() -> None:
    templates = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters |= {
        "percent": lambda share, places=0: f"{share:.{places}%}",
        "whole": "{:,.0f}".format,
        "change": change,
    }
    article = templates.from_string((HERE / "article.md.jinja").read_text(encoding="utf-8"))
    (HERE / "README.md").write_text(article.render(study=Study, search=search), encoding="utf-8")
    cs.run(CONFIGS / "starter.yaml").plot("wins").savefig(HERE / "charts/starter-wins.png", dpi=100)


if __name__ == "__main__":
    main()
