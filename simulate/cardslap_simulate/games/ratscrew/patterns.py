"""The slap patterns, as a config writes them: eleven built in, and users' own."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from cardslap_simulate.settings.cards import PLAIN, WORDS_SCHEMA, read_card, words_of
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.readers import Name, Reader, Switch, count, keyword
from cardslap_simulate.settings.reading import folded, quoted, unknown
from cardslap_simulate.slapping.rules import Difficulty, OrItsName

MAX_SLOTS = 4
LETTERS = ("x", "y", "z")
ANY_CARD = "*"

DIFFICULTIES = {
    "double": 0,
    "sandwich": 1,
    "hoagie": 2,
    "top_bottom": 2,
    "marriage": 1,
    "divorce": 2,
    "tens": 2,
    "ten_sandwich": 3,
    "run": 2,
    "flush": 2,
    "joker": 0,
}

TEST_PATTERNS: list[list[Any]] = [
    [],
    ["double", "hoagie", "joker"],
    ["sandwich", "marriage", "divorce", "top_bottom"],
    ["double", "sandwich", "marriage", "ten_sandwich", {"pattern": "tens", "ace": False}],
    ["double", {"pattern": "run", "length": 2, "ace": "low", "difficulty": 0}, {"pattern": "flush", "length": 2}],
    ["double", {"name": "pairs", "cards": "x y x y", "difficulty": 3}],
    [{"name": "red", "cards": "10H|QH * x", "any_order": True}, "top_bottom", "double"],
    [{"name": "spades", "cards": "AS|2S|3S JS|KH|2", "difficulty": 2}, {"name": "hearts", "cards": "*H *S|J"}],
]

Length = Annotated[int, count(2, MAX_SLOTS)]


class BuiltIn(Settings):
    """A built-in pattern. A `name` tells two of one kind apart."""

    pattern: Annotated[str, keyword(*DIFFICULTIES, kind="pattern")]
    name: Name = ""
    difficulty: Difficulty = 0

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        kind = folded(settings.get("pattern"))
        return {"name": kind, "difficulty": DIFFICULTIES.get(kind, 0)} | settings

    def as_typed(self) -> Any:
        return self.pattern if self == read_pattern(self.pattern) else self.saved()


class Tens(BuiltIn):
    ace: Switch = True


class Flush(BuiltIn):
    length: Length = 3


class Run(BuiltIn):
    length: Length = 3
    ace: Annotated[str, keyword("both", "low", "high")] = "both"
    wrap: Switch = False
    any_order: Switch = False


def _read_slots(typed: object) -> str:
    if isinstance(typed, str):
        typed = "|".join(part.strip() for part in typed.split("|"))  # `J | Q` is one slot
    words = words_of(typed)
    if not 1 <= len(words) <= MAX_SLOTS:
        raise ValueError(predicate(f"needs 1 to {MAX_SLOTS} slots, not {len(words)}"))
    return " ".join(_read_slot(word) for word in words)


def _read_slot(word: object) -> str:
    if folded(word) in (*LETTERS, ANY_CARD):
        return folded(word)
    parts: list[Any] = word.split("|") if isinstance(word, str) else [word]
    try:
        choices = [_read_choice(part) for part in parts]
    except ValueError:
        raise ValueError(
            f"unknown slot {quoted(word)}. "
            "Write a rank (10), a card (10H), a suit (*H), several joined by |, *, x, y or z"
        ) from None
    if PLAIN in choices:
        raise ValueError("a plain card (-) matches no slot. Write * for any card")
    return "|".join(choices)


def _read_choice(word: object) -> str:
    if isinstance(word, str) and word.startswith(ANY_CARD):
        suit = read_card(word.replace(ANY_CARD, "A", 1)).suit  # any rank would do
        if suit:
            return ANY_CARD + suit
    return str(read_card(word))


class Custom(Settings):
    """A user's own pattern: slots in the order laid, the top card last."""

    name: Name
    cards: Annotated[str, Reader(_read_slots, WORDS_SCHEMA)]
    any_order: Switch = False
    difficulty: Difficulty = 1

    @model_validator(mode="after")
    def _name_is_free(self) -> Self:
        if folded(self.name) in DIFFICULTIES:
            raise ValueError(f"'{self.name}' is a built-in pattern. Give yours another name")
        return self


AnyPattern = Tens | Flush | Run | BuiltIn | Custom

_WITH_OPTIONS: dict[str, type[BuiltIn]] = {"tens": Tens, "ten_sandwich": Tens, "flush": Flush, "run": Run}


def read_pattern(typed: Any) -> AnyPattern:
    if isinstance(typed, AnyPattern):
        return typed
    settings = typed if isinstance(typed, Mapping) else {"pattern": typed}
    by_key = {folded(key): value for key, value in settings.items()}
    if "pattern" not in by_key:
        if "cards" not in by_key:
            raise ValueError(predicate("needs pattern (a built-in one), or name and cards (your own)"))
        return Custom.model_validate(settings)
    kind = folded(by_key["pattern"])
    if kind not in DIFFICULTIES:
        raise ValueError(unknown("pattern", by_key["pattern"], DIFFICULTIES, are_keywords=True))
    return _WITH_OPTIONS.get(kind, BuiltIn).model_validate(settings)


Pattern = Annotated[AnyPattern, BeforeValidator(read_pattern), OrItsName(DIFFICULTIES)]
