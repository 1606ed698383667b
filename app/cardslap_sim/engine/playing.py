"""Plays what a store's plan still needs."""

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from cardslap_analysis.statistics.estimates import Sample, estimate
from cardslap_analysis.text import in_scenario
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Chunk, Pool, kernel_of, prepare
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.engine.scheduling import Job
from cardslap_sim.storage.rows import GAMES, POSITIONS, Piece, RowLayout
from cardslap_sim.storage.store import FolderStore, Store, Tallied

ENDLESS_CARDS = 20_000  # in an average game: some six hours


def play(store: Store, pool: Pool, progress: Progress) -> None:
    plan = store.plan
    total = plan.all_games
    done = _games_done(store)
    progress.show(done, total, "Starting")
    has_warned = False
    for job, chunk in scheduling.play(_jobs(store), pool):
        before = store.entries.get(job.key)
        sample = chunk.sample.after(before.sample if before else None)
        played = chunk.first + chunk.games
        if is_done(plan, job.key, sample):
            done += job.stop - played  # games that `precision` has spared
            job.stop = played
        if not has_warned and _seldom_ends(sample):
            has_warned = True
            _warn_of_endless_games(plan, plan.scenarios[job.key], sample)
        store.enter(job.key, Tallied(sample, is_done=played == job.stop), _pieces(job, chunk))
        done += chunk.games
        progress.advance(chunk.games, done, total, may_end_early=job.has_checks)
    store.save()


def _pieces(job: Job, chunk: Chunk) -> dict[str, Piece]:
    tables = {GAMES: chunk.rows, POSITIONS: chunk.positions}
    return {kind: Piece(job.key, chunk.first, rows) for kind, rows in tables.items() if rows is not None}


def _seldom_ends(sample: Sample) -> bool:
    return sample.tally.sum("cards") > ENDLESS_CARDS * sample.tally.games


def _warn_of_endless_games(plan: Plan, scenario: Scenario, sample: Sample) -> None:
    """At once, since such a run can take hours."""
    which = f" {in_scenario(scenario.name)}" if len(plan.scenarios) > 1 else ""
    cards = round(sample.tally.sum("cards") / sample.tally.games, -3)
    warnings.warn(
        f"Games{which} seldom end: the first took about {cards:,.0f} cards each. They need a time limit, or another "
        "way to win.",
        stacklevel=5,
    )


def _games_done(store: Store) -> int:
    """For the progress bar. A scenario that `precision` ended early counts in full."""
    plan = store.plan
    done = 0
    for index, entry in store.entries.items():
        done += plan.games_of(plan.scenarios[index].setup) if entry.is_done else entry.games
    return done


def _jobs(store: Store) -> Iterator[Job]:
    plan = store.plan
    if not store.is_complete:
        kernel_of(plan.game).expect(scenario.setup for scenario in plan.scenarios)
    games_after = plan.all_games
    for index, scenario in enumerate(plan.scenarios):
        games_after -= plan.games_of(scenario.setup)
        entry = store.entries.get(index)
        if entry and entry.is_done:
            continue
        work = prepare(plan, scenario.setup, store.learned)
        yield Job(
            key=index,
            work=work._replace(follow_until=plan.follow, keeps_positions=POSITIONS in store.kinds),
            first=entry.games if entry else 0,
            stop=plan.games_of(scenario.setup),
            keep_until=plan.kept_games,
            has_checks=bool(plan.precision),
            games_after=games_after,
        )


def is_done(plan: Plan, index: int, sample: Sample) -> bool:
    """Whether a scenario has all its games, or is at a check and precise enough."""
    scenario = plan.scenarios[index]
    games = sample.tally.games
    if games >= plan.games_of(scenario.setup):
        return True
    is_at_check = bool(plan.precision) and games == scheduling.next_check(games - 1, sample.tally.block)
    return is_at_check and imprecision(plan, scenario, sample) <= 1


def imprecision(plan: Plan, scenario: Scenario, sample: Sample) -> float:
    """How many times too wide the worst interval is for `precision`. Infinite if one is missing."""
    metrics = plan.metrics(scenario.setup)
    widths = {name: estimate(metrics[name], sample).half_width for name in plan.precision if name in metrics}
    return max(
        (math.inf if width is None else width / plan.precision[name] for name, width in widths.items()), default=0
    )


def mend_rows(store: FolderStore, pool: Pool) -> None:
    """Plays again the games of each file of rows that is missing or damaged."""
    folder = store.folder
    for kind, parts in store.parts.items():
        for name in parts.damaged():
            LOG.info("%s is missing or damaged, so its games are played again.", folder.path / name)
            parts.write(name, _rows_again(store, kind, folder.files[name]["games"], pool))
            folder.commit()


def positions_again(store: Store, pool: Pool) -> pa.Table:
    """Of a run with no folder. They are many, and quick to play again, so it does not hold them unasked."""
    most = min(store.plan.kept_games, store.plan.followed_games)
    spans = [(index, 0, min(entry.games, most)) for index, entry in sorted(store.entries.items())] if most else []
    return RowLayout.of_positions(store.plan).table(_rows_again(store, POSITIONS, spans, pool))


def _rows_again(store: Store, kind: str, spans: Iterable[Sequence[int]], pool: Pool) -> list[Piece]:
    """Each span is a scenario, its first game and the one after its last, which may be in the middle of a block."""

    def job_of(scenario: int, first: int, stop: int) -> Job:
        work = prepare(store.plan, store.plan.scenarios[scenario].setup, store.learned)
        if kind == POSITIONS:
            work = work._replace(follow_until=stop, keeps_positions=True)
        return Job(scenario, work, first, in_blocks(stop, work.inputs.unit_at(stop)), keep_until=stop)

    return [_pieces(job, chunk)[kind] for job, chunk in scheduling.play((job_of(*span) for span in spans), pool)]
