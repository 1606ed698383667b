"""The page's server: its guards, and the file that it keeps."""

import http.client
import json
import mimetypes
import signal
import socket
import threading
import warnings
from pathlib import Path

import pytest
from click.testing import CliRunner

import cardslap_sim as cs
from cardslap_sim.cli.page_command import ui
from cardslap_sim.learning import job as learning
from cardslap_sim.ui import inquiries, serving
from cardslap_sim.ui.routes import MOST_BYTES
from support import BY_AGE, HAND_WRITTEN, cli, write_config
from ui.client import Page

pytestmark = pytest.mark.filterwarnings("ignore:With under 30 draws")


@pytest.fixture
def page(open_page):
    return open_page(HAND_WRITTEN, answers=True)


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


@pytest.mark.parametrize(("options", "address"), [(["--lan"], "127.0.0.2"), (["--address", "127.0.0.3"], "127.0.0.3")])
def test_lan_adds_one_address_with_a_qr_code_and_says_who_can_reach_it(here, monkeypatch, options, address):
    listening = []

    def run(server):
        listening.extend(host for host, _ in server._server.effective_listen)
        server._server.close()

    monkeypatch.setattr(serving, "home_address", lambda: "127.0.0.2")
    monkeypatch.setattr(serving.Server, "run", run)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    done = CliRunner().invoke(ui, ["--no-open", *options], catch_exceptions=False, color=True)
    ours, phones, *code = done.stdout.splitlines()
    assert listening == ["127.0.0.1", address]
    assert phones == ours.replace("127.0.0.1", address)
    white_on_black = "\x1b[38;5;231m\x1b[48;5;16m"
    assert len(code) > 10
    assert all(line.startswith(white_on_black) for line in code)
    assert "Anyone on your network" in done.stderr
    assert "--address" in done.stderr


@pytest.mark.parametrize("typed", ["", "my laptop", "0.0.0.0", "127.0.0.1", "192.168.1"])
def test_an_address_that_no_phone_could_open_is_refused(typed):
    with pytest.raises(cs.InputError, match="--address"):
        serving.chosen_address(typed)


def test_media_types_do_not_depend_on_the_system(open_page, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    page = open_page(HAND_WRITTEN)
    types = [page.get(path).mimetype for path in ("/", "/static/page.css", "/static/page.js")]
    assert types == ["text/html", "text/css", "text/javascript"]


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("edit", '"typing": ""'),
        ("edit", '"changes": []'),
        ("edit", '"changes": {"seed": 1}, "drop_what_if": 1'),
        ("edit", '"changes": {"title": ' + "[" * 40_000 + "]" * 40_000 + "}"),
        ("edit", '"changes": {"title": ' + "[" * 150 + "]" * 150 + "}"),
        ("edit", '"changes": {"title": NaN, "seed": 1e999}'),
        ("edit", r'"changes": {"\ud83e": 1}'),
        ("rename", r'"name": "Mia", "to": "Mia \ud83e"'),
        ("add_sitting", r'"name": "\udd8a", "trials": ["7H,double,400.0"]'),
        ("set_age", '"name": "Mia", "age": 1' + "0" * 5000),
        ("set_minutes", '"minutes": NaN'),
        ("set_game", '"game": "snap"'),
        ("won", '"name": "Nobody"'),
        ("remove_game", '"key": "0"'),
    ],
    ids=lambda value: value[:40],
)
def test_a_request_that_is_not_the_pages_is_refused(open_page, action, arguments):
    page = open_page(HAND_WRITTEN)
    assert page.post(action, f'{{"version": null, {arguments}}}').status_code in (400, 422)
    assert Path("config.yaml").read_text(encoding="utf-8") == HAND_WRITTEN
    assert not Path("config-reflexes.csv").exists()


def test_an_edit_made_elsewhere_is_never_overwritten(page):
    seen = page.state()["version"]
    write_config(theirs := HAND_WRITTEN.replace("age: 8", "age: 9"))
    for action, body in (("edit", {"changes": {"seed": 1}}), ("won", {"name": "Mia"}), ("take_back", {}), ("undo", {})):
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
    for scenario, headlines in zip(("baseline", "what if"), shown["scenarios"], strict=True):
        theirs = results.summary.query("scenario == @scenario").set_index("metric").value
        assert {"minutes.median", "win_rate.Mia"} <= {one["metric"] for one in headlines}
        for one in headlines:
            assert one["value"] == pytest.approx(theirs[one["metric"]])
            assert one["figure"] == results.highlights[scenario][one["metric"]]["figure"]


@pytest.mark.slow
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
    assert not page.state()["report"]["isCurrent"]
    assert page.get("/report").mimetype == "text/html"  # for whoever has it open, and reloads it
    assert Page().get("/report").mimetype == "text/plain"


def test_a_search_stops_when_the_wishes_change(open_page):
    page = open_page({"game": "ratscrew", "players": BY_AGE, "balance": {"budget": 10**10}})
    assert page.do("ask", question="fair")["fair"]["busy"]
    search = page.do("set_minutes", minutes=20)["fair"]
    assert (search["busy"], search["wasStopped"]) == (False, True)


@pytest.mark.slow
def test_an_answer_that_was_cut_short_by_a_slip_in_the_file_is_finished_afterwards(page):
    write_config(config := {"game": "ratscrew", "players": 2, "games": 60_000})
    page.state()
    write_config("game: [")
    page.state()
    write_config(config)
    assert page.finished()["result"]["isFinal"]


def test_each_thread_keeps_its_own_warnings_whatever_a_library_left_behind():
    warnings.simplefilter("ignore")  # as when two threads leave `catch_warnings` in the wrong order
    caught = {"Dad": [], "Mia": []}
    both_are_listening = threading.Barrier(2)

    def warn(name):
        with inquiries.caught_warnings(caught[name]):
            both_are_listening.wait()
            warnings.warn(name, stacklevel=1)
            both_are_listening.wait()

    threads = [threading.Thread(target=warn, args=[name]) for name in caught]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert caught == {"Dad": ["Dad"], "Mia": ["Mia"]}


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
