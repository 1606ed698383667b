"""Asks the server as the page does, with no browser and no socket."""

import json
import time
from pathlib import Path

import pytest

from cardslap_sim.ui.page_state import PageState
from cardslap_sim.ui.routes import make_app

HOST = "127.0.0.1:8000"


def sitting(ms, *, doubles=40, wrong=0):
    """Trials with this many doubles caught in about `ms`, and this many of 96 plain cards slapped."""
    caught = [f"7H,double,{ms + number}.5" for number in range(doubles)]
    missed = ["7H,double,"] * (40 - doubles)
    return caught + missed + ["2S,none,300.0"] * wrong + ["2S,none,"] * (96 - wrong)


class Page:
    """Each has a server of its own, so a new one is as after a restart."""

    def __init__(self, config="config.yaml"):
        self.table = PageState(Path(config))
        self.client = make_app(self.table, "secret", [HOST]).test_client()

    def get(self, path):
        return self.client.get(f"http://{HOST}{path}?token=secret", buffered=True)

    def post(self, action, text):
        return self.client.post(f"http://{HOST}/{action}?token=secret", data=text, content_type="application/json")

    def state(self):
        return self.get("/state").json

    def send(self, action, **arguments):
        return self.post(action, json.dumps({"version": self.table.files.current().id} | arguments))

    def do(self, action, status=200, **arguments):
        response = self.send(action, **arguments)
        assert response.status_code == status, response.text
        return response.json

    def refusal(self, action, **arguments):
        return " ".join(self.do(action, 422, **arguments)["errors"])

    def player(self, name):
        return next(one for one in self.state()["settings"]["players"] if one["name"] == name)

    def person(self, name):
        return next(one for one in self.state()["people"] if one["name"] == name)

    def games(self, page=0):
        """The newest comes first."""
        return self.get(f"/games/{page}").json["games"]

    def mend(self, game, status=200, **details):
        """As the form does, which sends back whatever was not touched."""
        as_listed = {key: game[key] for key in ("key", "wins", "minutes", "totals")}
        as_listed["tokens"] = game["tokens"] if game["hasTokensNoted"] else None
        return self.do("mend_game", status, **as_listed | details)

    def finished(self, job="answer"):
        for asked in range(2000):
            found = self.state()[job]
            if not found["busy"]:
                return found
            time.sleep(min(0.005 * asked, 0.1))  # asking takes time from the job
        pytest.fail(f"{job} never ended")


def files():
    """The config, the sittings and the marks of the night, byte for byte."""
    paths = Path("config.yaml"), Path("config-reflexes.csv"), Path(".config.yaml.history/night.json")
    return [path.read_bytes() if path.exists() else None for path in paths]
