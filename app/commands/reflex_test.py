"""`cardslap-sim reflex-test`."""

import webbrowser
from pathlib import Path

import click

from cardslap_sim.measuring.page import write_page
from cardslap_sim.terminal import say


@click.command("reflex-test")
@click.argument("names", nargs=-1)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="reflex-test.html",
    show_default=True,
    help="Where to write the page.",
)
@click.option("--no-open", is_flag=True, help="Write the page without opening a browser.")
def reflex_test(names: tuple[str, ...], out: Path, no_open: bool) -> None:
    """Measure real players with a slapping game in the browser.

    The page works offline, by keyboard or touch, and takes about three minutes a person. It saves a CSV
    for fit. NAMES are the players to start with; more can join on the page.
    """
    write_page(out, names)
    opened = not no_open and webbrowser.open(out.resolve().as_uri())
    say(f"Wrote {out}." + ("" if opened else " Open it in a browser, on this computer or on a tablet."))
    say("When everyone has played, save the results and run: cardslap-sim fit reflexes.csv")
