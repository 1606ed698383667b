"""One game, event by event."""

import functools
from collections.abc import Iterator
from numbers import Integral
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import pandas as pd

from cardslap_analysis.findings.figures import duration, exactly
from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.text import counted, shown
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.settings import MAX_GAMES
from cardslap_sim.engine.chunks import kernel_of, play_arrays, prepare, rows_of
from cardslap_sim.errors import InputError
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.rows import Piece, RowLayout
from cardslap_simulate.game import Line
from cardslap_simulate.settings.reading import find_name, unknown
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import tokens_held

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


_MOST_SUGGESTIONS = 20
_MICROSECONDS_PER_TENTH = 100_000
_TENTHS_PER_MINUTE = 600


class Replay:
    """What `replay` returns: one game, event by event.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> game = cs.replay({"game": "ratscrew", "players": 2}, 7)
    >>> game.events.event[0]
    'deal'
    """

    def __init__(self, plan: Plan, scenario: int, game: int, learned: Learned) -> None:
        self._plan = plan
        self._scenario = scenario
        self._game = game
        setup = plan.scenarios[scenario].setup
        self._work = prepare(plan, setup, learned)
        self._setup = self._with_handicaps_of_its_leg(setup)
        lineup = self._work.draws.lineups(game, 1)
        self._recording = kernel_of(plan.game).replay(self._setup, lineup, plan.seed, game)

    def _with_handicaps_of_its_leg(self, setup: Setup) -> Setup:
        """The earlier games of a series move the ladder and the tokens, so they are played first."""
        inputs, leg = self._work.inputs, self._game % setup.legs
        if not (leg and inputs.series):
            return setup
        arrays = play_arrays(self._work, self._game - leg, leg + 1)
        for seat in range(len(setup.players)):
            if inputs.series.handicap:
                setup = setup.with_traits(seat, **{inputs.series.handicap: int(arrays["handicaps"][seat, leg])})
            if inputs.has_tokens:
                setup = setup.with_traits(seat, tokens=int(arrays["tokens"][seat, leg]))
        return setup

    @functools.cached_property
    def row(self) -> dict[str, Any]:
        """The game's row of games/. A game that loops has the status `loop`, `period_cards` and `period_piles`."""
        recorded = rows_of(self._work, self._recording.arrays, self._game)
        stored = RowLayout.of_games(self._plan).table([Piece(self._scenario, self._game, recorded)])
        # A stored row has some counts as floats, so the recorded integers replace them.
        return stored.to_pylist()[0] | recorded.to_pylist()[0] | self._recording.corrections

    @functools.cached_property
    def events(self) -> pd.DataFrame:
        """A row per event: the clock in `minutes`, what happened, and everyone's card count just after."""
        events = pd.DataFrame(self._recording.lines(), columns=Line._fields)
        events.insert(0, "minutes", self._recording.clock / MICROSECONDS_PER_MINUTE)
        return pd.concat([events, pd.DataFrame(self._recording.state, dtype="int32")], axis=1)

    @property
    def deal(self) -> list[list[str]] | None:
        """Each player's starting cards, top card first, as `rules.deal` takes them. Only Ratscrew has them."""
        return self._recording.deal

    def story(self) -> Iterator[str]:
        """Tells the game. The wording may change.

        Returns
        -------
        iterator of str
            A line for each event, with its time, and then how it ended.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> game = cs.replay({"game": "ratscrew", "players": 2}, 7)
        >>> "wins game 7" in list(game.story())[-1]
        True
        """
        yield from map(shown, self._preamble())
        for clock, line in zip(self._recording.clock, self._recording.lines(), strict=True):
            minutes, tenths = divmod(int(clock) // _MICROSECONDS_PER_TENTH, _TENTHS_PER_MINUTE)
            yield f"{minutes:3}:{tenths / 10:04.1f}  {shown(line.text)}"
        yield f"{shown(self._ending())}."

    def plot(self, ax: "Axes | None" = None, *, title: str | EllipsisType | None = ...) -> "Figure":
        """Draws everyone's cards, or in Ratuki their scores, over time.

        Parameters
        ----------
        ax
            The matplotlib axes to draw into. The default is a new figure.
        title
            Replaces the finding that is its title. None leaves the title off.

        Returns
        -------
        matplotlib.figure.Figure
            The figure that it is in.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> game = cs.replay({"game": "ratscrew", "players": 2}, 7)
        >>> game.plot().savefig("game.png")
        """
        from cardslap_analysis.charts.replay import draw_replay

        column, ylabel = self._recording.charted
        amounts = {name: self._recording.state[f"{column}.{name}"] for name in self._setup.names}
        minutes = self._recording.clock / MICROSECONDS_PER_MINUTE
        return draw_replay(minutes, amounts, ylabel, self._ending() if title is ... else title, ax)

    def _preamble(self) -> Iterator[str]:
        draws, series = self._work.draws, self._work.inputs.series
        if draws.unknowns:
            values = draws.values([self.row["draw"]])
            settings = ", ".join(f"{path} = {value:.3g}" for path, (value,) in values.items())
            yield f"Draw {self.row['draw']}: {settings}."
        if series:
            place = f"Game {self.row['leg'] + 1} of {series.games}."
            yield f"{place} {self._handicaps(series.handicap)}" if series.handicap and series.step else place
        if self._work.inputs.has_tokens:
            yield tokens_held({player.name: player.tokens for player in self._setup.players})

    def _handicaps(self, handicap: str) -> str:
        amounts = {name: self.row[f"{handicap}.{name}"] for name in self._setup.names}
        each = ", ".join(f"{name} {amount}" for name, amount in amounts.items())
        return f"Each {handicap}: {each}."

    def _ending(self) -> str:
        row = self.row
        after = f"after {counted(row['cards'], 'card')} and {duration(exactly(row['minutes']))}"
        if row["status"] == "loop":
            period = f"{counted(row['period_cards'], 'card')} and {counted(row['period_piles'], 'pile')}"
            return f"This game never ends: {after} the hands repeat, and they do so every {period}"
        if row["status"] == "draw":
            return f"Game {self._game} is a draw {after}"
        if row["status"] == "unfinished":
            return f"Game {self._game} is cut short, unfinished, {after}"
        how = " on the time limit" if row.get("timed_out") else ""
        return f"{row['winner']} wins game {self._game}{how} {after}"

    def __repr__(self) -> str:
        return f"<Replay: {shown(self._ending())}>"


def find_game(plan: Plan, game: int, scenario: str | None) -> tuple[int, int]:
    """The scenario's index and the game's number."""
    if not (isinstance(game, Integral) and 0 <= game < MAX_GAMES):
        raise InputError(f"game must be a whole number from 0 to {MAX_GAMES - 1:,}, not {game!r}")
    names = [one.name for one in plan.scenarios]
    name = names[0] if scenario is None else find_name(scenario, names)
    if name is None:
        alike = [other for other in names if other.startswith(str(scenario))]
        raise InputError(unknown("scenario", scenario, (alike or names)[:_MOST_SUGGESTIONS]))
    return names.index(name), int(game)
