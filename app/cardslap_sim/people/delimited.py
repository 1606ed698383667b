"""Splits text into rows of cells, finding what separates them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from cardslap_sim.errors import InputError
from cardslap_sim.people.cells import counts_up, plain, read_number, unit_named
from cardslap_sim.people.headings import Hint, is_unit, time_hint

WHOLE_LINE = "\0"  # `tidy_lines` leaves none, so it separates nothing

# Rarest first: a file with semicolons may well have commas in its numbers, but hardly the reverse.
_SEPARATORS = ("\t", ";", "|", WHOLE_LINE, ",", " ")
_SAMPLE_ROWS = 300
_SAMPLE_CHARACTERS = 10**6


class Row(NamedTuple):
    line: int
    cells: list[str]


def tidy_lines(text: str) -> str:
    if "\n" in text:  # pasting a Windows file's column beside others leaves its CR in the middle of each row
        text = re.sub(r"\r(?=[\t,;])", "", text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    text = re.sub(r"(?m)^```\w*$", "", text.replace("\0", " ").rstrip("\x1a"))
    listed = re.fullmatch(r"\s*\[([^][]*)\]\s*", text)  # a list copied from a program
    return listed[1] if listed else text


def find_separator(text: str) -> tuple[str, str]:
    """The text without any `sep=` line of Excel's, and its separator."""
    if declared := re.match(r'"?sep=([^\w"\n])"? *(?=\n)', text, re.IGNORECASE):
        return text[declared.end() :], declared[1]
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    scores = {
        separator: sum((len(cells) > 1 or separator == WHOLE_LINE) and any(map(read_number, cells)) for cells in rows)
        for separator, rows in samples.items()
    }
    best = max(scores.values())
    if not best:
        return text, next((separator for separator in "\t;," if separator in text), WHOLE_LINE)
    # A name such as "Player 1" splits at its space on every row, though few rows may have a time.
    if any(score for separator, score in scores.items() if separator != " " and _is_even(samples[separator])):
        scores[" "] = min(scores[" "], max(scores[separator] for separator in _SEPARATORS[:-1]))
        best = max(scores.values())
    chosen = next(separator for separator in _SEPARATORS if scores[separator] > best / 2)
    if chosen == WHOLE_LINE:
        chosen = next((mark for mark in ", " if _is_two_columns(samples[mark], mark)), chosen)
    elif not _has_time_header(samples[chosen]) and _has_time_header(samples[","]):
        chosen = ","  # the rarer mark was inside cells, as in a list of keys
    if chosen == "," and _is_spaced_list(text[:_SAMPLE_CHARACTERS]):
        return re.sub(r",(?=\s|$)", "", text), " "
    return text, chosen


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # lab tools keep whole pictures in a cell
    record: list[str] = []

    def lines() -> Iterator[str]:
        for match in re.finditer(r"[^\n]*\n|[^\n]+", text):
            record.append(match[0].replace("\t", " ").strip() + "\n" if separator == " " else match[0])
            yield record[-1]

    line = 1
    for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
        if len(record) > 1:
            _check_quotes(record, separator, line)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Row(line, cells)
        line += len(record)
        record.clear()


def _check_quotes(record: list[str], separator: str, line: int) -> None:
    """A cell may span lines, but a stray quote would swallow the rows after it."""
    try:
        next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(f'line {line} opens a quote (") that is not closed. Close or remove it') from None


def _sample(text: str, separator: str) -> list[list[str]]:
    rows = []
    with suppress(InputError):  # the wrong separator makes nonsense of quotes
        for row in islice(split_rows(text[:_SAMPLE_CHARACTERS], separator), _SAMPLE_ROWS):
            rows.append(row.cells[:_SAMPLE_ROWS])
    return rows


def _is_even(rows: list[list[str]]) -> bool:
    """Whether most rows split into the same several cells."""
    widths = [len(cells) for cells in rows if len(cells) > 1]
    return bool(widths) and np.bincount(widths).max() > len(rows) / 2


def _has_time_header(rows: list[list[str]]) -> bool:
    """Whether a row names the reaction times, right above as many cells with a number in that place."""
    return any(
        len(header) == len(cells) > 1
        and any(read_number(cell) and time_hint(name) == Hint.STRONG for name, cell in zip(header, cells, strict=True))
        for header, cells in pairwise(rows)
    )


def _is_spaced_list(text: str) -> bool:
    """Whether it is a list such as `0,512, 1,204`, in which only a comma before a space separates."""
    inner, spaced = (len(re.findall(pattern, text)) for pattern in (r"\d,\d", r"\d,? +\d"))
    return 0 < inner <= 2 * spaced and not re.search(r"[^\d,.\s]", text)


def _is_two_columns(rows: list[list[str]], separator: str) -> bool:
    """Whether lines such as `1,512` are two numbers, not one: the header or the trial numbers tell."""
    numeric = [i for i, cells in enumerate(rows) if read_number(cells[0])]
    pairs = [rows[i] for i in numeric if len(rows[i]) == 2 and not unit_named(plain(rows[i][1]))]
    if len(pairs) <= len(numeric) / 2:
        return False
    if counts_up(np.array([number.value for cells in pairs if (number := read_number(cells[0]))])):
        return True
    header = rows[numeric[0] - 1] if numeric[0] else []
    is_pair = len(header) == 2 and not (time_hint(header[0]) > Hint.NONE and is_unit(header[1]))
    return is_pair and (separator == "," or len(pairs) == len(numeric))
