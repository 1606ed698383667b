"""`init`, `check` and `schema`."""

from importlib import resources
from pathlib import Path

import click

from cardslap_sim import terminal
from cardslap_sim.analysis.text import counted, spelled
from cardslap_sim.commands.options import config_options, load
from cardslap_sim.errors import InputError

_SHIPPED = "cardslap_sim.configs"
_MOST_SCENARIOS = 20


@click.command()
@click.argument("example", default="starter")
@click.argument("file", default="config.yaml", type=click.Path(path_type=Path))
@click.option("--list", "list_them", is_flag=True, help="List the shipped configs.")
def init(example: str, file: Path, list_them: bool) -> None:
    """Copy a shipped config to FILE (default: config.yaml), to edit and run."""
    from cardslap_sim.simulate.fields import folded, unknown

    files = sorted(resources.files(_SHIPPED).iterdir(), key=lambda entry: entry.name)
    examples = {entry.name.removesuffix(".yaml"): entry for entry in files if entry.name.endswith(".yaml")}
    if list_them:
        for name, entry in examples.items():
            question = entry.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
            terminal.say(question, bullet=name.ljust(max(map(len, examples)) + 2))
        return
    name = folded(example).removesuffix(".yaml")
    if name not in examples:
        raise InputError(unknown("example", example, examples), "To name your file: cardslap-sim init starter FILE")
    try:
        with file.open("xb") as copy:
            copy.write(examples[name].read_bytes())
    except FileExistsError:
        raise InputError(f"{file} exists, and is never overwritten. Try: cardslap-sim init {name} other.yaml") from None
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{file.parent} is not a folder") from None
    terminal.say(f"Wrote {file}. Edit it, then: cardslap-sim run {file} --open")


@click.command()
@config_options
def check(config: Path, seed: str | None, assignments: tuple[str, ...]) -> None:
    """Validate a config, and print its rules and players in plain words."""
    from cardslap_sim.describing import describe, warn_of_doubts

    plan = load(config, assignments, seed=seed).plan
    warn_of_doubts(plan)
    first, *others = plan.scenarios
    inputs = describe(plan.game, first.setup)
    games = f"{'up to ' * bool(plan.precision)}{counted(plan.games, 'game')}"
    each = f" in each of {len(plan.scenarios):,} scenarios" if others else ""
    terminal.say(f"{config} is valid: {plan.game.words.TITLE}, {games}{each}, seed {plan.seed}.", bold=True)
    terminal.say_list(f"Rules of {first.name}" if others else "Rules", inputs.rules)
    terminal.say_list("Players", inputs.players)
    terminal.say_list("Assumed", inputs.assumed)
    names = [f"{one.name}: {spelled(one.changes)}" if one.changes else one.name for one in others[:_MOST_SCENARIOS]]
    more = [f"and {len(others) - len(names):,} more"] * (len(others) > len(names))
    terminal.say_list("Other scenarios", names + more)


@click.command()
def schema() -> None:
    """Print the JSON Schema with which editors complete and check a config."""
    from cardslap_sim.config.schema import json_schema

    terminal.say_json(json_schema())
