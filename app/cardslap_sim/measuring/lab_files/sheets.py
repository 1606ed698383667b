"""A data file as sheets of text cells, whatever its format and encoding."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files import delimited
from cardslap_sim.measuring.lab_files.cells import as_text
from cardslap_sim.measuring.lab_files.headings import Hint, time_hint
from cardslap_sim.measuring.lab_files.json_trials import json_cells
from cardslap_sim.text_files import decoded

MAX_BYTES = 200 * 10**6

_REMEDY = "Save it as CSV or xlsx"
_ZIP_SIGNATURE = b"PK\x03\x04"  # an xlsx file is a zip
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# A file is not text if its start has more NULs or other control characters than a few stray ones.
_START_CHARACTERS = 4096
_MAX_NULS = 4
_MAX_CONTROL_CHARACTERS = 40
_LOG_SAMPLE_CHARACTERS = 100_000
_LOG_LINE = re.compile(r"\s*(?P<key>[^\W\d][\w .\[\]]*)[:=][^,;\t]*$")


class Sheet(NamedTuple):
    """`cells` are indexed by line, and are None past the end of a row."""

    name: str
    cells: pd.DataFrame
    separator: str | None = None
    code_page: str | None = None


def read_sheets(path: Path) -> list[Sheet]:
    content = _read_bytes(path)
    if content.startswith(_ZIP_SIGNATURE):
        from cardslap_sim.measuring.lab_files.workbooks import workbook_cells  # openpyxl is slow to import

        return [Sheet(name, cells) for name, cells in workbook_cells(content, MAX_BYTES).items()]
    if content.startswith(_OLD_OFFICE_SIGNATURE):
        raise InputError(f"is an old or password-protected Excel file. {_REMEDY}, with no password")
    read = decoded(content)  # in any code page, the numbers are the same
    if _is_binary(read.text):
        raise InputError(f"is not text. {_REMEDY}")
    text = read.text
    if re.match(r"\s*(<[?!]|<html)", text):
        raise InputError(f"is XML or a web page. {_REMEDY}")
    if re.match(r'[\s\[]*\{\s*"', text):
        return [Sheet("", json_cells(text), code_page=read.code_page)]
    if _is_log(text):
        raise InputError(
            "is a log of `key: value` lines, with no column that looks like reaction times. "
            "From the program that wrote it, export it as a table with a row for each trial"
        )
    cells, separator = delimited.parse(delimited.tidied(text))
    return [Sheet("", cells, separator, read.code_page)]


def sheet_of(table: pd.DataFrame) -> Sheet:
    """A row's number, from 1, stands in for its line."""
    has_headings = not isinstance(table.columns, pd.RangeIndex)
    if any(name is not None and name not in table.columns for name in table.index.names):  # it may hold the people
        table = table.reset_index(allow_duplicates=True)
    headings = [as_text(heading) if has_headings else "" for heading in table.columns]
    rows = table.astype(object).where(table.notna(), None).to_numpy()
    return Sheet("", pd.DataFrame([headings, *(list(map(as_text, row)) for row in rows)], dtype=object))


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("is a folder, not a data file")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"is over the limit of {MAX_BYTES // 10**6} MB for a data file")
    return content


def _is_binary(text: str) -> bool:
    start = text[:_START_CHARACTERS]
    control_characters = sum(character < "\t" for character in start)
    return start.count("\0") > _MAX_NULS or control_characters > _MAX_CONTROL_CHARACTERS


def _is_log(text: str) -> bool:
    """Whether it is `key: value` lines, as E-Prime writes, with the times as one key among others."""
    lines = [line for line in text[:_LOG_SAMPLE_CHARACTERS].splitlines() if line.strip()]
    keys = Counter(match["key"] for match in map(_LOG_LINE.match, lines) if match)
    if keys.total() <= len(lines) / 3:
        return False
    if lines[0] == "*** Header Start ***":
        return True
    repeated = [key for key, count in keys.items() if count > 1]
    return len(repeated) > 1 and any(time_hint(key) > Hint.NONE for key in repeated)
