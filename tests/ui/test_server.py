"""The page's server: its guards, and the file that it keeps."""

import http.client
import json
import signal
import socket
import threading
import time
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import cardslap_sim as cs
from cardslap_sim.cli.page import ui
from cardslap_sim.people import learning
from cardslap_sim.ui import serving
from cardslap_sim.ui.routes import MOST_BYTES, make_app
from cardslap_sim.ui.table import Table
from support import BY_AGE, HAND_WRITTEN, cli, write_config

pytestmark = pytest.mark.filterwarnings("ignore:With under 30 draws")

HOST = "127.0.0.1:8000"
TRIALS = [f"7H,{pattern},{time}" for ms in range(400, 440) for pattern, time in (("double", f"{ms}.5"), ("none", ""))]


class Page:
    """Asks as the page does."""

    def __init__(self):
        self.table = Table(Path("config.yaml"))
        self.client = make_app(self.table, "secret", [HOST]).test_client()

    def get(self, path):
        return self.client.get(f"http://{HOST}{path}?token=secret")

    def state(self):
        return self.get("/state").json

    def do(self, action, status=200, **body):
        body = {"version": self.table.file.current().id} | body
        response = self.client.post(f"http://{HOST}/{action}?token=secret", json=body)
        assert response.status_code == status, response.text
        return response.json

    def finished(self, job="answer"):
        for _ in range(2000):
            if not (found := self.state()[job])["busy"]:
                return found
            time.sleep(0.05)
        pytest.fail(f"{job} never ended")


@pytest.fixture
def page(here):
    write_config(HAND_WRITTEN)
    page = Page()
    yield page
    for question in ("answer", "fair", "report"):
        page.table.stop(question)


def ask(served, path="/state", body=None, **headers):
    connection = http.client.HTTPConnection(served.root.removeprefix("http://"))
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"} | headers)
    return connection.getresponse()


def test_only_the_link_or_its_cookie_gets_in_and_only_from_the_page_itself(serve):
    served = serve()
    assert served.root.startswith("http://127.0.0.1:")
    assert len(served.token) >= 20
    first = ask(served, f"/?token={served.token}")
    cookie, *flags = first.getheader("Set-Cookie").split("; ")
    assert (first.status, {"HttpOnly", "SameSite=Strict"} <= set(flags)) == (200, True)
    assert "default-src 'self'" in first.getheader("Content-Security-Policy")
    assert ask(served, Cookie=cookie, Origin=served.root).status == 200

    for path in ("/", "/state", "/config", "/static/page.js", "/state?token=wrong", "/state?token=%C3%A9"):
        refused = ask(served, path)
        assert (refused.status, refused.getheader("Set-Cookie")) == (403, None)
    assert ask(served, Cookie=cookie + "x").status == 403
    assert ask(served, Cookie=cookie, Host="cards.example").status == 403
    before = Path("config.yaml").read_bytes()
    edit = json.dumps({"version": json.load(ask(served, Cookie=cookie))["version"], "changes": {"seed": 1}})
    for origin in ("http://cards.example", "null", "http://127.0.0.1:1"):
        assert ask(served, "/edit", edit, Cookie=cookie, Origin=origin).status == 403
    assert ask(served, "/edit", edit, Cookie=cookie, **{"Content-Type": "text/plain"}).status == 415
    assert ask(served, "/edit", "{}", Cookie=cookie, **{"Content-Length": str(MOST_BYTES + 1)}).status == 413
    assert ask(served, "/static/../table.py", Cookie=cookie).status == 404
    assert Path("config.yaml").read_bytes() == before
    assert ask(served, "/edit", edit, Cookie=cookie).status == 200
    assert serve().token != served.token


def test_ctrl_c_stops_a_busy_server_at_once(serve):
    write_config({"game": "ratuki", "games": 10**9})
    served = serve()
    assert ask(served, f"/ask?token={served.token}", json.dumps({"question": "report"})).status == 200
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(timeout=20) == 0
    assert "Everything is saved" in served.kill()


def test_a_port_that_is_taken_or_a_folder_that_is_missing_is_named(here):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1:{port}" in cli("ui", "--no-open", "--port", port, status=2).stderr
    assert "nowhere is not a folder" in cli("ui", "nowhere/config.yaml", status=2).stderr
    assert not list(here.iterdir())


def test_lan_adds_one_address_with_a_qr_code_and_says_who_can_reach_it(here, monkeypatch):
    listening = []

    def run(server):
        listening.extend(host for host, _ in server._server.effective_listen)
        server._server.close()

    monkeypatch.setattr(serving, "home_address", lambda: "127.0.0.2")
    monkeypatch.setattr(serving.Server, "run", run)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    done = CliRunner().invoke(ui, ["--no-open", "--lan"], catch_exceptions=False)
    ours, phones, *code = done.stdout.splitlines()
    assert listening == ["127.0.0.1", "127.0.0.2"]
    assert phones == ours.replace("127.0.0.1", "127.0.0.2")
    assert sum("█" in line for line in code) > 10
    assert "Anyone on your network" in done.stderr


@pytest.mark.parametrize("body", [{}, {"changes": []}, {"changes": {}, "version": 3}, {"changes": {}, "correction": 1}])
def test_a_request_that_is_not_the_pages_is_refused(page, body):
    page.do("edit", 400, **body)


