"""`run` and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardslap_sim import terminal
from cardslap_sim.commands.options import carry_out, open_option, playing_options, point_to

if TYPE_CHECKING:
    from cardslap_sim.analysis.outcome import Findings


@click.command()
@playing_options
def run(**given: Any) -> None:
    """Play a config's games, print the findings and write a results folder.

    After a stop of any kind, the same command goes on from where it was.
    """

    def play(*arguments: Any) -> Any:
        from cardslap_sim import running

        return running.run(*arguments)

    summary = carry_out(play, given)
    say_findings(summary.findings)
    point_to(summary.ledger.folder.path, not given["no_report"], given["open_report"])


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@open_option
def report(folder: Path, open_report: bool) -> None:
    """Rebuild the tables, charts and report of a results folder, finished or not."""
    from cardslap_sim.storage.outputs import rebuild

    say_findings(rebuild(folder).findings)
    point_to(folder, True, open_report)


def say_findings(findings: "Findings") -> None:
    terminal.say(f"{findings.title}: {findings.subtitle}", bold=True)
    for notice in findings.notices:
        terminal.say(notice)
    terminal.say_list(findings.heading, findings.sentences)
    terminal.say_list(findings.compared, findings.differences)
    if findings.caveats:
        terminal.say()
        terminal.say(" ".join(findings.caveats))
