"""The page's requests. Each POST is a JSON object of arguments, and is answered with the state that it leaves."""

import functools
import inspect
import json
from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal

import pydantic
from flask import Flask, Response, abort, request, send_from_directory
from werkzeug.exceptions import HTTPException

import cardslap_sim as cs
from cardslap_sim.ui import actions, questions
from cardslap_sim.ui.files import Action, ChangedElsewhere
from cardslap_sim.ui.guards import guard
from cardslap_sim.ui.page_state import PageState
from cardslap_sim.ui.wording import of_system_error

MOST_BYTES = 100_000  # in a request
_STATIC = Path(__file__).parent / "static"
# Python would ask Windows' registry, where any program may have changed them.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class _Arguments(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(strict=True, allow_inf_nan=False)


class _ToChange(_Arguments):
    version: str | None  # the one that the page shows, or null for a change that suits any
    typing: str = ""
    drop_what_if: bool = False
    deal_evenly: bool = False


class _ToReverse(_Arguments):
    version: str


class _ToAsk(_Arguments):
    question: Literal["fair", "report"]


def make_app(served: PageState, token: str, hosts: Collection[str]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    guard(app, token, hosts)
    _serve_documents(app, served)
    _serve_actions(app, served)
    _explain_failures(app, served)
    return app


def _json(value: Any, status: int = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value), status, mimetype="application/json")  # Flask's own would sort the keys


def _serve_documents(app: Flask, served: PageState) -> None:
    @app.get("/")
    def page() -> Response:
        return static("page.html")

    @app.get("/static/<name>")
    def static(name: str) -> Response:
        return send_from_directory(_STATIC, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))

    @app.get("/schema")
    def schema() -> Response:
        return _json(cs.schema())

    @app.get("/state")
    def state() -> Response:
        return _json(served.state())

    @app.get("/games/<int:page>")
    def games(page: int) -> Response:
        return _json(served.games(page))

    @app.get("/card/<any(answer, fair):question>")
    def card(question: str) -> str:
        try:
            return served.card(question)
        except ChangedElsewhere:
            abort(HTTPStatus.CONFLICT, "The table has changed, and its new card is not ready yet.")

    @app.get("/refused-choices")
    def refused_choices() -> Response:
        return _json(served.refused_choices())

    @app.get("/report")
    def report() -> bytes:
        return served.last_report() or abort(HTTPStatus.NOT_FOUND, "Make the report again, under Take it away.")

    @app.get("/reflex-test")
    def reflex_test() -> bytes:
        return questions.reflex_test()

    @app.get("/config")
    def config() -> Response:
        return Response(served.files.current().loaded.data, mimetype="text/plain")


def _serve_actions(app: Flask, served: PageState) -> None:
    def serve(name: str, arguments: type[_Arguments], act: Callable[[Any], None]) -> None:
        def view() -> Response:
            if not request.is_json:
                abort(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "The request must be JSON.")
            try:
                given = arguments.model_validate_json(request.get_data())
            except pydantic.ValidationError:
                abort(HTTPStatus.BAD_REQUEST, "That could not be read. It may hold half of a character.")
            with served.files.lock:
                act(given)
                return _json(served.state())

        app.add_url_rule(f"/{name}", f"action {name}", view, methods=["POST"])

    def serve_change(change: Callable[..., Action]) -> None:
        own = _own_arguments(change)

        def act(given: _ToChange) -> None:
            make = functools.partial(change, **{name: getattr(given, name) for name in own})
            served.change(
                given.version, make, typing=given.typing, drop_what_if=given.drop_what_if, deal_evenly=given.deal_evenly
            )

        serve(change.__name__, pydantic.create_model(change.__name__, __base__=_ToChange, **own), act)

    for change in [*actions.ACTIONS, served.adopt]:
        serve_change(change)
    serve("undo", _ToReverse, lambda given: served.files.reverse(given.version, "undo"))
    serve("redo", _ToReverse, lambda given: served.files.reverse(given.version, "redo"))
    serve("ask", _ToAsk, lambda given: served.ask(given.question))
    serve("stop", _ToAsk, lambda given: served.stop(given.question))


def _own_arguments(change: Callable[..., Action]) -> dict[str, Any]:
    """Those after the family, each with its type and default as pydantic takes them."""
    _family, *parameters = inspect.signature(change).parameters.values()
    return {one.name: (one.annotation, ... if one.default is one.empty else one.default) for one in parameters}


def _explain_failures(app: Flask, served: PageState) -> None:
    @app.errorhandler(ChangedElsewhere)
    def changed(_error: Exception) -> Response:
        reason = "The table was changed elsewhere, so this was not done. Look, then try again."
        return _json({"errors": [reason], "state": served.state()}, HTTPStatus.CONFLICT)

    @app.errorhandler(cs.InputError)
    def refused(error: cs.InputError) -> Response:
        reply = {"errors": error.args, "offer": getattr(error, "offer", None)}
        if getattr(error, "took_back_its_start", False):
            reply["stateBeforeTyping"] = served.state()
        return _json(reply, HTTPStatus.UNPROCESSABLE_ENTITY)

    @app.errorhandler(OSError)
    def not_saved(error: OSError) -> Response:
        return _json({"errors": [of_system_error(error)]}, HTTPStatus.UNPROCESSABLE_ENTITY)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")
