"""Real tables pause, to talk, argue and tidy up. Kernels keep the clock of a table that never does."""

from typing import Annotated, Any

from cardslap_simulate.settings.declaring import setting
from cardslap_simulate.settings.ranges import or_range
from cardslap_simulate.settings.readers import number

SLOWDOWN = "rules.slowdown"
SLOWDOWN_LIMITS = (0.25, 20)

Slowdown = Annotated[float, or_range(number(*SLOWDOWN_LIMITS), "logs")]


def slowdown_rule() -> Any:
    description = "Real time is this many times that of play with no pauses. It is fitted to thin evidence"
    return setting(2, description, label="pauses", unit="times as long", off=1, test_values=[1, 0.25, "1.5 to 20"])
