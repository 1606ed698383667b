"""The files that people read. All are made from the ledger, so `report` can make them again."""

import json
from pathlib import Path

from cardslap_sim.analysis.text import spreadsheet_cell
from cardslap_sim.config.plan import Plan
from cardslap_sim.errors import InputError
from cardslap_sim.storage.folder import Damaged, Folder, locked
from cardslap_sim.storage.ledger import PLAN, SavedLedger
from cardslap_sim.summary import Summary

_READ_TRIES = 3


def json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=1, allow_nan=False) + "\n").encode()


def publish(summary: Summary, folder: Folder, report: bool) -> None:
    folder.write("summary.json", json_bytes(summary.to_json()))
    cells = summary.to_frame()
    for column in cells.select_dtypes(exclude=["number", "bool"]):
        safe = {text: spreadsheet_cell(text) for text in set(cells[column]) if isinstance(text, str)}
        cells[column] = [safe.get(cell, cell) for cell in cells[column]]
    folder.write(
        "summary.csv",
        cells.rename(columns=spreadsheet_cell).to_csv(index=False, lineterminator="\n").encode(),
    )
    if report:
        from cardslap_sim.analysis.report import run_report
        from cardslap_sim.plotting import Gallery

        pictures = Gallery(summary).render_all()
        folder.write_charts({name: data for picture in pictures for name, data in picture.files.items()})
        headlines = summary.plan.game.metrics.HEADLINES
        page = run_report(summary.findings, summary.outcomes, headlines, pictures, footer(summary.plan))
        folder.write("report.html", page.encode())


def footer(plan: Plan) -> str:
    from cardslap_sim import __version__

    return f"Made with cardslap-sim {__version__}: {plan.game.name} model {plan.model}, seed {plan.seed}."


def read_ledger(path: Path) -> SavedLedger:
    for _ in range(_READ_TRIES - 1):
        try:
            return _read_ledger(path)
        except Damaged:
            continue  # a run that is going on may just have replaced a file
    return _read_ledger(path)


def _read_ledger(path: Path) -> SavedLedger:
    folder = Folder.open(path)
    if folder.command != "run":
        raise InputError(
            f"{path} was written by {folder.command}, not by run. Open its report.html, or run its best.yaml"
        )
    return SavedLedger(Plan.from_json(folder.read_json(PLAN)), folder, forgiving=False)


def rebuild(path: Path) -> Summary:
    """Makes a folder's tables, charts and report again, finished or not."""
    Folder.open(path)  # before a lock file is put into what may be somebody else's folder
    with locked(path):
        ledger = read_ledger(path)
        for error in ledger.damaged_parts().values():
            raise error
        summary = Summary(ledger)
        publish(summary, ledger.folder, report=True)
    return summary
