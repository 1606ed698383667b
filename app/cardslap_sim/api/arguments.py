"""Turns the public functions' arguments into what a job takes."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardslap_sim.api.config import Config, ConfigLike, PathLike
from cardslap_sim.config import loading
from cardslap_sim.config.overrides import given
from cardslap_sim.config.parsing import plain
from cardslap_sim.config.paths import Change
from cardslap_sim.engine.progress import Callback, Progress
from cardslap_sim.errors import InputError

if TYPE_CHECKING:
    from cardslap_sim.claiming import Options


def search_of(
    command: str, config: ConfigLike, options: "Options", games: int | None, seed: int | None
) -> tuple[loading.Loaded, "Options"]:
    """What to search, and where. A folder that is given in place of a config goes on with its own."""
    from cardslap_sim.claiming import own_config
    from cardslap_sim.storage.folder import Folder

    folder = as_folder(config, options, seed=seed, games=games)
    if folder is None:
        return loaded_from(config, games=games, seed=seed), options
    if (written_by := Folder.open(folder).command) != command:
        raise InputError(f"{folder} was written by {written_by}, not by {command}. Give its config.yaml instead")
    return own_config(folder), options._replace(out=folder)


def as_folder(config: ConfigLike, options: "Options | None" = None, **fixed: object) -> Path | None:
    """If a results folder was given in place of a config. It has its own value for each of `fixed`."""
    if not (isinstance(config, str | os.PathLike) and as_path(config).is_dir()):
        return None
    folder = as_path(config)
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


def count_of_games(games: object) -> int | None:
    return None if games is None else loaded_from({"game": "ratscrew"}, games=games).plan.games


def loaded_from(config: ConfigLike, changes: Sequence[Change] = (), **arguments: Any) -> loading.Loaded:
    changes = [*changes, *as_changes({key: value for key, value in arguments.items() if value is not None})]
    if folder := as_folder(config):
        from cardslap_sim.claiming import own_document
        from cardslap_sim.storage.folder import Folder

        return loading.load(own_document(Folder.open(folder).path), changes)
    if not isinstance(config, Config):
        return loading.load(loading.read(config), changes)
    loaded = config._loaded
    return loading.load(loaded.document, [*loaded.overrides, *changes]) if changes else loaded


def as_changes(values: Mapping[str, Any]) -> list[Change]:
    return [given(path, plain(value, path), "argument") for path, value in values.items()]


def as_texts(given: object, argument: str) -> list[str]:
    texts: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{argument} must be text, or a list of texts")
    return texts


def as_path(folder: PathLike) -> Path:
    return loading.home_expanded(folder).absolute()


def options_of(
    out: PathLike | bool | None,
    overwrite: bool,
    threads: int | None,
    cluster: Any,
    report: bool,
    progress: Callback | None,
) -> "Options":
    from cardslap_sim.claiming import Options

    folder = as_path(out) if isinstance(out, str | os.PathLike) else bool(out)
    return Options(Progress(progress), folder, overwrite, threads, cluster, report)
