"""Loads a config: reads it, applies overrides, and refuses it with all its faults at once."""

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cardslap_sim.config import overrides
from cardslap_sim.config.defaults import defaults_of
from cardslap_sim.config.document import Document, as_yaml, read_file
from cardslap_sim.config.games_above import keeping_meaning
from cardslap_sim.config.parsing import plain
from cardslap_sim.config.paths import Change, flatten, get, put, without
from cardslap_sim.config.people import FORMER, people_in, with_people
from cardslap_sim.config.plan import Plan, Scenario, rows_by_default
from cardslap_sim.config.played import Played, latest, read_played
from cardslap_sim.config.precision import read_precision
from cardslap_sim.config.rates import read_rates
from cardslap_sim.config.rewriting.splicing import spliced
from cardslap_sim.config.scenarios import MOST_FAULTS, expand, typed_players
from cardslap_sim.config.searches import Search, read_search
from cardslap_sim.config.settings import OF_ONE_GAME, TopLevel
from cardslap_sim.config.setups import build, player_of, validated
from cardslap_sim.config.typed_table import Base, Problem, changed
from cardslap_sim.config.uncertainty import doubted
from cardslap_sim.config.upgrading import upgraded
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.declaring import faults_of
from cardslap_simulate.settings.messages import Message
from cardslap_simulate.settings.reading import Fault, Location, folded, is_cleared, quoted, unknown
from cardslap_simulate.tables.setups import Setup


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
    record: list[Played]  # all of `played`. The plan has only the latest games
    other_games: dict[str, "Loaded"]  # each as a config of its own, by `game_key`

    @property
    def game_key(self) -> str:
        return game_key(self.top.game, self.top.title)

    @property
    def stem(self) -> str:
        return Path(self.document.name).stem or "config"

    @functools.cached_property
    def own(self) -> Setup:
        """The config's own table, before any variant or sweep. If only a sweep makes it valid, the first scenario's."""
        return build(self.base, self.common).setup or self.plan.scenarios[0].setup

    @functools.cached_property
    def listed(self) -> Setup:
        """The same, with those who are away."""
        return build(self.base, self.common).listed or self.own

    @property
    def typed_players(self) -> list[Any]:
        """The config's own players as typed, each a mapping with a name."""
        return changed(self.base).table["players"]

    def without_scenarios(self) -> "Loaded":
        """For a search. With `auto`, a reflex that only a variant gives must not make someone exact."""
        if len(self.plan.scenarios) == 1:
            return self
        players = changed(self.base, self.common).table["players"]
        own = doubted(self.top.uncertainty, bool(self.top.played), [players])
        return replace(self, base=self.base._replace(doubted=own))

    def as_text(self) -> str:
        """The config as given, with the overrides: running it gives the same numbers."""
        if self.document.text is not None and not self.overrides:
            return self.document.text
        tree = dict(self.tree)
        if self.common and (self.top.variants or self.top.sweep or self.top.played):
            # A variant may replace a whole value, which a change to one part of it must outlast.
            put(tree, "set", _as_mapping(self.common))
            if self.top.played:  # which were played without the overrides
                put(
                    tree, "played", keeping_meaning(self.top.played, self.base, self.base._replace(own_set=self.common))
                )
        elif self.common:
            tree = self.with_changes([])
        return as_yaml(self.document.deck_files.by_name(tree))

    def as_text_for(self, folder: Path) -> str:
        """The same, to be saved there. Away from its deck files, it has their cards."""
        files = self.document.deck_files
        if not files.decks or files.folder.resolve() == folder.resolve():
            return self.as_text()
        document = self.document.with_text(self.as_text())
        return spliced(document, files.written_out(document.tree)).text or ""

    def with_defaults_pinned(self) -> str:
        """The same, for a results folder: it gives these settings whatever the defaults and deck files become."""
        document = self.document.with_text(self.as_text())
        tree = without(document.deck_files.written_out(document.tree), "defaults")
        return spliced(document, tree | {"defaults": self.base.defaults.saved()}).text or ""

    def with_changes(self, changes: Sequence[Change]) -> dict[str, Any]:
        """The config's tree, with all changes written into its rules and players."""
        tree = without(self.tree, "set")
        table = changed(self.base, [*self.common, *changes]).table
        put(tree, "rules", _without_nulls(table["rules"]))
        put(tree, "players", [_without_nulls(player) for player in table["players"]])
        if table["series"] or get(tree, "series"):
            has_series = get(table["series"], "games") is not None
            put(tree, "series", _without_nulls(table["series"]) if has_series else None)
        if self.top.played:
            put(tree, "played", keeping_meaning(self.top.played, self.base, self.base._replace(**table, own_set=())))
        return tree


