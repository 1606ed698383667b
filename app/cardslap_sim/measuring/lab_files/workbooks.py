"""The cells of an xlsx workbook, as text."""

import io
import warnings
import zipfile
from typing import Any

import openpyxl
import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import NO_STORED_VALUE, as_text
from cardslap_sim.measuring.lab_files.delimited import MAX_CELLS

_WORKBOOK_PART = "xl/workbook.xml"
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml/spreadsheetml"


def workbook_cells(content: bytes, max_bytes: int) -> dict[str, pd.DataFrame]:
    """The cells of each sheet, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > max_bytes:
                raise InputError(f"unpacks to over the limit of {max_bytes // 10**6} MB for a data file")
            if _is_strict(archive):
                raise InputError(
                    'is a "Strict Open XML" workbook. Open it in a spreadsheet program, and save it as an ordinary '
                    '"Excel Workbook" or as CSV'
                )
        # Its warnings are about styles and extensions, which we do not read. The filter stays, since
        # `catch_warnings` is not safe among threads.
        warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
        sheets = zip(_sheets(content, data_only=True), _sheets(content, data_only=False), strict=True)
        return {values.title: _cells(values, formulas) for values, formulas in sheets}
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError("is damaged, or is not an xlsx workbook. Save it as CSV or xlsx") from None


def _is_strict(archive: zipfile.ZipFile) -> bool:
    """openpyxl finds no sheets in such a workbook, and does not say why."""
    return _WORKBOOK_PART in archive.namelist() and _STRICT_NAMESPACE in archive.read(_WORKBOOK_PART)


def _sheets(content: bytes, *, data_only: bool) -> list[Any]:
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets


def _cells(with_values: Any, with_formulas: Any) -> pd.DataFrame:
    """openpyxl gives either a cell's stored value or its formula, so the sheet is read both ways."""
    for sheet in (with_values, with_formulas):
        sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    rows = {}
    calculated = []  # the cells that have a formula
    widest = 0
    for line, (cells, as_typed) in enumerate(zip(with_values.rows, with_formulas.rows, strict=True), start=1):
        if cells:
            rows[line] = [as_text(cell.value) for cell in cells]
            calculated += [cell for cell, typed in zip(cells, as_typed, strict=True) if typed.data_type == "f"]
            widest = max(widest, len(cells))
        if widest * len(rows) > MAX_CELLS:  # one far cell takes no room in the file, but pads every row
            raise InputError(f"has more than {MAX_CELLS:,} cells")
    # A program that does not calculate stores nothing, or 0 for every formula. An empty text has the type `str`.
    all_zero = all(cell.value == 0 for cell in calculated)
    for cell in calculated:
        if all_zero or (cell.value is None and cell.data_type != "str"):
            rows[cell.row][cell.column - 1] = NO_STORED_VALUE
    padded = [row + [None] * (widest - len(row)) for row in rows.values()]
    return pd.DataFrame(padded, index=list(rows), dtype=object)
