"""Bytes to text and back, for every file that people write."""

import codecs
import json
import locale
from dataclasses import dataclass

from bs4.dammit import EncodingDetector, UnicodeDammit

_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Decoded:
    """A file's text, and how it was encoded."""

    text: str
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    @property
    def code_page(self) -> str | None:
        """The encoding, if it is not Unicode. A file does not say which code page it is in, so this is a guess."""
        return None if self.encoding.startswith("utf") else self.encoding

    def encode(self, new_text: str) -> bytes:
        """Encodes other text as this file was. Raises UnicodeEncodeError if its code page lacks a character."""
        return self.byte_order_mark + new_text.encode(self.encoding)


def decoded(data: bytes, *more_code_pages: str) -> Decoded | None:
    """Reads Unicode, or else this computer's code page, or else the Western European one. None if none fits."""
    if data in _EMPTY_FILES:  # which UnicodeDammit takes for a failure
        return Decoded("")
    body, marked_encoding = EncodingDetector.strip_byte_order_mark(data)
    byte_order_mark = data[: len(data) - len(body)]
    unicode_encoding = marked_encoding or json.detect_encoding(data)  # which tells UTF-16 and 32 by their zero bytes
    encodings = [_usual_name(name) for name in (unicode_encoding, locale.getencoding(), "cp1252", *more_code_pages)]

    reading = UnicodeDammit(data, user_encodings=encodings)
    if reading.unicode_markup is None or reading.original_encoding is None or reading.contains_replacement_characters:
        return None
    encoding = _usual_name(reading.original_encoding)
    if encoding not in encodings:  # a guess by the look of the text, which garbles short files with unusual names
        return None
    return Decoded(reading.unicode_markup, encoding, byte_order_mark)


def _usual_name(encoding: str) -> str:
    return codecs.lookup(encoding).name
