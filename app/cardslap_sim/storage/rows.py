"""The stored games of all scenarios in one schema, and their positions in another."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as parquet

from cardslap_analysis.counting.columns import COUNT
from cardslap_analysis.text import spelled
from cardslap_sim.config.plan import Plan

# The kinds of row. Each has a folder of that name.
GAMES, POSITIONS = "games", "positions"

_AS_STEPS = "DELTA_BINARY_PACKED"  # as small as a dictionary for counts, and quicker
_TIMES = ("minutes", "out_minutes", "decided_at")  # they hardly repeat, so a dictionary would only cost time


class Piece(NamedTuple):
    """The rows of consecutive games of one scenario. Without a column `game`, there is one for each."""

    scenario: int
    first: int
    rows: pa.Table

    @property
    def is_numbered(self) -> bool:
        return "game" in self.rows.column_names

    @property
    def stop(self) -> int:
        return self.rows["game"][-1].as_py() + 1 if self.is_numbered else self.first + len(self.rows)

    def from_game(self, game: int) -> "Piece":
        row = int(np.searchsorted(self.rows["game"], game)) if self.is_numbered else game - self.first
        return Piece(self.scenario, game, self.rows.slice(row))


def sweep_columns(plan: Plan) -> dict[str, pa.Array]:
    """Each sweep path's value by scenario: numbers or switches where all are, and otherwise text."""
    columns = {}
    for path in plan.sweep_paths:
        values: list[Any] = [scenario.sweep[path] for scenario in plan.scenarios]
        kinds = {type(value) for value in values if value is not None}
        if kinds not in ({bool}, {int}, {float}, {int, float}):
            values = [spelled(value) for value in values]
        columns[path] = pa.array(values)
    return columns


class RowLayout:
    """The columns that name the scenario, then the game's number, and then all that any scenario records."""

    def __init__(self, by_scenario: dict[str, pa.Array], recorded: dict[str, str], encoding: dict[str, Any]) -> None:
        self._by_scenario = by_scenario
        self._recorded = {name: pa.type_for_alias(kind) for name, kind in recorded.items()}
        labels = {name: values.type for name, values in by_scenario.items()}
        self._schema = pa.schema(labels | {"game": pa.int64()} | self._recorded)
        self._encoding = encoding

    @classmethod
    def of_games(cls, plan: Plan, only: Sequence[str] | None = None) -> Self:
        by_scenario = {
            "scenario": pa.array([scenario.name for scenario in plan.scenarios]),
            "variant": pa.array([scenario.variant for scenario in plan.scenarios]),
            **sweep_columns(plan),
        }
        recorded = {name: kind for name, kind in plan.columns.items() if only is None or name in only}
        counts = ["game", *(name for name, kind in recorded.items() if kind == COUNT)]
        times = [name for name in recorded if name.partition(".")[0] in _TIMES]
        encoding = {
            "use_dictionary": [name for name in (*by_scenario, *recorded) if name not in (*counts, *times)],
            "column_encoding": dict.fromkeys(counts, _AS_STEPS),
        }
        return cls(by_scenario, recorded, encoding)

    @classmethod
    def of_positions(cls, plan: Plan) -> Self:
        """There are hundreds to a game, so they are stored in the quickest way, and share their scenarios' names."""
        names = pa.array([scenario.name for scenario in plan.scenarios]).dictionary_encode()
        counts = ["game", *(name for name in plan.position_columns if name != "minutes")]
        encoding = {
            "use_dictionary": ["scenario"],
            "column_encoding": dict.fromkeys(counts, _AS_STEPS),
            "compression": "none",
        }
        return cls({"scenario": names}, plan.position_columns, encoding)

    def table(self, pieces: Sequence[Piece]) -> pa.Table:
        return pa.concat_tables([self._schema.empty_table(), *map(self._with_all_columns, pieces)])

    def _with_all_columns(self, piece: Piece) -> pa.Table:
        rows = len(piece.rows)
        present = set(piece.rows.column_names)
        columns = [pa.repeat(values[piece.scenario], rows) for values in self._by_scenario.values()]
        columns.append(piece.rows["game"] if piece.is_numbered else np.arange(piece.first, piece.stop))
        for name, kind in self._recorded.items():
            columns.append(piece.rows[name].cast(kind) if name in present else pa.nulls(rows, kind))
        return pa.table(columns, schema=self._schema)

    def to_parquet(self, pieces: Sequence[Piece]) -> bytes:
        sink = pa.BufferOutputStream()
        parquet.write_table(self.table(pieces), sink, write_statistics=["scenario", "game"], **self._encoding)
        return sink.getvalue().to_pybytes()


def from_parquet(data: bytes) -> pa.Table:
    return parquet.ParquetFile(pa.BufferReader(data)).read()


def columns_of(data: bytes) -> list[str]:
    return parquet.read_schema(pa.BufferReader(data)).names
