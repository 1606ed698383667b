"""Configs of players who are just as described, at tables that never pause, as closed forms and pinned rows need."""

import support


def exact(config):
    """What the config itself says of these stays."""
    changed = {"uncertainty": "none"} | config | {"rules": {"slowdown": 1} | config.get("rules", {})}
    return changed | {"series": {"break_min": 0} | config["series"]} if "series" in config else changed


def ratscrew(players=2, **rules):
    return exact(support.ratscrew(players, **rules))


def ratuki(players=2, **rules):
    return exact(support.ratuki(players, **rules))


def slap(players=2, **rules):
    return exact(support.slap(players, **rules))
