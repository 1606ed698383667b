import subprocess

import pytest

from support import COMMAND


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
    yield lambda *options: started.append(Served(*options)) or started[-1]
    for served in started:
        if not served.process.stderr.closed:
            assert "Traceback" not in served.kill()
