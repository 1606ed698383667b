"""The public functions. Each imports its heavy libraries when it is called."""

import os
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatch
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardslap_sim.config import loading
from cardslap_sim.config.overrides import from_option, given
from cardslap_sim.config.parsing import plain
from cardslap_sim.config.paths import Change
from cardslap_sim.engine.progress import Callback, Progress
from cardslap_sim.errors import InputError
from cardslap_sim.reporting import describing

if TYPE_CHECKING:
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.claiming import Options
    from cardslap_sim.reporting.replaying import Replay
    from cardslap_sim.reporting.results import Results
    from cardslap_sim.reporting.summary import Summary
    from cardslap_sim.strategy.result import Tactics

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


def load_config(config: ConfigLike, *, overrides: Mapping[str, Any] | Sequence[str] = ()) -> Config:
    """Reads and validates a config.

    Parameters
    ----------
    config
        A YAML file's path, a dict, or a `Config`. Or a results folder, for the config that it was run with.
    overrides
        Values by path, or `PATH=VALUE` texts as `--set` takes them.

    Returns
    -------
    Config
        Every function that takes a config takes this too.

    Raises
    ------
    ConfigError
        With all its faults.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> cs.load_config({"game": "ratuki"}, overrides={"rules.target": 50}).settings["rules"]["target"]
    50
    """
    if isinstance(overrides, Mapping):
        return Config(_load(config, _as_changes(overrides)))
    assignments = [overrides] if isinstance(overrides, str) else overrides
    return Config(_load(config, [from_option(assignment) for assignment in assignments]))


def schema() -> dict[str, Any]:
    """Describes every key of a config, for editors to complete and check one with.

    Returns
    -------
    dict
        A JSON Schema.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> cs.schema()["properties"]["games"]["default"]
    100000
    """
    from cardslap_sim.config.schema import json_schema

    return json_schema()


def examples() -> dict[str, str]:
    """Lists the configs that `cardslap-sim init` copies.

    Returns
    -------
    dict
        The text of each, by name.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> "game: ratuki" in cs.examples()["ratuki"]
    True
    """
    files = sorted(resources.files("cardslap_configs").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".yaml"): file.read_text("utf-8") for file in files if fnmatch(file.name, "[!.]*.yaml")
    }


def reflex_test(file: PathLike, names: Sequence[str] = ()) -> None:
    """Writes the reflex test, a page that works offline and saves a CSV file for `fit`.

    Parameters
    ----------
    file
        The path to write. It replaces an earlier page, and no other file.
    names
        The players to start with. More can join on the page.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> cs.reflex_test("reflex-test.html", ["Dad", "Mia"])
    """
    from cardslap_sim.measuring.reflex_page.page import write_page

    write_page(loading.home_expanded(file), names)


def run(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    keep_games: int | str | None = None,
    follow: int | str | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | bool | None = None,
    overwrite: bool = False,
    report: bool = True,
    progress: Callback | None = None,
    on_findings: Callable[["Results"], object] = lambda _results: None,
) -> "Results":
    """Plays a config's scenarios.

    Parameters
    ----------
    config
        A YAML file's path, a dict or a `Config`. Or a results folder, which goes on with its own settings.
    games, seed, keep_games, follow
        Each replaces the config's. A results folder takes only `games`.
    threads
        How many play. The default is all cores. It changes no number.
    cluster
        A Dask scheduler's address, or a `Client`, to play on. It changes no number.
    out
        A results folder to write, or True for the command's default one. The same call then goes on after a
        stop. By default nothing is written.
    overwrite
        Whether to replace the results that are in that folder, and start again.
    report
        Whether that folder gets charts and a page.
    progress
        Is called several times a second with how much is done, the total and a label. Raising stops the job.
    on_findings
        Is called once with what will be returned, before the report is drawn.

    Returns
    -------
    Results
        The figures, rows, findings and charts.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> results = cs.run({"game": "ratscrew", "players": 2}, games=1000)
    >>> len(results.games)
    1000
    """
    from cardslap_sim import running
    from cardslap_sim.reporting.results import Results

    def tell(summary: "Summary") -> None:
        on_findings(Results(summary))

    options = _options(out, overwrite, threads, cluster, report, progress)
    folder = _as_folder(config, options, seed=seed, keep_games=keep_games, follow=follow)
    if folder:
        return Results(running.go_on(folder, _count_of_games(games), options, tell))
    loaded = _load(config, games=games, seed=seed, keep_games=keep_games, follow=follow)
    return Results(running.run(loaded, options, tell))


