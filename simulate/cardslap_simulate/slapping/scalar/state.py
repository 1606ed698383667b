"""The fields that the shared steps use. Each game's records add their own. Times are microseconds; sets are bits."""

from typing import Annotated

from cardslap_simulate.compiling.stream import Stream
from cardslap_simulate.kernels.reactions import Reactions
from cardslap_simulate.kernels.series import Standing
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.settings.cards import MAX_CARDS
from cardslap_simulate.slapping.rules import DIFFICULTY_LEVELS, MAX_PATTERNS

NEVER = 1 << 62

# Hands and piles are linked lists in one array, so that taking a pile is a splice. Its first places are the lists'
# heads, starting with a hand for each seat. A place for each card follows, and each card carries the number of its own.
MAX_LISTS = 2 * MAX_PLAYERS + 2
PLACE_SHIFT = 16

NO_PATTERN = MAX_PATTERNS  # the number of a pattern that nobody notices

PerSeat = Annotated[list[int], MAX_PLAYERS]
PerPattern = Annotated[list[int], MAX_PATTERNS + 1]  # the last entry is NO_PATTERN's
PerPatternAndSeat = Annotated[list[list[int]], MAX_PATTERNS + 1, MAX_PLAYERS]


class Seat:
    """A player's settings in one draw."""

    reactions: Reactions  # whose shift takes in where their hands wait
    notices: Annotated[list[int], DIFFICULTY_LEVELS]  # a chance
    delay: Annotated[list[int], DIFFICULTY_LEVELS]
    own_card_time: int
    flip_time: int
    mistake_gap: float
    time_limit: int  # the same for all, but a draw's own, since its pauses leave more or less time to play


class Tactics:
    """How the players choose to play."""

    gamblers: int  # a set of seats, as the next three are
    gamble_with_cards: int
    gamble_when_out: int
    choosy: int  # who let small piles go
    gamble_after: PerSeat  # a set of ranks or kinds, or 0 if they wait for none
    gamble_pile: PerSeat
    gamble_chance: PerSeat
    gamble_time: PerSeat
    min_pile: PerSeat


class Table:
    """One scenario's rules and players. What a `Seat` holds is put in afresh for each game."""

    players: int
    everyone: int  # the set of all seats
    forgiven: int  # a set of seats
    time_limit: int
    max_cards: int
    pickup_time: int
    penalty_time: int
    deck_size: int
    pattern_count: int  # they are numbered from the easiest up
    reactions: Annotated[list[Reactions], MAX_PLAYERS]  # with this game's form
    own_card_time: PerSeat
    mistake_gap: Annotated[list[float], MAX_PLAYERS]  # scales the number of cards between mistakes
    tactics: Tactics
    difficulty: PerPattern
    notices: PerPatternAndSeat  # a chance
    delay: PerPatternAndSeat
    hand_size: Annotated[list[list[int]], MAX_PLAYERS, MAX_PLAYERS]  # by who lays first, then by seat
    deck: Annotated[list[int], MAX_CARDS]


class Row:
    """What a game records."""

    winner: int  # a player, or NOBODY
    first: int
    cards: int
    piles: int
    clock: int
    slaps: int
    mistakes: int
    lead_changes: int
    winner_start: int
    winner_low: int
    timed_out: int
    decided: int  # the clock when the leader last changed


class Game:
    """The game being played. Only `standing`, `shown`, `unslapped` and `events` carry on from one game to the next."""

    table: Table  # in here, so that one pointer reaches everything
    row: Row
    stream: Stream
    standing: Standing
    link: Annotated[list[int], MAX_LISTS + MAX_CARDS]  # the card that follows each place
    last: Annotated[list[int], MAX_LISTS]  # the place at the end of each list
    held: Annotated[list[int], MAX_LISTS]
    loose: Annotated[list[int], MAX_CARDS]  # cards being shuffled
    race_draw: PerSeat  # the draw for each player's next race
    pile_began: int  # `row.cards` at the last taking
    pile_kinds: int  # the ranks or kinds laid since then; kept only for gamblers
    holders: int  # those who have cards
    leader: int  # the last to be strictly ahead
    leaders: int  # how many times that has been someone new
    winner: int
    next_gap: float  # an exponential draw, made ahead so that it is never waited for
    next_mistake: int  # the earliest of `mistake_at`
    next_offenders: int  # those whose mistake that is
    mistake_at: PerSeat  # the card on which each would next make a mistake
    fewest: PerSeat  # cards that each has been down to
    slaps_won: PerSeat
    time_out: PerSeat
    shown: PerPattern
    unslapped: PerPattern
    events: int
