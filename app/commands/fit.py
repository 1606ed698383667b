"""`cardslap-sim fit`."""

from pathlib import Path

import click

from cardslap_sim.commands.options import chart_option, save_chart
from cardslap_sim.terminal import say_json


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--column", metavar="COLUMN", help="The column of reaction times: its heading, or number from 1.")
@click.option("--unit", type=click.Choice(["s", "ms"], case_sensitive=False), help="The unit of the times.")
@click.option("--by", metavar="COLUMN", help="The column that names each person, or 'none' to pool them.")
@click.option("--dist", metavar="NAME", help="The family to fit, such as exgaussian. Default: the best by AIC.")
@chart_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of YAML.")
def fit(
    file: Path,
    column: str | None,
    unit: str | None,
    by: str | None,
    dist: str | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Turn measured reaction times into players to paste into a config.

    FILE is a CSV from reflex-test, any CSV, TSV or xlsx file with a column of reaction times, or a list of
    numbers. The column, its unit and the people are found unless you name them.
    """
    from cardslap_sim.measuring import fitting

    fitted = fitting.fit(file, column=column, unit=unit, by=by, dist=dist)
    if chart:
        save_chart(fitted.plot(), chart)
    if as_json:
        say_json(fitted._as_json())
    else:
        click.echo(str(fitted))
