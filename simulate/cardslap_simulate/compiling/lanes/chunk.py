"""What both lanes kernels do between games: hand out the series, move the ladder, and write the rows."""

from collections.abc import Iterator
from typing import Annotated, Any

from numpy import int32, uint64

from cardslap_simulate.compiling.jit import layout
from cardslap_simulate.compiling.lanes.memory import Bytes
from cardslap_simulate.compiling.lanes.sets import has, members
from cardslap_simulate.compiling.lanes.stream import start
from cardslap_simulate.compiling.lanes.vectors import minimum, only, rarely, repeat
from cardslap_simulate.compiling.stream import Stream

# A pass takes every lane through the steps once, in about half a microsecond.
ENOUGH_PASSES, MOST_PASSES = 1 << 19, 1 << 20
LONGEST_TIME = 60_000_000  # of anything that a player does, so that a pass's time fits 32 bits
DECK_AT, LANES_AT = 128, 256  # among the cards, after the bytes that hold nothing

PerSeat = Annotated[list[int32], "players"]


class Job:
    seed: uint64
    first_game: int
    room: int  # for so many rows
    games: int  # to play. It comes down if they turn out long
    last_draw: int
    handed_out: int
    finished: int
    passes: int
    bytes_used: int


class Lane:
    """What each game's own record begins with."""

    stream: Stream
    index: int  # of its game in the chunk. When none is left, a lane plays games beyond the end, which do not count
    base: int32  # where its cards lie, or 0 before its first game
    handicap: PerSeat


class Chunk:
    """What all lanes share. A game adds its own arrays, by name."""

    job: Any
    standing: Any
    draws: Any
    columns: Any

    def __init__(self, variant: Any, cards: Bytes, **arrays: Any) -> None:
        self.variant, self.cards, self.seats = variant, cards, members(variant.players)
        vars(self).update(arrays)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the kernel was given no array {name}")

    def passes(self) -> Iterator[None]:
        """Until all games are finished. Long games cut the chunk short, and very long ones leave it unfinished."""
        job, block = self.job, self.standing.block
        for _ in repeat(lambda: (job.finished < job.games) & (job.passes < MOST_PASSES)):
            yield
            job.passes += 1
            with rarely(job.passes == ENOUGH_PASSES):
                job.games = minimum(job.games, (job.handed_out + block - 1) // block * block)

    def counts(self, game: Any) -> Any:
        return (game.base != 0) & (game.index < self.job.games)

    def begin_game(self, game: Any) -> list[Any]:
        """Moves a lane on to its next leg, or to a new series. Returns each seat's settings in that game's draw."""
        job, standing = self.job, self.standing
        game.index += 1
        with only((game.index % standing.legs == 0) | (game.base == 0)):
            game.index = job.handed_out
            job.handed_out += standing.legs
            for number, seat in enumerate(self.seats):
                game.handicap[seat] = standing.start[number]
        with rarely(game.base == 0):
            game.base = job.bytes_used
            job.bytes_used += self.variant.bytes
        start(game.stream, job.seed, job.first_game + game.index)
        draw = minimum(game.index // standing.block, job.last_draw)
        return [self.draws[draw * len(self.seats) + number] for number in range(len(self.seats))]

    def store(self, game: Any, array: Any, column: Any, value: Any) -> None:
        array[column * self.job.room + game.index] = value

    def store_row(self, game: Any, row: type, **values: Any) -> None:
        """A field that is not given is the lane's own of that name."""
        for column, name in enumerate(layout(row).names or ()):
            self.store(game, self.columns, column, values[name] if name in values else getattr(game, name))
        self.job.finished += 1

    def climb(self, game: Any, raised: Any) -> None:
        """Raises the handicaps of a set of seats by a step, then takes the smallest off all."""
        with rarely(self.standing.step):
            after = {seat: game.handicap[seat] + self.standing.step * has(raised, seat) for seat in self.seats}
            for seat in self.seats:
                game.handicap[seat] = minimum(after[seat] - minimum(*after.values()), self.standing.most)
