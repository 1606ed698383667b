"""A family's config and sittings at one moment, and who is who in them."""

import functools
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui.marks import Marks
from cardslap_sim.ui.sittings import Sitting
from cardslap_sim.ui.wording import Wording

WHAT_IF = "what if"  # the variant that the page edits
EVEN_DEAL = {"players.*.cards": None}
_PAUSES = "slowdown"


class Refused(cs.InputError):
    """A change that was not made, with the reasons in the page's words.

    `offer` is a way to go on: a `label` for a button, and the `request`'s further arguments.
    """

    def __init__(self, *reasons: str, offer: dict[str, Any] | None = None) -> None:
        super().__init__(*reasons)
        self.offer = offer
        self.took_back_its_start = False


def folded(name: str) -> str:
    """The same for names that people would take for one."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def house_rules(rules: Mapping[str, Any]) -> dict[str, Any]:
    """How much a table pauses is something that is known of it, and nothing that it agrees on."""
    return {key: value for key, value in rules.items() if key != _PAUSES}


@dataclass(frozen=True, eq=False)
class Family:
    config: "cs.Config"
    sittings: tuple[Sitting, ...] = ()
    sittings_fault: str = ""  # why their file cannot be read
    marks: Marks = field(default_factory=Marks)

    @functools.cached_property
    def settings(self) -> dict[str, Any]:
        return self.config.settings

    @property
    def names(self) -> list[str]:
        """Of everyone at the table, whether or not they sit out."""
        return [player["name"] for player in self.settings["players"]]

    @property
    def seated(self) -> list[str]:
        return [player["name"] for player in self.settings["players"] if not player["away"]]

    @property
    def entries_of_all_games(self) -> list[dict[str, Any]]:
        records = [self.settings, *self.settings["other_games"].values()]
        return [entry for record in records for entry in record["played"]]

    @functools.cached_property
    def names_in_games(self) -> list[str]:
        """Of everyone who played a game that was noted, of either kind. Some may have left since."""
        names = (name for entry in self.entries_of_all_games for name in entry["players"])
        return list(dict.fromkeys(names))

    @functools.cached_property
    def known_names(self) -> list[str]:
        return list(dict.fromkeys([*self.names, *self.names_in_games, *(sitting.name for sitting in self.sittings)]))

    @property
    def what_if(self) -> dict[str, Any]:
        """Its changes, by path."""
        return self.settings["variants"].get(WHAT_IF, {})

    @functools.cached_property
    def wording(self) -> Wording:
        return Wording(self.settings["game"])

    def player(self, name: str) -> dict[str, Any]:
        if name not in self.names:
            raise Refused(f"{name} is no longer at the table")
        return self.settings["players"][self.names.index(name)]

    @functools.cached_property
    def people(self) -> dict[str, dict[str, Any]]:
        """By name, the settings of those at the table, and of those who left it with games to their name."""
        return {person["name"]: person for person in (*self.settings["players"], *self.settings["former_players"])}

    def owner_of(self, sitting: Sitting) -> str:
        """As for `fit`, a sitting of "Papa" is one of "papa"."""
        alike = [name for name in self.people if folded(name) == folded(sitting.name)]
        return alike[0] if len(alike) == 1 else sitting.name

    def present_name(self, name: str) -> str:
        """Of someone who may have been renamed since."""
        return name if name in self.names else self.marks.new_names.get(name, name)

    def sittings_of(self, name: str) -> tuple[Sitting, ...]:
        return tuple(sitting for sitting in self.sittings if self.owner_of(sitting) == name)

    def check_sittings_are_readable(self) -> None:
        if self.sittings_fault:
            raise Refused(self.sittings_fault)

    def with_config(self, config: "cs.Config") -> "Family":
        return replace(self, config=config)

    def with_sittings(self, *sittings: Sitting) -> "Family":
        self.check_sittings_are_readable()
        return replace(self, sittings=sittings)

    def with_marks(self, **marks: Any) -> "Family":
        return replace(self, marks=self.marks.model_copy(update=marks))

    def edited(self, changes: Mapping[str, Any], *, correction: bool = False) -> "Family":
        try:
            return self.with_config(self.config.edited(changes, correction=correction))
        except cs.ConfigError as error:
            raise Refused(*self.wording.error(error, changes)) from None

    def without_idle(self, paths: Iterable[str], *, correction: bool = False) -> "Family":
        """Takes out those of these settings that do nothing at this table."""
        idle = [path for path in paths if path in self.settings["idle"]]
        return self.edited(dict.fromkeys(idle), correction=correction) if idle else self
