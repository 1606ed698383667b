"""What every lanes kernel shares: hand out the series, move the ladder and the tokens, and write the rows."""

from collections.abc import Iterator
from typing import Annotated, Any

from numpy import int32, uint64

from cardslap_simulate.compiling.jit import layout
from cardslap_simulate.compiling.lanes.memory import LONGEST_COPY, Bytes
from cardslap_simulate.compiling.lanes.sets import EMPTY, first_bits, has_bit, union
from cardslap_simulate.compiling.lanes.stream import start
from cardslap_simulate.compiling.lanes.vectors import choose, minimum, only, rarely, repeat, vector
from cardslap_simulate.compiling.stream import Stream
from cardslap_simulate.players.player import MAX_TOKENS

# A pass takes every lane through the steps once, in about half a microsecond.
ENOUGH_PASSES = 1 << 19  # after these, no new block is begun
MOST_PASSES = 1 << 20  # after these, the chunk is left to the scalar kernel
LONGEST_MS = 60_000  # of anything that a player does, so that a pass's microseconds fit 32 bits
LONGEST_TOKEN_MS = LONGEST_MS / MAX_TOKENS

# All cards lie in one array of bytes: first a part for lanes that are held back to write to, then the unshuffled
# deck, and then each lane's own cards.
DECK_AT = LONGEST_COPY
LANES_AT = DECK_AT + LONGEST_COPY

PerSeat = Annotated[list[int32], "players"]


class Workload:
    seed: uint64
    first_game: int
    room: int  # for so many rows
    games: int  # to play. It comes down if they turn out long
    draws: int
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
    tokens: PerSeat  # used only if the shape has tokens
    tokens_at_start: PerSeat


class AllLanes:
    """What all lanes share. A game adds its own arrays, by name."""

    job: Any
    standing: Any
    draws: Any
    columns: Any
    tokens: Any

    def __init__(self, shape: Any, cards: Bytes, **arrays: Any) -> None:
        self.shape = shape
        self.cards = cards
        self.seats = first_bits(shape.players)
        vars(self).update(arrays)

    def __getattr__(self, name: str) -> Any:
        """Tells mypy that there are such arrays."""
        raise AttributeError(f"the kernel was given no array {name}")

    def passes(self) -> Iterator[None]:
        """Until all games are finished. Long games cut the chunk short, and very long ones leave it unfinished."""
        job, block = self.job, self.standing.block
        for _ in repeat(lambda: (job.finished < job.games) & (job.passes < MOST_PASSES)):
            yield
            job.passes += 1
            with rarely(job.passes == ENOUGH_PASSES):
                blocks_begun = (job.handed_out + block - 1) // block
                job.games = minimum(job.games, blocks_begun * block)

    def counts(self, game: Any) -> Any:
        """Whether a lane's game is one of the chunk's."""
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
                if self.shape.has_tokens:
                    game.tokens[seat] = standing.first_tokens[number]
        if self.shape.has_tokens:
            for seat in self.seats:
                game.tokens_at_start[seat] = game.tokens[seat]
        with rarely(game.base == 0):
            game.base = job.bytes_used
            job.bytes_used += self.shape.bytes
        start(game.stream, job.seed, job.first_game + game.index)
        draw = game.index // standing.block % job.draws
        return [self.draws[draw * len(self.seats) + number] for number in range(len(self.seats))]

    def store(self, game: Any, array: Any, column: Any, value: Any) -> None:
        array[column * self.job.room + game.index] = value

    def store_row(self, game: Any, row: type, **values: Any) -> None:
        """A field that is not given is the lane's own of that name."""
        for column, name in enumerate(layout(row).names or ()):
            self.store(game, self.columns, column, values[name] if name in values else getattr(game, name))
        self.job.finished += 1

    def token_time(self, game: Any, seat: Any) -> Any:
        """How long this player's tokens make them wait."""
        if not self.shape.has_tokens:
            return 0
        return game.tokens[seat] * self.standing.token_time.to(int32)

    def take_token(self, game: Any, taker: Any, still_in: Any, cards: Any) -> None:
        """If tokens move, and `taker` is somebody. Then all who are still in put one back, if they all can."""
        if not self.shape.has_tokens:
            return
        with only((taker != EMPTY) & (self.standing.catch_up != 0)):
            amount = choose(cards >= self.standing.big_pile.to(int32), 2, 1)
            taken = {seat: game.tokens[seat] + choose(has_bit(taker, seat), amount, 0) for seat in self.seats}
            have_none = union(choose(taken[seat] == 0, seat, EMPTY) for seat in self.seats)
            put_back = choose(have_none & still_in, EMPTY, still_in)
            most = self.standing.max_tokens.to(int32)
            for seat in self.seats:
                game.tokens[seat] = minimum(taken[seat] - has_bit(put_back, seat), most)

    def store_tokens(self, game: Any, player: Any, seat: int) -> None:
        self.store(game, self.tokens, player, game.tokens_at_start[seat] if self.shape.has_tokens else vector(0, int32))

    def move_ladder(self, game: Any, raised: Any) -> None:
        """Raises the handicaps of a set of seats by a step, then takes the smallest off all."""
        with rarely(self.standing.step):
            after = {seat: game.handicap[seat] + self.standing.step * has_bit(raised, seat) for seat in self.seats}
            smallest = minimum(*after.values())
            for seat in self.seats:
                game.handicap[seat] = minimum(after[seat] - smallest, self.standing.most)
