"""The one door by which a folder's data comes in. Nothing past it knows of an earlier format.

Each upgrade is a plain function of what was stored, and spells out the values of its time, so that no change to
today's defaults can reach it. A setting that a plan lacks needs none here if it has an `off`.
"""

import math
import re
from collections.abc import Callable
from typing import Any

FORMAT = 2

Json = Any

_HANDS_MS_OF_FORMAT_1 = {"table": 0, "lap": 80, "head": 130, "behind_back": 200}
_TOKEN_MS_OF_FORMAT_1 = {"ratscrew": 200, "ratuki": 600, "slap": 200}
_NO_LONGER_ONE_KIND = re.compile(r"[+＋].|^[-−–—‐‑－] ?\d")  # as `pear + fig` and `-1 pear` were


def upgraded_manifest(manifest: Json) -> Json:
    """Files of data are never rewritten, so each remembers the format that it is in."""
    files = {name: {"format": manifest["format"]} | file for name, file in manifest["files"].items()}
    return manifest | {"format": FORMAT, "files": files}


def upgraded_file(name: str, written_in: int, saved: Json, plan: Callable[[], Json]) -> Json:
    """`plan` gives the folder's own, already upgraded."""
    if written_in == FORMAT:
        return saved
    if name.startswith("state/plan-"):
        return _plan(saved)
    if name.startswith("state/tallies-"):
        return [_entry(entry, plan()) for entry in saved]
    if name.startswith("state/learned-"):
        return _learned(saved, plan)
    return saved


def _plan(saved: Json) -> Json:
    plan = {"played": [], "older_entries": 0, "rates": [], "confidence": 0.95} | saved
    for key in ("scenarios", "played"):
        plan[key] = [part | {"setup": _setup(part["setup"], plan["game"])} for part in plan[key]]
    if plan["keep_games"] >= plan["games"]:  # it was cut down to the games played
        plan["keep_games"] = max(plan["keep_games"], 1_000_000 // len(plan["scenarios"]))
    decks = [part["setup"]["rules"]["deck"] for part in plan["scenarios"] + plan["played"] if plan["game"] == "slap"]
    if any(_NO_LONGER_ONE_KIND.search(card) for deck in decks for card in deck):
        plan["model"] = 0  # so that today's games are never added to its own
    return plan


def _setup(saved: Json, game: str) -> Json:
    humans = [player for player in saved["players"] if player["profile"] != "perfect"]
    idle_then = {"gamble": None} if game == "slap" else {}
    return {
        "rules": {"max_tokens": 5, "token_ms": _TOKEN_MS_OF_FORMAT_1[game]} | saved["rules"],
        "players": [player | idle_then for player in saved["players"]],
        "series": saved.get("series"),
        "typical_sds": {player["name"]: _typical_sds(player) for player in humans if saved.get("is_typical")},
        "hands_ms": _HANDS_MS_OF_FORMAT_1,
    }


def _typical_sds(player: Json) -> Json:
    is_young = player["profile"] == "child" or player.get("age", math.inf) < 18
    shift_ms = max(65, round(_mean_ms(player["reflex"]) / 10, 9))
    return {"shift_ms": shift_ms, "miss": 0.9 if is_young else 0.5, "pace": 0.2}


def _mean_ms(reflex: Json) -> float:
    match reflex["dist"]:
        case "exgaussian":
            return reflex["mu"] + reflex["tau"]
        case "uniform":
            return (reflex["low"] + reflex["high"]) / 2
        case "empirical":
            return sum(reflex["samples"]) / len(reflex["samples"])
        case "constant":
            return reflex["ms"]
    return reflex["mean"]


def _entry(saved: Json, plan: Json) -> Json:
    setup = plan["scenarios"][saved["scenario"]]["setup"]
    return saved | {key: _tally(saved[key], setup) for key in ("tally", "probe") if saved[key]}


def _tally(saved: Json, setup: Json) -> Json:
    tally = {"square_histograms": {}, "halves": {}, "first_bins": {}} | saved
    legs = setup["series"]["games"] if setup["series"] else 1
    tally["layout"] = {"size": tally.pop("block", 1), "legs": legs, "in_turn": 1, "are_draws": bool(tally["halves"])}
    if "rounds" in tally["batch_sums"]:  # Ratuki's bonuses were not always added up, so the first game's stand in
        rounds = sum(tally["batch_sums"]["rounds"])
        tally["totals"] = {"bonus_points": [player["bonus"] * rounds for player in setup["players"]]} | tally["totals"]
    return tally


def _learned(saved: Json, plan: Callable[[], Json]) -> Json:
    """Before there were checks, `doubted` listed the entries that did not fit."""
    warnings = [
        f"No plausible table would give entry {plan()['older_entries'] + index + 1} of your games. Check it for a "
        "slip, that any time is for one game, and that any rule that was different is noted with it."
        for index in saved["doubted"][:5]
    ]
    return {"offsets": saved["offsets"], "checks": saved.get("checks", []), "warnings": warnings}
