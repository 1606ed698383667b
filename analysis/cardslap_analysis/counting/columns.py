"""What a stored row holds: each column's Arrow type, by its alias. Needs no pyarrow, so configs are checked quickly."""

from collections.abc import Sequence

TEXT, COUNT, NUMBER, SWITCH = "string", "int32", "double", "bool"
NULLABLE_COUNT = NUMBER  # pandas would read integers as floats in just those runs that have a null
STATUSES = ("finished", "draw", "unfinished")


def of_blocks(
    has_draws: bool, handicap: str | None, names_in_series: Sequence[str], names_with_tokens: Sequence[str]
) -> dict[str, str]:
    """The columns that draws, series and tokens add. `handicap` is None in a game that has no ladder."""
    columns = {}
    if has_draws:
        columns["draw"] = "int64"
    if names_in_series:
        columns["leg"] = COUNT
    if handicap:
        columns |= {f"{handicap}.{name}": COUNT for name in names_in_series}
    return columns | {f"tokens.{name}": COUNT for name in names_with_tokens}
