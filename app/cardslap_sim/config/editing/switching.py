"""Changes the game. What belongs to the old one waits under `other_games` until it is chosen again."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardslap_sim.config import loading
from cardslap_sim.config.games_above import keeping_meaning
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import AWAY, Change, get, names_in, put, typed_key, without
from cardslap_sim.config.people import seat_of
from cardslap_sim.config.rewriting.splicing import section_lines, spliced
from cardslap_sim.config.settings import OF_ONE_GAME
from cardslap_sim.config.typed_table import changed, without_players
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.guests import handicaps_as_a_guest

_TO_FIT_THE_TABLE = (AWAY, "cards")  # without a change to these, a game may be unable to seat or deal to everyone


def with_game(loaded: Loaded, game: str, title: Any, changes: Sequence[Change]) -> Loaded:
    """`changes` are those that come with it. Any that the new game may need in order to start are made at once."""
    key = loading.game_key(game, title)
    old_key, returning = loaded.game_key, loaded.other_games.get(key)
    # A title is the table's, and stays, unless one of the two games goes by its title.
    is_titled = [GAMES[name].simulation.is_a_family for name in (loaded.top.game, game)]
    sections = (*OF_ONE_GAME, "title") if any(is_titled) else OF_ONE_GAME
    going = _only(loaded.tree, sections)
    coming = _only(get(loaded.top.other_games, key) if returning else {}, sections)

    others_key = typed_key(loaded.tree, "other_games") or "other_games"
    others = without(loaded.top.other_games, key, old_key)
    players = _fitted(_with_handicaps_of(game, loaded, returning), loaded, changes)
    has_handicaps = any(_only(player, loaded.plan.game.simulation.handicaps) for player in loaded.typed_players)
    if going or has_handicaps or players != loaded.typed_players:
        others[old_key] = going | {"players": [seat_of(player) for player in loaded.typed_players]}
    tree = without(loaded.tree, *sections, "other_games")
    put(tree, "game", game)
    if is_titled[1] and title is not None and get(coming, "title") is None:
        tree["title"] = title
    elif is_titled[0] and not is_titled[1] and get(coming, "title") is None:
        tree |= _tables_own_title(loaded)
    if players != loaded.typed_players:
        put(tree, "players", players)
    if others:
        tree[others_key] = others

    # Each section moves as it is, with its comments. The old ones go first, since the new may have the same keys.
    lines_going = {(others_key, old_key, one): section_lines(loaded.document, one) for one in going}
    lines_coming = {(one,): section_lines(loaded.document, others_key, key, one) for one in coming}
    document = spliced(loaded.document, tree, moved=lines_going)
    if returning is None:
        return loading.load(document)
    document = spliced(document, tree | coming, moved=lines_coming)
    caught_up = _caught_up(coming, returning, players)
    return loading.load(spliced(document, document.tree | caught_up))


def _only(tree: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    return {key: value for key, value in tree.items() if folded(key) in keys}


def _tables_own_title(loaded: Loaded) -> dict[str, Any]:
    """It was left with whichever game the table played before one that goes by its title."""
    kept = [other for other in loaded.other_games.values() if not other.plan.game.simulation.is_a_family]
    return next(({"title": other.top.title} for other in kept if other.top.title), {})


def _with_handicaps_of(game: str, loaded: Loaded, returning: Loaded | None) -> list[Any]:
    """The players. A handicap that several of the file's games have, such as tokens, stays with the one it was for."""
    games = [GAMES[game], loaded.plan.game]
    games += [other.plan.game for other in loaded.other_games.values() if other is not returning]
    uses = Counter(handicap for one in games for handicap in one.simulation.handicaps)
    shared = [handicap for handicap, times in uses.items() if times > 1]
    earlier = returning.typed_players if returning else []
    earlier_by_name = dict(zip(names_in(earlier), earlier, strict=True))
    players = []
    for name, typed in zip(names_in(loaded.typed_players), loaded.typed_players, strict=True):
        player = without(typed, *shared)
        if name in earlier_by_name:
            handicaps = _only(earlier_by_name[name], [*shared, *GAMES[game].simulation.handicaps])
        else:
            handicaps = _as_a_guest(name, loaded, returning)
        players.append(player | without(handicaps, *map(folded, player)))
    if any(one.simulation.is_a_family for one in games):  # a slap game's card may have changed the seats
        seats = {name: seat for seat, name in enumerate(earlier_by_name)}
        players.sort(key=lambda player: seats.get(names_in([player])[0], len(seats)))
    return players


def _as_a_guest(name: str, loaded: Loaded, returning: Loaded | None) -> dict[str, Any]:
    """Someone who joined while another game was played starts with what this game's card gives a guest."""
    guest = next((player for player in loaded.listed.players if player.name == name), None)
    if returning is None or guest is None:
        return {}
    return handicaps_as_a_guest(guest, returning.own, returning.top.game)


def _fitted(players: list[Any], loaded: Loaded, changes: Sequence[Change]) -> list[Any]:
    needed = [one for one in changes if _is_to_fit_the_table(folded(one.path))]
    found = changed(loaded.base._replace(players=players), needed)
    if found.problems:  # the edit itself reports them
        return players
    return [
        without(player, *(key for key in _TO_FIT_THE_TABLE if get(player, key) is None))
        for player in found.table["players"]
    ]


def _is_to_fit_the_table(path: str) -> bool:
    return path.startswith("players.") and path.rpartition(".")[2] in _TO_FIT_THE_TABLE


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
