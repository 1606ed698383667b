"""Which games meet each of the config's own rates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_COMPARE = {"above": np.greater, "below": np.less, "min": np.greater_equal, "max": np.less_equal, "in": np.isin}


def meeting(rates: Sequence[Any], rows: pa.Table) -> dict[str, NDArray[np.bool_]]:
    """By metric. Each rate is a name and its tests: a column, a comparison and a value. A null meets none."""
    return {f"rate.{name}": np.logical_and.reduce([_passes(rows, *test) for test in tests]) for name, tests in rates}


def _passes(rows: pa.Table, column: str, comparison: str, value: Any) -> NDArray[np.bool_]:
    if column not in rows.column_names:  # such as the score of a player whom this scenario lacks
        return np.zeros(len(rows), bool)
    cells = rows[column].combine_chunks()
    if pa.types.is_dictionary(cells.type):
        # A column of names holds a code for each, so compare the codes.
        value = [code for code, word in enumerate(cells.dictionary.to_pylist()) if word in value]
        cells = cells.indices
    return _COMPARE[comparison](cells.to_numpy(zero_copy_only=False), value)  # type: ignore[operator]
