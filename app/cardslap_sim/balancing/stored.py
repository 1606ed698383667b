"""The answer of a search that an earlier version finished. Today's search might choose other rules."""

import json
from typing import Any

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_sim.balancing.answer import Choice, RunnerUp
from cardslap_sim.balancing.goals import BONUS_SHARE, Goals
from cardslap_sim.balancing.space import Space
from cardslap_sim.balancing.trials import Trial, is_of_the_first_release, outdated_journal
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change
from cardslap_sim.engine.progress import LOG
from cardslap_sim.storage.folder import Folder
from cardslap_sim.version import __version__


def stored_choice(folder: Folder, loaded: Loaded, space: Space) -> Choice | None:
    """Its fresh games are then played again, to the same figures."""
    if folder.begun_by == __version__:
        return None
    outdated = outdated_journal(folder)
    # It is judged by the guards of its time.
    for_each_player = space.approach.guards_each_player and not is_of_the_first_release(folder)
    goals = Goals(loaded.plan, space, loaded.search.goals, guards_each_player=for_each_player, guards_idling=False)
    try:
        choice = _as_choice(json.loads((folder.path / "balance.json").read_bytes()), goals)
    except (OSError, ValueError, KeyError, TypeError):
        if outdated:
            LOG.info("This search was begun by an earlier version and not finished, so it starts again.")
            folder.commit(dropping=outdated)
        return None
    LOG.info("This is the answer that an earlier version found. To search again, add --overwrite.")
    return choice


def _as_choice(saved: dict[str, Any], goals: Goals) -> Choice:
    runners_up = []
    for other in saved["runners_up"]:
        figures = {name: Estimate(**estimate) for name, estimate in other["metrics"].items()}
        figures[BONUS_SHARE.name] = exactly(0)  # which balance.json leaves out
        runners_up.append(RunnerUp(_changes(other["changes"]), Trial((), other["games"], figures, bonus_share=0)))
    return Choice(
        goals=goals,
        changes=_changes(saved["changes"]),
        runners_up=runners_up,
        in_the_way=[],
        candidates=saved["candidates"],
        skipped=saved["skipped"],
        ran_out=False,
        games=saved["games"],
        fresh_games=saved["fresh_games"],
        most_cards=max(saved["metrics"]["cards"]["value"], saved["before"]["cards"]["value"]),
        is_stored=True,
    )


def _changes(by_path: dict[str, Any]) -> list[Change]:
    return [Change(path, value, (path,)) for path, value in by_path.items()]
