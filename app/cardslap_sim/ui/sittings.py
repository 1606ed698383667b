"""The reflex test's sittings, in a file beside the config that is just like the one the test itself saves."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cardslap_sim as cs
from cardslap_sim.storage.files import replace_file
from cardslap_sim.ui.jobs import caught_warnings

_HEADINGS = ["player", "round", "trial", "card", "pattern", "rt_ms"]
_TRIAL = re.compile(r"(10|[2-9AJQK])[SHDC],(none|double|sandwich),(\d{1,5}\.\d)?")


class Sittings:
    def __init__(self, config: Path) -> None:
        self.path = config.with_name(f"{config.stem}-reflexes.csv")

    def listed(self) -> list[dict[str, Any]]:
        cards = Counter((name, number) for name, number, *_ in self._rows())
        return [{"name": name, "round": number, "cards": count} for (name, number), count in cards.items()]

    def add(self, name: str, trials: Sequence[str]) -> None:
        if not (
            name.strip() and trials and all(isinstance(trial, str) and _TRIAL.fullmatch(trial) for trial in trials)
        ):
            raise cs.InputError("that is not a sitting of the reflex test")
        rows = self._rows()
        number = 1 + max((row[1] for row in rows if row[0] == name), default=0)
        self._write([*rows, *([name, number, at, *trial.split(",")] for at, trial in enumerate(trials, start=1))])

    def delete(self, name: str, number: int) -> None:
        self._write([row for row in self._rows() if row[:2] != [name, number]])

    def rename(self, old: str, new: str) -> None:
        rows = self._rows()
        if any(row[0] == old for row in rows):
            last = max((row[1] for row in rows if row[0] == new), default=0)
            self._write([[new, last + row[1], *row[2:]] if row[0] == old else row for row in rows])

    def measured(self, name: str) -> dict[str, Any]:
        """The changes by path that give a player what `fit` finds."""
        with caught_warnings(caught := list[str]()):
            players = cs.fit(self.path, ranges=True).players
        for player in players:
            if player.pop("name") == name.strip():
                return {"uncertainty": "typical"} | {f"players.{name}.{key}": value for key, value in player.items()}
        raise cs.InputError(*caught or [f"{name} has no sitting yet"])

    def _rows(self) -> list[list[Any]]:
        if not self.path.exists():
            return []
        try:
            headings, *rows = filter(None, csv.reader(io.StringIO(self.path.read_text(encoding="utf-8-sig"))))
            if headings == _HEADINGS:
                return [[re.sub(r"^'(?=[-=+@'])", "", name), int(number), *rest] for name, number, *rest in rows]
        except (ValueError, csv.Error):
            pass
        raise cs.InputError(f"{self.path.name} is not as the page saved it, so it is left alone. Move it to go on")

    def _write(self, rows: list[list[Any]]) -> None:
        # The apostrophe keeps a spreadsheet from running a name, and Excel reads UTF-8 only after a byte-order mark.
        cells = ([re.sub(r"^(?=[-=+@'])", "'", name), *rest] for name, *rest in rows)
        csv.writer(text := io.StringIO()).writerows([_HEADINGS, *cells])
        replace_file(self.path, text.getvalue().encode("utf-8-sig"))
