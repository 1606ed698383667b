"""The public functions. Each imports its heavy libraries when it is called."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardslap_sim.config import loading, overrides
from cardslap_sim.config.document import plain

if TYPE_CHECKING:
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.replaying import Replay
    from cardslap_sim.results import Results
    from cardslap_sim.running import Options

PathLike = str | os.PathLike[str]


class Config:
    """A validated config, as `load_config` returns it."""

    def __init__(self, loaded: loading.Loaded) -> None:
        self._loaded = loaded

    @property
    def game(self) -> str:
        """`ratscrew` or `ratuki`."""
        return self._loaded.plan.game.name

    @property
    def games(self) -> int:
        """Games per scenario, or with `precision` the cap on them."""
        return self._loaded.plan.games

    @property
    def seed(self) -> int:
        """With a scenario and a game's number, it decides that game."""
        return self._loaded.plan.seed

    @property
    def scenarios(self) -> list[str]:
        """The scenarios' names, the baseline's first."""
        return [scenario.name for scenario in self._loaded.plan.scenarios]

    def __repr__(self) -> str:
        return f"<Config: {self.game}, {len(self.scenarios):,} x {self.games:,} games, seed {self.seed}>"


ConfigLike = Config | PathLike | Mapping[str, Any]


def load_config(config: ConfigLike) -> Config:
    """Reads and validates a config: a YAML file's path, or a dict. Raises ConfigError with all its faults."""
    return Config(_load(config))


def run(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    keep_games: int | str | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    report: bool = True,
) -> "Results":
    """Plays a config's scenarios.

    `games`, `seed` and `keep_games` replace the config's. Games are played on `threads` threads (default: all
    cores), or on `cluster`, a Dask scheduler's address or a `Client`; neither changes a number.

    Nothing is written unless `out` names a results folder. The same call then resumes a stopped run,
    `overwrite` replaces another config's results, and `report=False` leaves out the charts and the page.
    """
    from cardslap_sim import running
    from cardslap_sim.results import Results

    loaded = _load(config, games=games, seed=seed, keep_games=keep_games)
    return Results(running.run(loaded, _options(out, overwrite, threads, cluster, report)))


def open_results(folder: PathLike) -> "Results":
    """Opens a results folder, finished or not."""
    from cardslap_sim.results import Results
    from cardslap_sim.storage.outputs import read_ledger
    from cardslap_sim.summary import Summary

    return Results(Summary(read_ledger(loading.home_expanded(folder).absolute())))


def replay(config: ConfigLike, game: int = 0, *, scenario: str | None = None, seed: int | None = None) -> "Replay":
    """Plays game number `game` of a scenario (default: the first) exactly as a run does, and records it."""
    from cardslap_sim import replaying

    return replaying.replay(_load(config, seed=seed).plan, game, scenario)


def balance(
    config: ConfigLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    cluster: Any = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    report: bool = True,
) -> "Balance":
    """Searches for house rules that meet the goals of the config's `balance` section, or else make it fair.

    `games` is the number of fresh games that confirm the choice, if that is over 20,000.
    The other arguments are those of `run`.
    """
    from cardslap_sim.balancing import job
    from cardslap_sim.balancing.result import Balance

    loaded = _load(config, games=games, seed=seed)
    return Balance(job.balance(loaded, _options(out, overwrite, threads, cluster, report)))


def _load(config: ConfigLike, **settings: Any) -> loading.Loaded:
    changes = [
        overrides.given(key, plain(value, key), "argument") for key, value in settings.items() if value is not None
    ]
    if isinstance(config, Config):
        return loading.load(config._loaded.document, changes) if changes else config._loaded
    return loading.load(loading.read(config), changes)


def _options(out: PathLike | None, overwrite: bool, threads: int | None, cluster: Any, report: bool) -> "Options":
    from cardslap_sim.progress import Progress
    from cardslap_sim.running import Options

    folder = None if out is None else loading.home_expanded(out).absolute()
    return Options(Progress(), folder, overwrite=overwrite, threads=threads, cluster=cluster, report=report)
