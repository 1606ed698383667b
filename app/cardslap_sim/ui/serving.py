"""Where the page listens, and its links."""

import ipaddress
import logging
import os
import secrets
import socket
from pathlib import Path

import waitress

import cardslap_sim as cs
from cardslap_sim.ui import inquiries
from cardslap_sim.ui.page_state import PageState
from cardslap_sim.ui.routes import MOST_BYTES, make_app

_LOOPBACK = "127.0.0.1"
_SOMEWHERE_OUTSIDE = ("192.0.2.1", 9)  # an address that is reserved for examples
_TOKEN_BYTES = 16
_THREADS = 6


def home_address() -> str:
    """This machine's, on the network that leads out. With a VPN, that is the VPN's."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_SOMEWHERE_OUTSIDE)  # this only looks up a route, and sends nothing
        except OSError:
            raise cs.InputError("--lan: found no network. Give this computer's address with --address") from None
        return probe.getsockname()[0]


def chosen_address(typed: str) -> str:
    try:
        address = ipaddress.IPv4Address(typed.strip())
    except ValueError:
        raise cs.InputError(f"--address: expected an address such as 192.168.1.20, not '{typed}'") from None
    if address.is_unspecified or str(address) == _LOOPBACK:
        raise cs.InputError(f"--address: a phone cannot open {address}. Give this computer's address on your network")
    return str(address)


class Server:
    def __init__(self, config: Path, port: int, lan_address: str | None) -> None:
        """With port 0, it takes any free one."""
        addresses = [_LOOPBACK]
        sockets = [_listen(_LOOPBACK, port, "Try without --port")]
        port = sockets[0].getsockname()[1]
        if lan_address:
            addresses.append(lan_address)
            sockets.append(_listen(lan_address, port, "Check that the address is this computer's"))
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        self.links = [f"http://{address}:{port}/?token={token}" for address in addresses]
        hosts = [f"{name}:{port}".removesuffix(":80") for name in (*addresses, "localhost")]
        app = make_app(PageState(config), token, hosts)
        self._server = waitress.create_server(app, sockets=sockets, threads=_THREADS, max_request_body_size=MOST_BYTES)

    def run(self) -> None:
        inquiries.show_notes_in_inquiries()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server.run()


def _listen(address: str, port: int, advice: str) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        raise cs.InputError(f"cannot listen on {address}:{port}: {os.strerror(error.errno or 0)}. {advice}") from None
