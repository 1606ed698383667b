"""A run: plays what a plan still needs, and writes its results folder."""

import contextlib
import shutil
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cardslap_sim import runner
from cardslap_sim.chunks import prepare
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import digest
from cardslap_sim.describing import warn_of_doubts
from cardslap_sim.pools import Pool, open_pool
from cardslap_sim.progress import Progress
from cardslap_sim.runner import Job
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.ledger import PLAN, Ledger, SavedLedger, Standing
from cardslap_sim.storage.outputs import publish, write_config
from cardslap_sim.storage.rows import Piece
from cardslap_sim.summary import Summary, is_precise

_BYTES_PER_ROW = 20  # on disk, about
_BYTES_PER_ROW_IN_MEMORY = 60
_MANY_BYTES_IN_MEMORY = 2 * 10**9


class Options(NamedTuple):
    """How a job is carried out. None of this changes a number."""

    progress: Progress
    out: Path | None = None
    uses_default_folder: bool = False
    overwrite: bool = False
    threads: int | None = None
    cluster: Any = None
    report: bool = True

    def claim(
        self, loaded: Loaded, command: str, job: Callable[[], Any]
    ) -> contextlib.AbstractContextManager[Folder | None]:
        """The folder to write, if any. `job` gives all that decides the results."""
        if self.out is None and not self.uses_default_folder:
            return contextlib.nullcontext()
        identity = digest([command, job()])
        path = self.out or Path("results", f"{loaded.stem}-{identity[:8]}")
        return Folder.claim(path, command, identity, self.overwrite)


def run(loaded: Loaded, options: Options) -> Summary:
    plan = loaded.plan
    warn_of_doubts(plan)
    with (
        open_pool(options.threads, options.cluster, options.progress) as pool,
        options.claim(loaded, "run", plan.to_json) as folder,
    ):
        ledger = _resume(loaded, folder, pool, options.progress) if folder else Ledger(plan)
        _warn_of_room(ledger, folder)
        _play(ledger, pool, options.progress)
        summary = Summary(ledger)
        if folder:
            publish(summary, folder, options.report)
    return summary


def _resume(loaded: Loaded, folder: Folder, pool: Pool, progress: Progress) -> SavedLedger:
    plan = loaded.plan
    write_config(folder, loaded)
    try:
        folder.read(PLAN)
    except Damaged:
        folder.add_json(PLAN, plan.to_json())
        folder.commit()
    ledger = SavedLedger(plan, folder, forgiving=True)
    if not ledger.is_complete:
        folder.discard_outputs()
    for name in ledger.damaged_parts():
        progress.tell(f"{folder.path / name} is missing or damaged, so its games are played again.")
        jobs = (
            Job(index, prepare(plan, plan.scenarios[index].setup), first, stop, keep_until=stop)
            for index, first, stop in folder.files[name]["games"]
        )
        ledger.write_part(name, [Piece(job.key, chunk.first, chunk.rows) for job, chunk in runner.play(jobs, pool)])
        folder.commit()
    if played := sum(standing.games for standing in ledger.standings.values()):
        progress.tell(f"{'Already finished, with' if ledger.is_complete else 'Resuming after'} {played:,} games.")
    return ledger


def _warn_of_room(ledger: Ledger, folder: Folder | None) -> None:
    plan = ledger.plan
    stored = sum(
        plan.keep_games if one.is_done else min(one.games, plan.keep_games) for one in ledger.standings.values()
    )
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


def _play(ledger: Ledger, pool: Pool, progress: Progress) -> None:
    plan = ledger.plan
    total = plan.games * len(plan.scenarios)
    done = sum(plan.games if standing.is_done else standing.games for standing in ledger.standings.values())
    for job, chunk in runner.play(_jobs(ledger), pool):
        before = ledger.standings.get(job.key)
        sample, played = chunk.sample.after(before and before.sample), chunk.first + chunk.games
        if (
            job.has_checks
            and played == runner.next_check(played - 1)
            and is_precise(plan, plan.scenarios[job.key], sample)
        ):
            done += job.stop - played
            job.stop = played
        piece = None if chunk.rows is None else Piece(job.key, chunk.first, chunk.rows)
        ledger.enter(job.key, Standing(sample, played == job.stop), piece)
        done += chunk.games
        progress.advance(chunk.games, done / total, ", or less if precise enough" * job.has_checks)
    ledger.save()


def _jobs(ledger: Ledger) -> Iterator[Job]:
    plan = ledger.plan
    for index, scenario in enumerate(plan.scenarios):
        standing = ledger.standings.get(index)
        if not (standing and standing.is_done):
            first = standing.games if standing else 0
            yield Job(index, prepare(plan, scenario.setup), first, plan.games, plan.keep_games, bool(plan.precision))
