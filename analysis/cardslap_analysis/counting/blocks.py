"""What is tallied and stored of series and of draws, in any game. A chunk is always whole blocks."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import Arrays, counts
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.tally import Quantities, first_half


def add_quantities(found: Quantities, arrays: Arrays, inputs: Inputs) -> None:
    if not (inputs.series or inputs.unknowns):
        return
    players, legs = len(inputs.players), inputs.series.games if inputs.series else 1
    wins = np.array([found.per_game[f"win_rate.{seat}"] for seat in range(players)])
    if inputs.series:
        is_first, winner = np.arange(wins.shape[1]) % legs == 0, arrays["winner"]
        by_leg = wins.reshape(players, -1, legs)
        found.per_game.update(
            series=is_first,
            later_legs=~is_first,
            winless=_at_starts(~by_leg.any(axis=2).all(axis=0), legs),
            repeats=(winner == np.roll(winner, 1)) & (winner >= 0) & ~is_first,
        )
        handicaps = arrays["handicaps"].reshape(by_leg.shape)
        found.totals.update(wins_by_leg=by_leg.sum(axis=1).ravel(), handicaps_by_leg=handicaps.sum(axis=1).ravel())
    if inputs.unknowns and inputs.block > 1:
        halves = np.add.reduceat(
            wins.reshape(players, -1, inputs.block), [0, first_half(inputs.block, legs)], axis=2, dtype=int
        )
        # The best and the worst of one half, measured on the other: this errs low, where the plain gap errs high.
        best, worst = (
            np.take_along_axis(halves[..., ::-1], pick(halves, axis=0)[None], 0)[0] for pick in (np.argmax, np.argmin)
        )
        found.per_game["gap"] = _at_starts(np.ptp(halves.sum(axis=2), axis=0), inputs.block)
        found.per_game["cautious_gap"] = _at_starts((best - worst).sum(axis=1), inputs.block)


def _at_starts(values: Any, length: int) -> NDArray[Any]:
    """A figure for each stretch of games, as one for each game."""
    spread = np.zeros(len(values) * length, values.dtype)
    spread[::length] = values
    return spread


def columns(arrays: Arrays, inputs: Inputs, first_game: int) -> dict[str, pa.Array]:
    games = np.arange(first_game, first_game + len(arrays["cards"]))
    found = {"draw": pa.array(games // inputs.block)} if inputs.unknowns else {}
    if series := inputs.series:
        found["leg"] = counts(games % series.games)
        found |= {
            f"{series.handicap}.{name}": counts(one)
            for name, one in zip(inputs.names, arrays["handicaps"], strict=True)
        }
    return found
