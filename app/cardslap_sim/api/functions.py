"""The public functions. Each imports its heavy libraries when it is called."""

from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatch
from importlib import resources
from typing import TYPE_CHECKING, Any

from cardslap_sim.api.arguments import (
    as_changes,
    as_folder,
    as_path,
    as_texts,
    count_of_games,
    loaded_from,
    options_of,
    search_of,
)
from cardslap_sim.api.config import Config, ConfigLike, PathLike
from cardslap_sim.config import loading
from cardslap_sim.config.overrides import from_option
from cardslap_sim.engine.progress import Callback

if TYPE_CHECKING:
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.reporting.replaying import Replay
    from cardslap_sim.reporting.results import Results
    from cardslap_sim.reporting.summary import Summary
    from cardslap_sim.strategy.result import Tactics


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
        return Config(loaded_from(config, as_changes(overrides)))
    assignments = [overrides] if isinstance(overrides, str) else overrides
    return Config(loaded_from(config, [from_option(assignment) for assignment in assignments]))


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

    options = options_of(out, overwrite, threads, cluster, report, progress)
    folder = as_folder(config, options, seed=seed, keep_games=keep_games, follow=follow)
    if folder:
        return Results(running.go_on(folder, count_of_games(games), options, tell))
    loaded = loaded_from(config, games=games, seed=seed, keep_games=keep_games, follow=follow)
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

    return Results(Summary(read_store(as_path(folder))))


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

    return Results(rebuild(as_path(folder), as_texts(draw, "draw"), as_texts(notices, "notices")))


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

    if folder := as_folder(config, seed=seed):
        return running.replay_stored(folder, game, scenario)
    return running.replay(loaded_from(config, seed=seed).plan, game, scenario)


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

    options = options_of(out, overwrite, threads, cluster, report, progress)
    return job.balance(*search_of("balance", config, options, games, seed), on_findings)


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

    options = options_of(out, overwrite, threads, cluster, report, progress)
    return job.tactics(*search_of("tactics", config, options, games, seed), on_findings)
