"""The page's requests, and the guards in front of them."""

import contextlib
import json
import secrets
from collections.abc import Callable, Collection
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

import cardslap_sim as cs
from cardslap_sim.ui import questions
from cardslap_sim.ui.config_file import ChangedElsewhere
from cardslap_sim.ui.table import QUESTIONS, Table, today

MOST_BYTES = 100_000  # in a request
_OWN_FILES_ONLY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def make_app(table: Table, token: str, hosts: Collection[str]) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    _guard(app, token, hosts)
    _serve_pages(app, table)
    _serve_actions(app, table)

    @app.errorhandler(ChangedElsewhere)
    def changed(_error: Exception) -> Response:
        return _json({"errors": ["The file was changed elsewhere, so this was not done. Look, then try again."]}, 409)

    @app.errorhandler(cs.InputError)
    @app.errorhandler(OSError)
    def refused(error: Exception) -> Response:
        if isinstance(error, cs.ConfigError):
            return _json({"errors": [{"path": one.path, "message": one.message} for one in error.faults]}, 422)
        return _json({"errors": (getattr(error, "strerror", None) or str(error)).split("\n")}, 422)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return app


def _json(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value), status, mimetype="application/json")  # Flask's own would sort the keys


def _guard(app: Flask, token: str, hosts: Collection[str]) -> None:
    cookie = f"cardslap-{min(hosts).rpartition(':')[2]}"  # a browser shares cookies among a host's ports

    def is_token(given: str) -> bool:
        return secrets.compare_digest(given.encode(), token.encode())

    @app.before_request
    def admit() -> None:
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This page answers only at the address that cardslap-sim ui printed.")
        if not (is_token(request.args.get("token", "")) or is_token(request.cookies.get(cookie, ""))):
            abort(403, "Open the whole link that cardslap-sim ui printed. It is new each time that it starts.")

    @app.after_request
    def finish(response: Response) -> Response:
        if response.status_code == 200 and is_token(request.args.get("token", "")):
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
        # The card, the report and the reflex test carry their own policies.
        response.headers["Content-Security-Policy"] = (
            _OWN_FILES_ONLY if request.endpoint in ("page", "static") else "frame-ancestors 'self'"
        )
        response.headers.update(
            {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
        )
        return response


def _serve_pages(app: Flask, table: Table) -> None:
    @app.get("/")
    def page() -> Response:
        return app.send_static_file("page.html")

    @app.after_request
    def typed(response: Response) -> Response:
        if request.path.endswith(".js") and response.status_code == 200:  # Windows may call them plain text
            response.mimetype = "text/javascript"
        return response

    app.add_url_rule("/schema", "schema", lambda: _json(cs.schema()))
    app.add_url_rule("/state", "state", lambda: _json(table.state()))
    app.add_url_rule("/card/<any(answer, fair):question>", "card", lambda question: table.found(question).card)
    app.add_url_rule("/reflex-test", "reflex test", questions.reflex_test)
    app.add_url_rule("/report", "report", lambda: table.found("report"))
    app.add_url_rule("/config", "config", lambda: Response(table.file.current().data, mimetype="text/plain"))


def _given(key: str, kind: Any) -> Any:
    body = request.get_json()
    if not (isinstance(body, dict) and isinstance(body.get(key), kind)):
        abort(400, f"The request needs {key}.")
    return body.get(key)


def _serve_actions(app: Flask, table: Table) -> None:
    def action(act: Callable[[], None]) -> None:
        """Each answers with the state that it leaves."""

        def view() -> Response:
            with table.file.lock:
                act()
                return _json(table.state())

        app.add_url_rule(f"/{act.__name__}", act.__name__, view, methods=["POST"])

    def change(edit: "Callable[[cs.Config], cs.Config]") -> None:
        table.file.change(_given("version", str), edit)

    def question() -> str:
        return name if (name := _given("question", str)) in QUESTIONS else abort(400, "There is no such question.")

    @action
    def edit() -> None:
        change(
            lambda config: config.edited(_given("changes", dict), correction=bool(_given("correction", bool | None)))
        )

    @action
    def rename() -> None:
        old, new = _given("name", str), _given("to", str)
        change(lambda config: config.edited({f"players.{old}.name": new}))
        with contextlib.suppress(cs.InputError):  # the page says why the sittings cannot be read
            table.sittings.rename(old, new)

    @action
    def won() -> None:
        change(lambda config: config.after_game(_given("name", str), date=today()))

    @action
    def undo() -> None:
        change(cs.Config.before_last_game)

    @action
    def ask() -> None:
        table.ask(question())

    @action
    def stop() -> None:
        table.stop(question())

    @action
    def adopt() -> None:
        change(lambda config: config.edited(table.found("fair").changes))

    @action
    def add_sitting() -> None:
        table.sittings.add(_given("name", str), _given("trials", list))

    @action
    def delete_sitting() -> None:
        table.sittings.delete(_given("name", str), _given("round", int))

    @action
    def use_sittings() -> None:
        change(lambda config: config.edited(table.sittings.measured(_given("name", str)), correction=True))
