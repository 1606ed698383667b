"""A run: plays what a plan still needs, and writes its results folder."""

import contextlib
import functools
import shutil
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cardslap_sim.claiming import Claim, Options, own_document
from cardslap_sim.config.loading import Loaded, load
from cardslap_sim.config.paths import without
from cardslap_sim.config.plan import Plan, digest
from cardslap_sim.config.upgrading import saying
from cardslap_sim.engine import playing
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.errors import ConfigError, InputError
from cardslap_sim.learning.job import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import folder_of_a_run, write_config, write_run_report, write_tables
from cardslap_sim.reporting.replaying import Replay, find_game
from cardslap_sim.reporting.summary import Summary
from cardslap_sim.storage.folder import CONFIG, Damaged, Folder
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.store import FolderStore, Store, saved_plan

_BYTES_PER_ROW = 40  # on disk, about
_BYTES_PER_ROW_IN_MEMORY = 60
_BYTES_PER_FOLLOWED_GAME = 3000  # of Ratscrew for four, on disk
_MANY_BYTES_IN_MEMORY = 2 * 10**9


OnFindings = Callable[[Summary], object]


def run(loaded: Loaded, options: Options, on_findings: OnFindings) -> Summary:
    warn_of_doubts(loaded)
    return _run(loaded.plan, loaded.stem, functools.partial(write_config, loaded=loaded), options, on_findings)


def go_on(path: Path, games: int | None, options: Options, on_findings: OnFindings) -> Summary:
    """With a folder's own plan, whatever the defaults now are."""
    stored = saved_plan(folder_of_a_run(path))
    plan = replace(stored, games=games or stored.games, model=stored.game.simulation.model)
    out = path
    if plan.model != stored.model:
        checks = plan.game.simulation.checks
        faults = [fault.message for one in plan.scenarios for check in checks for fault in check.faults(one.setup)]
        if faults:
            raise InputError(f"{path} cannot be played by today's model of this game: {faults[0]}")
        out = path.with_name(f"{path.name}-model-{plan.model}")
        warnings.warn(
            f"{path} was played with model {stored.model} of this game, and today's is {plan.model}. It is kept as it "
            f"is, and its settings are played afresh in {out}.",
            stacklevel=3,
        )
    elif plan.all_games < stored.all_games:
        raise InputError(f"{path} is a run of {stored.games:,} games, and can only go on to more")

    def keep_config(folder: Folder) -> None:
        """It says what is played, but the plan decides, so one that is lost or spoilt is no reason to stop."""
        with contextlib.suppress(ConfigError):
            document = own_document(path)
            if plan.games != stored.games and isinstance(document.tree, dict):
                document = saying(document, without(document.tree, "games") | {"games": plan.games})
            folder.write_outputs({CONFIG: load(document).with_defaults_pinned().encode()})

    return _run(plan, "", keep_config, options._replace(out=out), on_findings)


def _run(
    plan: Plan, stem: str, keep_config: Callable[[Folder], None], options: Options, on_findings: OnFindings
) -> Summary:
    claim = Claim("run", stem, plan.to_json, functools.partial(_is_in, plan), functools.partial(_goes_on_in, plan))
    with open_pool(options.threads, options.cluster, options.progress) as pool, claim.folder(options) as folder:
        store = _resume(plan, folder, keep_config) if folder else Store(plan)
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


def _is_in(plan: Plan, folder: Folder) -> bool:
    stored = saved_plan(folder)
    return plan.goes_on_from(stored) and stored.goes_on_from(plan)


def _goes_on_in(plan: Plan, folder: Folder) -> bool:
    if not plan.goes_on_from(saved_plan(folder)):
        return False
    return FolderStore(plan, folder, forgiving=True).plan.absent.isdisjoint(plan.precision)


def _resume(plan: Plan, folder: Folder, keep_config: Callable[[Folder], None]) -> FolderStore:
    store = FolderStore(plan, folder, forgiving=True)
    has_this_plan = _has_plan(folder, plan)
    if not (has_this_plan and store.is_complete):
        folder.discard_outputs()
    if not has_this_plan:
        store.take_over(functools.partial(playing.is_done, plan))
    keep_config(folder)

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

    def still_to_come(games: int) -> int:
        played = (games if entry.is_done else min(entry.games, games) for entry in store.entries.values())
        return games * len(plan.scenarios) - sum(played)

    rows = still_to_come(plan.kept_games)
    if folder:
        followed = still_to_come(min(plan.kept_games, plan.followed_games))
        needed = rows * _BYTES_PER_ROW + followed * _BYTES_PER_FOLLOWED_GAME
        free = shutil.disk_usage(folder.path).free
        if needed <= free:
            return
        with_positions = " with their positions" if followed else ""
        problem = f"about {_size(needed)}{with_positions}, which will not fit the {_size(free)} free on disk"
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


def replay_stored(path: Path, game: int, scenario: str | None) -> Replay:
    """From a folder's own plan and what it learned, whatever the defaults now are."""
    folder = folder_of_a_run(path)
    plan = saved_plan(folder)
    if plan.model != plan.game.simulation.model:
        raise InputError(f"{path} was played with model {plan.model} of this game, which can no longer be replayed")
    with contextlib.suppress(Damaged):
        if learned := Learned.read(folder):
            return Replay(plan, *find_game(plan, game, scenario), learned)
    return replay(plan, game, scenario)
