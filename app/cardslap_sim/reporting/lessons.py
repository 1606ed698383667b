"""What the games played at home changed, and what they cannot."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from cardslap_analysis.text import counted, listed
from cardslap_sim.config.plan import Plan
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.unknowns import Unknown
from cardslap_simulate.words.paths import in_words

if TYPE_CHECKING:  # `check` must not wait for numpy
    from cardslap_analysis.statistics.histogram import Floats


def what_was_learned(plan: Plan, offsets: Mapping[str, "Floats"]) -> str:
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


def doubts_of_played(plan: Plan) -> Iterator[str]:
    learned = {folded(one.path): one for entry in plan.played[::-1] for one in plan.game.unknowns(entry.setup)}
    if not learned:
        yield "Nothing is learned from played, since nothing is unknown. Write uncertainty: typical."
        return
    first = plan.played[0].setup
    uncertain = {one.seat for one in plan.game.unknowns(first)}
    if exact := [one.name for at, one in enumerate(first.players) if at not in uncertain and one.profile != "perfect"]:
        yield (
            f"Nothing is learned about {listed(exact)}: whoever has no range is taken to be known exactly, so the "
            "answer may be too sure. Write uncertainty: typical."
        )
    for scenario in {one.variant: one for one in plan.scenarios[::-1]}.values():
        own = [one for one in plan.game.unknowns(scenario.setup) if folded(one.path) in learned]
        if not own:
            yield f"played changes nothing in '{scenario.name}', since it tells of no unknown of those players."
        for one in own:
            is_range = isinstance(getattr(scenario.setup.players[one.seat], one.setting), Range)
            if is_range and not math.isclose(one.sd, learned[folded(one.path)].sd):
                yield (
                    f"In '{scenario.name}', only the middle of the range of {one.path} counts, and what played "
                    "showed is added to it. For the whole range to count, write it under players."
                )
