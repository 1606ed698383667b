"""The one door by which a config comes in. Nothing past it knows how earlier versions wrote one.

It changes only the copy in memory. The file gets the new shape when it is next saved.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cardslap_analysis.text import listed
from cardslap_sim.config.document import Document, read_text
from cardslap_sim.config.overrides import as_list
from cardslap_sim.config.paths import flatten, get, put, typed_key
from cardslap_sim.config.people import each_person_once
from cardslap_sim.config.played import GAMES_ABOVE
from cardslap_sim.config.rewriting.splicing import section_lines, spliced
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import RANGE, folded

# Version 0.2 kept what belongs to another game in comments.
_MARK = "# kept for {}| "
_READ_MARK = "# was kept for {}| "


def upgraded(document: Document) -> Document:
    if not isinstance(document.tree, dict) or document.faults:
        return document
    for game in GAMES:
        # Latest first. There are several only if `game` was changed by hand.
        for block in reversed(list(_blocks(document.text or "", game))):
            document = _with_block(document, game, block)

    tree, disagreeing = each_person_once(_without_repeats_of_set(document.tree))
    if disagreeing:
        warnings.warn(
            f"Earlier games or other games describe {listed(disagreeing)} differently. Each person has one age and "
            "one set of reflexes, so the latest count for all their games.",
            stacklevel=5,
        )
    return document if tree is document.tree else saying(document, tree)


def _without_repeats_of_set(tree: dict[str, Any]) -> dict[str, Any]:
    """Noted games used to repeat the file's `set`. A value can be set twice, but an item cannot be removed twice."""
    own, played = get(tree, "set"), get(tree, "played")
    if not (isinstance(own, dict) and isinstance(played, list)):
        return tree
    removals = [(one.path, one.value) for one in flatten(own, ()) if get(one.value, "remove")]

    def entry(typed: Any) -> Any:
        changes = get(typed, "with")
        if not (isinstance(changes, dict) and any(pair in removals for pair in changes.items())):
            return typed
        return typed | {typed_key(typed, "with"): dict(pair for pair in changes.items() if pair not in removals)}

    entries = [entry(item) for item in played]
    return tree if entries == played else tree | {typed_key(tree, "played") or "played": entries}


def saying(document: Document, tree: dict[str, Any]) -> Document:
    return replace(document, tree=tree) if document.text is None else spliced(document, tree)


def of_a_folder(document: Document) -> Document:
    """A results folder's own config, with the defaults that it was run with. Format 1 did not write those."""
    tree = document.tree
    if not isinstance(tree, dict) or typed_key(tree, "defaults"):
        return document
    traits = [trait for player in as_list(get(tree, "players")) if isinstance(player, dict) for trait in player.items()]
    has_a_range = any(folded(key) != "name" and RANGE.fullmatch(str(value)) for key, value in traits)
    uncertainty = "typical" if get(tree, "played") and not has_a_range else "none"
    return saying(document, tree | {"defaults": {"config": {"uncertainty": uncertainty}}})


def _blocks(text: str, game: str) -> Iterator[str]:
    """Each is a config's sections, and ends with the players of the time."""
    lines = ""
    for line in re.findall(rf"(?m)^{re.escape(_MARK.format(game))}(.*)", text):
        lines += f"{line}\n"
        if line.startswith("players:"):
            yield lines
            lines = ""
    if lines:
        yield lines


def _with_block(document: Document, game: str, block: str) -> Document:
    """With one block of comments turned into data."""
    source = read_text(block, f"{document.name}, in what was kept for {GAMES[game].simulation.title}")
    tree = dict(document.tree)
    sections = dict(source.tree) if isinstance(source.tree, dict) else {}
    sections.setdefault("players", get(tree, "players"))
    others_key = typed_key(tree, "other_games") or "other_games"
    others = dict(get(tree, others_key) or {})
    is_being_played = folded(get(tree, "game")) == game

    if not (is_being_played or get(others, game)):
        put(others, game, sections)
        lines = {(others_key, game, key): section_lines(source, key) for key in sections}
        document = _without_lines(document, game, block, keep_as_comments=False)
        return spliced(document, tree | {others_key: others}, moved=lines)

    # The newer rules and goals stay in force. The older games go in above the newer ones.
    newer = tree if is_being_played else dict(get(others, game))
    if get(sections, "played"):
        older_games = [*as_list(get(sections, "played")), _way_back(newer, sections)]
        put(newer, "played", older_games + as_list(get(newer, "played")))
    if not is_being_played:
        put(others, game, newer)
        tree[others_key] = others
    return spliced(_without_lines(document, game, block, keep_as_comments=True), tree)


def _way_back(newer: dict[str, Any], older: dict[str, Any]) -> dict[str, Any]:
    """The line that undoes every rule of the newer games, and brings back the older table."""
    changes = [get(get(item, GAMES_ABOVE), "with") or {} for item in as_list(get(newer, "played"))]
    changes.append({"rules": get(newer, "rules") or {}})
    paths = [folded(change.path) for some in changes for change in flatten(some, ())]
    undone = dict.fromkeys(path for path in paths if path.startswith("rules."))
    rules = {folded(change.path): change.value for change in flatten({"rules": get(older, "rules") or {}}, ())}
    return {GAMES_ABOVE: {"with": undone | rules | {"players": older["players"]}}}


def _without_lines(document: Document, game: str, block: str, keep_as_comments: bool) -> Document:
    """Takes out the block, which is the game's last, or else marks its lines as already read."""
    mark = _MARK.format(game)
    left = block.count("\n")
    lines = []
    for line in reversed((document.text or "").split("\n")):
        if left and line.startswith(mark):
            left -= 1
            if keep_as_comments:
                lines.append(_READ_MARK.format(game) + line.removeprefix(mark))
        else:
            lines.append(line)
    return document.with_text("\n".join(reversed(lines)))
