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
from cardslap_sim.engine.pools import open_pool, tell_of_compiling
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.people.learning import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import publish, write_config
from cardslap_sim.reporting.replaying import Replay, find_game
from cardslap_sim.reporting.summary import Summary
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.store import FolderStore, Store, saved_plan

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
        """The folder to write, if any. `job` gives all that decides the results."""
        if not self.out:
            return contextlib.nullcontext()
        identity = digest([command, job()])
        path = self.out if isinstance(self.out, Path) else Path("results", f"{loaded.stem}-{identity[:8]}").absolute()
        return Folder.claim(path, command, identity, self.overwrite, goes_on)


def run(loaded: Loaded, options: Options) -> Summary:
    plan = loaded.plan
    warn_of_doubts(plan)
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
            publish(summary, folder, options.report)
    return summary


def _goes_on(plan: Plan, folder: Folder) -> bool:
    if not plan.goes_on_from(saved_plan(folder)):
        return False
    entries = FolderStore(plan, folder, forgiving=True).entries
    specs = ((plan.metrics(plan.scenarios[index].setup), entry.sample.tally) for index, entry in entries.items())
    return all(is_tallied(own[name], tally) for own, tally in specs for name in plan.precision if name in own)


def _resume(loaded: Loaded, folder: Folder) -> FolderStore:
    plan, is_ours = loaded.plan, False
    store = FolderStore(plan, folder, forgiving=True)
    with contextlib.suppress(Damaged):
        is_ours = digest(saved_plan(folder).to_json()) == digest(plan.to_json())
    if not (is_ours and store.is_complete):
        folder.discard_outputs()
    if not is_ours:
        store.take_over(functools.partial(playing.is_done, plan))
    write_config(folder, loaded)
    if played := sum(entry.games for entry in store.entries.values()):
        LOG.info(f"{'Already finished, with' if store.is_complete else 'Resuming after'} {played:,} games.")
    return store


def _warn_of_room(store: Store, folder: Folder | None) -> None:
    plan = store.plan
    stored = sum(plan.keep_games if one.is_done else min(one.games, plan.keep_games) for one in store.entries.values())
    rows = plan.keep_games * len(plan.scenarios) - stored
    if folder and rows * _BYTES_PER_ROW > (free := shutil.disk_usage(folder.path).free):
        problem = f"about {_size(rows * _BYTES_PER_ROW)}, which will not fit the {_size(free)} free on disk"
    elif not folder and rows * _BYTES_PER_ROW_IN_MEMORY > _MANY_BYTES_IN_MEMORY:
        problem = f"about {_size(rows * _BYTES_PER_ROW_IN_MEMORY)} of memory unless out= sends them to disk"
    else:
        return
    warnings.warn(f"keep_games: {rows:,} rows need {problem}. The metrics use every game, stored or not.", stacklevel=2)


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def replay(plan: Plan, game: int, scenario: str | None) -> Replay:
    where, progress = find_game(plan, game, scenario), Progress(None)
    if plan.played:
        LOG.info("Learning from the games played, as a run does ...")
    else:
        tell_of_compiling(plan.game)
    with open_pool(None, None, progress) as pool:
        return Replay(plan, *where, learned_from(plan, pool, progress, None))
