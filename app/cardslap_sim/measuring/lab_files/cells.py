"""Numbers as they stand in a data file's cells: `0,512`, `1 204`, `512 ms`, `n/a`."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.fitting.estimates import DOUBLE, FASTEST_MS, NO_PATTERN, SANDWICH

DIFFICULTY = {"none": NO_PATTERN, "double": DOUBLE, "sandwich": SANDWICH}  # the reflex test's patterns

# What stands for a workbook's cells that hold no number to read.
NO_STORED_VALUE = "=formula with no stored value"
TIME_FORMAT = "(a date or time format)"

_LONGEST_NUMBER = 80  # characters
_MAX_THOUSANDS = 20  # a time such as 1,204 ms has fewer thousands than this
_COUNTING_SHARE = 0.6  # of the steps in a column of trial numbers, more than this go up by one

_UNITS = {
    "ms": re.compile(r"ms|msecs?|millis|millise[ck]\w*|мс"),
    "s": re.compile(r"s|se[ck]s?|seconde?s?|sekunden?|segundos?|secondi|сек|秒"),
}
_NUMBER = re.compile(
    r"""
    '?                                           # Excel's mark for a number kept as text
    (?P<sign> [-+]? )
    (?:
        (?P<thousands> [1-9]\d{0,2} )
        (?: [ '’_] | ,(?=\d{3}\.) | \.(?=\d{3},) )  # a comma or point only if the other follows: 1,204.5
        (?= \d{3}(?!\d) )
    )?
    (?= [.,]?\d )                                # there must be a digit
    (?P<whole> \d{0,20} )
    (?: (?P<mark> [.,] ) (?P<fraction> \d* ) )?
    (?P<exponent> e[-+]?\d{1,2} )?
    \ ? (?P<unit> [^\W\d]* ) \.?
    """,
    re.VERBOSE,
)
_CLOCK = re.compile(r"0?0:00:(\d\d(?:[.,]\d+)?)|0?0:(\d\d[.,]\d+)")  # under a minute, as a stopwatch shows it
_NO_RESPONSE = re.compile(
    r"[-–—.?x*/]*|#?n[/.]?a\.?|<na>|nan|null|none|nil|undefined|\[\]"
    r"|miss(ed|ing)?|time[d _-]*out|no[ _-]?resp\w*"
)


class Number(NamedTuple):
    """`doubtful` is a number such as 1,204, whose `mark` may be a decimal mark or group thousands."""

    value: float
    unit: str | None
    mark: str | None
    doubtful: bool


@dataclass(frozen=True)
class Numbers:
    """A column as numbers, NaN where there is none. `units` is empty where a cell states none."""

    values: NDArray[np.float64]
    units: NDArray[np.str_]
    unreadable: NDArray[np.bool_]

    @property
    def positive(self) -> NDArray[np.float64]:
        return self.values[self.values > 0]


def as_text(value: object) -> str:
    """A value from a workbook, JSON or a DataFrame, as the cell of a text file."""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta) and datetime.timedelta(0) <= value < datetime.timedelta(minutes=1):
        return f"{value.total_seconds()} s"
    # Most likely a plain number, such as 0.512, that the format has turned into days.
    if isinstance(value, datetime.timedelta | datetime.date):
        return f"{value} {TIME_FORMAT}"
    if isinstance(value, float):  # pandas makes participant 7 into 7.0 if their column has a gap
        return str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def plain(text: str) -> str:
    """Lower case, with full-width digits, odd spaces and minus signs made ordinary."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("\u200b", "")
    return text.strip().casefold()


def unit_named(word: str) -> str | None:
    for unit, spellings in _UNITS.items():
        if spellings.fullmatch(word):
            return unit
    return None


def is_no_response(cell: str) -> bool:
    return bool(_NO_RESPONSE.fullmatch(plain(cell)))


def read_number(cell: str) -> Number | None:
    text = plain(cell)
    if text.startswith("[") and text.endswith("]"):  # PsychoPy saves a list of key presses
        text = text[1:-1]
    if clock := _CLOCK.fullmatch(text):
        text = f"{clock[1] or clock[2]} s"
    match = _NUMBER.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    if not match:
        return None
    sign, thousands, whole, mark, fraction, exponent, word = match.groups("")
    unit = unit_named(word) if word else None
    if word and not unit:
        return None
    value = float(f"{sign}{thousands}{whole}.{fraction}{exponent}")
    could_be_thousands = 1 <= len(whole) <= 3 and not whole.startswith("0") and len(fraction) == 3
    doubtful = could_be_thousands and not thousands and not exponent
    return Number(value, unit, mark or None, doubtful)


def is_number(cell: str | None) -> bool:
    return bool(cell and read_number(cell))


def read_numbers(cells: pd.Series, unit: str | None) -> Numbers:
    """Reads a column whole, since only its other cells can tell what 1,204 means."""
    codes, distinct = pd.factorize(cells)
    values = np.full(len(distinct), np.nan)
    units = np.zeros(len(distinct), "U2")
    marks = np.zeros(len(distinct), "U1")
    doubtful = np.zeros(len(distinct), bool)
    unreadable = np.zeros(len(distinct), bool)
    for i, cell in enumerate(distinct):
        if number := read_number(cell):
            values[i] = number.value
            units[i] = number.unit or ""
            marks[i] = number.mark or ""
            doubtful[i] = number.doubtful
        else:
            unreadable[i] = not is_no_response(cell)

    for mark in ".,":
        unsure = doubtful & (marks == mark) & (units != "s")
        is_decimal_mark_elsewhere = (~doubtful & (marks == mark)).any()
        if not unsure.any() or is_decimal_mark_elsewhere or np.median(values[unsure]) >= _MAX_THOUSANDS:
            continue
        # No time is 1.204 ms, so among times in ms it is 1,204.
        others = values[(marks != mark) & (values > 0)]
        others_are_in_ms = len(others) > 0 and np.median(others) >= FASTEST_MS
        if unit in ("ms", "0.1ms") or "ms" in units[unsure] or others_are_in_ms:
            values[unsure] = np.round(values[unsure] * 1000)
    return Numbers(values[codes], units[codes], unreadable[codes])


def why_unreadable(cells: Iterable[str]) -> str:
    """The cause and the remedy, if a workbook keeps the numbers of these cells from us."""
    texts = set(cells)
    if NO_STORED_VALUE in texts:
        return "It has formulas with no stored value: open the workbook in a spreadsheet program and save it again"
    if any(text.endswith(TIME_FORMAT) for text in texts):
        return "It has cells in a date or time format: format them as numbers, in seconds or ms"
    return ""


def counts_up(values: NDArray[np.float64]) -> bool:
    """Whether these look like trial numbers, which may start again with each block."""
    return len(values) > 2 and np.mean(np.diff(values) == 1) > _COUNTING_SHARE
