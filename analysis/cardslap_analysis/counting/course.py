"""From the arrays of games that were followed to what is tallied and stored of their positions.

standings    by player and position: their cards or score. Each game's positions come in a row
moments      by position: the clock
steps        by game: how many positions it has
ends         by player and game: their cards or score when it was over
dealt.NAME   by player and game: how many such cards they were dealt
"""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import Arrays, minutes
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.chances import DEALT
from cardslap_analysis.statistics.course import KEPT_TRACKS, PARTS, PER_UNIT, Counts, Course, Track
from cardslap_analysis.statistics.histogram import Floats, Ints
from cardslap_analysis.statistics.tally import BATCHES, Blocks, batch_of


def course(arrays: Arrays, inputs: Inputs, layout: Blocks, first_game: int, games: int) -> Course:
    """Of so many of the games, which may be fewer than were played."""
    standing = inputs.standing
    assert standing
    steps, winner, ends = arrays["steps"][:games], arrays["winner"][:games], arrays["ends"][:, :games]
    standings = arrays["standings"][:, : steps.sum()]
    seats = range(len(standings))
    batches = batch_of(layout.of_games(np.arange(first_game, first_game + games)).astype(np.uint64))
    cells = [2 * batches + (winner == seat) for seat in seats]
    cells_by_position = [np.repeat(own, steps) for own in cells]

    def visits(values: Ints, cells: list[NDArray[Any]]) -> list[Counts]:
        return [Counts.of(values[seat], cells[seat], 2 * BATCHES) for seat in seats]

    leads = _leads(standings, standing.sign)
    found = {"cards": visits(standings, cells_by_position)} if standing.is_of_cards else {}
    found["lead"] = visits(leads, cells_by_position)
    found |= {by: visits(dealt[:, :games], cells) for by, dealt in arrays.items() if by.startswith(DEALT)}

    if standing.is_of_cards:
        tracks = _winners_tracks(standings, ends, steps, winner)
    else:
        tracks = _winners_tracks(leads, _leads(ends, standing.sign), steps, winner)
    first_won = (first_game + np.flatnonzero(winner >= 0)[:KEPT_TRACKS]).tolist()
    return Course(
        standing,
        games,
        found,
        winners=Counts.of(
            np.rint(tracks.ravel() * PER_UNIT).astype(np.int64), np.tile(np.arange(PARTS + 1), len(tracks)), PARTS + 1
        ),
        tracks=[Track(game, track.tolist()) for game, track in zip(first_won, tracks, strict=False)],
        cards_in_play=int(arrays["cards_in_play"]) if standing.is_of_cards else 0,
    )


def _leads(standings: Ints, sign: int) -> Ints:
    """Each player's standing less the best of the others', so that more is better."""
    own = standings if sign > 0 else -standings
    best, second = np.maximum(own[0], own[1]), np.minimum(own[0], own[1])
    for one in own[2:]:
        second = np.maximum(second, np.minimum(best, one))
        best = np.maximum(best, one)
    # Whoever is not best has no more than `second`, and whoever is has the gap to it.
    return own - best + np.maximum(own - second, 0)


def _winners_tracks(values: Ints, ends: Ints, steps: Ints, winner: Ints) -> Floats:
    """By game that was won and parts played, on straight lines from one position to the next and then to the end."""
    games = np.flatnonzero(winner >= 0)[:, np.newaxis]
    firsts, steps, winner = (steps.cumsum() - steps)[games], steps[games], winner[games]

    def at(step: Ints) -> Ints:
        return np.where(step < steps, values[winner, firsts + np.minimum(step, steps - 1)], ends[winner, games])

    step, rest = np.divmod(steps * np.arange(PARTS + 1), PARTS)
    return (at(step) * (PARTS - rest) + at(step + 1) * rest) / PARTS


def positions(arrays: Arrays, inputs: Inputs, first_game: int, games: int) -> pa.Table:
    """The rows of so many of the games."""
    assert inputs.standing
    steps = arrays["steps"][:games]
    rows = int(steps.sum())
    firsts = (steps.cumsum() - steps).astype(np.int32)
    standings = zip(inputs.names, arrays["standings"][:, :rows], strict=True)
    return pa.table(
        {
            "game": np.repeat(np.arange(first_game, first_game + games), steps),
            "step": np.arange(rows, dtype=np.int32) - np.repeat(firsts, steps),
            "minutes": minutes(arrays["moments"][:rows]),
            **{f"{inputs.standing.column}.{name}": own for name, own in standings},
        }
    )
