"""What a game brings to the analysis. mypy names any part that a new one lacks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.metrics import Metric

if TYPE_CHECKING:
    import pyarrow as pa

    from cardslap_analysis.charts.common import Chart
    from cardslap_analysis.counting.quantities import Arrays
    from cardslap_analysis.statistics.outcome import Outcome
    from cardslap_analysis.statistics.tally import Quantities


class Counting(Protocol):
    """A game's `quantities` module: what is tallied and stored of the kernel's arrays."""

    def quantities(self, arrays: "Arrays", inputs: Inputs) -> "Quantities": ...
    def columns(self, arrays: "Arrays", inputs: Inputs) -> "dict[str, pa.Array]": ...


class GameFindings(Protocol):
    """A game's `findings` module."""

    def findings(self, outcome: "Outcome") -> list[str]: ...
    def highlights(self, outcome: "Outcome") -> dict[str, dict[str, str]]: ...
    def given_shares(self, outcome: "Outcome") -> dict[str, float]: ...


@dataclass(frozen=True)
class Analysis:
    """The last three import their libraries when called, which checking a config must not wait for."""

    metrics: Callable[[Sequence[str]], list[Metric]]  # given the players' names
    schema: Callable[[Sequence[str]], dict[str, str]]  # given those: the stored columns
    headlines: Sequence[str]  # what scenarios are compared by
    guards: Mapping[str, Mapping[str, float]]  # bounds that keep `balance` from a game that is hardly one
    player_guards: Callable[[int], Mapping[str, Mapping[str, float]]]  # for each of so many, so that all take part
    default_comeback: float
    noted_quantity: str  # what `played` has a total of for each player
    counting: Callable[[], Counting]
    findings: Callable[[], GameFindings]
    charts: Callable[[], "dict[str, Chart]"]
