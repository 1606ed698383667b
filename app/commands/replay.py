"""`replay`."""

from pathlib import Path

import click

from cardslap_sim import terminal
from cardslap_sim.commands.options import chart_option, config_options, load, save_chart


@click.command()
@config_options
@click.option("--game", type=int, default=0, metavar="I", help="The game's number, as in games/. Default: 0.")
@click.option("--scenario", metavar="NAME", help="Default: the first.")
@chart_option
@click.option("--json", "as_json", is_flag=True, help="Print the game's row in place of its story.")
def replay(
    config: Path,
    seed: str | None,
    assignments: tuple[str, ...],
    game: int,
    scenario: str | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Tell one game card by card, exactly as `run` plays it."""
    plan = load(config, assignments, seed=seed).plan

    from cardslap_sim import progress, replaying

    progress.tell_of_compiling(plan.game, terminal.note)
    played = replaying.replay(plan, game, scenario)
    if chart:
        save_chart(played.plot(), chart)
    if as_json:
        terminal.say_json(played.row)
    else:
        for line in played.story():
            print(line)
