"""A data file as sheets of text cells, whatever its format and encoding."""

import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files import delimited
from cardslap_sim.text_files import decoded

MAX_BYTES = 200 * 10**6

_OVER_LIMIT = f"over the limit of {MAX_BYTES // 10**6} MB for a data file"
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
        return _workbook_sheets(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"is an old or password-protected Excel file. {_REMEDY}, with no password")
    text, code_page = decoded(content, "latin_1") or (None, None)  # in any code page, the numbers are the same
    if text is None or text[:4096].count("\0") > 4 or sum(c < "\t" for c in text[:4096]) > 40:
        raise InputError(f"is not text. {_REMEDY}")
    if re.match(r'\s*(\[\s*)?(\{\s*"|<[?!]|<html)', text):
        raise InputError(f"is JSON, XML or a web page. {_REMEDY}")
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
        raise InputError(f"is {_OVER_LIMIT}")
    return content


def _workbook_sheets(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"unpacks to {_OVER_LIMIT}")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [Sheet(sheet.title, _worksheet_cells(sheet)) for sheet in book.worksheets]
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(f"is damaged, or is not an xlsx workbook. {_REMEDY}") from None


def _worksheet_cells(sheet: Any) -> pd.DataFrame:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    rows, widest = {}, 0
    for line, values in enumerate(sheet.values, start=1):
        if values:
            rows[line] = ["" if value is None else str(value).strip() for value in values]
            widest = max(widest, len(values))
        if widest * len(rows) > delimited.MAX_CELLS:  # one far cell takes no room in the file, but pads every row
            raise InputError(f"unpacks to {_OVER_LIMIT}")
    return pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
