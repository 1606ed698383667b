"""A run: plays what a plan still needs, and writes its results folder."""

import contextlib
import functools
import shutil
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from cardslap_analysis.statistics.estimates import is_tallied
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import Plan, digest
from cardslap_sim.engine import playing
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.learning.job import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import write_config, write_run_report, write_tables
from cardslap_sim.reporting.replaying import Replay, find_game
from cardslap_sim.reporting.summary import Summary
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.store import FolderStore, Store, saved_plan

_ID_CHARACTERS = 8  # in the name of a default folder
_BYTES_PER_ROW = 20  # on disk, about
_BYTES_PER_ROW_IN_MEMORY = 60
_MANY_BYTES_IN_MEMORY = 2 * 10**9


class Options(NamedTuple):
    """How a job is carried out. None of this changes a number."""

    progress: Progress
    out: Path | bool  # True for the default folder, and False for none
    overwrite: bool
    threads: int | None
    cluster: Any
    report: bool

    def claim(
        self, loaded: Loaded, command: str, job: Callable[[], Any], goes_on: Callable[[Folder], bool] = lambda _: False
    ) -> contextlib.AbstractContextManager[Folder | None]:
        """Locks and opens the folder to write, if there is one. `job()` is everything that decides the results."""
        if not self.out:
            return contextlib.nullcontext()
        identity = digest([command, job()])
        if isinstance(self.out, Path):
            path = self.out
        else:
            path = Path("results", f"{loaded.stem}-{identity[:_ID_CHARACTERS]}").absolute()
        return Folder.claim(path, command, identity, self.overwrite, goes_on)


def run(loaded: Loaded, options: Options, on_findings: Callable[[Summary], object]) -> Summary:
    plan = loaded.plan
    warn_of_doubts(loaded)
    with (
        open_pool(options.threads, options.cluster, options.progress) as pool,
        options.claim(loaded, "run", plan.to_json, functools.partial(_goes_on, plan)) as folder,
    ):
        store = _resume(loaded, folder) if folder else Store(plan)
        store.learned = learned_from(plan, pool, options.progress, folder)
        if isinstance(store, FolderStore):
            playing.mend_rows(store, pool)
        _warn_of_room(store, folder)
        playing.play(store, pool, options.progress)
        if isinstance(store, FolderStore):
            store.put_in_order()
        summary = Summary(store)
        if folder:
            write_tables(summary, folder)
        on_findings(summary)
        if folder and options.report:
            write_run_report(summary, folder)
    return summary


def _goes_on(plan: Plan, folder: Folder) -> bool:
    """Whether the plan only asks for more of the folder's games."""
    if not plan.goes_on_from(saved_plan(folder)):
        return False
    # An older version may not have tallied a metric that `precision` now names.
    for index, entry in FolderStore(plan, folder, forgiving=True).entries.items():
        metrics = plan.metrics(plan.scenarios[index].setup)
        if not all(is_tallied(metrics[name], entry.sample.tally) for name in plan.precision if name in metrics):
            return False
    return True


def _resume(loaded: Loaded, folder: Folder) -> FolderStore:
    plan = loaded.plan
    store = FolderStore(plan, folder, forgiving=True)
    has_this_plan = _has_plan(folder, plan)
    if not (has_this_plan and store.is_complete):
        folder.discard_outputs()
    if not has_this_plan:
        store.take_over(functools.partial(playing.is_done, plan))
    write_config(folder, loaded)

    played = sum(entry.games for entry in store.entries.values())
    if played and store.is_complete:
        LOG.info(f"Already finished, with {played:,} games.")
    elif played:
        LOG.info(f"Resuming after {played:,} games.")
    return store


def _has_plan(folder: Folder, plan: Plan) -> bool:
    try:
        return digest(saved_plan(folder).to_json()) == digest(plan.to_json())
    except Damaged:
        return False


def _warn_of_room(store: Store, folder: Folder | None) -> None:
    """Warns if the rows that are still to come will not fit on the disk, or take much memory."""
    plan = store.plan
    rows = plan.keep_games * len(plan.scenarios)
    for entry in store.entries.values():
        rows -= plan.keep_games if entry.is_done else min(entry.games, plan.keep_games)

    if folder:
        needed = rows * _BYTES_PER_ROW
        free = shutil.disk_usage(folder.path).free
        if needed <= free:
            return
        problem = f"about {_size(needed)}, which will not fit the {_size(free)} free on disk"
    else:
        needed = rows * _BYTES_PER_ROW_IN_MEMORY
        if needed <= _MANY_BYTES_IN_MEMORY:
            return
        problem = f"about {_size(needed)} of memory unless out= sends them to disk"
    warnings.warn(f"keep_games: {rows:,} rows need {problem}. The metrics use every game, stored or not.", stacklevel=2)


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def replay(plan: Plan, game: int, scenario: str | None) -> Replay:
    where = find_game(plan, game, scenario)
    progress = Progress(None)
    if plan.played:
        LOG.info("Learning from the games played, as a run does ...")
    with open_pool(None, None, progress) as pool:
        return Replay(plan, *where, learned_from(plan, pool, progress, None))
