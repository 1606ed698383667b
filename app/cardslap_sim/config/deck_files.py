"""Decks that a config names by file. In its tree each stands as its counts, so no other code knows of the file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardslap_sim.config.deck_csv import read_deck_file
from cardslap_simulate.settings.messages import Message
from cardslap_simulate.settings.reading import Fault, Location, folded

SUFFIXES = (".csv", ".tsv")


class FiledDeck(dict[str, int]):
    """Counts by card, which an edited config still writes as the file's name. A changed copy is a plain dict."""

    name: str


@dataclass(frozen=True)
class DeckFiles:
    """Those of one config. Each is read once, so that a config and its edits never change."""

    folder: Path = Path()
    decks: dict[str, FiledDeck] = field(default_factory=dict)  # by name, as typed

    def read_in(self, value: Any, faults: list[Fault], location: Location = ()) -> Any:
        """With the counts wherever a file is given as a deck. One that cannot be read stays, and adds a fault."""

        def read(item: Any, at: Location) -> Any:
            if not (isinstance(item, str) and folded(item).endswith(SUFFIXES) and _is_of_a_deck(at)):
                return item
            try:
                return self._deck(item)
            except ValueError as error:
                faults.append(Fault(at, Message(f"{item}: ", str(error))))
                return item

        return _mapped(value, read, location)

    def _deck(self, name: str) -> FiledDeck:
        if name not in self.decks:
            deck = FiledDeck(read_deck_file(self.folder / name.strip()))
            deck.name = name
            self.decks[name] = deck
        return self.decks[name]

    def by_name(self, tree: Any) -> Any:
        """The reverse of `read_in`."""
        return _mapped(tree, lambda item, _: item.name if isinstance(item, FiledDeck) else item) if self.decks else tree

    def written_out(self, tree: Any) -> Any:
        """With plain counts in place of each file, for a config that must stand without them."""
        if not self.decks:
            return tree
        return _mapped(self.read_in(tree, []), lambda item, _: dict(item) if isinstance(item, FiledDeck) else item)


def _is_of_a_deck(location: Location) -> bool:
    """Whether as keys or as a path, and also among a sweep's values."""
    path = ".".join(folded(step) for step in location if isinstance(step, str))
    return f".{path}".endswith(".rules.deck")


def _mapped(value: Any, change: Callable[[Any, Location], Any], location: Location = ()) -> Any:
    """With each word, number and filed deck changed. All that holds no change is shared."""
    if type(value) is dict:
        items = {key: _mapped(item, change, (*location, key)) for key, item in value.items()}
        return value if all(items[key] is value[key] for key in value) else items
    if type(value) is list:
        listed = [_mapped(item, change, (*location, place)) for place, item in enumerate(value)]
        return value if all(new is old for new, old in zip(listed, value, strict=True)) else listed
    return change(value, location)