def test_an_edit_made_elsewhere_is_never_overwritten(page):
    seen = page.state()["version"]
    write_config(theirs := HAND_WRITTEN.replace("age: 8", "age: 9"))
    for action, body in (("edit", {"changes": {"seed": 1}}), ("won", {"name": "Mia"}), ("undo", {}), ("adopt", {})):
        page.do(action, 409, version=seen, **body)
    assert Path("config.yaml").read_text(encoding="utf-8") == theirs
    assert page.state()["settings"]["players"][1]["age"] == 9


def test_what_if_need_not_go_with_the_files_own_variants(page):
    variants = {"variants.fewer": {"rules.slaps": {"remove": ["double"]}}, "variants.what if": {"rules.slaps": ["run"]}}
    assert page.do("edit", changes=variants)["whatIf"]["rules"]["slaps"] == ["run"]


def test_a_broken_file_is_shown_with_its_line_and_left_alone(page):
    write_config(broken := HAND_WRITTEN.replace("- sandwich", "- sandwhich"))
    (fault,) = page.state()["faults"]
    assert fault["text"].startswith("config.yaml:13: rules.slaps")
    assert fault["line"].strip() == "- sandwhich"
    page.do("edit", 409, changes={"rules.slaps": ["double"]})
    assert Page().get("/config").text == broken


@pytest.mark.slow
@pytest.mark.remembering
def test_the_figures_are_those_of_run_and_other_rules_need_no_new_lesson(page, monkeypatch):
    page.finished()
    monkeypatch.setattr(learning, "_Learner", None)
    page.do("edit", changes={"rules.slap_in": "never", "variants.what if": {"rules.penalty_cards": 3}})
    shown, results = page.finished()["result"], cs.run("config.yaml")
    for scenario, highlights, wins in zip(("baseline", "what if"), shown["highlights"], shown["wins"], strict=True):
        assert highlights["minutes.median"] == results.highlights[scenario]["minutes.median"]
        theirs = results.summary.query("scenario == @scenario").set_index("metric").value
        assert {row["metric"]: row["value"] for row in wins} == pytest.approx(dict(theirs.filter(regex="^win_rate")))


def test_a_new_question_cancels_the_one_before(page):
    before = set(threading.enumerate())
    page.do("edit", changes={"played": None, "games": 10**11})
    page.do("ask", question="report")
    page.do("edit", changes={"games": 100})
    page.do("ask", question="report")
    assert page.finished("report")["result"]
    assert b"Sundays" not in page.get("/report").data
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    page.do("edit", changes={"seed": 2})
    assert page.get("/report").status_code == 409


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "without"),
    [
        ("ratscrew", ["hands", "slaps", "rules"]),
        ("ratuki", ["bonus", "rules"]),
        ("ratuki", ["bonus", "hand_size", "points_per_card", "rules"]),
    ],
)
def test_handicaps_that_are_not_welcome_are_taken_off_and_not_tried(page, game, without):
    players = [BY_AGE[0] | {"hands": "lap", "bonus": 3}, {"name": "Tom", "age": 13}]
    write_config(
        {
            "game": game,
            "players": players,
            "uncertainty": "typical",
            "games": 1,
            "balance": {"without": without, "budget": 300_000},
        }
    )
    before = page.state()["settings"]
    page.do("ask", question="fair")
    assert page.finished("fair")["result"]
    after, usual = page.do("adopt")["settings"], cs.schema()["$defs"]["Player"]["properties"]
    assert after["rules"] == before["rules"]
    assert all(player[key] == usual[key]["default"] for player in after["players"] for key in without[:-1])
    assert bool(after["series"]["step"]) == (game == "ratscrew")


@pytest.mark.filterwarnings("ignore")
def test_sittings_are_a_file_that_fit_reads_and_follow_a_new_name(page):
    for name in ("Mia", "Dad", "Mia"):
        page.do("add_sitting", name=name, trials=TRIALS)
    page.do("add_sitting", 422, name="Mia", trials=["=1+1,none,"])
    page.do("delete_sitting", name="Mia", round=1)
    sittings = page.do("rename", name="Mia", to="=Zoë")["reflexes"]["sittings"]
    assert [(one["name"], one["round"], one["cards"]) for one in sittings] == [("Dad", 1, 80), ("=Zoë", 2, 80)]
    assert set(pd.read_csv("config-reflexes.csv").player) == {"Dad", "'=Zoë"}

    fitted = cs.fit("config-reflexes.csv", ranges=True).players[1]
    hers = page.do("use_sittings", name="=Zoë")["settings"]["players"][1]
    assert (hers["reflex"], hers["age"], hers["shift_ms"]) == (fitted["reflex"], 8, fitted["shift_ms"])
    assert "no sitting" in page.do("use_sittings", 422, name="Gran")["errors"][0]


def test_a_file_of_sittings_that_a_spreadsheet_has_changed_is_left_alone(page):
    Path("config-reflexes.csv").write_text(theirs := "player;round;trial;card;pattern;rt_ms\nMia;1;1;7H;double;412,5\n")
    assert "left alone" in page.state()["reflexes"]["error"]
    page.do("add_sitting", 422, name="Mia", trials=TRIALS)
    assert Path("config-reflexes.csv").read_text() == theirs
