"""What was learned from `played`, as a folder keeps it."""

from typing import NamedTuple, Self

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.storage.folder import Folder

_FILE = "state/learned-1.json.gz"


class Learned(NamedTuple):
    offsets: dict[str, Floats]  # from each unknown's value in force, by path. Entry i of all is one plausible table
    doubted: list[int]  # the entries that no plausible table would give

    def save(self, folder: Folder) -> None:
        folder.add_json(
            _FILE, {"offsets": {path: own.tolist() for path, own in self.offsets.items()}, "doubted": self.doubted}
        )
        folder.commit()

    @classmethod
    def read(cls, folder: Folder) -> Self:
        saved = folder.read_json(_FILE)
        return cls({path: np.array(own) for path, own in saved["offsets"].items()}, saved["doubted"])


NOTHING = Learned({}, [])
