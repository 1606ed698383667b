"""The value of all that a config leaves out.

These are today's, unless the config pins them under `defaults`, as a results folder's own copy does.
"""

import functools
import json
from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from cardslap_sim.config.settings import TopLevel
from cardslap_sim.games import Game
from cardslap_simulate.players.player import HANDS_MS, Player
from cardslap_simulate.players.profiles import PROFILES, usual_traits
from cardslap_simulate.settings.declaring import NEVER_OFF, Settings, as_json
from cardslap_simulate.settings.readers import Ms, keyword
from cardslap_simulate.tables.setups import Series
from cardslap_simulate.tables.unknowns import Typical

Group = TypeVar("Group", bound=Settings)

# The top-level keys whose default bears on a figure.
_OF_THE_CONFIG = ("games", "seed", "players", "comeback", "confidence", "uncertainty")


class PinnedDefaults(Settings):
    """The defaults with which a run was begun. A results folder writes them, and nobody need."""

    config: dict[Annotated[str, keyword(*_OF_THE_CONFIG, kind="key")], Any] = Field({})
    rules: dict[str, Any] = Field({})
    series: dict[str, Any] = Field({})
    player: dict[str, Any] = Field({})
    profiles: dict[str, dict[str, Any]] = Field({})
    hands_ms: dict[str, Ms] = Field({})
    typical: dict[str, Any] = Field({})


class Defaults:
    def __init__(self, game: Game, pinned: PinnedDefaults | None) -> None:
        """A setting that is newer than `pinned` is off. Raises ValidationError for a value that cannot be."""
        simulation, has_pins = game.simulation, pinned is not None
        pinned = pinned or PinnedDefaults.model_validate({})

        def of(group: type[Settings]) -> dict[str, Any]:
            found = {}
            for key, declared in group.declarations().items():
                if has_pins and declared.off is not NEVER_OFF:
                    found[key] = declared.off
                elif not group.model_fields[key].is_required():
                    found[key] = as_json(declared.default)
            return found

        top = {key: TopLevel.model_fields[key].default for key in _OF_THE_CONFIG}
        self.config = top | {"comeback": game.analysis.default_comeback} | pinned.config
        self.rules = of(simulation.rules) | pinned.rules
        step = simulation.ladder.default_step if simulation.ladder else 0
        self.series = of(Series) | {"step": step} | ({} if has_pins else {"break_min": simulation.break_min})
        self.series |= pinned.series
        self.player = of(Player) | pinned.player
        self.profiles = {name: traits | pinned.profiles.get(name, {}) for name, traits in PROFILES.items()}
        self.hands_ms = HANDS_MS | pinned.hands_ms
        self.typical = Typical.from_saved(of(Typical) | pinned.typical)

        self._usual_rules = simulation.rules.from_saved(self.rules)
        self._usual_series = Series.from_saved(self.series | {"games": 2})
        self._usual_player = functools.lru_cache(maxsize=256)(self._player_like)
        for profile in PROFILES:
            self._usual_player(profile, None)

    def saved(self) -> dict[str, Any]:
        """As a config's `defaults`."""
        return {key: as_json(getattr(self, key)) for key in PinnedDefaults.model_fields}

    def traits(self, profile: object, age: object) -> dict[str, Any]:
        """As typed, for a player who says no more than this."""
        return self.player | usual_traits(profile or self.player["profile"], age, self.profiles)

    def _player_like(self, profile: str | None, age: float | None) -> Player:
        return Player.from_saved(self.traits(profile, age) | {"name": "anyone", "profile": profile, "age": age})

    def filled_rules(self, rules: Settings) -> Settings:
        return _filled(rules, rules.model_fields_set, self._usual_rules)

    def filled_series(self, series: Series) -> Series:
        return _filled(series, series.model_fields_set, self._usual_series)

    def filled_player(self, player: Player, given: Collection[str]) -> Player:
        says_who = "profile" in given or "age" in given
        usual = self._usual_player(player.profile if says_who else self.player["profile"], player.age)
        return _filled(player, {"name", *given}, usual)


def _filled(settings: Group, given: Collection[str], usual: Settings) -> Group:
    return settings.model_copy(update={key: value for key, value in usual if key not in given})


def defaults_of(game: Game, pinned: Mapping[str, Any] | None = None) -> Defaults:
    """Equal pins give the same object, so that it can be the key of a cache."""
    return _defaults_of(game, json.dumps(pinned))


@functools.lru_cache(maxsize=64)
def _defaults_of(game: Game, spelling: str) -> Defaults:
    pinned = json.loads(spelling)
    return Defaults(game, PinnedDefaults.model_validate(pinned) if pinned else None)
