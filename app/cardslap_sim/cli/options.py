"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal

Command = Callable[..., Any]


def _all_of(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator that does the same as these, written one above the other."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


config_options = _all_of(
    click.argument("config", type=click.Path(path_type=Path)),
    click.option("--seed", metavar="N", help="Use this seed in place of the config's."),
    click.option(
        "--set",
        "assignments",
        metavar="PATH=VALUE",
        multiple=True,
        help="Change a setting, as in rules.slap_in=never or players.Mia.cards=30. May be repeated.",
    ),
)

open_option = click.option("--open", "open_report", is_flag=True, help="Open the report in a browser.")

playing_options = _all_of(
    config_options,
    click.option("--games", metavar="N", help="Play this many games in place of the config's."),
    click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Default: results/NAME-HASH."),
    click.option("--overwrite", is_flag=True, help="Replace the results that are there, and start again."),
    click.option("--threads", type=int, metavar="N", help="Default: all cores."),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
    click.option("--no-report", is_flag=True, help="Make no charts and no page."),
    open_option,
    click.option("--quiet", is_flag=True, help="Show no progress."),
)


def chart_option(command: Command) -> Command:
    def check(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise cs.InputError(f"--chart: '{path}' must end in .png, .svg or .pdf")
        return path

    file = click.Path(dir_okay=False, path_type=Path)
    return click.option("--chart", type=file, callback=check, help="Draw it to a PNG, SVG or PDF file.")(command)


def save_chart(figure: Any, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, format=path.suffix[1:].lower())
    terminal.note(f"Drew {path}")


def load(config: Path, assignments: tuple[str, ...], **flags: str | None) -> "cs.Config":
    """Reads a config with each `--set` applied, and then flags such as `--seed`."""
    flags_as_typed = {f"{key}={value}": f"--{key} {value}" for key, value in flags.items() if value is not None}
    try:
        return cs.load_config(config, overrides=[*assignments, *flags_as_typed])
    except cs.ConfigError as error:
        faults = []
        for fault in error.faults:  # a fault in `--seed x` would else be blamed on `--set seed=x`
            assignment = fault.source.removeprefix("--set ")
            faults.append(replace(fault, source=flags_as_typed.get(assignment, fault.source)))
        raise cs.ConfigError(*faults) from None
