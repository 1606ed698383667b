"""Puts the reflex test together as one file that needs no server."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from cardslap_sim.errors import InputError

_SIGNATURE = b'<meta name="generator" content="cardslap-sim reflex-test">'
_SIGNATURE_WITHIN_BYTES = 200


def render_page(names: Sequence[str]) -> str:
    import jinja2

    return jinja2.Template(_read("page.html"), autoescape=True).render(names=list(names), read=_read)


def _read(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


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
        start = file.read(_SIGNATURE_WITHIN_BYTES)
    return start.startswith(b"<!doctype html>") and _SIGNATURE in start
