"""Finds what separates the cells of a text file, and has `csv` parse it.

`csv.Sniffer` cannot find it: titles, decimal commas and lists of one column all mislead it.
"""

import csv
import io
import re
from itertools import pairwise

import numpy as np
import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import counts_up, is_number, read_number
from cardslap_sim.measuring.lab_files.headings import Hint, is_unit, time_hint

MAX_CELLS = 10**8

Rows = list[list[str]]

# How much of a file is used to find its separator.
_SAMPLE_CHARACTERS = 10**6
_SAMPLE_LINES = 300
_SAMPLE_COLUMNS = 300

_WHOLE_LINE = "\x1f"  # the separator of a file with one column. `tidied` removes it, so it splits nothing
# Rarest first: a file with semicolons may well have commas in its numbers, but hardly the reverse.
_SEPARATORS = ("\t", ";", "|", _WHOLE_LINE, ",", " ")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w"\n])"? *(?=\n)', re.IGNORECASE)  # Excel's first line, such as sep=;
_QUOTED_AFTER_ANY_SEPARATOR = re.compile(r'(?<![^\t;|, \n])"[^"]*(""[^"]*)*"')


def tidied(text: str) -> str:
    """The text with plain line ends, and without what editors and chat programs put around it."""
    if "\n" in text:  # pasting a Windows file's column beside others leaves its CR in the middle of each row
        text = re.sub(r"\r(?=[\t,;])", "", text)
    text = text.replace("\0", " ").replace(_WHOLE_LINE, " ")
    text = re.sub(r"\r\n?", "\n", text)
    text = text.replace("\ufeff", "")  # each of several joined files may bring a byte-order mark
    text = text.rstrip("\x1a")  # DOS's end of file
    text = re.sub(r"(?m)^```\w*$", "", text)  # Markdown's code fence
    in_brackets = re.fullmatch(r"\s*\[([^][]*)\]\s*", text)  # a list copied from a program
    return in_brackets[1] if in_brackets else text


def parse(text: str) -> tuple[pd.DataFrame, str]:
    """The cells by line, None past the end of a row, and their separator."""
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = _find_separator(text)
        if separator == "," and _is_spaced_list(text[:_SAMPLE_CHARACTERS]):
            separator = " "
            text = re.sub(r",(?=\s|$)", "", text)
    if separator == " ":
        text = re.sub(r"[ \t]+", " ", text)
        text = re.sub(r"(?m)^ | $", "", text)
    return _cells(text, separator), separator


def _cells(text: str, separator: str) -> pd.DataFrame:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # some tools save a whole picture in a cell
    lines = io.StringIO(text.rstrip("\n")).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: dict[int, list[str | None]] = {}
    line = widest_line = 1
    for cells in reader:
        if reader.line_num > line:
            _check_quotes(lines[line - 1 : reader.line_num], separator, line)
        rows[line] = [cell.strip() for cell in cells] or [""]
        if len(cells) > len(rows[widest_line]):
            widest_line = line
        if len(rows[widest_line]) * len(rows) > MAX_CELLS:
            raise InputError(f"has more than {MAX_CELLS:,} cells, counting each row as wide as line {widest_line}")
        line = reader.line_num + 1
    widest = len(rows.get(widest_line, ()))
    padded = [cells + [None] * (widest - len(cells)) for cells in rows.values()]
    return pd.DataFrame(padded, index=list(rows), dtype=object)


def _check_quotes(lines_of_a_row: list[str], separator: str, line: int) -> None:
    """A cell may span lines, but a stray quote would swallow the rows after it."""
    try:
        list(csv.reader(lines_of_a_row, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(f'line {line} opens a quote (") that is not closed. Close or remove it') from None


def _find_separator(text: str) -> str:
    """The rarest mark that sets numbers apart in many rows."""
    lines = _sample_lines(text)
    rows_by_mark = {mark: [_split(line, mark) for line in lines] for mark in _SEPARATORS}
    scores = {mark: _count_rows_with_numbers(rows, mark) for mark, rows in rows_by_mark.items()}
    if not any(scores.values()):
        return next((mark for mark in "\t;," if mark in text), _WHOLE_LINE)

    # A name such as "Player 1" splits at its space on every row, though few rows may have a time.
    for mark in "\t;|,":
        split_rows = sum(len(cells) > 1 for cells in rows_by_mark[mark])
        if scores[mark] and split_rows > len(lines) / 2:
            scores[" "] = 0

    best_score = max(scores.values())
    chosen = next(mark for mark in _SEPARATORS if scores[mark] > best_score / 2)
    if chosen == _WHOLE_LINE:
        for mark in ", ":
            if _is_two_columns(rows_by_mark[mark], mark):
                return mark
    elif _has_time_header(rows_by_mark[","]) and not _has_time_header(rows_by_mark[chosen]):
        return ","  # the rarer mark is inside cells, as in a list of keys
    return chosen


def _sample_lines(text: str) -> list[str]:
    """The first lines that are not empty, with no possible separator left inside quotes."""
    sample = _QUOTED_AFTER_ANY_SEPARATOR.sub(lambda cell: re.sub(r"[\s;|,]", "", cell[0]), text[:_SAMPLE_CHARACTERS])
    return [line for line in sample.split("\n") if line.strip()][:_SAMPLE_LINES]


def _split(line: str, mark: str) -> list[str]:
    cells = line.split() if mark == " " else line.split(mark)
    return [cell.strip(' "') for cell in cells[:_SAMPLE_COLUMNS]]


def _count_rows_with_numbers(rows: Rows, mark: str) -> int:
    if mark != _WHOLE_LINE:
        rows = [cells for cells in rows if len(cells) > 1]
    return sum(any(map(is_number, cells)) for cells in rows)


def _has_time_header(rows: Rows) -> bool:
    """Whether a row names the reaction times, right above as many cells with a number in that place."""
    return any(
        is_number(cell) and time_hint(name) == Hint.STRONG
        for header, cells in pairwise(rows)
        if len(header) == len(cells) > 1
        for name, cell in zip(header, cells, strict=True)
    )


def _is_spaced_list(text: str) -> bool:
    """Whether it is a list such as `0,512, 1,204`, in which only a comma before a space separates."""
    if re.search(r"[^\d,.\s]", text):
        return False
    commas_within_numbers = len(re.findall(r"\d,\d", text))
    gaps_between_numbers = len(re.findall(r"\d,? +\d", text))
    return 0 < commas_within_numbers <= 2 * gaps_between_numbers


def _is_two_columns(rows: Rows, separator: str) -> bool:
    """Whether lines such as `1,512` are two numbers, not one: the header or the trial numbers tell."""
    numeric = [i for i, cells in enumerate(rows) if is_number(cells[0] or cells[-1])]
    pairs = [rows[i] for i in numeric if len(rows[i]) == 2 and not _is_only_a_unit(rows[i][1])]
    if len(pairs) <= len(numeric) / 2:
        return False
    firsts = [read_number(first) for first, _ in pairs]
    if counts_up(np.array([number.value for number in firsts if number])):
        return True

    header = rows[numeric[0] - 1] if numeric[0] > 0 else []
    if len(header) != 2:
        return False
    if time_hint(header[0]) > Hint.NONE and is_unit(header[1]):  # one heading, such as "Reaction time, s"
        return False
    return separator == "," or len(pairs) == len(numeric)


def _is_only_a_unit(cell: str) -> bool:
    return is_unit(cell) and not is_number(cell)