def open_results(folder: PathLike) -> "Results":
    """Opens a results folder, finished or not, and changes nothing in it.

    Parameters
    ----------
    folder
        Its path. Any earlier version may have written it.

    Returns
    -------
    Results
        Of the games that it has.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> _ = cs.run({"game": "ratuki"}, games=100, out="study", report=False)
    >>> cs.open_results("study").complete
    True
    """
    from cardslap_sim.reporting.outputs import read_store
    from cardslap_sim.reporting.results import Results
    from cardslap_sim.reporting.summary import Summary

    return Results(Summary(read_store(_path(folder))))


def report(folder: PathLike, *, draw: str | Sequence[str] = (), notices: str | Sequence[str] = ()) -> "Results":
    """Makes a results folder's tables, charts and report again, finished or not.

    Parameters
    ----------
    folder
        Its path.
    draw
        Names of charts to save in it besides those of the report, or "all".
    notices
        Sentences for the players, which the report's card sets apart.

    Returns
    -------
    Results
        As `open_results` gives them.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> _ = cs.run({"game": "ratuki"}, games=100, out="study", report=False)
    >>> (cs.report("study", draw="scores").folder / "charts/scores.png").exists()
    True
    """
    from cardslap_sim.reporting.outputs import rebuild
    from cardslap_sim.reporting.results import Results

    return Results(rebuild(_path(folder), _texts(draw, "draw"), _texts(notices, "notices")))


def replay(config: ConfigLike, game: int = 0, *, scenario: str | None = None, seed: int | None = None) -> "Replay":
    """Plays one game exactly as a run does, and records every card.

    Parameters
    ----------
    config
        A YAML file's path, a dict or a `Config`. Or a results folder, for the games of its own rows.
    game
        Its number, as in the column `game` of a run's rows.
    scenario
        The scenario's name. The default is the first.
    seed
        Replaces the config's.

    Returns
    -------
    Replay
        Its row, events, story and chart.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> game = cs.replay({"game": "ratscrew", "players": 2}, 7)
    >>> game.row["game"]
    7
    """
    from cardslap_sim import running

    if folder := _as_folder(config, seed=seed):
        return running.replay_stored(folder, game, scenario)
    return running.replay(_load(config, seed=seed).plan, game, scenario)


def balance(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | bool | None = None,
    overwrite: bool = False,
    report: bool = True,
    progress: Callback | None = None,
    on_findings: Callable[["Balance"], object] = lambda _balance: None,
) -> "Balance":
    """Searches for house rules that meet the goals of the config's `balance` section, or else make it fair.

    Parameters
    ----------
    config
        A YAML file's path, a dict or a `Config`. Or a search's folder, which goes on with its own settings.
    games
        How many fresh games confirm the choice, if that is over 20,000.
    seed
        Replaces the config's.
    threads
        How many play. The default is all cores. It changes no number.
    cluster
        A Dask scheduler's address, or a `Client`, to play on. It changes no number.
    out
        A results folder to write, or True for the command's default one. The same call then goes on after a
        stop. By default nothing is written.
    overwrite
        Whether to replace the results that are in that folder, and start again.
    report
        Whether that folder gets charts and a page.
    progress
        Is called several times a second with how much is done, the total and a label. Raising stops the job.
    on_findings
        Is called once with what will be returned, before the report is drawn.

    Returns
    -------
    Balance
        The rules that it chose, their figures and their card.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> options = {"players.P2.cards": [20, 26, 30]}
    >>> cs.balance({"game": "ratscrew", "players": 2, "uncertainty": "none", "balance": {"options": options}}).met
    True
    """
    from cardslap_sim.balancing import job

    options = _options(out, overwrite, threads, cluster, report, progress)
    return job.balance(*_search("balance", config, options, games, seed), on_findings)


