"""All that a program can rely on, a line for each thing. Run this file at a release to pin it in app/released/."""

import inspect
import json

from click.testing import CliRunner

import cardslap_sim as cs
from cardslap_sim.cli.group import cli


def parameters(name, function):
    yield name
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        if not one.name.startswith("_"):
            default = "" if one.default is one.empty else f"={one.default!r}"
            yield f"{name}({one.name}{default}) {'by keyword' if one.kind is one.KEYWORD_ONLY else f'at {place}'}"


def python():
    for name in cs.__all__:
        thing = getattr(cs, name)
        if not inspect.isclass(thing):
            yield from parameters(f"cs.{name}", thing)
            continue
        yield from (f"cs.{name} is a {base.__name__}" for base in thing.__mro__[:-1])
        for member, value in vars(thing).items():
            if not member.startswith("_"):
                label = f"cs.{name}.{member}"
                yield from parameters(label, value) if inspect.isfunction(value) else [label]


def commands():
    for name, command in cli.commands.items():
        for place, one in enumerate(command.params):
            if one.param_type_name == "argument":
                yield f"command {name} argument {place}"
            else:
                yield from (f"command {name} {flag}{'' if one.is_flag else ' VALUE'}" for flag in one.opts)


def config(node, path="config"):
    """Keys, keywords and constant defaults, from the JSON Schema."""
    if isinstance(node, list):
        for item in node:
            yield from config(item, path)
    elif isinstance(node, dict):
        yield from (f"{path} takes {word}" for word in node.get("enum", []) if word not in (None, "none"))
        if node.get("default") not in (None, {}):
            yield f"{path} defaults to {node['default']}"
        for key, inner in (node.get("properties", {}) | node.get("$defs", {})).items():
            yield f"{path}.{key}"
            yield from config(inner, f"{path}.{key}")
        for key in ("anyOf", "allOf", "then", "items", "additionalProperties"):
            yield from config(node.get(key), path)


def surface():

    schema = json.loads(CliRunner().invoke(cli, ["schema"]).stdout)
    return sorted({*python(), *commands(), *config(schema)})


if __name__ == "__main__":
    print(*surface(), sep="\n")
