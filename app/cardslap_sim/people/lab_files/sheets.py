"""A data file as sheets of text cells, whatever its format and encoding."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files import delimited
from cardslap_sim.people.lab_files.headings import Hint, time_hint
from cardslap_sim.people.lab_files.json_trials import json_cells
from cardslap_sim.text_files import decoded

MAX_BYTES = 200 * 10**6

_REMEDY = "Save it as CSV or xlsx"


class Sheet(NamedTuple):
    """`cells` are indexed by line, and are None past the end of a row."""

    name: str
    cells: pd.DataFrame
    separator: str | None = None
    code_page: str | None = None


def read_sheets(path: Path) -> list[Sheet]:
    content = _read_bytes(path)
    if content.startswith(b"PK\x03\x04"):
        from cardslap_sim.people.lab_files.workbooks import workbook_cells  # openpyxl is slow to import

        return [Sheet(name, cells) for name, cells in workbook_cells(content, MAX_BYTES).items()]
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"is an old or password-protected Excel file. {_REMEDY}, with no password")
    read = decoded(content, "latin_1")  # in any code page, the numbers are the same
    text, code_page = (read.text, read.code_page) if read else (None, None)
    if text is None or text[:4096].count("\0") > 4 or sum(c < "\t" for c in text[:4096]) > 40:
        raise InputError(f"is not text. {_REMEDY}")
    if re.match(r"\s*(<[?!]|<html)", text):
        raise InputError(f"is XML or a web page. {_REMEDY}")
    if re.match(r'[\s\[]*\{\s*"', text):
        return [Sheet("", json_cells(text), code_page=code_page)]
    if _is_log(text):
        raise InputError(
            "is a log of `key: value` lines, with no column that looks like reaction times. "
            "From the program that wrote it, export it as a table with a row for each trial"
        )
    return [Sheet("", *delimited.parse(delimited.tidied(text)), code_page)]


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


def _is_log(text: str) -> bool:
    """Whether it is `key: value` lines, as E-Prime writes, with the times as one key among others."""
    lines = [line for line in text[:100_000].splitlines() if line.strip()]
    keys = Counter(match[1] for line in lines if (match := re.match(r"\s*([^\W\d][\w .\[\]]*)[:=][^,;\t]*$", line)))
    repeated = [key for key, count in keys.items() if count > 1]
    is_framed = "*** Header Start ***" in lines[:1] or (len(repeated) > 1 and max(map(time_hint, repeated)) > Hint.NONE)
    return is_framed and keys.total() > len(lines) / 3
