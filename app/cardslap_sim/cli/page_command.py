"""The command `ui`, which serves the page."""

import io
import os
import signal
import threading
from pathlib import Path

import click

import cardslap_sim as cs
from cardslap_sim.cli import terminal

# Of a terminal's 256 colours. Themes change only the first 16.
_WHITE = 231
_BLACK = 16
_STDERR = 2


@click.command()
@click.argument("config", default="config.yaml", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one.")
@click.option("--no-open", is_flag=True, help="Print the link without opening a browser.")
@click.option("--lan", is_flag=True, help="Let a phone or tablet on your home network open it too.")
@click.option("--address", metavar="IP", help="As --lan, but at this address of your computer, such as 192.168.1.20.")
def ui(config: Path, port: int, no_open: bool, lan: bool, address: str | None) -> None:
    """Do it all in a browser: your table, a fair card, tonight's score and the reflex test.

    Everything is saved in CONFIG (default: config.yaml), which is made if it is missing.
    """
    import webbrowser

    from cardslap_sim.ui import serving

    if not config.parent.is_dir():
        raise cs.InputError(f"{config.parent} is not a folder")
    if address is not None:
        address = serving.chosen_address(address)
    elif lan:
        address = serving.home_address()
    server = serving.Server(config, port, address)
    signal.signal(signal.SIGINT, _stop_at_once)
    for link in server.links:
        click.echo(link)
    if address:
        _show_to_a_phone(server.links[-1])
    terminal.note(f"Every change is saved in {config}. Leave this running, and press Ctrl-C to stop.")
    if not no_open:  # a browser in a terminal would keep the server from starting
        threading.Thread(target=webbrowser.open, args=server.links[:1], daemon=True).start()
    server.run()


def _show_to_a_phone(link: str) -> None:
    import segno

    code = io.StringIO()
    segno.make(link).terminal(code, compact=True)
    for line in code.getvalue().splitlines():
        # The blocks are the code's light squares, so the terminal's own colours could invert it.
        click.secho(line, fg=_WHITE, bg=_BLACK)
    terminal.note(
        "Point a phone's camera at this. Anyone on your network who has the link can see and change the table, "
        "and it is not encrypted: use it at home only."
    )
    terminal.note(
        "If the phone cannot open it, this address may be a VPN's. Find the computer's address in its Wi-Fi "
        "settings, and give it with --address."
    )


def _stop_at_once(*_signal: object) -> None:
    try:
        os.write(_STDERR, b"\nStopped. Everything is saved.\n")
    finally:
        os._exit(0)


COMMANDS = (ui,)
