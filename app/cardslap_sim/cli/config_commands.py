"""`init`, `check` and `schema`."""

import difflib
from pathlib import Path

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal
from cardslap_sim.cli.options import config_options, load

_NEAR_ENOUGH = 0.75  # the share of letters that a slip of the keys leaves in place
_LONGEST_COMPARED = 100  # characters


@click.command()
@click.argument("example", default="starter")
@click.argument("file", default="config.yaml", type=click.Path(path_type=Path))
@click.option("--list", "list_them", is_flag=True, help="List the shipped configs.")
def init(example: str, file: Path, list_them: bool) -> None:
    """Copy a shipped config to FILE (default: config.yaml), to edit and run."""
    examples = cs.examples()
    if list_them:
        _list_examples(examples)
        return
    name = example.strip().lower().removesuffix(".yaml")
    if name not in examples:
        near = difflib.get_close_matches(name[:_LONGEST_COMPARED], examples, n=1, cutoff=_NEAR_ENOUGH)
        choices = ", ".join(examples)
        remedy = f"Did you mean '{near[0]}'?" if near else f"Choose from: {choices}"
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


def _list_examples(examples: dict[str, str]) -> None:
    """Each is described by the comment on its first line."""
    width = max(len(name) for name in examples) + 2
    for name, text in examples.items():
        first_line = text.partition("\n")[0]
        terminal.say(first_line.lstrip("# "), bullet=name.ljust(width))


@click.command()
@config_options
def check(config: Path, seed: str | None, assignments: tuple[str, ...]) -> None:
    """Validate a config, and print its rules and players in plain words.

    A results folder in place of CONFIG gives those that it was run with.
    """
    terminal.say_page(load(config, assignments, seed=seed))


@click.command()
def schema() -> None:
    """Print the JSON Schema with which editors complete and check a config."""
    terminal.say_json(cs.schema())


COMMANDS = init, check, schema
