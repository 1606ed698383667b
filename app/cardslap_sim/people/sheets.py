"""A data file as sheets of rows of text, whatever its format and encoding."""

import codecs
import io
import locale
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cardslap_sim.errors import InputError
from cardslap_sim.people.delimited import Row, find_separator, split_rows, tidy_lines

MAX_BYTES = 200 * 10**6

_OVER_LIMIT = f"over the limit of {MAX_BYTES // 10**6} MB for a data file"
_REMEDY = "Save it as CSV or xlsx"
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Sheet(NamedTuple):
    """`rows` starts afresh at each call, so that a large file's cells are never all in memory."""

    name: str
    rows: Callable[[], Iterator[Row]]
    separator: str | None = None
    guessed_encoding: str | None = None


def read_sheets(path: Path) -> list[Sheet]:
    content = _read_bytes(path)
    if content.startswith(b"PK\x03\x04"):
        return _workbook_sheets(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"is an old or password-protected Excel file. {_REMEDY}, with no password")
    text, guessed_encoding = _decode(content)
    if text[:4096].count("\0") > 4 or sum(c < "\t" for c in text[:4096]) > 40:
        raise InputError(f"is not text. {_REMEDY}")
    if re.match(r'\s*(\[\s*)?(\{\s*"|<[?!]|<html)', text):
        raise InputError(f"is JSON, XML or a web page. {_REMEDY}")
    text, separator = find_separator(tidy_lines(text))
    return [Sheet("", partial(split_rows, text, separator), separator, guessed_encoding)]


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("is a folder, not a data file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"is {_OVER_LIMIT}")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"is {_OVER_LIMIT}")
    return content


def _decode(content: bytes) -> tuple[str, str | None]:
    """The text, and the code page if that had to be guessed."""
    encoding = next((name for bom, name in _BOMS.items() if content.startswith(bom)), "utf-8-sig")
    start = content[:4096]
    if encoding == "utf-8-sig" and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding), None
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise InputError(f"is damaged, or is not text. {_REMEDY}") from None
    # A file does not say which code page it is in. On Windows it is likely the user's own.
    own = codecs.lookup(locale.getencoding()).name
    page = own if own.startswith("cp") else "cp1252"
    return content.removeprefix(codecs.BOM_UTF8).decode(page, errors="replace"), page


def _workbook_sheets(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"unpacks to {_OVER_LIMIT}")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [Sheet(sheet.title, _worksheet_rows(sheet).__iter__) for sheet in book.worksheets]
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(f"is damaged, or is not an xlsx workbook. {_REMEDY}") from None


def _worksheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    rows, size = [], 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        size += 8 * (len(values) + 1)  # one far cell takes no room in the file, but pads its whole row
        if size > MAX_BYTES:
            raise InputError(f"unpacks to {_OVER_LIMIT}")
        cells = ["" if value is None else str(value).strip() for value in values]
        if any(cells):
            rows.append(Row(line, cells))
    return rows
