"""Bytes to text, for every file that people write."""

import locale
import math
from typing import NamedTuple

import charset_normalizer


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # if it is not Unicode. A file does not say which, so this is a guess


def decoded(data: bytes, *more_code_pages: str) -> Decoded | None:
    """None if it is not text."""
    wide = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    narrow = ["utf_8", locale.getencoding(), "cp1252", *more_code_pages]
    is_wide = data.count(0) > len(data) / 20
    readings = charset_normalizer.from_bytes(data, cp_isolation=wide if is_wide else narrow, threshold=math.inf)
    # Not `best()`, which goes by how like a language the text looks, and so garbles short files with unusual names.
    best = max(
        readings, key=lambda one: (one.encoding == "utf_8", len(str(one).encode("ascii", "ignore"))), default=None
    )
    return None if best is None else Decoded(str(best), None if best.encoding.startswith("utf") else best.encoding)
