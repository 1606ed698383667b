"""From the slap kernel's arrays to a tally's quantities and to stored rows."""

import math

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import Arrays, counts
from cardslap_analysis.games.slap.metrics import sheds
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.slapping import quantities as shared
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.tally import Quantities


def comeback_high(inputs: Inputs, start: int) -> int:
    """When shedding, the fewest cards that a winner must have been up to."""
    return math.ceil((1 + inputs.exact_comeback) * start)


def _is_comeback(arrays: Arrays, inputs: Inputs) -> NDArray[np.bool_]:
    if not sheds(inputs):
        return shared.fell_far(arrays, inputs)
    starts = arrays["winner_start"]
    limits = np.array([comeback_high(inputs, start) for start in range(starts.max() + 1)])
    return (arrays["winner_high"] >= limits[starts]) & (arrays["winner"] >= 0)


def quantities(arrays: Arrays, inputs: Inputs) -> Quantities:
    found = shared.quantities(arrays, inputs, _is_comeback(arrays, inputs))
    has_winner = arrays["winner"] >= 0
    found.histograms["winner_gain"] = Histogram.of((arrays["winner_high"] - arrays["winner_start"])[has_winner])
    return found


def columns(arrays: Arrays, inputs: Inputs) -> dict[str, pa.Array]:
    winner_high = counts(arrays["winner_high"], missing=arrays["winner"] < 0)
    return shared.columns(arrays, inputs, _is_comeback(arrays, inputs)) | {"winner_high": winner_high}
