"""A config has one game. What belongs to another waits in comments, where it stood, until that one is chosen."""

import contextlib
from collections.abc import Callable
from typing import Any

from cardslap_sim.config.changes import get, names_in, put
from cardslap_sim.config.document import read_text
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.played import keeping_meaning
from cardslap_sim.config.setups import Base
from cardslap_sim.config.splicing import in_flow, lines_of, spliced
from cardslap_sim.errors import ConfigError
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import find_name, folded

_OF_ONE_GAME = (
    "rules", "series", "played", "comeback", "set", "variants", "sweep", "sample", "rates", "precision", "balance",
)  # fmt: skip
_MARK = "# kept for {}| "

Tree = dict[str, Any]


def _tree(text: str) -> Tree | None:
    with contextlib.suppress(ConfigError):
        return read_text(text, "").tree or {}
    return None


def _waiting(text: str, game: str) -> str:
    """A YAML text of its own, which ends with the players of the time."""
    mark = _MARK.format(game)
    return "".join(line.removeprefix(mark) for line in text.splitlines(keepends=True) if line.startswith(mark))


def with_waiting_changed(text: str, change: Callable[[Tree], Tree]) -> str:
    for game in GAMES:
        if tree := _tree(waiting := _waiting(text, game)):
            mark, changed = _MARK.format(game), iter(spliced(waiting, tree, change(tree)).splitlines(keepends=True))
            lines = (mark + next(changed, "\n") if one.startswith(mark) else one for one in text.splitlines(True))
            text = "".join(lines) + "".join(mark + line for line in changed)
    return text


def with_game(loaded: Loaded, game: str) -> str:
    """The config's text, changed to another game."""
    players, mark = loaded.seated, _MARK.format(game)
    tree = {key: value for key, value in loaded.tree.items() if folded(key) not in _OF_ONE_GAME}
    text = _parked(loaded, tree, players)
    waiting = read_text(_waiting(text, game), "what was kept for that game").tree or {}
    then = waiting.pop("players", players)

    # The lines come back as they were, comments and all, if the text lets them.
    lines = [line for line in text.splitlines(keepends=True) if not line.startswith(f"{mark}players:")]
    text = "".join(line.removeprefix(mark) for line in lines)
    if _tree(text) != tree | waiting:
        text = "".join(line for line in lines if not line.startswith(mark))
    if waiting:
        _catch_up(waiting, Base(GAMES[game], get(waiting, "rules"), then), players)
    put(tree, "game", game)
    return spliced(text, read_text(text, "").tree, tree | waiting)


def _parked(loaded: Loaded, staying: Tree, players: list[Any]) -> str:
    text, mark = loaded.as_text().removesuffix("\n") + "\n", _MARK.format(loaded.plan.game.name)
    going = {key: value for key, value in loaded.tree.items() if key not in staying}
    numbers = lines_of(text, going)
    parked = "".join(mark * (number in numbers) + line for number, line in enumerate(text.splitlines(keepends=True)))
    if (_tree(parked), _tree(_waiting(parked, loaded.plan.game.name))) != (staying, going):
        parked = spliced(text, loaded.tree, staying)
        parked += "".join(f"{mark}{key}: {in_flow(value)}\n" for key, value in going.items())
    return parked + f"{mark}players: {in_flow(players)}\n" * bool(going)


def _catch_up(waiting: Tree, then: Base, players: list[Any]) -> None:
    """Its games keep their company and handicaps, and people are otherwise as they are now."""
    handicaps, now = then.game.simulation.handicaps, dict(zip(names_in(players), players, strict=True))
    seated = [
        {key: value for key, value in now.get(name, was).items() if folded(key) not in handicaps}
        | {key: value for key, value in was.items() if folded(key) in handicaps}
        for name, was in zip(names_in(then.players), then.players, strict=True)
    ]
    rules, first = then.rules, get(then.rules, "first")
    if find_name(first, names_in(seated)) and not find_name(first, list(now)):
        put(waiting, "rules", rules := {key: value for key, value in rules.items() if folded(key) != "first"})
    if played := get(waiting, "played"):
        before, after = then._replace(players=seated), then._replace(rules=rules, players=players)
        put(waiting, "played", keeping_meaning(played, before, after))
