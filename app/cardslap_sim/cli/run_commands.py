"""`run`, `balance`, `tactics`, `report` and `replay`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal
from cardslap_sim.cli.options import chart_option, config_options, load, open_option, playing_options, save_chart


@click.command()
@playing_options
@click.option("--follow", metavar="N", help="Follow this many games, or all, for the chances from each position.")
def run(**given: Any) -> None:
    """Play a config's games, print the findings and write a results folder.

    After a stop of any kind, the same command goes on from where it was. So does a results folder in place of
    CONFIG, with the settings that it was begun with, and with --games to more games.
    """
    _play(cs.run, **given)


@click.command()
@playing_options
def balance(**given: Any) -> None:
    """Search for house rules that make a table fair, or meet the config's goals.

    --games is the number of fresh games that confirm the choice, if that is over 20,000.
    After a stop, the same command goes on. So does a results folder in place of CONFIG.
    """
    folder = _play(cs.balance, **given)
    terminal.say_path("Config", folder / "best.yaml")


@click.command()
@playing_options
def tactics(**given: Any) -> None:
    """Find the best way to play, and whether the rules can be gamed.

    --games is the number of fresh games that measure each player's best way to play, if that is over 20,000.
    After a stop, the same command goes on. So does a results folder in place of CONFIG.
    """
    _play(cs.tactics, **given)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--draw", multiple=True, metavar="NAME", help="Also save this chart in DIR/charts, or all. May repeat.")
@open_option
def report(folder: Path, draw: tuple[str, ...], open_report: bool) -> None:
    """Rebuild the tables, charts and report of a results folder, finished or not."""
    results = cs.report(folder, draw=draw)
    _say_findings(results)
    if draw:
        terminal.say_path("Charts", folder / "charts")
    _say_where(results, has_report=True, open_report=open_report)


@click.command()
@config_options
@click.option("--game", type=int, default=0, metavar="I", help="The game's number, as in games/. Default: 0.")
@click.option("--scenario", metavar="NAME", help="Default: the first.")
@chart_option
@click.option("--json", "as_json", is_flag=True, help="Print the game's row in place of its story.")
def replay(config: Path, assignments: tuple[str, ...], chart: Path | None, as_json: bool, **given: Any) -> None:
    """Tell one game card by card, exactly as `run` plays it."""
    which = {"game": given["game"], "scenario": given["scenario"]}
    if _is_a_folder(config, assignments):
        played = cs.replay(config, seed=given["seed"], **which)
    else:
        played = cs.replay(load(config, assignments, seed=given["seed"]), **which)
    if chart:
        save_chart(played.plot(), chart)
    if as_json:
        terminal.say_json(played.row)
    else:
        for line in played.story():
            print(line)


def _is_a_folder(config: Path, assignments: object) -> bool:
    if config.is_dir() and assignments:
        raise click.UsageError("A results folder goes on as it was begun, so it cannot go with --set.")
    return config.is_dir()


def _play(job: Callable[..., Any], no_report: bool, open_report: bool, quiet: bool, **given: Any) -> Path:
    if open_report and no_report:
        raise click.UsageError("--open needs the report, so it cannot go with --no-report.")
    config, passed_on = given["config"], {key: given[key] for key in ("overwrite", "threads", "cluster")}
    flags: dict[str, Any] = {key: given[key] for key in ("games", "seed", "follow") if key in given}
    if _is_a_folder(config, given["assignments"]):
        passed_on |= flags
    else:
        config = load(config, given["assignments"], **flags)
    out = given["out"] or True  # True asks for the default folder
    with ExitStack() as showing_progress:

        def on_findings(found: object) -> None:
            showing_progress.close()
            with suppress(OSError):  # the reader may have left, and the files are still to be written
                _say_findings(found)

        progress = showing_progress.enter_context(terminal.progress(quiet))
        found = job(config, out=out, report=not no_report, progress=progress, on_findings=on_findings, **passed_on)
    return _say_where(found, has_report=not no_report, open_report=open_report)


def _say_findings(found: object) -> None:
    terminal.say_page(f"{found}\n")


def _say_where(found: "cs.Results | cs.Balance | cs.Tactics", *, has_report: bool, open_report: bool) -> Path:
    """Returns the results folder."""
    folder = found.folder or Path()
    if has_report:
        terminal.say_path("Report", folder / "report.html")
    else:
        terminal.say_path("Results", folder)
    if open_report and not terminal.open_in_browser(folder / "report.html"):
        terminal.note("No browser could be started. Open that file yourself.")
    return folder


COMMANDS = run, balance, tactics, report, replay
