"""Finds what separates the cells of a text file, and has pandas parse it."""

import io
import re
from itertools import pairwise

import numpy as np
import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import counts_up, is_number, read_number
from cardslap_sim.people.lab_files.headings import Hint, is_unit, time_hint

MAX_CELLS = 10**8

_SAMPLE = 10**6  # characters
_WHOLE_LINE = "\x1f"  # `tidied` leaves none, so it separates nothing
# Rarest first: a file with semicolons may well have commas in its numbers, but hardly the reverse.
_SEPARATORS = ("\t", ";", "|", _WHOLE_LINE, ",", " ")
_QUOTED = r'(?<![^{}\n]) *+"[^"]*+(?:""[^"]*+)*+("?)'


def tidied(text: str) -> str:
    if "\n" in text:  # pasting a Windows file's column beside others leaves its CR in the middle of each row
        text = re.sub(r"\r(?=[\t,;])", "", text)
    text = re.sub(r"\r\n?", "\n", re.sub("[\0\x1f]", " ", text)).replace("\ufeff", "")
    text = re.sub(r"(?m)^```\w*$", "", text.rstrip("\x1a"))
    listed = re.fullmatch(r"\s*\[([^][]*)\]\s*", text)  # a list copied from a program
    return listed[1] if listed else text


def parse(text: str) -> tuple[pd.DataFrame, str]:
    """The cells by line, None past the end of a row, and their separator."""
    declared = re.match(r'"?sep=([^\w"\n])"? *(?=\n)', text, re.IGNORECASE)  # Excel's
    text, separator = (text[declared.end() :], declared[1]) if declared else (text, _find_separator(text))
    if separator == "," and not declared and _is_spaced_list(text[:_SAMPLE]):
        text, separator = re.sub(r",(?=\s|$)", "", text), " "
    if separator == " ":
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))

    # pandas needs rows of one width, and does not say which line a row is on.
    quoted = re.compile(_QUOTED.format(re.escape(separator)))
    rows = quoted.sub(lambda cell: _on_one_line(cell, separator), text).split("\n")
    lines = np.cumsum([1, *(1 + row.count("\r") for row in rows[:-1])])
    widths = np.array([1 + (quoted.sub("", row) if '"' in row else row).count(separator) for row in rows])
    widest = widths.max()
    if widest * len(rows) > MAX_CELLS:
        raise InputError(
            f"has more than {MAX_CELLS:,} cells, counting each row as wide as line {lines[widths.argmax()]}"
        )
    even = "".join(f"{row}{separator * (widest - width)}\n" for row, width in zip(rows, widths, strict=True))
    parsed = pd.read_csv(
        io.BytesIO(even.replace("\r", "\n").encode()),
        sep=separator,
        names=range(widest),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=separator != " ",
    )
    cells = np.frompyfunc(str.strip, 1, 1)(parsed.to_numpy())
    cells[np.arange(widest) >= widths[:, None]] = None
    return pd.DataFrame(cells, index=lines, dtype=object), separator


def _on_one_line(cell: re.Match[str], separator: str) -> str:
    """A cell may span lines, but a stray quote would swallow the rows after it."""
    ends_cell = cell[1] and cell.string[cell.end() : cell.end() + 1] in ("", "\n", separator)
    if "\n" in cell[0].rstrip() and not ends_cell:
        line = 1 + cell.string.count("\n", 0, cell.start())
        raise InputError(f'line {line} opens a quote (") that is not closed. Close or remove it')
    return (cell[0] if cell[1] else f'{cell[0]}"').replace("\n", "\r")


def _find_separator(text: str) -> str:
    """The rarest mark that sets numbers apart in many rows."""
    sample = re.sub(r'(?<![^\t;|, \n])"[^"]*(""[^"]*)*"', lambda cell: re.sub(r"[\s;|,]", "", cell[0]), text[:_SAMPLE])
    lines = [line for line in sample.split("\n") if line.strip()][:300]
    splits = {
        mark: [[cell.strip(' "') for cell in line.split(None if mark == " " else mark)[:300]] for line in lines]
        for mark in _SEPARATORS
    }
    scores = {
        mark: sum((len(cells) > 1 or mark == _WHOLE_LINE) and any(map(is_number, cells)) for cells in rows)
        for mark, rows in splits.items()
    }
    if not any(scores.values()):
        return next((mark for mark in "\t;," if mark in text), _WHOLE_LINE)
    # A name such as "Player 1" splits at its space on every row, though few rows may have a time.
    if any(scores[mark] and sum(len(cells) > 1 for cells in splits[mark]) > len(lines) / 2 for mark in "\t;|,"):
        scores[" "] = 0
    chosen = next(mark for mark in _SEPARATORS if scores[mark] > max(scores.values()) / 2)
    if chosen == _WHOLE_LINE:
        return next((mark for mark in ", " if _is_two_columns(splits[mark], mark)), chosen)
    # The rarer mark may be inside cells, as in a list of keys.
    return "," if _has_time_header(splits[","]) and not _has_time_header(splits[chosen]) else chosen


def _has_time_header(rows: list[list[str]]) -> bool:
    """Whether a row names the reaction times, right above as many cells with a number in that place."""
    return any(
        is_number(cell) and time_hint(name) == Hint.STRONG
        for header, cells in pairwise(rows)
        if len(header) == len(cells) > 1
        for name, cell in zip(header, cells, strict=True)
    )


def _is_spaced_list(text: str) -> bool:
    """Whether it is a list such as `0,512, 1,204`, in which only a comma before a space separates."""
    inner, spaced = (len(re.findall(pattern, text)) for pattern in (r"\d,\d", r"\d,? +\d"))
    return 0 < inner <= 2 * spaced and not re.search(r"[^\d,.\s]", text)


def _is_two_columns(rows: list[list[str]], separator: str) -> bool:
    """Whether lines such as `1,512` are two numbers, not one: the header or the trial numbers tell."""
    numeric = [i for i, cells in enumerate(rows) if is_number(cells[0] or cells[-1])]
    pairs = [rows[i] for i in numeric if len(rows[i]) == 2 and (is_number(rows[i][1]) or not is_unit(rows[i][1]))]
    if len(pairs) <= len(numeric) / 2:
        return False
    if counts_up(np.array([number.value for cells in pairs if (number := read_number(cells[0]))])):
        return True
    header = rows[numeric[0] - 1] if numeric[0] else []
    is_pair = len(header) == 2 and not (time_hint(header[0]) > Hint.NONE and is_unit(header[1]))
    return is_pair and (separator == "," or len(pairs) == len(numeric))
