"""Puts the reflex test together as one file that needs no server."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from cardslap_sim.errors import InputError

_SIGNATURE = b'<meta name="generator" content="cardslap-sim reflex-test">'


def render_page(names: Sequence[str]) -> str:
    import jinja2

    folder = resources.files(__package__)
    loader = jinja2.FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8"))
    return jinja2.Environment(loader=loader, autoescape=True).get_template("page.html").render(names=list(names))


def write_page(path: Path, names: Sequence[str]) -> None:
    """Writes the page, over an earlier one but over nothing else."""
    if path.exists() and not _is_page(path):
        raise InputError(f"{path} exists and is not a reflex test. Choose another file with --out")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(render_page(names), encoding="utf-8", errors="replace")


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(200)
    return start.startswith(b"<!doctype html>") and _SIGNATURE in start
