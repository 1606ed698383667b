"""The options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardslap_sim import terminal
from cardslap_sim.errors import InputError

if TYPE_CHECKING:
    from cardslap_sim.config.loading import Loaded

Command = Callable[..., Any]


def _all_of(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


config_options = _all_of(
    click.argument("config", type=click.Path(path_type=Path)),
    click.option("--seed", metavar="N", help="Use this seed in place of the config's."),
    click.option(
        "--set",
        "assignments",
        metavar="PATH=VALUE",
        multiple=True,
        help="Change a setting, as in rules.slap_in=never or players.Mia.cards=30. May be repeated.",
    ),
)

open_option = click.option("--open", "open_report", is_flag=True, help="Open the report in a browser.")
quiet_option = click.option("--quiet", is_flag=True, help="Show no progress.")

playing_options = _all_of(
    config_options,
    click.option("--games", metavar="N", help="Play this many games in place of the config's."),
    click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Default: results/NAME-HASH."),
    click.option("--overwrite", is_flag=True, help="Replace the results that are there, and start again."),
    click.option("--threads", type=int, metavar="N", help="Default: all cores."),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
    click.option("--no-report", is_flag=True, help="Make no charts and no page."),
    open_option,
    quiet_option,
)


def chart_option(command: Command) -> Command:
    def check(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise InputError(f"--chart: '{path}' must end in .png, .svg or .pdf")
        return path

    file = click.Path(dir_okay=False, path_type=Path)
    return click.option("--chart", type=file, callback=check, help="Draw it to a PNG, SVG or PDF file.")(command)


def save_chart(figure: Any, path: Path) -> None:
    from cardslap_sim.analysis.canvas import render

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(render(figure, path.suffix[1:].lower()))
    terminal.note(f"Drew {path}")


def load(config: Path, assignments: tuple[str, ...], **settings: str | None) -> "Loaded":
    from cardslap_sim.config import loading, overrides

    changes = [overrides.from_option(assignment) for assignment in assignments]
    changes += [overrides.from_flag(key, value) for key, value in settings.items() if value is not None]
    return loading.load(loading.read(config), changes)


def carry_out(job: Callable[..., Any], given: dict[str, Any]) -> Any:
    """Calls `run` or `balance` as the `playing_options` say."""
    if given["open_report"] and given["no_report"]:
        raise click.UsageError("--open needs the report, so it cannot go with --no-report.")
    loaded = load(given["config"], given["assignments"], games=given["games"], seed=given["seed"])

    from cardslap_sim import progress
    from cardslap_sim.running import Options

    passed_on = {key: given[key] for key in ("out", "overwrite", "threads", "cluster")}
    with progress.on_stderr(given["quiet"]) as shown:
        return job(loaded, Options(shown, uses_default_folder=True, report=not given["no_report"], **passed_on))


def point_to(folder: Path, has_report: bool, open_report: bool) -> None:
    terminal.say()
    terminal.say_path("Report" if has_report else "Results", folder / "report.html" if has_report else folder)
    if open_report:
        import webbrowser

        if not webbrowser.open((folder / "report.html").resolve().as_uri()):
            terminal.note("No browser could be started. Open that file yourself.")
