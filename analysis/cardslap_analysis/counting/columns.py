"""What a stored row holds: each column's Arrow type, by its alias. Needs no pyarrow, so configs are checked quickly."""

from collections.abc import Sequence

TEXT, COUNT, NUMBER, SWITCH = "string", "int32", "double", "bool"
NULLABLE_COUNT = NUMBER  # pandas would read integers as floats in just those runs that have a null
STATUSES = ("finished", "draw", "unfinished")


def of_blocks(has_draws: bool, handicap: str, names_in_series: Sequence[str]) -> dict[str, str]:
    of_series = ["leg", *(f"{handicap}.{name}" for name in names_in_series)] if names_in_series else []
    return ({"draw": "int64"} if has_draws else {}) | dict.fromkeys(of_series, COUNT)
