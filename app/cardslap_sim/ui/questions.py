"""What the page asks of the API."""

import json
import tempfile
import threading
from pathlib import Path
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui import cards
from cardslap_sim.ui.family import WHAT_IF, Family
from cardslap_sim.ui.inquiries import Inquiry

_GAMES = 10_800, 50_000, 1_000_000  # for a first answer, which needs 40 whole draws, and for sharper ones
_SINGLE_GAMES = {"series": None, "variants": None, "balance": None, "keep_games": 0}
_drawing = threading.Lock()  # matplotlib's settings are the whole process's


def what_if_settings(family: Family) -> dict[str, Any]:
    if not family.what_if:
        return family.settings
    # These need not go with the What if's changes, and have no bearing on its rules.
    left_out = dict.fromkeys(("variants", "precision", "rates", "balance", "played"))
    return cs.load_config(family.config, overrides=left_out | family.what_if).settings


def answer(family: Family, inquiry: Inquiry) -> None:
    """For the config's own table and the What if, with more and more of the very games that `run` plays.

    The odds for the next game are those of single games, from the handicaps as they now stand.
    """
    left_out = dict.fromkeys(("sweep", "sample", "precision", "skill_probe_ms", "rates", "follow"))
    variants = {WHAT_IF: family.what_if} if family.what_if else None
    question = cs.load_config(family.config, overrides=left_out | {"variants": variants, "keep_games": 0})
    single_games = None
    if family.settings["series"]:
        single_games = cs.load_config(family.config, overrides=left_out | _SINGLE_GAMES)
    stages = sorted({min(games, family.settings["games"]) for games in _GAMES})
    for games in stages:
        results = cs.run(question, games=games, progress=inquiry.progress)
        next_game = cs.run(single_games, games=games, progress=inquiry.progress) if single_games else results
        inquiry.kept = results
        inquiry.shown = {
            "scenarios": [_headlines(results, scenario) for scenario in results.highlights],
            "findings": [family.wording.plain(finding) for finding in results.findings],
            "checks": json.loads(results.checks.to_json(orient="records")),
            "games": _games_played(results),
            "nextGame": {
                "scenarios": [_headlines(next_game, next(iter(next_game.highlights)))],
                "games": _games_played(next_game),
            },
            "isFinal": games == stages[-1],
        }


def _games_played(results: "cs.Results") -> int:
    return int(results.summary.games.iloc[0])


def _headlines(results: "cs.Results", scenario: str) -> list[dict[str, Any]]:
    """Each highlight's words, with its metric's row of the summary."""
    highlights = results.highlights[scenario]
    summary = results.summary[results.summary.scenario == scenario]
    rows = {row["metric"]: row for row in json.loads(summary.to_json(orient="records"))}  # NaN becomes null
    if any("comeback_chance" in own for own in results.highlights.values()):  # one tile for comebacks is enough
        del rows["comeback_rate"]
    return [rows[metric] | words for metric, words in highlights.items() if metric in rows]


def fair_rules(family: Family, inquiry: Inquiry) -> None:
    found = cs.balance(family.config, progress=inquiry.progress)
    inquiry.kept = found
    inquiry.shown = {"met": found.met, "findings": [family.wording.plain(finding) for finding in found.findings]}


def report(family: Family, inquiry: Inquiry) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cs.run(family.config, keep_games=0, out=folder, report=False, progress=inquiry.progress)
        inquiry.note("Drawing the charts")
        with _drawing:
            cs.report(folder, notices=cards.doubts(family))
        inquiry.kept = Path(folder, "report.html").read_bytes()
        inquiry.shown = True


def reflex_test() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "test.html")
        cs.reflex_test(page)
        return page.read_bytes()


QUESTIONS = {"answer": answer, "fair": fair_rules, "report": report}
