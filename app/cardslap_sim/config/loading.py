"""Loads a config: reads it, applies overrides, and refuses it with all its faults at once."""

import copy
import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardslap_analysis.statistics.metrics import Metric
from cardslap_sim.config import overrides
from cardslap_sim.config.changes import Change, flatten, get, put
from cardslap_sim.config.document import Document, as_yaml, plain, read_file
from cardslap_sim.config.plan import Plan, in_blocks
from cardslap_sim.config.played import keeping_meaning, read_played
from cardslap_sim.config.rates import read_rates
from cardslap_sim.config.scenarios import MOST_FAULTS, expand
from cardslap_sim.config.searches import Search, not_a_share, read_search
from cardslap_sim.config.settings import TopLevel
from cardslap_sim.config.setups import Base, Problem, build, validated
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import Fault, Location, find_name, folded, unknown
from cardslap_simulate.tables.setups import Setup

_SHARED_ROWS = 1_000_000


@dataclass(frozen=True)
class Loaded:
    """A valid config."""

    document: Document
    plan: Plan
    search: Search
    top: TopLevel
    base: Base
    tree: dict[str, Any]  # as given, with the top-level overrides
    common: list[Change]  # `set` and the overrides by path
    overrides: Sequence[Change]

    @property
    def stem(self) -> str:
        return Path(self.document.name).stem or "config"

    @functools.cached_property
    def own(self) -> Setup:
        """The config's own table, before any variant or sweep. If only a sweep makes it valid, the first scenario's."""
        return build(self.base, self.common).setup or self.plan.scenarios[0].setup

    @property
    def seated(self) -> list[Any]:
        """The config's own players as typed, each a mapping with a name. The caller may change them."""
        return build(self.base).table["players"]

    def as_text(self) -> str:
        """The config as given, with the overrides: running it gives the same numbers."""
        if self.document.text is not None and not self.overrides:
            return self.document.text
        tree = dict(self.tree)
        if self.common and (self.top.variants or self.top.sweep or self.top.played):
            # A variant may replace a whole value, which a change to one part of it must outlast.
            # And real games were played without these changes.
            put(tree, "set", _as_mapping(self.common))
        elif self.common:
            tree = self.with_changes([])
        return as_yaml(tree)

    def with_changes(self, changes: Sequence[Change]) -> dict[str, Any]:
        """The config's tree, with all changes written into its rules and players."""
        tree = {key: value for key, value in self.tree.items() if folded(key) != "set"}
        built = build(self.base, [*self.common, *changes])
        for key, value in built.table.items():
            if value or key != "series" or get(tree, key):
                put(tree, key, value)
        if self.top.played:
            put(tree, "uncertainty", "typical" if self.base.is_typical else "none")
            put(tree, "played", keeping_meaning(self.top.played, self.base, self.base._replace(**built.table)))
        return tree


