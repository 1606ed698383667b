"""What the games played at home changed, in a sentence."""

import math
from collections.abc import Mapping

from cardslap_analysis.histogram import Floats
from cardslap_analysis.text import counted, listed
from cardslap_sim.config.plan import Plan
from cardslap_simulate.naming import in_words
from cardslap_simulate.unknowns import Unknown


def what_was_learned(plan: Plan, offsets: Mapping[str, Floats]) -> str:
    """The largest moves, each against the doubt that there was before."""
    unknowns = {one.path: (one, entry.setup.names) for entry in plan.played for one in plan.game.unknowns(entry.setup)}
    sizes = {path: abs(offsets[path].mean()) / unknown.sd for path, (unknown, _) in unknowns.items()}
    moved = sorted((path for path in sizes if sizes[path] > 1 / 3), key=lambda path: -sizes[path])[:3]
    told = listed(_move(*unknowns[path], offsets[path].mean()) for path in moved)
    games = counted(sum(entry.games for entry in plan.played), "noted game")
    changed = f"Against what was expected, {told}" if moved else "Everyone seems much as was expected"
    return f"The figures below take in your {games}. {changed}."


def _move(unknown: Unknown, names: list[str], offset: float) -> str:
    what = in_words(unknown.path, names, with_unit=False)
    if unknown.scale == "log odds":
        return f"{what} seem {'more' if offset > 0 else 'less'} common"
    size = f"{abs(offset):.0f} ms" if unknown.scale == "ms" else f"{abs(math.expm1(offset)):.0%}"
    return f"{what} seems {size} {'slower' if offset > 0 else 'faster'}"
