"""`cardslap-sim fit`."""

from pathlib import Path

import click

from cardslap_sim.errors import InputError
from cardslap_sim.terminal import note, say_json

_CHART_FORMATS = ("png", "svg", "pdf")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--column", metavar="COLUMN", help="The column of reaction times: its heading, or number from 1.")
@click.option("--unit", type=click.Choice(["s", "ms"], case_sensitive=False), help="The unit of the times.")
@click.option("--by", metavar="COLUMN", help="The column that names each person, or 'none' to pool them.")
@click.option("--dist", metavar="NAME", help="The family to fit, such as exgaussian. Default: the best by AIC.")
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw the fit as PNG, SVG or PDF.")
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
    chart_format = chart.suffix[1:].lower() if chart else ""
    if chart and chart_format not in _CHART_FORMATS:
        raise InputError(f"--chart: '{chart}' must end in .png, .svg or .pdf")

    from cardslap_sim.measuring import fitting

    fitted = fitting.fit(file, column=column, unit=unit, by=by, dist=dist)
    if chart:
        from cardslap_sim.analysis.canvas import render

        chart.parent.mkdir(parents=True, exist_ok=True)
        chart.write_bytes(render(fitted.plot(), chart_format))
        note(f"Drew {chart}")
    if as_json:
        say_json(fitted._as_json())
    else:
        click.echo(str(fitted))
