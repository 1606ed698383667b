"""Changes the game. What belongs to the old one waits under `other_games` until it is chosen again."""

from typing import Any

from cardslap_sim.config import loading
from cardslap_sim.config.editing.old_comments import with_old_comments_read
from cardslap_sim.config.editing.splicing import section_lines, spliced
from cardslap_sim.config.history import keeping_meaning
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import get, names_in, put, typed_key, without
from cardslap_sim.config.settings import OF_ONE_GAME
from cardslap_sim.config.tables import changed, without_players
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import folded


def with_game(loaded: Loaded, game: str) -> Loaded:
    loaded = with_old_comments_read(loaded)
    old_game, returning = loaded.plan.game.name, loaded.other_games.get(game)
    going = {key: value for key, value in loaded.tree.items() if folded(key) in OF_ONE_GAME}
    coming = {key: value for key, value in returning.tree.items() if folded(key) in OF_ONE_GAME} if returning else {}

    others_key = typed_key(loaded.tree, "other_games") or "other_games"
    others = without(loaded.top.other_games, game, old_game)
    players = _with_handicaps_of(game, loaded, returning)
    if going or players != loaded.typed_players:
        others[old_game] = going | {"players": loaded.typed_players}
    tree = without(loaded.tree, *OF_ONE_GAME, "other_games")
    put(tree, "game", game)
    if players != loaded.typed_players:
        put(tree, "players", players)
    if others:
        tree[others_key] = others

    # Each section moves as it is, with its comments. The old ones go first, since the new may have the same keys.
    lines_going = {(others_key, old_game, key): section_lines(loaded.document, key) for key in going}
    lines_coming = {(key,): section_lines(loaded.document, others_key, game, key) for key in coming}
    document = spliced(loaded.document, tree, moved=lines_going)
    if returning is None:
        return loading.load(document)
    document = spliced(document, tree | coming, moved=lines_coming)
    caught_up = _caught_up(coming, returning, players)
    return loading.load(spliced(document, document.tree | caught_up))


def _with_handicaps_of(game: str, loaded: Loaded, returning: Loaded | None) -> list[Any]:
    """The players. A handicap that both games have, such as tokens, stays with the game that it was for."""
    shared = [name for name in GAMES[game].simulation.handicaps if name in loaded.plan.game.simulation.handicaps]
    earlier = returning.typed_players if returning else []
    earlier_by_name = dict(zip(names_in(earlier), earlier, strict=True))
    players = []
    for name, player in zip(names_in(loaded.typed_players), loaded.typed_players, strict=True):
        own = {key: value for key, value in earlier_by_name.get(name, {}).items() if folded(key) in shared}
        players.append(without(player, *shared) | own)
    return players


def _caught_up(sections: dict[str, Any], then: Loaded, players: list[Any]) -> dict[str, Any]:
    """Its games keep their company and their handicaps. In all else, people are as they are known to be now."""
    handicaps = then.plan.game.simulation.handicaps
    now = dict(zip(names_in(players), players, strict=True))
    company = []
    for name, was in zip(names_in(then.typed_players), then.typed_players, strict=True):
        own_handicaps = {key: value for key, value in was.items() if folded(key) in handicaps}
        company.append(without(now.get(name, was), *handicaps) | own_handicaps)
    before = then.base._replace(players=company)

    sections = dict(sections)
    table = changed(before).table
    rules = without_players(table, [name for name in names_in(company) if name not in now])["rules"]
    if rules != table["rules"]:  # whoever was to lay first has left
        put(sections, "rules", without(get(sections, "rules"), "first"))
    if then.top.played:
        after = before._replace(rules=get(sections, "rules"), players=players)
        put(sections, "played", keeping_meaning(then.top.played, before, after))
    return sections
