"""A whole `tactics`: studies each scenario, and writes the folder."""

import contextlib
import dataclasses
from collections.abc import Callable

from pydantic import TypeAdapter

from cardslap_analysis.tactics.study import Studies, Study
from cardslap_sim.claiming import Options
from cardslap_sim.config.loading import Loaded
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import LOG
from cardslap_sim.learning.job import learned_from
from cardslap_sim.reporting.describing import warn_of_doubts
from cardslap_sim.reporting.outputs import footer, write_config
from cardslap_sim.searching.bench import Bench
from cardslap_sim.searching.folders import ALREADY_FINISHED, ANSWER, claim_of
from cardslap_sim.searching.journal import Journal
from cardslap_sim.searching.playbook import Way
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.strategy.result import Tactics, write_tables, write_tactics_report
from cardslap_sim.strategy.studying import Student

_AS_JSON = TypeAdapter(Studies)


def tactics(loaded: Loaded, options: Options, on_findings: Callable[[Tactics], object]) -> Tactics:
    plan = dataclasses.replace(loaded.plan, skill_probe_ms=None)
    warn_of_doubts(loaded)
    claim = claim_of("tactics", loaded, lambda one: one.plan.to_json())
    with open_pool(options.threads, options.cluster, options.progress) as pool, claim.folder(options) as folder:
        found = None
        if folder:
            write_config(folder, loaded)
            found = _read(folder)
        if found:
            LOG.info(ALREADY_FINISHED)
        else:
            learned = learned_from(plan, pool, options.progress, folder)
            found = _studies(Bench(plan, pool, options.progress, learned, Journal(folder)))
        if folder:
            folder.add_json(ANSWER, _AS_JSON.dump_python(found, mode="json"))
            folder.commit(dropping=Journal.files_in(folder))
            write_tables(found, folder)

        result = Tactics(found, folder.path if folder else None)
        options.progress.show(100, 100, f"{found.games:,} games")
        on_findings(result)
        if folder and options.report:
            write_tactics_report(found, folder, footer(plan))
    return result


def _read(folder: Folder) -> Studies | None:
    with contextlib.suppress(Damaged):
        return _AS_JSON.validate_python(folder.read_json(ANSWER))
    return None


def _studies(bench: Bench) -> Studies:
    plan = bench.plan
    studies: list[Study] = []
    tops: dict[int | None, tuple[str, Way] | None] = {}  # by scenario
    for index, scenario in enumerate(plan.scenarios):
        student = Student(bench, scenario, span=1 / len(plan.scenarios))
        studies.append(student.study(tops.get(scenario.baseline)))
        tops[index] = student.top
    title = ": ".join(filter(None, (plan.title, plan.game_title)))
    return Studies(title, bench.games, plan.is_uncertain, f"{plan.confidence * 100:.6g}%", studies)
