"""What is tallied and stored of series and of draws, in any game. A chunk is always whole series."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import Arrays, counts
from cardslap_analysis.inputs import Inputs, SeriesInputs
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.tally import Quantities


def add_quantities(found: Quantities, arrays: Arrays, inputs: Inputs) -> None:
    if not inputs.series:
        return
    wins = np.array([found.per_game[f"win_rate.{seat}"] for seat in range(len(inputs.players))])
    _add_series(found, arrays, wins, inputs.series)
    if inputs.has_tokens:
        found.totals["tokens_by_leg"] = _by_leg(arrays["tokens"], inputs.series)


def _add_series(found: Quantities, arrays: Arrays, wins: NDArray[np.bool_], series: SeriesInputs) -> None:
    games = wins.shape[1]
    winner = arrays["winner"]
    is_first_leg = np.arange(games) % series.games == 0
    everyone_won = _legs_apart(wins, series).any(axis=1).all(axis=0)
    found.per_game.update(
        series=is_first_leg,
        later_legs=~is_first_leg,
        winless=_on_first_games(~everyone_won, series.games),
        repeats=(winner == np.roll(winner, 1)) & (winner >= 0) & ~is_first_leg,
    )
    # Each game carries the length of its whole series, so that means and quantiles work as for any other quantity.
    # It is in ms, since microseconds that are counted so many times could overflow.
    lengths = (_legs_apart(arrays["clock"], series).sum(axis=0) + 500) // 1000
    lengths += round(series.games * series.break_min * 60_000)
    found.per_game["series_ms"] = np.repeat(lengths, series.games)
    found.histograms["series_ms"] = Histogram.of(lengths, np.full(len(lengths), series.games))
    found.totals["wins_by_leg"] = _by_leg(wins, series)
    if series.handicap:
        found.totals["handicaps_by_leg"] = _by_leg(arrays["handicaps"], series)


def _by_leg(values: NDArray[Any], series: SeriesInputs) -> NDArray[Any]:
    """From values by player and game to their sums by player and leg, in one row."""
    return _legs_apart(values, series).sum(axis=2).ravel()


def _legs_apart(values: NDArray[Any], series: SeriesInputs) -> NDArray[Any]:
    """With the games by leg and then series, since numpy is slow to add up along a short last axis."""
    return values.reshape(*values.shape[:-1], -1, series.games).swapaxes(-1, -2).copy()


def _on_first_games(values: Any, length: int) -> NDArray[Any]:
    """A tally takes a number for each game. This puts each stretch's on its first game, and 0 on the others."""
    per_game = np.zeros(len(values) * length, values.dtype)
    per_game[::length] = values
    return per_game


def columns(arrays: Arrays, inputs: Inputs, first_game: int) -> dict[str, pa.Array]:
    games = np.arange(first_game, first_game + len(arrays["cards"]))
    series = inputs.series
    found = {}
    if inputs.unknowns:
        found["draw"] = pa.array(
            np.where(games < inputs.games_in_turn, games // inputs.legs % inputs.draws_in_turn, games // inputs.block)
        )
    if series:
        found["leg"] = counts(games % series.games)
    if series and series.handicap:
        for name, handicaps in zip(inputs.names, arrays["handicaps"], strict=True):
            found[f"{series.handicap}.{name}"] = counts(handicaps)
    if inputs.has_tokens:
        for name, tokens in zip(inputs.names, arrays["tokens"], strict=True):
            found[f"tokens.{name}"] = counts(tokens)
    return found
