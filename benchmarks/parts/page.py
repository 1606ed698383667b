"""The page's server, asked as its scripts ask it, with no browser and no socket."""

import time
from pathlib import Path
from typing import Any

from cardslap_sim.ui.page_state import PageState
from cardslap_sim.ui.routes import make_app

_POLL_SECONDS = 0.05


class Page:
    def __init__(self, config: Path) -> None:
        self._client = make_app(PageState(config), "token", ["localhost"]).test_client()

    def state(self) -> dict[str, Any]:
        return self._client.get("/state?token=token").json

    def post(self, action: str, **arguments: Any) -> None:
        reply = self._client.post(f"/{action}?token=token", json=arguments)
        assert reply.status_code == 200, reply.text

    def wait_for(self, question: str, *, to_the_end: bool = True) -> None:
        """Or only until it first shows something."""
        while (inquiry := self.state()[question])["busy"] and (to_the_end or not inquiry["result"]):
            time.sleep(_POLL_SECONDS)
        assert inquiry["result"], inquiry["errors"]
