"""Bytes to text and back, for every file that people write."""

import locale
from dataclasses import dataclass


@dataclass(frozen=True)
class Decoded:
    """A file's bytes, their text, and how it was encoded."""

    data: bytes
    text: str
    encoding: str
    byte_order_mark: bytes

    @property
    def code_page(self) -> str | None:
        """The encoding, if it is not Unicode. A file does not say which code page it is in, so this is a guess."""
        return None if self.encoding.startswith("utf") else self.encoding

    def encode(self, new_text: str) -> bytes:
        """Encodes other text as this file was. Raises UnicodeEncodeError if its code page lacks a character."""
        return self.byte_order_mark + new_text.encode(self.encoding)


def decoded(data: bytes) -> Decoded:
    """Reads by the byte-order mark, or else in the first of these encodings that fits. Latin-1 fits any bytes."""
    if data.isascii():  # as most configs are, and the library is slow to load
        return Decoded(data, data.decode(), "utf-8", b"")
    from bs4.dammit import UnicodeDammit

    reading = UnicodeDammit(data, user_encodings=["utf-8", locale.getencoding(), "cp1252", "latin-1"])
    marked, encoding = reading.unicode_markup or "", reading.original_encoding or "utf-8"
    text = marked.lstrip("\ufeff")  # some programs add a mark to a file that has one
    byte_order_mark = data.removesuffix(reading.markup) + marked.removesuffix(text).encode(encoding)
    return Decoded(data, text, encoding, byte_order_mark)
