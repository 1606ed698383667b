"""A game that lacks a part is refused before it is ever run."""

import re

import pytest

from support import PROJECT


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "part"),
    [
        ("simulate/cardslap_simulate/games/ratuki/game.py", "seats"),
        ("analysis/cardslap_analysis/games/ratuki/game.py", "counting"),
    ],
)
def test_mypy_names_the_part(file, part, tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    lines = (PROJECT / file).read_text(encoding="utf-8").splitlines()
    (tmp_path / "game.py").write_text("\n".join(line for line in lines if not line.startswith(f"    {part}=")))
    monkeypatch.chdir(PROJECT)
    assert re.search(rf'Missing \w+ argument "{part}"', mypy.run([str(tmp_path / "game.py")])[0])
