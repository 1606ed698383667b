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

PathLike = str | os.PathLike[str]


class Config:
    """A validated config, as `load_config` returns it. `print` says it in plain words, as `check` does."""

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
        """A copy with these values by path, in which None takes a setting out. Comments and all else stay.

        The games under `played` keep the rules and players that they had, unless this is a `correction` that was
        as true then, such as someone's age.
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
        """A copy with one more game under `played`, and the players' tolls or bonuses moved as the ladder says.

        `winner` is a name, "draw", or the names of those who tied. `tokens` are those with which the game ended,
        and the players start the next game with them.
        """
        from cardslap_sim.config.editing import scoring

        noted = plain({"minutes": minutes, "slaps": slaps, "scores": scores, "tokens": tokens}, "the game")
        return Config(scoring.after_game(self._loaded, plain(winner, "the winner"), date, noted))

    def before_last_game(self) -> "Config":
        """A copy without the last entry of `played`, which undoes `after_game`."""
        from cardslap_sim.config.editing import scoring

        return Config(scoring.before_last_game(self._loaded))

    def save(self, file: PathLike) -> None:
        """Writes it as YAML, with its comments, encoding and line ends. The file is replaced whole or not at all."""
        from cardslap_sim.storage.files import replace_file

        replace_file(loading.home_expanded(file), self._loaded.document.encoded(self._loaded.as_text()))

    def __str__(self) -> str:
        describing.warn_of_doubts(self._loaded)
        describing.warn_of_goals(self._loaded)
        return describing.in_words(self._loaded.plan, self._loaded.document.name or "The config")

    def __repr__(self) -> str:
        return f"<Config: {self.game}, {len(self.scenarios):,} x {self.games:,} games, seed {self.seed}>"


ConfigLike = Config | PathLike | Mapping[str, Any]


def load_config(config: ConfigLike, *, overrides: Mapping[str, Any] | Sequence[str] = ()) -> Config:
    """Reads and validates a config: a YAML file's path, or a dict. Raises ConfigError with all its faults.

    `overrides` are values by path, or `PATH=VALUE` texts as `--set` takes them.
    """
    if isinstance(overrides, Mapping):
        return Config(_load(config, _as_changes(overrides)))
    assignments = [overrides] if isinstance(overrides, str) else overrides
    return Config(_load(config, [from_option(assignment) for assignment in assignments]))


def schema() -> dict[str, Any]:
    """The JSON Schema with which editors complete and check a config."""
    from cardslap_sim.config.schema import json_schema

    return json_schema()


def examples() -> dict[str, str]:
    """The text of each shipped config, by name."""
    files = sorted(resources.files("cardslap_configs").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".yaml"): file.read_text("utf-8") for file in files if fnmatch(file.name, "[!.]*.yaml")
    }


def reflex_test(file: PathLike, names: Sequence[str] = ()) -> None:
    """Writes the reflex test, a page that works offline. It replaces an earlier page and no other file."""
    from cardslap_sim.measuring.reflex_page.page import write_page

    write_page(loading.home_expanded(file), names)


def run(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    keep_games: int | str | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | bool | None = None,
    overwrite: bool = False,
    report: bool = True,
    progress: Callback | None = None,
    on_findings: Callable[["Results"], object] = lambda _results: None,
) -> "Results":
    """Plays a config's scenarios.

    `games`, `seed` and `keep_games` replace the config's. Games are played on `threads` threads (default: all
    cores), or on `cluster`, a Dask scheduler's address or a `Client`; neither changes a number.

    Nothing is written unless `out` names a results folder, or is True for the command's default one. The same
    call then resumes a stopped run, `overwrite` replaces another config's results, and `report=False` leaves out
    the charts and the page.

    `progress(done, total, label)` is called several times a second, and stops the job by raising.
    `on_findings(results)` is called as soon as they are known, before the report is drawn.
    """
    from cardslap_sim import running
    from cardslap_sim.reporting.results import Results

    def tell(summary: "Summary") -> None:
        on_findings(Results(summary))

    options = _options(out, overwrite, threads, cluster, report, progress)
    folder = _as_folder(config, options, seed=seed, keep_games=keep_games)
    if folder:
        return Results(running.go_on(folder, _count_of_games(games), options, tell))
    return Results(running.run(_load(config, games=games, seed=seed, keep_games=keep_games), options, tell))


def open_results(folder: PathLike) -> "Results":
    """Opens a results folder, finished or not."""
    from cardslap_sim.reporting.outputs import read_store
    from cardslap_sim.reporting.results import Results
    from cardslap_sim.reporting.summary import Summary

    return Results(Summary(read_store(_path(folder))))


def report(folder: PathLike) -> "Results":
    """Makes a results folder's tables, charts and report again, finished or not, and opens it."""
    from cardslap_sim.reporting.outputs import rebuild
    from cardslap_sim.reporting.results import Results

    return Results(rebuild(_path(folder)))


def replay(config: ConfigLike, game: int = 0, *, scenario: str | None = None, seed: int | None = None) -> "Replay":
    """Plays game number `game` of a scenario (default: the first) exactly as a run does, and records it."""
    from cardslap_sim import running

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

    `games` is the number of fresh games that confirm the choice, if that is over 20,000.
    The other arguments are those of `run`.
    """
    from cardslap_sim.balancing import job
    from cardslap_sim.claiming import own_config
    from cardslap_sim.storage.folder import Folder

    options = _options(out, overwrite, threads, cluster, report, progress)
    folder = _as_folder(config, options, seed=seed, games=games)
    if folder is None:
        return job.balance(_load(config, games=games, seed=seed), options, on_findings)
    if Folder.open(folder).command != "balance":
        raise InputError(f"{folder} holds a run, and not a search. Give its config.yaml instead")
    return job.balance(own_config(folder), options._replace(out=folder), on_findings)


def _as_folder(config: ConfigLike, options: "Options", **fixed: object) -> Path | None:
    """If a results folder was given in place of a config. It has its own value for each of `fixed`."""
    if not (isinstance(config, str | os.PathLike) and _path(config).is_dir()):
        return None
    folder = _path(config)
    refused = [name for name, value in fixed.items() if value is not None]
    if options.overwrite:
        refused.append("overwrite")
    if isinstance(options.out, Path) and options.out.resolve() != folder.resolve():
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
    if not isinstance(config, Config):
        return loading.load(loading.read(config), changes)
    loaded = config._loaded
    return loading.load(loaded.document, [*loaded.overrides, *changes]) if changes else loaded


def _as_changes(values: Mapping[str, Any]) -> list[Change]:
    return [given(path, plain(value, path), "argument") for path, value in values.items()]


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
