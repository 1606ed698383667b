"""`init`, `check` and `schema`."""

import difflib
from pathlib import Path

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal
from cardslap_sim.cli.options import config_options, load


@click.command()
@click.argument("example", default="starter")
@click.argument("file", default="config.yaml", type=click.Path(path_type=Path))
@click.option("--list", "list_them", is_flag=True, help="List the shipped configs.")
def init(example: str, file: Path, list_them: bool) -> None:
    """Copy a shipped config to FILE (default: config.yaml), to edit and run."""
    examples, name = cs.examples(), example.strip().lower().removesuffix(".yaml")
    if list_them:
        for name, text in examples.items():
            terminal.say(text.partition("\n")[0].lstrip("# "), bullet=name.ljust(max(map(len, examples)) + 2))
        return
    if name not in examples:
        close = difflib.get_close_matches(name[:100], examples, n=1)
        remedy = f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(examples)}"
        raise cs.InputError(
            f"unknown example '{example}'. {remedy}", "To name your file: cardslap-sim init starter FILE"
        )
    try:
        with file.open("x", encoding="utf-8") as copy:
            copy.write(examples[name])
    except FileExistsError:
        raise cs.InputError(
            f"{file} exists, and is never overwritten. Try: cardslap-sim init {name} other.yaml"
        ) from None
    except (FileNotFoundError, NotADirectoryError):
        raise cs.InputError(f"{file.parent} is not a folder") from None
    terminal.say(f"Wrote {file}. Edit it, then: cardslap-sim run {file} --open")


@click.command()
@config_options
def check(config: Path, seed: str | None, assignments: tuple[str, ...]) -> None:
    """Validate a config, and print its rules and players in plain words."""
    terminal.say_page(load(config, assignments, seed=seed))


@click.command()
def schema() -> None:
    """Print the JSON Schema with which editors complete and check a config."""
    terminal.say_json(cs.schema())


COMMANDS = init, check, schema
