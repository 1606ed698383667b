"""From the Ratscrew kernel's arrays to a tally's quantities and to stored rows."""

import pyarrow as pa

from cardslap_analysis.counting.quantities import Arrays, by_name, counts
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.slapping import quantities as shared
from cardslap_analysis.statistics.tally import Quantities


def quantities(arrays: Arrays, inputs: Inputs) -> Quantities:
    found = shared.quantities(arrays, inputs, shared.fell_far(arrays, inputs), arrays["low"])
    found.per_game.update(slap_ins=arrays["slap_ins"], slap_in_win_rate=arrays["winner_slapped_in"] != 0)
    return found


def columns(arrays: Arrays, inputs: Inputs) -> dict[str, pa.Array]:
    return shared.columns(arrays, inputs, shared.fell_far(arrays, inputs)) | {
        "slap_ins": counts(arrays["slap_ins"]),
        "winner_slapped_in": pa.array(arrays["winner_slapped_in"] != 0),
        **by_name("low", arrays["low"], inputs.names),
    }
