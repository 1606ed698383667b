"""What is still unknown of a measured person, as 90% ranges."""

import numpy as np
from scipy import special, stats

FORM_MS = 45  # the sd between one person's sittings, less sampling noise. `uncertainty: typical` uses it too
_Z = float(stats.norm.ppf(0.95))  # 90% of a normal curve is within this many sds


def shift_range(standard_error: float, sittings: int) -> tuple[float, float]:
    """How far their usual time may lie from the measured mean, in ms. More trials cannot average out a day's form."""
    margin = _Z * float(np.sqrt(standard_error**2 + FORM_MS**2 / sittings))
    return -margin, margin


def chance_range(happened: int, trials: int) -> tuple[float, float]:
    """Normal in log odds. Half a trial added each way keeps the ends off 0 and 1."""
    yes = happened + 0.5
    no = trials - happened + 0.5
    log_odds = np.log(yes / no)
    margin = _Z * np.sqrt(1 / yes + 1 / no)
    return float(special.expit(log_odds - margin)), float(special.expit(log_odds + margin))
