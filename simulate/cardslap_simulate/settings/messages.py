"""Messages that keep their parts, so that the page can word them for someone who never sees a config.

A plain `str` is the same for both readers, so use these only where no one wording suits both.
"""

from typing import Any, Literal, NamedTuple, Self


class Part(NamedTuple):
    kind: Literal["text", "subject", "setting", "advice"]
    text: str  # as the terminal has it
    path: str = ""  # of a setting


class Message(str):
    """A fault or a warning: a `str` in the terminal's wording, which also keeps its parts.

    Parameters
    ----------
    *pieces : str
        Joined with nothing between them. A `Message` brings its parts, and any other `str` is one part of text.

    Attributes
    ----------
    parts : tuple
        Each has a `kind`, a `text` and a `path`. The kinds are `text`; `setting`, which names the setting at
        `path`; `advice` on what to write in a config or a command; and `subject`, which has no text, and stands
        first where the rest is said of the fault's own setting.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> try:
    ...     cs.load_config({"game": "ratscrew", "rules": {"packs": 0}})
    ... except cs.ConfigError as error:
    ...     message = cs.Message(error.faults[0].message)
    >>> [(part.kind, part.text) for part in message.parts]
    [('subject', ''), ('text', 'must be at least 1, not 0')]
    """

    parts: tuple[Part, ...]

    def __new__(cls, *pieces: str | Part) -> Self:
        parts: list[Part] = []
        for piece in pieces:
            if isinstance(piece, Message):
                parts += piece.parts
            else:
                parts.append(piece if isinstance(piece, Part) else Part("text", piece))
        made = super().__new__(cls, "".join(part.text for part in parts))
        made.parts = tuple(parts)
        return made

    def __getnewargs__(self) -> Any:
        return self.parts

    def __str__(self) -> str:
        """Itself, so that `str(error)` keeps the parts. An f-string or `+` loses them."""
        return self


_SUBJECT = Part("subject", "")


def predicate(*pieces: str | Part) -> Message:
    """A fault whose subject is its setting, such as "must be at least 1". Any other fault is a whole clause."""
    return Message(_SUBJECT, *pieces)


def named(path: str) -> Part:
    """Another setting. The terminal gives its key, and the page its title."""
    return Part("setting", path.rpartition(".")[2], path)


def advice(text: str) -> Part:
    """What to write in a config or a command, with the stop that comes before it. The page leaves it out."""
    return Part("advice", text)


def said_of(subject: str, fault: str) -> Message:
    """A whole clause, from the fault of something that is not a setting of its own."""
    first, *others = Message(fault).parts
    return Message(f"{subject} ", *others) if first == _SUBJECT else Message(f"{subject}: ", fault)
