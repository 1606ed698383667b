"""What the page asks of the API."""

import json
import tempfile
import threading
from pathlib import Path
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui.jobs import Job

WHAT_IF = "what if"  # the variant that the page edits
_GAMES = 9_000, 50_000, 1_000_000  # for a first answer, which needs 30 draws, and for sharper ones
_drawing = threading.Lock()  # matplotlib's settings are the whole process's


def what_if(config: "cs.Config") -> dict[str, Any]:
    return config.settings["variants"].get(WHAT_IF, {})


def rules_if(config: "cs.Config") -> dict[str, Any]:
    aside = dict.fromkeys(("variants", "precision", "rates", "balance"))  # which need not go with those changes
    return cs.load_config(config, overrides=aside | what_if(config)).settings["rules"]


def answer(config: "cs.Config", job: Job) -> None:
    """For the config's own table and the page's variant, with more and more of the very games that `run` plays."""
    aside = dict.fromkeys(("sweep", "sample", "precision", "skill_probe_ms", "rates"))
    variants = {WHAT_IF: changes} if (changes := what_if(config)) else None
    question = cs.load_config(config, overrides=aside | {"variants": variants, "keep_games": 0})
    most_games = config.settings["games"]
    for games in sorted({min(games, most_games) for games in _GAMES}):
        job.kept = results = cs.run(question, games=games, progress=job.progress)
        wins = results.summary[results.summary.metric.str.startswith("win_rate.")]
        job.shown = {
            "highlights": list(results.highlights.values()),
            "wins": [json.loads(own.to_json(orient="records")) for _, own in wins.groupby("scenario", sort=False)],
            "findings": results.findings,
            "games": int(results.summary.games.iloc[0]),
        }


def fair_rules(config: "cs.Config", job: Job) -> None:
    job.kept = found = cs.balance(config, progress=job.progress)
    job.shown = {"met": found.met, "findings": found.findings}


def report(config: "cs.Config", job: Job) -> None:
    with _drawing, tempfile.TemporaryDirectory() as folder:
        cs.run(config, keep_games=0, out=folder, progress=job.progress)
        job.kept, job.shown = Path(folder, "report.html").read_bytes(), True


def reflex_test() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        cs.reflex_test(page := Path(folder, "test.html"))
        return page.read_bytes()
