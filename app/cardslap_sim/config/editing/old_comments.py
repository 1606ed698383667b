"""Reads the comments, starting `# kept for ratuki| `, in which version 0.2 kept what belongs to another game.

They become `other_games` when the game is changed or someone is renamed.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cardslap_sim.config import loading
from cardslap_sim.config.document import Document, read_text
from cardslap_sim.config.games_above import keeping_meaning, table_above
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import get, put, typed_key
from cardslap_sim.config.rewriting.splicing import section_lines, spliced
from cardslap_sim.games import GAMES

_MARK = "# kept for {}| "
_READ_MARK = "# was kept for {}| "


def with_old_comments_read(loaded: Loaded) -> Loaded:
    for game in GAMES:
        # Latest first. There are several only if `game` was changed by hand.
        for block in reversed(list(_blocks(loaded.document.text or "", game))):
            loaded = _with_block(loaded, game, block)
    return loaded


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


def _with_block(loaded: Loaded, game: str, block: str) -> Loaded:
    """The config, with one block of comments turned into data."""
    source = read_text(block, f"what was kept for {GAMES[game].simulation.title}")
    sections = dict(source.tree) if isinstance(source.tree, dict) else {}
    sections.setdefault("players", loaded.typed_players)
    old = loading.load(replace(source, tree=sections | {"game": game, "uncertainty": "none"}))

    tree = dict(loaded.tree)
    others_key = typed_key(tree, "other_games") or "other_games"
    others = dict(loaded.top.other_games)
    newer = loaded if game == loaded.plan.game.name else loaded.other_games.get(game)
    if newer is None:
        put(others, game, sections)
        put(tree, others_key, others)
        lines = {(others_key, game, key): section_lines(source, key) for key in sections}
        document = _without_lines(loaded.document, game, block, keep_as_comments=False)
        return loading.load(spliced(document, tree, moved=lines))

    # The newer rules and goals stay in force. The older games go in above the newer ones.
    played = _older_then_newer(old, newer)
    if played and newer is loaded:
        put(tree, "played", played)
    elif played:
        kept = dict(get(others, game))
        put(kept, "played", played)
        put(others, game, kept)
        put(tree, others_key, others)
    return loading.load(spliced(_without_lines(loaded.document, game, block, keep_as_comments=True), tree))


def _older_then_newer(older: Loaded, newer: Loaded) -> list[Any]:
    items = newer.top.played
    at_the_top = newer.base._replace(**table_above(items, newer.base))
    return [*keeping_meaning(older.top.played, older.base, at_the_top), *items]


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
