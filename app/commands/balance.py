"""`balance`."""

from typing import Any

import click

from cardslap_sim import terminal
from cardslap_sim.commands.options import carry_out, playing_options, point_to


@click.command()
@playing_options
def balance(**given: Any) -> None:
    """Search for house rules that make a table fair, or meet the config's goals.

    --games is the number of fresh games that confirm the choice, if that is over 20,000.
    After a stop, the same command goes on.
    """

    def search(*arguments: Any) -> Any:
        from cardslap_sim.balancing import job

        return job.balance(*arguments)

    answer = carry_out(search, given)

    from cardslap_sim.analysis.findings import CAVEAT

    terminal.say(answer.title, bold=True)
    terminal.say(answer.verdict)
    terminal.say_list("House rules", answer.card)
    terminal.say_list("What they do", answer.sentences)
    terminal.say()
    terminal.say(CAVEAT)
    point_to(answer.folder, not given["no_report"], given["open_report"])
    terminal.say_path("Config", answer.folder / "best.yaml")
