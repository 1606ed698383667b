"""`reflex-test` and `fit`."""

from pathlib import Path
from typing import Any

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal
from cardslap_sim.cli.options import chart_option, save_chart


@click.command("reflex-test")
@click.argument("names", nargs=-1)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="reflex-test.html",
    show_default=True,
    help="Where to write the page.",
)
@click.option("--no-open", is_flag=True, help="Write the page without opening a browser.")
def reflex_test(names: tuple[str, ...], out: Path, no_open: bool) -> None:
    """Measure real players with a slapping game in the browser.

    The page works offline, by keyboard or touch, and takes about three minutes a person. It saves a CSV
    for fit. NAMES are the players to start with; more can join on the page.
    """
    cs.reflex_test(out, names)
    if not no_open and terminal.open_in_browser(out):
        terminal.say(f"Wrote {out}.")
    else:
        terminal.say(f"Wrote {out}. Open it in a browser.")
    terminal.say("When everyone has played, save the results and run: cardslap-sim fit reflexes.csv")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--column", metavar="COLUMN", help="The column of reaction times: its heading, or number from 1.")
@click.option(
    "--unit",
    type=click.Choice(["s", "ms", "0.1ms", "log_ms"], case_sensitive=False),
    help="The unit of the times. log_ms is the natural logarithm of ms.",
)
@click.option("--by", metavar="COLUMN", help="The column that names each person, or 'none' to pool them.")
@click.option("--dist", metavar="NAME", help="The family to fit, such as exgaussian. Default: the best by AIC.")
@click.option("--ranges", is_flag=True, help="Give shift_ms and miss as 90% ranges, to carry the doubt into a run.")
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    help="The config that the players are for. Settings that its game has no use for are left out.",
)
@chart_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of YAML.")
def fit(files: tuple[Path, ...], chart: Path | None, as_json: bool, **options: Any) -> None:
    """Turn measured reaction times into players to paste into a config.

    Each of FILES is a CSV from reflex-test, any CSV, TSV, xlsx or JSON file of reaction times, or a list of
    numbers. The column, its unit and the people are found unless you name them. People in several files are
    joined by name.
    """
    fitted = cs.fit(files, **options)
    if chart:
        save_chart(fitted.plot(), chart)
    if as_json:
        terminal.say_json(fitted.to_dict())
    else:
        click.echo(str(fitted))


COMMANDS = reflex_test, fit
