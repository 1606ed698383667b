"""The units that times may be in, and what to say when the result is not a human reflex."""

import numpy as np
from numpy.typing import NDArray

UNITS = ("s", "ms", "0.1ms", "log_ms")

# Any real person's usual reaction is in this range, with room to spare.
QUICKEST_REFLEX_MS = 140
SLOWEST_REFLEX_MS = 1800

_MS_PER_UNIT = {"s": 1000.0, "ms": 1.0, "0.1ms": 0.1}
_LARGEST_LOG = 50  # far past any time, and small enough not to overflow


def to_ms(values: NDArray[np.float64], unit: str) -> NDArray[np.float64]:
    """Rounded, so that 0.512 s and 512 ms are the same number. Codes for no response, such as 0, stay 0 or below."""
    if unit == "log_ms":
        ms = np.exp(np.minimum(values, _LARGEST_LOG)).round(2)
        return np.where(values > 0, ms, values)
    return np.round(values * _MS_PER_UNIT[unit], 9)


def is_human(reflex_ms: float) -> bool:
    return QUICKEST_REFLEX_MS <= reflex_ms <= SLOWEST_REFLEX_MS


def unit_advice(reflex_ms: float, unit: str) -> str:
    """Names the units in which a time that was read in `unit` would be a human reflex."""
    as_written = np.log(reflex_ms) if unit == "log_ms" else reflex_ms / _MS_PER_UNIT[unit]
    options = []
    for other in UNITS:
        ms = float(to_ms(np.array(as_written), other))
        if is_human(ms):
            options.append(f"with --unit {other} it would be about {ms:,.0f} ms")
    if options:
        return "Check the unit: " + ", and ".join(options)
    known = ", ".join(UNITS)
    return f"Check the column and the unit. If that is not one of {known}, convert the times to ms"