def game_key(game: str, title: object) -> str:
    """What a game waits under in `other_games`: its name, and in a family of games its title, as in `slap/snap`."""
    has_own_title = GAMES[game].simulation.is_a_family and not is_cleared(title)
    return f"{game}/{folded(title)}" if has_own_title else game


def _without_nulls(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def _as_mapping(changes: Iterable[Change]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for change in changes:
        path = change.path
        while path in mapping:  # two edits of one list both count, and a path may end in spaces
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


def load(written: Document, changes: Sequence[Change] = ()) -> Loaded:
    document = upgraded(written)
    unread: list[Fault] = []
    tree = {} if document.tree is None else document.tree_with_decks(unread)
    if not isinstance(tree, dict):
        message = "expected settings written as key: value, such as game: ratscrew"
        raise ConfigError(ConfigFault(message, document.name, 1))

    if unread:
        raise _refusal(written, [_top_level_problem(fault) for fault in unread], {})
    changes = with_decks(document, changes)

    overridden: dict[Location, Location] = {}  # the origin of the override that set each location
    for change in changes:
        if not overrides.is_of_the_table(change):
            location = overrides.location_of(tree, change)
            tree = overrides.with_value(tree, location, change)
            overridden[tuple(map(folded, location))] = change.origin

    problems = [_top_level_problem(fault) for fault in document.faults]
    loaded = _validated(document, tree, changes, problems)
    if loaded is None or problems:
        raise _refusal(written, problems, overridden)
    return loaded


def with_decks(document: Document, changes: Sequence[Change]) -> list[Change]:
    """Overrides or edits, with the counts of any deck that they name by file."""
    found = []
    for change in changes:
        unread: list[Fault] = []
        found.append(change._replace(value=document.deck_files.read_in(change.value, unread, (change.path,))))
        if unread:
            label = overrides.label_of(change.origin) or ""
            raise ConfigError(*(ConfigFault(fault.message, label, path=change.path) for fault in unread))
    return found


def _validated(
    document: Document, tree: dict[str, Any], changes: Sequence[Change], problems: list[Problem]
) -> Loaded | None:
    faults: list[Fault] = []
    top = validated(TopLevel, tree, (), faults)
    problems += [_top_level_problem(fault, get(tree, "game") is not None) for fault in faults]
    if top is None:
        problems += _problems_in_any_game(tree)
        return None

    try:
        defaults = defaults_of(GAMES[top.game], top.defaults)
        left_out = {key: value for key, value in defaults.config.items() if key not in top.model_fields_set}
        usual = TopLevel.model_validate({"game": top.game, **left_out})
    except ValidationError as error:
        problems += map(_top_level_problem, faults_of(error, ("defaults",)))
        return None
    top = top.model_copy(update={key: getattr(usual, key) for key in left_out})

    own_set = list(flatten(top.set, ("set",)))
    common = [*own_set, *overrides.of_the_table(changes)]
    base = Base(
        GAMES[top.game], defaults, top.rules, top.players, top.series, people=top.former_players, own_set=own_set
    )
    base = base._replace(doubted=doubted(top.uncertainty, bool(top.played), typed_players(base, top, common)))
    problems += _problems_of_former_players(base)
    scenarios = expand(base, top, common, problems)
    record = read_played(base, top.played, problems)
    plan = _plan(top, scenarios, record)
    if scenarios and (top.rates or top.precision):
        away = build(base, common).away
        plan = replace(plan, rates=read_rates(plan, top.rates, away, problems))
        plan = replace(plan, precision=read_precision(plan, top.precision, away, problems))
    search = read_search(plan, base, top, common, problems)
    return Loaded(document, plan, search, top, base, tree, common, changes, record, _other_games(top, base, problems))


def _problems_of_former_players(base: Base) -> Iterator[Problem]:
    for name, person in base.people.items():
        faults: list[Fault] = []
        player_of(base, {"name": name, **person}, faults)
        yield from (_top_level_problem(Fault((FORMER, name, *location), message)) for location, message in faults)


def _plan(top: TopLevel, scenarios: list[Scenario], record: list[Played]) -> Plan:
    game, played = GAMES[top.game], latest(record)
    return Plan(
        game=game,
        model=game.simulation.model,
        title=top.title,
        games=top.games,
        seed=top.seed,
        comeback=top.comeback or 0,
        keep_games=rows_by_default(len(scenarios)) if top.keep_games is None else top.keep_games,
        follow=top.follow or 0,
        precision={},
        skill_probe_ms=top.skill_probe_ms,
        scenarios=tuple(scenarios),
        confidence=top.confidence,
        played=played,
        older_entries=len(record) - len(played),
    )


def _other_games(top: TopLevel, base: Base, problems: list[Problem]) -> dict[str, Loaded]:
    found: dict[str, Loaded] = {}
    people = base.people | people_in(base.players)
    for typed_name, kept in top.other_games.items():
        name, own_problems = folded(typed_name), list[Problem]()
        message = _fault_of_other_game(name, kept, game_key(top.game, top.title), list(found))
        if message:
            own_problems.append(Problem((), "", message))
        elif not is_cleared(kept):
            # How sure we are of the players is for the day when this game is chosen again.
            game, _, title = typed_name.partition("/")
            tree = {"game": game, "uncertainty": "none", FORMER: people, **kept}
            put(tree, "players", with_people(get(kept, "players"), people))
            if title and get(tree, "title") is None:
                put(tree, "title", title)
            loaded = _validated(Document(tree), tree, (), own_problems)
            if loaded:
                found[name] = loaded
        for problem in own_problems:
            path = f"other_games.{typed_name}.{problem.path}".removesuffix(".")
            problems.append(Problem(("other_games", typed_name, *problem.origin), path, problem.message))
    return found


def _fault_of_other_game(name: str, kept: Any, chosen_game: str, earlier: list[str]) -> str | None:
    game, _, title = name.partition("/")
    if game not in GAMES or name != game_key(game, title or None):
        return unknown("game", name, GAMES)
    if name in earlier:
        return f"the key '{name}' is repeated"
    if is_cleared(kept):
        return None
    if name == chosen_game:
        return (
            "is also the game being played. If you changed game by hand, change it back, and choose the game on the "
            "page: that swaps each game's rules and record too"
        )
    if not isinstance(kept, Mapping):
        return f"expected settings written as key: value, not {quoted(kept)}"
    keys = ("players", "title", *OF_ONE_GAME)
    return next((unknown("key", key, keys) for key in kept if folded(key) not in keys), None)


def _top_level_problem(fault: Fault, has_game: bool = True) -> Problem:
    path = ".".join(step for step in fault.location if isinstance(step, str))
    message = fault.message
    is_a_rule = any(path in game.simulation.rules.model_fields for game in GAMES.values())
    if fault.location == ("game",) and not has_game:
        message = Message(message, ". Write ", " or ".join(f"game: {name}" for name in GAMES))
    elif is_a_rule and path not in TopLevel.model_fields:
        message = f"is a rule. Indent it under rules, or with --set write rules.{path}"
    return Problem(fault.location, path, message)


def _problems_in_any_game(tree: dict[str, Any]) -> list[Problem]:
    """With no game to go by, what is wrong with the rules and players in the game that fits them best."""
    bases = [Base(game, defaults_of(game), get(tree, "rules"), get(tree, "players")) for game in GAMES.values()]
    return min((build(base).problems for base in bases), key=len)


def _refusal(document: Document, problems: Sequence[Problem], overridden: Mapping[Location, Location]) -> ConfigError:
    found = dict.fromkeys(_placed(problem, document, overridden) for problem in problems)
    faults = sorted(found, key=lambda fault: fault.line or 0)
    if len(faults) > MOST_FAULTS:
        return ConfigError(*faults[:MOST_FAULTS], f"... and {len(faults) - MOST_FAULTS:,} more faults")
    return ConfigError(*faults)


def _placed(problem: Problem, document: Document, overridden: Mapping[Location, Location]) -> ConfigFault:
    """With the line of the file, or else the override, that it is in."""
    origin, keys = problem.origin, tuple(map(folded, problem.origin))
    for location, override in overridden.items():
        if keys[: len(location)] == location:
            origin = override
            break
    path = problem.path if len(problem.path) < 600 else f"{problem.path[:60]}..."
    label = overrides.label_of(origin)
    if label:
        return ConfigFault(problem.message, label, None, path)
    return ConfigFault(problem.message, document.name, document.line(origin), path)
