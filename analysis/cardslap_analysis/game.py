"""What a game brings to the analysis. Only its metrics, its stored columns and its counting are required.

The shared analysis reads these arrays from a game's kernel. Each holds a whole number for each game played.

    winner        the winner's seat, or -1 if nobody won
    cards         how many cards were played
    clock         how long the game took, in microseconds
    decided       the clock when the lead last changed
    lead_changes  how often the lead changed
    drawn         whether it finished with no winner. Only a game that can do so gives it
    handicaps     a row for each player: the handicap that they played with. Only a game with a ladder gives it
    tokens        a row for each player: those with which they began. Only a game with tokens gives it

Any other array is for the game's own counting. counting/course.py lists those of games that are followed.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from cardslap_analysis.inputs import Inputs, Standing
from cardslap_analysis.statistics.metrics import HEADLINES, Metric

if TYPE_CHECKING:
    import pyarrow as pa

    from cardslap_analysis.charts.chart import Chart
    from cardslap_analysis.counting.quantities import Arrays
    from cardslap_analysis.findings.run import GameFindings
    from cardslap_analysis.statistics.tally import Quantities

Guards = Mapping[str, Mapping[str, float]]  # by metric, its `min` or `max`


class Counting(Protocol):
    """A game's `quantities` module: what is tallied and stored of the kernel's arrays."""

    def quantities(self, arrays: "Arrays", inputs: Inputs) -> "Quantities": ...
    def columns(self, arrays: "Arrays", inputs: Inputs) -> "dict[str, pa.Array]": ...


def _shared_findings() -> "GameFindings":
    from cardslap_analysis.findings.run import GameFindings

    return GameFindings()


def _shared_charts() -> "dict[str, Chart]":
    from cardslap_analysis.charts import distributions, players

    return {"wins": players.WINS, "length": distributions.LENGTH, "decided": distributions.DECIDED}


def _nothing_settled(_inputs: Inputs) -> Collection[str]:
    return ()


def _no_standing(_rules: Mapping[str, Any]) -> Standing | None:
    return None


def _no_player_guards(_inputs: Inputs) -> Guards:
    return {}


@dataclass(frozen=True)
class Analysis:
    """`counting`, `findings` and `charts` are functions, so that checking a config does not import numpy."""

    metrics: Callable[[Sequence[str]], list[Metric]]  # given the players' names
    schema: Callable[[Sequence[str]], dict[str, str]]  # the stored columns, given the players' names
    counting: Callable[[], Counting]
    findings: Callable[[], "GameFindings"] = _shared_findings
    charts: Callable[[], "dict[str, Chart]"] = _shared_charts
    headlines: Sequence[str] = HEADLINES  # the metrics that scenarios are compared by
    settled: Callable[[Inputs], Collection[str]] = _nothing_settled  # metrics that these rules leave no room to vary
    guards: Guards = field(default_factory=dict)  # keep `balance` from rules that are fair but no fun
    player_guards: Callable[[Inputs], Guards] = _no_player_guards  # the same for each player
    default_comeback: float = 0.25  # how far behind a winner must have been, if the config does not say
    standing: Callable[[Mapping[str, Any]], Standing | None] = _no_standing  # by the rules. `follow` needs one
    noted_quantity: str | None = None  # what `played` may give a total of for each player, such as their slaps
