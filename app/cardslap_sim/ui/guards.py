"""Who may reach the page, and what a browser may do with what it is sent."""

import secrets
from collections.abc import Collection
from http import HTTPStatus

from flask import Flask, Response, abort, request

_OWN_FILES_ONLY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_ONLY_IN_OUR_FRAMES = "frame-ancestors 'self'"  # the card, the report and the reflex test carry their own policies


def guard(app: Flask, token: str, hosts: Collection[str]) -> None:
    """`hosts` are the names by which it may be reached, each with the port."""
    port = min(hosts).rpartition(":")[2]
    cookie = f"cardslap-{port}"  # a browser shares cookies among a host's ports

    def is_token(given: str) -> bool:
        return secrets.compare_digest(given.encode(), token.encode())

    @app.before_request
    def admit() -> None:
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(HTTPStatus.FORBIDDEN, "This page answers only at the address that cardslap-sim ui printed.")
        if not (is_token(request.args.get("token", "")) or is_token(request.cookies.get(cookie, ""))):
            advice = "Open the whole link that cardslap-sim ui printed. It is new each time that it starts."
            abort(HTTPStatus.FORBIDDEN, advice)

    @app.after_request
    def add_headers(response: Response) -> Response:
        if response.status_code == HTTPStatus.OK and is_token(request.args.get("token", "")):
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
        is_the_page = request.endpoint in ("page", "static")
        response.headers["Content-Security-Policy"] = _OWN_FILES_ONLY if is_the_page else _ONLY_IN_OUR_FRAMES
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response
