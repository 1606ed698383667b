"""When tonight began, and the clock that times a game.

A night is worked out from the times of the games. Only what those cannot say is kept, among the marks.
"""

import datetime
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, NaiveDatetime

LONGEST_BREAK = datetime.timedelta(hours=6)  # with no game, after which the night is over
_MINUTE = datetime.timedelta(minutes=1)


def now() -> datetime.datetime:
    """As this computer's own clock shows it."""
    return datetime.datetime.now()


def this_minute() -> datetime.datetime:
    return now().replace(second=0, microsecond=0)


class Clock(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    pressed_at: float  # a timestamp, which a change to summer time does not disturb
    seconds_then: float
    is_running: bool

    def seconds(self) -> float:
        if not self.is_running:
            return self.seconds_then
        return self.seconds_then + max(0, now().timestamp() - self.pressed_at)

    def is_forgotten(self) -> bool:
        return now().timestamp() - self.pressed_at >= LONGEST_BREAK.total_seconds()


def clock_at(seconds: float, *, is_running: bool) -> Clock:
    return Clock(pressed_at=now().timestamp(), seconds_then=seconds, is_running=is_running)


class Night(BaseModel):
    model_config = ConfigDict(frozen=True)

    night_ended: NaiveDatetime | None = None  # the time of the last game before the user began a new night
    clock: Clock | None = None

    def clock_in_use(self) -> Clock | None:
        return None if self.clock is None or self.clock.is_forgotten() else self.clock

    def recent_ending(self) -> datetime.datetime | None:
        """One that is far in the future was marked while the computer's date was wrong."""
        if self.night_ended and self.night_ended - now() < LONGEST_BREAK:
            return self.night_ended
        return None


def date_of_a_new_game(marks: Night) -> str:
    """Dates have no seconds, so the first game of a night must not share its minute with the last of the one before."""
    time = this_minute()
    if ended := marks.recent_ending():
        time = max(time, ended + _MINUTE)
    return time.isoformat(" ", "minutes")


def time_of(entry: dict[str, Any]) -> datetime.datetime | None:
    """None unless the entry's date is a day and a local time."""
    text = str(entry["date"])
    try:
        time = datetime.datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if ":" in text and time.tzinfo is None else None


def times_tonight(entries: Iterable[dict[str, Any]], marks: Night, at: datetime.datetime) -> set[datetime.datetime]:
    """Goes back from the time `at`, until a long break or the start of a new night."""
    times = [time for time in map(time_of, entries) if time and time - at < LONGEST_BREAK]
    ended = marks.recent_ending()
    tonight = set()
    later = at
    for time in sorted(times, reverse=True):
        if later - time >= LONGEST_BREAK or (ended and time <= ended):
            break
        tonight.add(time)
        later = min(time, at)
    return tonight
