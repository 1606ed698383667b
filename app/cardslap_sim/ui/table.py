"""All that the page shows, and what it can do."""

import datetime
import functools
from pathlib import Path
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui import questions
from cardslap_sim.ui.config_file import ChangedElsewhere, ConfigFile
from cardslap_sim.ui.jobs import Job
from cardslap_sim.ui.sittings import Sittings

QUESTIONS = {"answer": questions.answer, "fair": questions.fair_rules, "report": questions.report}


def today() -> str:
    return datetime.date.today().isoformat()


@functools.lru_cache(maxsize=1)
def _settings(config: "cs.Config") -> dict[str, Any]:
    what_if = {"variant": questions.WHAT_IF, "changes": questions.what_if(config), "rules": questions.rules_if(config)}
    return {"settings": config.settings, "whatIf": what_if}


class Table:
    def __init__(self, path: Path) -> None:
        self.file, self.sittings = ConfigFile(path), Sittings(path)
        self._jobs: dict[str, Job] = {}

    def state(self) -> dict[str, Any]:
        """Asking for it also sets the answer going, if the file is new."""
        with self.file.lock:
            version = self.file.current()
            state = {"file": str(self.file.path), "version": version.id, "faults": version.faults, "today": today()}
            if version.config is None:
                return state
            if "answer" not in self._jobs or self._jobs["answer"].version != version.id:
                self.ask("answer")
            reflexes: dict[str, Any] = {"file": self.sittings.path.name, "sittings": []}
            try:
                reflexes["sittings"] = self.sittings.listed()
            except (cs.InputError, OSError) as error:
                reflexes["error"] = str(error)
            jobs = {name: job.state() for name, job in self._jobs.items()}
            return state | _settings(version.config) | jobs | {"reflexes": reflexes}

    def ask(self, question: str) -> None:
        """It cancels the one before."""
        self.stop(question)
        if config := (version := self.file.current()).config:
            self._jobs[question] = Job(version.id, functools.partial(QUESTIONS[question], config))

    def stop(self, question: str) -> None:
        if question in self._jobs:
            self._jobs[question].stop()

    def found(self, question: str) -> Any:
        """What a job found, unless that is for another version of the file."""
        job = self._jobs.get(question)
        if job is None or job.kept is None or job.version != self.file.current().id:
            raise ChangedElsewhere
        return job.kept
