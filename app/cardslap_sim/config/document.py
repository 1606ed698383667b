"""A config as it was written: its values, its text, and how its file was encoded."""

import functools
import io
import re
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter

from cardslap_sim.config.deck_files import SUFFIXES, DeckFiles
from cardslap_sim.config.parsing import RECORD_KEYS, Node, line_at, parse
from cardslap_sim.errors import ConfigError, ConfigFault, InputError
from cardslap_simulate.settings.reading import Fault, Location

if TYPE_CHECKING:
    from cardslap_sim.text_files import Decoded

MAX_BYTES = 1_000_000
MAX_BYTES_WITH_A_RECORD = 16_000_000  # some 100,000 games

_TEXT_TAG = "tag:yaml.org,2002:str"
_NEVER_WRAP = 10**6  # as a line width
_HAS_A_RECORD = re.compile(rf"""\b({"|".join(RECORD_KEYS)})["']? *:""", re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    """Its tree is shared with the documents that are edited from it, so it is never changed in place."""

    tree: Any
    name: str = ""  # what messages call it
    text: str | None = None  # unless it was given as a dict. Its lines end in \n
    root: Node | None = None
    faults: list[Fault] = field(default_factory=list)  # those that did not stop the reading
    file: "Decoded | None" = None  # the text and encoding of the file that it came from
    deck_files: DeckFiles = field(default_factory=DeckFiles)

    def tree_with_decks(self, faults: list[Fault]) -> Any:
        """Most configs name no file, and a long record is slow to go through."""
        may_name_a_file = self.text is None or any(suffix in self.text.casefold() for suffix in SUFFIXES)
        return self.deck_files.read_in(self.tree, faults) if may_name_a_file else self.tree

    def line(self, location: Location) -> int | None:
        """The line of this value, or of the nearest one that holds it."""
        if self.text is None:
            return None
        node = self.root
        start = 0
        for step in location:
            node = node.child(step) if node else None
            if node:
                start = node.item_start
        return line_at(self.text, start)

    def with_text(self, text: str) -> "Document":
        return replace(read_text(text, self.name), file=self.file, deck_files=self.deck_files)

    def encoded(self, text: str) -> bytes:
        """With the encoding and line ends of its file. A code page is only a guess, so its bytes must not change."""
        if self.file is None:
            return text.encode()
        remedy = "Nothing was changed. Open it in a text editor, save it as UTF-8, and try again"
        line_end = re.search(r"\r\n?|\n", self.file.text)
        try:
            if self.file.encode(self.file.text) != self.file.data:  # some code pages spell a letter in two ways
                raise InputError(f"{self.name} was read as {self.file.encoding}, and saving could garble it. {remedy}")
            return self.file.encode(text.replace("\n", line_end[0]) if line_end else text)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise InputError(
                f"{self.name} is in the older encoding {self.file.encoding}, which has no '{letter}'. {remedy}"
            ) from None


def read_file(path: Path) -> Document:
    from cardslap_sim.text_files import decoded  # a config that is given as a dict need not wait for it

    def refusal(message: str) -> ConfigError:
        return ConfigError(ConfigFault(message, str(path)))

    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES_WITH_A_RECORD + 1)
    except FileNotFoundError:
        raise refusal("no such file. `cardslap-sim init` writes a config to start from") from None
    except (OSError, ValueError) as error:
        raise refusal(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    too_long = refusal("the file is over the limit of 1 MB for a config, or 16 MB with games played")
    if len(data) > MAX_BYTES_WITH_A_RECORD:
        raise too_long
    file = decoded(data)
    if len(data) > MAX_BYTES and not _HAS_A_RECORD.search(file.text):
        raise too_long
    if file.code_page:
        warnings.warn(f"Read {path} as {file.code_page}. If names look wrong, save it as UTF-8.", stacklevel=1)
    return replace(read_text(file.text, str(path)), file=file, deck_files=DeckFiles(path.absolute().parent))


def read_text(text: str, name: str) -> Document:
    text = re.sub("\r\n?", "\n", text)
    root, faults = parse(text, name)
    return Document(root.value if root else None, name, text, root, faults)


class _Writer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        if re.search(r"[^\S ]", text):  # an odd space needs quotes, and only double ones can spell out a line break
            return self.represent_scalar(_TEXT_TAG, text, style='"')
        if re.search(r"[:?]|,\d", text):  # between brackets, `:-)`, `?x` and `1,500` are text only in quotes
            return self.represent_scalar(_TEXT_TAG, text, style="'")
        return self.represent_str(text)


_Writer.add_representer(str, _Writer.represent_text)


def as_yaml(tree: Any, *, in_flow: bool = False) -> str:
    writer = YAML(typ="safe", pure=True)
    writer.Representer = _Writer
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.width = _NEVER_WRAP
    writer.default_flow_style = True if in_flow else None
    writer.brace_single_entry_mapping_in_flow_sequence = True
    text = io.StringIO()
    writer.dump(tree, text)
    return text.getvalue()


def on_one_line(value: Any) -> str:
    """Written as the item of a list, so that it has the quotes that it would need between brackets."""
    return _word_on_one_line(value) if isinstance(value, str | int | float) else _on_one_line(value)


def _on_one_line(value: Any) -> str:
    return as_yaml([value], in_flow=True).strip()[1:-1]


_word_on_one_line = functools.lru_cache(maxsize=1024, typed=True)(_on_one_line)  # the writer is slow to start
