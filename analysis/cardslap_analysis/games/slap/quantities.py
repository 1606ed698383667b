"""From the slap kernel's arrays to a tally's quantities and to stored rows."""

import math

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import Arrays, by_name, counts
from cardslap_analysis.games.slap.metrics import sheds
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.slapping import quantities as shared
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.tally import Quantities


def comeback_high(inputs: Inputs, start: int) -> int:
    """When shedding, the fewest cards that count as having fallen behind."""
    return math.ceil((1 + inputs.exact_comeback) * start)


def _is_behind(arrays: Arrays, inputs: Inputs) -> NDArray[np.bool_]:
    """By player and game."""
    if not sheds(inputs):
        return shared.fell_far(arrays, inputs)
    starts = arrays["start"]
    limits = np.array([comeback_high(inputs, start) for start in range(starts.max() + 1)])
    return arrays["high"] >= limits[starts]


def quantities(arrays: Arrays, inputs: Inputs) -> Quantities:
    depths = arrays["high"] - arrays["start"] if sheds(inputs) else arrays["low"]
    found = shared.quantities(arrays, inputs, _is_behind(arrays, inputs), depths)
    has_winner = arrays["winner"] >= 0
    found.histograms["winner_gain"] = Histogram.of((arrays["winner_high"] - arrays["winner_start"])[has_winner])
    return found


def columns(arrays: Arrays, inputs: Inputs) -> dict[str, pa.Array]:
    worst = "high" if sheds(inputs) else "low"
    return shared.columns(arrays, inputs, _is_behind(arrays, inputs)) | {
        "winner_high": counts(arrays["winner_high"], missing=arrays["winner"] < 0),
        **by_name(worst, arrays[worst], inputs.names),
    }
