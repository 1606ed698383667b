"""`Config`: a validated config, and the edits that Python can make to it."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config import loading
from cardslap_sim.config.parsing import plain
from cardslap_sim.reporting import describing

PathLike = str | os.PathLike[str]


class Config:
    """A validated config, as `load_config` returns it. It never changes: each edit gives a new one.

    `print` says it in plain words, as `cardslap-sim check` does.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> table = cs.load_config({"game": "ratscrew", "players": ["Dad", "Mia"]})
    >>> table.game, table.scenarios
    ('ratscrew', ['baseline'])
    """

    def __init__(self, loaded: loading.Loaded) -> None:
        self._loaded = loaded

    @property
    def game(self) -> str:
        """`ratscrew`, `ratuki` or `slap`."""
        return self._loaded.plan.game.name

    @property
    def games(self) -> int:
        """Games per scenario, in whole series and draws, or with `precision` the cap on them."""
        return self._loaded.plan.games_of(self._loaded.plan.scenarios[0].setup)

    @property
    def seed(self) -> int:
        """With a scenario and a game's number, it decides that game."""
        return self._loaded.plan.seed

    @property
    def scenarios(self) -> list[str]:
        """The scenarios' names, the baseline's first."""
        return [scenario.name for scenario in self._loaded.plan.scenarios]

    @property
    def settings(self) -> dict[str, Any]:
        """What is in force before any variant or sweep, as plain data with the defaults filled in."""
        from cardslap_sim.config.in_force import in_force

        return in_force(self._loaded)

    def edited(self, changes: Mapping[str, Any], *, correction: bool = False) -> "Config":
        """Makes a copy with some settings changed. Comments and all else stay.

        Parameters
        ----------
        changes
            Values by path or by top-level key. None takes a setting out.
        correction
            Whether the change was as true in the games under `played`, as someone's age is. Otherwise those games
            keep the rules and players that they had.

        Returns
        -------
        Config
            The edited copy.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> table = cs.load_config({"game": "ratscrew", "players": ["Dad", "Mia"]})
        >>> table.edited({"rules.penalty_cards": 2}).settings["rules"]["penalty_cards"]
        2
        """
        from cardslap_sim.config.editing import edits

        return Config(edits.edited(self._loaded, plain(changes, "the changes"), correction))

    def after_game(
        self,
        winner: str | Sequence[str],
        *,
        date: str | None = None,
        minutes: float | str | None = None,
        slaps: Mapping[str, int] | None = None,
        scores: Mapping[str, int] | None = None,
        tokens: Mapping[str, int] | None = None,
    ) -> "Config":
        """Makes a copy with one more game under `played`, and the tolls or bonuses moved as the ladder says.

        Parameters
        ----------
        winner
            A name, "draw", or the names of those who tied.
        date
            For people to read.
        minutes
            How long it took, such as 9.5 or "9:30".
        slaps, scores
            Everyone's total by name: scores in Ratuki, and otherwise slaps.
        tokens
            Everyone's at the end, by name. They start the next game with those.

        Returns
        -------
        Config
            The copy with that game.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> table = cs.load_config({"game": "ratscrew", "players": ["Dad", "Mia"]})
        >>> table.after_game("Mia", minutes=12).settings["played"][0]["wins"]
        {'Dad': 0, 'Mia': 1}
        """
        from cardslap_sim.config.editing import scoring

        noted = plain({"minutes": minutes, "slaps": slaps, "scores": scores, "tokens": tokens}, "the game")
        return Config(scoring.after_game(self._loaded, plain(winner, "the winner"), date, noted))

    def before_last_game(self) -> "Config":
        """Undoes `after_game`.

        Returns
        -------
        Config
            A copy without the last entry of `played`.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> table = cs.load_config({"game": "ratscrew", "players": ["Dad", "Mia"]})
        >>> table.after_game("Mia").before_last_game().settings["played"]
        []
        """
        from cardslap_sim.config.editing import scoring

        return Config(scoring.before_last_game(self._loaded))

    def save(self, file: PathLike) -> None:
        """Writes it as YAML, with its comments, encoding and line ends.

        Parameters
        ----------
        file
            The path to write. The file is replaced whole or not at all. In another folder than its deck's CSV file,
            it has that file's cards.

        Examples
        --------
        >>> import cardslap_sim as cs
        >>> cs.load_config({"game": "ratuki"}).save("ours.yaml")
        >>> cs.load_config("ours.yaml").game
        'ratuki'
        """
        from cardslap_sim.storage.files import replace_file

        path = loading.home_expanded(file)
        replace_file(path, self._loaded.document.encoded(self._loaded.as_text_for(path.parent)))

    def __str__(self) -> str:
        describing.warn_of_doubts(self._loaded)
        describing.warn_of_goals(self._loaded)
        return describing.in_words(self._loaded.plan, self._loaded.document.name or "The config")

    def __repr__(self) -> str:
        return f"<Config: {self.game}, {len(self.scenarios):,} x {self.games:,} games, seed {self.seed}>"


ConfigLike = Config | PathLike | Mapping[str, Any]
