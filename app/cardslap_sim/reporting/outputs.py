"""The files that people read. All are made from the store, so `report` can make them again."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from cardslap_analysis.text import spreadsheet_cell
from cardslap_sim.config.loading import Loaded, read
from cardslap_sim.config.paths import get
from cardslap_sim.config.plan import Plan
from cardslap_sim.errors import InputError
from cardslap_sim.reporting.following import chances_frame
from cardslap_sim.reporting.summary import Summary
from cardslap_sim.storage.folder import CONFIG, Damaged, Folder
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.store import FolderStore, saved_plan
from cardslap_sim.version import __version__

if TYPE_CHECKING:
    from cardslap_analysis.charts.chart import Picture

_READ_TRIES = 3


def json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=1, allow_nan=False) + "\n").encode()


def write_tables(summary: Summary, folder: Folder) -> None:
    folder.write_outputs({"summary.json": json_bytes(summary.to_json()), "summary.csv": csv_bytes(summary.to_frame())})
    if len(summary.plan.sweep_paths) > 1:
        folder.write_outputs({"effects.csv": csv_bytes(summary.effects_frame())})
    if summary.store.learned.checks:
        folder.write_outputs({"checks.csv": csv_bytes(summary.checks_frame())})
    if summary.plan.follow:
        folder.write_outputs({"chances.csv": csv_bytes(chances_frame(summary.outcomes))})
    if summary.plan.is_uncertain:
        folder.write_outputs({"draws.parquet": summary.draws_frame().to_parquet(index=False)})


def write_run_report(summary: Summary, folder: Folder, charts: Sequence[str] = (), notices: Sequence[str] = ()) -> None:
    """`charts` are drawn besides the report's own, and `notices` go on its card."""
    from cardslap_analysis.html.run_report import run_report
    from cardslap_sim.reporting.plotting import Gallery

    gallery = Gallery(summary)
    asked_for = gallery.named(charts)
    expected = summary.expected().doubted(*notices) if summary.outcomes else None
    page, pictures = run_report(
        summary.findings,
        expected,
        summary.outcomes,
        summary.headlines,
        gallery.picture_if_informative,
        footer(summary.plan),
    )
    drawn = {picture.name for picture in pictures}
    write_report(folder, page, pictures + [gallery.picture(name) for name in asked_for if name not in drawn])


def write_report(folder: Folder, page: str, pictures: Sequence["Picture"]) -> None:
    charts = {name: data for picture in pictures for name, data in picture.files.items()}
    folder.write_outputs(charts | {"report.html": page.encode()})


def write_config(folder: Folder, loaded: Loaded) -> None:
    """The folder's own copy may be the file that is being run, with a user's edits: only --overwrite replaces that.

    One from before defaults were pinned gains them.
    """
    copy, source = folder.path / CONFIG, Path(loaded.document.name)
    is_being_run = copy.exists() and source.is_file() and copy.samefile(source)
    if not (folder.files and is_being_run and get(read(copy).tree, "defaults")):
        folder.write_outputs({CONFIG: loaded.with_defaults_pinned().encode()})


def csv_bytes(table: pd.DataFrame) -> bytes:
    """A CSV file that a spreadsheet shows as it is meant, and runs no cell of."""
    cells = table.rename(columns=spreadsheet_cell)
    for column in cells.select_dtypes(exclude=["number", "bool"]):
        safe = {text: spreadsheet_cell(text) for text in set(cells[column]) if isinstance(text, str)}
        cells[column] = [safe.get(cell, cell) for cell in cells[column]]
    text = cells.to_csv(index=False, lineterminator="\n")
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the BOM, but it upsets other readers


def footer(plan: Plan) -> str:
    return f"Made with cardslap-sim {__version__}: {plan.game.name} model {plan.model}, seed {plan.seed}."


def read_store(path: Path) -> FolderStore:
    for _ in range(_READ_TRIES - 1):
        try:
            return _read_store(path)
        except Damaged:
            continue  # a run that is going on may just have replaced a file
    return _read_store(path)


def folder_of_a_run(path: Path) -> Folder:
    folder = Folder.open(path)
    if folder.command != "run":
        raise InputError(
            f"{path} was written by {folder.command}, not by run. Open its report.html, or give it to "
            f"cardslap-sim {folder.command}"
        )
    return folder


def _read_store(path: Path) -> FolderStore:
    folder = folder_of_a_run(path)
    plan = saved_plan(folder)
    store = FolderStore(plan, folder, forgiving=False)
    if plan.played and store.entries:
        store.learned = Learned.read(folder)
    return store


def rebuild(path: Path, charts: Sequence[str], notices: Sequence[str]) -> Summary:
    """Makes a folder's tables, charts and report again, finished or not."""
    with Folder.lock(path):
        store = read_store(path)
        errors = [error for parts in store.parts.values() for error in parts.damaged().values()]
        if errors:
            raise errors[0]
        summary = Summary(store)
        write_tables(summary, store.folder)
        write_run_report(summary, store.folder, charts, notices)
    return summary
