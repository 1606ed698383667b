"""Paths in a player's words, for sentences, axes and legends: `players.Mia.cards` is "Mia's starting cards"."""

from collections.abc import Mapping

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.reading import find_name
from cardslap_simulate.tables.setups import Series, Setup


def in_words(path: str, setup: Setup, *, with_unit: bool = True) -> str:
    section, _, rest = path.partition(".")
    if not rest:
        return path
    if section == "series":
        return _label(Series, rest, with_unit)
    if section == "rules":
        return _label(type(setup.rules), _as_spelt(rest, setup.rules), with_unit)

    owners = [name for name in (*setup.names, "*") if rest.startswith(f"{name}.")]
    if not owners:
        return rest
    owner = max(owners, key=len)  # a name may hold a dot
    label = _label(Player, rest.removeprefix(f"{owner}."), with_unit)
    return f"everyone's {label}" if owner == "*" else f"{owner}'s {label}"


def _as_spelt(path: str, rules: Settings) -> str:
    """A path is in lower case. This gives the card or pattern in it the capitals that the rules have."""
    key, _, entry = path.partition(".")
    value = getattr(rules, key, None)
    if isinstance(value, Mapping):
        return f"{key}.{find_name(entry, list(value)) or entry}" if entry else path
    name, _, setting = entry.rpartition(".")
    names = [getattr(item, "name", "") for item in value] if name and isinstance(value, tuple) else []
    spelt = find_name(name, names)
    return f"{key}.{spelt}.{setting}" if spelt else path


def _label(group: type[Settings], path: str, with_unit: bool) -> str:
    """Of a setting, or of one of its entries, as in `challenges.J`."""
    key, _, entry = path.partition(".")
    declared = group.declarations().get(key)
    if declared is None:
        return path
    if entry:
        name, dot, setting = entry.rpartition(".")
        is_of_an_item = dot and isinstance(declared.default, tuple)
        return f"the {setting.replace('_', ' ')} of “{name}”" if is_of_an_item else f"{declared.label} ({entry})"
    return declared.label_with_unit() if with_unit else declared.label
