"""Where the page listens, and its links."""

import logging
import os
import secrets
import socket
from pathlib import Path

import waitress

import cardslap_sim as cs
from cardslap_sim.ui import jobs
from cardslap_sim.ui.routes import MOST_BYTES, make_app
from cardslap_sim.ui.table import Table

_LOOPBACK = "127.0.0.1"


def home_address() -> str:
    """This machine's, on the network that leads out."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # kept for examples. This only looks up a route, and sends nothing
        except OSError:
            raise cs.InputError("--lan: this computer is on no network") from None
        return probe.getsockname()[0]


class Server:
    def __init__(self, config: Path, port: int, is_on_lan: bool) -> None:
        addresses, sockets = [_LOOPBACK, *([home_address()] if is_on_lan else [])], []
        for address in addresses:
            try:
                sockets.append(socket.create_server((address, port)))
            except OSError as error:
                raise cs.InputError(
                    f"cannot listen on {address}:{port}: {os.strerror(error.errno or 0)}. Try without --port"
                ) from None
            port = sockets[0].getsockname()[1]
        token = secrets.token_urlsafe(16)
        self.links = [f"http://{address}:{port}/?token={token}" for address in addresses]
        hosts = [f"{name}:{port}".removesuffix(":80") for name in (*addresses, "localhost")]
        app = make_app(Table(config), token, hosts)
        self._server = waitress.create_server(app, sockets=sockets, threads=6, max_request_body_size=MOST_BYTES)

    def run(self) -> None:
        jobs.listen()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server.run()
