"""What the page remembers that has no place in a config. It is kept in a file of its own."""

from pydantic import Field, ValidationError

from cardslap_sim.ui.nights import Night


class Marks(Night):
    missed_cards: tuple[str, ...] = ()  # the tables, as `cards.table_key` names them, whose card missed its goals
    tips: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # by table likewise, those that its card gave
    without_a_seat: tuple[str, ...] = ()  # who sits out only because the game is full
    new_names: dict[str, str] = Field(default_factory=dict)  # by the old ones, under which a sitting may have begun


def read_marks(data: bytes | None) -> Marks:
    """A file that is missing or damaged starts afresh."""
    try:
        return Marks.model_validate_json(data or b"")
    except ValidationError:
        return Marks()
