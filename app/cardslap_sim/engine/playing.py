"""Plays what a store's plan still needs."""

from collections.abc import Iterator

from cardslap_analysis.statistics.estimates import Sample, estimate
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.engine.scheduling import Job
from cardslap_sim.storage.rows import Piece
from cardslap_sim.storage.store import Entry, FolderStore, Store


def play(store: Store, pool: Pool, progress: Progress) -> None:
    plan = store.plan
    total = plan.all_games
    done = sum(
        plan.games_of(plan.scenarios[index].setup) if one.is_done else one.games for index, one in store.entries.items()
    )
    progress.show(done, total, "Starting")
    for job, chunk in scheduling.play(_jobs(store), pool):
        before = store.entries.get(job.key)
        sample, played = chunk.sample.after(before and before.sample), chunk.first + chunk.games
        if is_done(plan, job.key, sample):
            done += job.stop - played
            job.stop = played
        piece = None if chunk.rows is None else Piece(job.key, chunk.first, chunk.rows)
        store.enter(job.key, Entry(sample, played == job.stop), piece)
        done += chunk.games
        progress.advance(chunk.games, done, total, may_end_early=job.has_checks)
    store.save()


def _jobs(store: Store) -> Iterator[Job]:
    plan = store.plan
    for index, scenario in enumerate(plan.scenarios):
        entry = store.entries.get(index)
        if not (entry and entry.is_done):
            first = entry.games if entry else 0
            yield Job(
                index,
                prepare(plan, scenario.setup, store.learned),
                first,
                plan.games_of(scenario.setup),
                plan.keep_games,
                bool(plan.precision),
            )


def is_done(plan: Plan, index: int, sample: Sample) -> bool:
    """Whether a scenario has all its games, or is at a check and precise enough."""
    scenario, games = plan.scenarios[index], sample.tally.games
    is_at_check = bool(plan.precision) and games == scheduling.next_check(games - 1, sample.tally.block)
    return games >= plan.games_of(scenario.setup) or (is_at_check and is_precise(plan, scenario, sample))


def is_precise(plan: Plan, scenario: Scenario, sample: Sample) -> bool:
    metrics = plan.metrics(scenario.setup)
    widths = {name: estimate(metrics[name], sample).half_width for name in plan.precision if name in metrics}
    return all(width is not None and width <= plan.precision[name] for name, width in widths.items())


def mend_rows(store: FolderStore, pool: Pool) -> None:
    folder = store.folder
    for name in store.damaged_parts():
        LOG.info("%s is missing or damaged, so its games are played again.", folder.path / name)
        jobs = (_rows_again(store, *span) for span in folder.files[name]["games"])
        store.write_part(name, [Piece(job.key, chunk.first, chunk.rows) for job, chunk in scheduling.play(jobs, pool)])
        folder.commit()


def _rows_again(store: Store, scenario: int, first: int, stop: int) -> Job:
    """A scenario's last kept row may be in the middle of a block."""
    work = prepare(store.plan, store.plan.scenarios[scenario].setup, store.learned)
    return Job(scenario, work, first, in_blocks(stop, work.inputs.block), keep_until=stop)
