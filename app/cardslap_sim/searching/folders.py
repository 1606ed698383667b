"""A search's results folder. It has no plan, and goes by its config."""

from collections.abc import Callable
from typing import Any

from cardslap_sim.claiming import Claim, own_config
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.plan import digest
from cardslap_sim.errors import ConfigError
from cardslap_sim.storage.folder import Folder

ANSWER = "state/answer-1.json.gz"  # with it, the search is never made again, by any later version
ALREADY_FINISHED = "This search is already finished. To search again, add --overwrite."


def claim_of(command: str, loaded: Loaded, identity: Callable[[Loaded], Any]) -> Claim:
    """`identity` gives everything in a config that decides the search."""

    def is_in(folder: Folder) -> bool:
        try:
            return digest(identity(own_config(folder.path))) == digest(identity(loaded))
        except ConfigError:
            return False

    return Claim(command, loaded.stem, lambda: identity(loaded), is_in, is_in)
