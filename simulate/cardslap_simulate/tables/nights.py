"""Time limits with which some whole number of games fills a night."""

from typing import Any

TIME_LIMITS = range(2, 61)  # minutes

_USUAL_GAME = 10  # minutes, with its dealing: long enough for tokens to even a table out
_FEWEST_GAMES, _MOST_GAMES = 2, 100


def limits_for_a_night(minutes: float, overhead: float) -> list[dict[str, Any]]:
    """As a lever. A game takes `overhead` minutes beyond its limit, to finish and to deal."""
    usual = min(max(round(minutes / _USUAL_GAME), _FEWEST_GAMES), _MOST_GAMES)
    counts = [games for games in (usual, usual + 1, usual - 1, usual + 2, 2 * usual) if games >= _FEWEST_GAMES]
    limits = [min(max(int(minutes / games - overhead), TIME_LIMITS[0]), TIME_LIMITS[-1]) for games in counts]
    return [{"rules.time_limit_min": limit} for limit in dict.fromkeys(limits)]
