import datetime
import subprocess
import threading

import pytest
from werkzeug.serving import make_server

from cardslap_sim.ui import nights, questions
from cardslap_sim.ui.routes import make_app
from support import COMMAND, write_config
from ui.client import Page

SIZES = {
    "small phone": {"width": 320, "height": 640},
    "phone": {"width": 390, "height": 800},
    "desktop": {"width": 1280, "height": 800},
}


class Served:
    """A real `cardslap-sim ui`, on loopback."""

    def __init__(self, *options):
        command = [*COMMAND, "ui", "--no-open", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.link = self.process.stdout.readline().strip()
        self.root, _, self.token = self.link.partition("/?token=")

    def kill(self):
        """Returns what it wrote to stderr."""
        self.process.kill()
        return self.process.communicate()[1]


@pytest.fixture
def serve(here):
    started = []

    def start(*options):
        started.append(Served(*options))
        return started[-1]

    yield start
    for served in started:
        if not served.process.stderr.closed:
            assert "Traceback" not in served.kill()


@pytest.fixture
def open_page(here, monkeypatch):
    """Writes a config and serves it. Unless the test needs the answers, no games are played."""
    opened = []

    def open_with(config=None, *, answers=False):
        if config:
            write_config(config)
        if not answers:
            monkeypatch.setitem(questions.QUESTIONS, "answer", lambda _family, _job: None)
        opened.append(Page())
        return opened[-1]

    yield open_with
    for page in opened:
        for question in questions.QUESTIONS:
            page.table.stop(question)


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's time at 23:40 on 26 December 2026. `wait(minutes=5)` moves it on."""
    times = [datetime.datetime(2026, 12, 26, 23, 40)]
    monkeypatch.setattr(nights, "now", lambda: times[-1])
    return lambda **length: times.append(times[-1] + datetime.timedelta(**length))


@pytest.fixture
def new_tab(browser):
    """Each is in a browser of its own. None may meet a fault in a script, or ask for anything from elsewhere."""
    contexts, faults, requests = [], [], []

    def note_policy_fault(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_tab(size="desktop"):
        contexts.append(browser.new_context(viewport=SIZES[size], reduced_motion="reduce", has_touch=size != "desktop"))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(60_000)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", note_policy_fault)
        tab.on("request", lambda request: requests.append(request.url))
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
    assert all(url.startswith("http://127.0.0.1:") for url in requests)


@pytest.fixture
def tab(new_tab, request):
    return new_tab(getattr(request, "param", "desktop"))


@pytest.fixture
def link_to(open_page):
    """As `open_page`, but on a loopback port for a browser. It starts far sooner than the command."""
    servers = []

    def start(config=None, *, answers=False):
        table = open_page(config, answers=answers).table
        server = make_server("127.0.0.1", 0, None, threaded=True)
        host = f"127.0.0.1:{server.port}"
        server.app = make_app(table, "secret", [host])
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        servers.append(server)
        return f"http://{host}/?token=secret"

    yield start
    for server in servers:
        server.shutdown()
