"""Keeps score: notes a game under `played` and moves the ladder, or takes that back."""

from collections.abc import Sequence
from typing import Any

from cardslap_sim.config.editing.edits import edited, name_among, with_own_text
from cardslap_sim.config.loading import Loaded
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.ladder import Ladder


def after_game(loaded: Loaded, winner: str, date: str | None) -> Loaded:
    loaded = with_own_text(loaded)
    setup, ladder = loaded.own, _moving_ladder(loaded)
    winner = name_among(winner, setup.names)
    in_force = {change.path: change.value for change in loaded.common if not folded(change.path).startswith("series")}
    changes: dict[str, Any] = {}
    if ladder:
        in_force |= _by_path(ladder, setup.names, ladder.standing(setup))
        changes |= _by_path(ladder, setup.names, ladder.moved(setup, setup.names.index(winner)))

    away = [name for name in loaded.listed.names if name not in setup.names]
    entry = {"date": date, "winner": winner, "absent": away, "with": in_force}
    changes["played"] = [*loaded.top.played, {key: value for key, value in entry.items() if value}]
    if any(player.slap_share is not None for player in setup.players):  # which `played` would make uncertain
        changes["uncertainty"] = "none"
    return edited(loaded, changes)


def before_last_game(loaded: Loaded) -> Loaded:
    if not loaded.record:
        raise ConfigError(ConfigFault("there is no game to take back", loaded.document.name, path="played"))
    return edited(loaded, {f"played.{len(loaded.record) - 1}": None, **_ladder_before_last_game(loaded)})


def _ladder_before_last_game(loaded: Loaded) -> dict[str, int]:
    """The ladder goes back only if it stands where that game left it."""
    last, ladder = loaded.record[-1].noted, _moving_ladder(loaded)
    if not (ladder and last.wins and last.games == sum(last.wins) == 1):
        return {}
    then = last.setup._replace(series=loaded.own.series)
    now = _by_path(ladder, loaded.listed.names, ladder.standing(loaded.listed))
    before = _by_path(ladder, then.names, ladder.standing(then))
    left = _by_path(ladder, then.names, ladder.moved(then, last.wins.index(1)))
    still_here = [path for path in before if path in now]
    if any(now[path] != left[path] for path in still_here):
        return {}
    return {path: before[path] for path in still_here if before[path] != now[path]}


def _moving_ladder(loaded: Loaded) -> Ladder | None:
    return loaded.plan.game.simulation.ladder if loaded.own.step else None


def _by_path(ladder: Ladder, names: Sequence[str], handicaps: Sequence[int]) -> dict[str, int]:
    return {f"players.{name}.{ladder.handicap}": handicap for name, handicap in zip(names, handicaps, strict=True)}