def _as_mapping(changes: Iterable[Change]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for change in changes:
        path = change.path
        while path in mapping:  # two edits of one list both count, so the second needs a key of its own
            path += " "
        mapping[path] = change.value
    return mapping


def home_expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own fails on a name like ~old.yaml


def read(source: str | os.PathLike[str] | Mapping[str, Any]) -> Document:
    if isinstance(source, Mapping):
        return Document(plain(source, "config"))
    if not isinstance(source, str | os.PathLike):
        raise ConfigError(f"a config is a path or a dict, not {type(source).__name__}")
    return read_file(home_expanded(source))


def load(document: Document, changes: Sequence[Change] = ()) -> Loaded:
    tree: Any = copy.deepcopy({} if document.tree is None else document.tree)
    if not isinstance(tree, dict):
        raise ConfigError(
            ConfigFault("expected settings written as key: value, such as game: ratscrew", document.name, 1)
        )
    overridden: dict[Location, Location] = {
        overrides.set_top_level(tree, change): change.origin for change in changes if not overrides.is_by_path(change)
    }
    faults = list(document.faults)
    top = validated(TopLevel, tree, (), faults)
    problems = [_top_level_problem(fault) for fault in faults]
    if top is None:
        raise _refusal(document, [*problems, *_problems_in_any_game(tree)], overridden)

    game = GAMES[top.game]
    common = [*flatten(top.set, ("set",)), *overrides.by_path(list(changes))]
    base = Base(game, top.rules, top.players, top.series, top.uncertainty == "typical")
    if top.played and top.uncertainty is None and (own := build(base).setup) and not game.unknowns(own):
        base = base._replace(is_typical=True)
    scenarios = expand(base, top, common, problems)
    default_rows = _SHARED_ROWS // max(len(scenarios), 1)
    most_games = max((in_blocks(top.games, game.block(one.setup)) for one in scenarios), default=0)
    plan = Plan(
        game=game,
        model=game.simulation.model,
        title=top.title,
        games=top.games,
        seed=top.seed,
        comeback=game.analysis.default_comeback if top.comeback is None else top.comeback,
        keep_games=min(default_rows if top.keep_games is None else top.keep_games, most_games),
        precision={},
        skill_probe_ms=top.skill_probe_ms,
        scenarios=tuple(scenarios),
        confidence=top.confidence,
        played=read_played(base, top.played, problems),
    )
    if scenarios:
        plan = replace(plan, rates=read_rates(plan, top.rates, problems))
    if scenarios and top.precision:
        tables = {(*scenario.setup.names, bool(scenario.setup.series)): scenario.setup for scenario in scenarios}
        metrics = {name: metric for setup in tables.values() for name, metric in plan.metrics(setup).items()}
        plan.precision.update(_precision(top.precision, metrics, problems))
    search = read_search(plan, base, top, common, problems)
    if problems:
        raise _refusal(document, problems, overridden)
    return Loaded(document, plan, search, top, base, tree, common, changes)


def _top_level_problem(fault: Fault) -> Problem:
    path = ".".join(step for step in fault.location if isinstance(step, str))
    remedy = ""
    if fault == (("game",), "is required"):
        remedy = f". Write {' or '.join(f'game: {name}' for name in GAMES)}"
    elif fault.message.startswith("unknown key") and any(
        path in game.simulation.rules.model_fields for game in GAMES.values()
    ):
        return Problem(fault.location, path, f"is a rule. Indent it under rules, or with --set write rules.{path}")
    return Problem(fault.location, path, fault.message + remedy)


def _problems_in_any_game(tree: dict[str, Any]) -> list[Problem]:
    """With no game to go by, what is wrong with the rules and players in the game that fits them best."""
    return min(
        (build(Base(game, get(tree, "rules"), get(tree, "players"))).problems for game in GAMES.values()), key=len
    )


def _precision(typed: Mapping[str, float], metrics: Mapping[str, Metric], problems: list[Problem]) -> dict[str, float]:
    usable = [name for name, metric in metrics.items() if metric.kind not in ("quantile", "range")]
    targets: dict[str, float] = {}
    for key, half_width in typed.items():
        name = find_name(key, list(metrics))
        every_players = [other for other in usable if other.startswith(f"{folded(key)}.")]
        meant = every_players if name is None else [name] if name in usable else []
        if not meant:
            message = (
                f"takes means and rates, and {name} is neither"
                if name
                else unknown("metric", key, [*usable, "win_rate"])
            )
            problems.append(Problem(("precision", key), f"precision.{key}", message))
        if half_width >= 1 and any(metrics[metric].is_percent for metric in meant):
            problems.append(Problem(("precision", key), f"precision.{key}", not_a_share(half_width)))
        for metric in meant:
            targets[metric] = min(half_width, targets.get(metric, half_width))
    return targets


def _refusal(document: Document, problems: Sequence[Problem], overridden: Mapping[Location, Location]) -> ConfigError:
    found = []
    for origin, path, message, _ in problems:
        keys = tuple(map(folded, origin))
        origin = next((given for set_at, given in overridden.items() if keys[: len(set_at)] == set_at), origin)
        label = overrides.label_of(origin)
        found.append(ConfigFault(message, label or document.name, None if label else document.line(origin), path))
    faults = sorted(dict.fromkeys(found), key=lambda fault: fault.line or 0)
    more = [f"... and {len(faults) - MOST_FAULTS:,} more faults"] * (len(faults) > MOST_FAULTS)
    return ConfigError(*faults[:MOST_FAULTS], *more)