def tactics(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | bool | None = None,
    overwrite: bool = False,
    report: bool = True,
    progress: Callback | None = None,
    on_findings: Callable[["Tactics"], object] = lambda _tactics: None,
) -> "Tactics":
    """Finds the best way to play in each scenario, how far its rules can be gamed, and what happens when all know.

    Parameters
    ----------
    config
        A YAML file's path, a dict or a `Config`. Or a search's folder, which goes on with its own settings.
    games
        How many fresh games measure each player's best way to play, if that is over 20,000.
    seed
        Replaces the config's.
    threads
        How many play. The default is all cores. It changes no number.
    cluster
        A Dask scheduler's address, or a `Client`, to play on. It changes no number.
    out
        A results folder to write, or True for the command's default one. The same call then goes on after a
        stop. By default nothing is written.
    overwrite
        Whether to replace the results that are in that folder, and start again.
    report
        Whether that folder gets charts and a page.
    progress
        Is called several times a second with how much is done, the total and a label. Raising stops the job.
    on_findings
        Is called once with what will be returned, before the report is drawn.

    Returns
    -------
    Tactics
        The best tactics, all that were tried, and the table that results.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> sorted(cs.tactics({"game": "slap", "players": 2}, games=20_000).best.columns[:3])
    ['changes', 'player', 'scenario']
    """
    from cardslap_sim.strategy import job

    options = _options(out, overwrite, threads, cluster, report, progress)
    return job.tactics(*_search("tactics", config, options, games, seed), on_findings)


def _search(
    command: str, config: ConfigLike, options: "Options", games: int | None, seed: int | None
) -> tuple[loading.Loaded, "Options"]:
    """What to search, and where. A folder that is given in place of a config goes on with its own."""
    from cardslap_sim.claiming import own_config
    from cardslap_sim.storage.folder import Folder

    folder = _as_folder(config, options, seed=seed, games=games)
    if folder is None:
        return _load(config, games=games, seed=seed), options
    if (written_by := Folder.open(folder).command) != command:
        raise InputError(f"{folder} was written by {written_by}, not by {command}. Give its config.yaml instead")
    return own_config(folder), options._replace(out=folder)


def _as_folder(config: ConfigLike, options: "Options | None" = None, **fixed: object) -> Path | None:
    """If a results folder was given in place of a config. It has its own value for each of `fixed`."""
    if not (isinstance(config, str | os.PathLike) and _path(config).is_dir()):
        return None
    folder = _path(config)
    refused = [name for name, value in fixed.items() if value is not None]
    if options and options.overwrite:
        refused.append("overwrite")
    if options and isinstance(options.out, Path) and options.out.resolve() != folder.resolve():
        refused.append("out")
    if refused:
        raise InputError(
            f"a results folder goes on as it was begun, so {refused[0]} cannot be given with one. For something else, "
            f"give {folder / 'config.yaml'}"
        )
    return folder


def _count_of_games(games: object) -> int | None:
    return None if games is None else _load({"game": "ratscrew"}, games=games).plan.games


def _load(config: ConfigLike, changes: Sequence[Change] = (), **arguments: Any) -> loading.Loaded:
    changes = [*changes, *_as_changes({key: value for key, value in arguments.items() if value is not None})]
    if folder := _as_folder(config):
        from cardslap_sim.claiming import own_document
        from cardslap_sim.storage.folder import Folder

        return loading.load(own_document(Folder.open(folder).path), changes)
    if not isinstance(config, Config):
        return loading.load(loading.read(config), changes)
    loaded = config._loaded
    return loading.load(loaded.document, [*loaded.overrides, *changes]) if changes else loaded


def _as_changes(values: Mapping[str, Any]) -> list[Change]:
    return [given(path, plain(value, path), "argument") for path, value in values.items()]


def _texts(given: object, argument: str) -> list[str]:
    texts: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{argument} must be text, or a list of texts")
    return texts


def _path(folder: PathLike) -> Path:
    return loading.home_expanded(folder).absolute()


def _options(
    out: PathLike | bool | None,
    overwrite: bool,
    threads: int | None,
    cluster: Any,
    report: bool,
    progress: Callback | None,
) -> "Options":
    from cardslap_sim.claiming import Options

    folder = _path(out) if isinstance(out, str | os.PathLike) else bool(out)
    return Options(Progress(progress), folder, overwrite, threads, cluster, report)
