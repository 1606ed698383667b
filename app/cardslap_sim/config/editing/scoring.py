"""Keeps score: notes a game under `played` and moves the ladder and the tokens, or takes that back."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config.editing.edits import edited, name_among, with_own_text
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.overrides import as_list
from cardslap_sim.config.played import DRAW
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.settings.reading import find_name, folded
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import tokens_move

Handicaps = dict[str, int]  # by path


def after_game(loaded: Loaded, winner: str | Sequence[str], date: str | None, noted: Mapping[str, Any]) -> Loaded:
    """`noted` has the entry's optional keys, such as `minutes`, and None for those that nobody noted."""
    loaded = with_own_text(loaded)
    setup, ladder = loaded.own, _moving_ladder(loaded)
    away = [name for name in loaded.listed.names if name not in setup.names]
    _refuse_winners_who_are_away(_as_noted(winner, loaded.listed.names), away)
    winner = _as_noted(winner, setup.names)
    standing = _on_the_ladder(ladder, loaded.listed) if ladder else {}
    in_force = standing | (_tokens(setup) if tokens_move(setup) else {})  # what can change from game to game

    changes: dict[str, Any] = {}
    if ladder and winner in setup.names:
        changes |= _moved(ladder, setup, setup.names.index(winner), standing)
    if isinstance(noted["tokens"], Mapping):
        changes |= {f"players.{name_among(name, setup.names)}.tokens": count for name, count in noted["tokens"].items()}

    idle = loaded.plan.game.simulation.idle(setup)
    in_force, changes = ({path: some[path] for path in some if path not in idle} for some in (in_force, changes))
    entry = {"date": date or None, "winner": winner, **noted, "absent": away or None, "with": in_force or None}
    changes["played"] = [*loaded.top.played, {key: value for key, value in entry.items() if value is not None}]
    return edited(loaded, changes)


def _as_noted(winner: str | Sequence[str], names: list[str]) -> str | list[str]:
    """A name, `draw`, or the names of those who tied."""
    if isinstance(winner, list):
        tied = [name_among(name, names) for name in winner]
        return tied[0] if len(tied) == 1 else tied
    if folded(winner) == DRAW and find_name(winner, names) is None:
        return DRAW
    return name_among(winner, names)


def _refuse_winners_who_are_away(winner: str | list[str], away: list[str]) -> None:
    for name in as_list(winner):
        if name in away:
            raise ConfigError(ConfigFault(f"{name} sits out, and so cannot have won", path=f"players.{name}.away"))


def _on_the_ladder(ladder: Ladder, setup: Setup) -> Handicaps:
    return _by_path(ladder.handicap, setup.names, ladder.standing(setup))


def _moved(ladder: Ladder, setup: Setup, winner: int, everyones: Handicaps) -> Handicaps:
    """`everyones` are the handicaps before the game, also of those who sat out."""
    seated = _on_the_ladder(ladder, setup)
    away = {path: amount for path, amount in everyones.items() if path not in seated}
    return dict(zip([*seated, *away], ladder.moved_beside(setup, winner, list(away.values())), strict=True))


def before_last_game(loaded: Loaded) -> Loaded:
    if not loaded.record:
        raise ConfigError(ConfigFault("there is no game to take back", loaded.document.name, path="played"))
    entry = f"played.{len(loaded.record) - 1}"
    return edited(loaded, {entry: None, **_ladder_before_last_game(loaded), **_tokens_before_last_game(loaded)})


def _ladder_before_last_game(loaded: Loaded) -> Handicaps:
    """The entry may have been edited since, so any of its players may be the winner for whom the ladder moved."""
    last, ladder = loaded.record[-1].noted, _moving_ladder(loaded)
    if not (ladder and last.games == 1):
        return {}
    then = last.setup._replace(series=loaded.own.series)
    noted = {
        path: amount
        for path, amount in last.changes.items()
        if path.startswith("players.") and path.endswith(f".{ladder.handicap}") and isinstance(amount, int)
    }
    before = noted | _on_the_ladder(ladder, then)
    afters = [_moved(ladder, then, winner, before) for winner in range(len(then.players))]
    return _moved_back(before, afters, now=_on_the_ladder(ladder, loaded.listed))


def _tokens_before_last_game(loaded: Loaded) -> Handicaps:
    last = loaded.record[-1]
    if last.tokens is None:
        return {}
    then = last.noted.setup
    before = {path: min(count, loaded.own.rules.max_tokens) for path, count in _tokens(then).items()}
    return _moved_back(before, [_by_path("tokens", then.names, last.tokens)], now=_tokens(loaded.listed))


def _moved_back(before: Handicaps, afters: Sequence[Handicaps], now: Handicaps) -> Handicaps:
    """Handicaps go back to what they were before a game only if they stand where that game can have left them."""
    still_here = [path for path in before if path in now]
    if not any(all(now[path] == after[path] for path in still_here) for after in afters):
        return {}
    return {path: before[path] for path in still_here if before[path] != now[path]}


def _moving_ladder(loaded: Loaded) -> Ladder | None:
    return loaded.plan.game.simulation.ladder if loaded.own.step else None


def _tokens(setup: Setup) -> Handicaps:
    return _by_path("tokens", setup.names, [player.tokens for player in setup.players])


def _by_path(handicap: str, names: Sequence[str], amounts: Sequence[int]) -> Handicaps:
    return {f"players.{name}.{handicap}": amount for name, amount in zip(names, amounts, strict=True)}
