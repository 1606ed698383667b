"""The stored games of all scenarios, in one schema."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as parquet

from cardslap_analysis.text import spelled
from cardslap_sim.config.plan import Plan


class Piece(NamedTuple):
    """Consecutive games of one scenario, with only the columns that the game records."""

    scenario: int
    first: int
    rows: pa.Table

    @property
    def stop(self) -> int:
        return self.first + len(self.rows)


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
    """The columns of games/: those that name the scenario, the game's number, and all that any scenario records."""

    def __init__(self, plan: Plan, only: Sequence[str] | None = None) -> None:
        self._by_scenario = {
            "scenario": pa.array([scenario.name for scenario in plan.scenarios]),
            "variant": pa.array([scenario.variant for scenario in plan.scenarios]),
            **sweep_columns(plan),
        }
        self._recorded = {
            name: pa.type_for_alias(kind) for name, kind in plan.columns.items() if only is None or name in only
        }
        labels = {name: values.type for name, values in self._by_scenario.items()}
        self._schema = pa.schema(labels | {"game": pa.int64()} | self._recorded)

    def table(self, pieces: Sequence[Piece]) -> pa.Table:
        return pa.concat_tables([self._schema.empty_table(), *map(self._with_all_columns, pieces)])

    def _with_all_columns(self, piece: Piece) -> pa.Table:
        games = len(piece.rows)
        present = set(piece.rows.column_names)
        columns = [pa.repeat(values[piece.scenario], games) for values in self._by_scenario.values()]
        columns.append(np.arange(piece.first, piece.stop))
        for name, kind in self._recorded.items():
            columns.append(piece.rows[name].cast(kind) if name in present else pa.nulls(games, kind))
        return pa.table(columns, schema=self._schema)

    def to_parquet(self, pieces: Sequence[Piece]) -> bytes:
        sink = pa.BufferOutputStream()
        unique = ("game", "minutes")  # their values hardly repeat, so dictionary encoding would only cost time
        parquet.write_table(
            self.table(pieces),
            sink,
            use_dictionary=[name for name in self._schema.names if name not in unique],
            column_encoding={"game": "DELTA_BINARY_PACKED"},
            write_statistics=["scenario", "game"],
        )
        return sink.getvalue().to_pybytes()


def from_parquet(data: bytes) -> pa.Table:
    return parquet.ParquetFile(pa.BufferReader(data)).read()


def columns_of(data: bytes) -> list[str]:
    return parquet.read_schema(pa.BufferReader(data)).names
