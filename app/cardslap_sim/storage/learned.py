"""What was learned from `played`, as a folder keeps it."""

from typing import NamedTuple, Self

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.storage.folder import Folder

_FILE = "state/learned-1.json.gz"


class Learned(NamedTuple):
    # By each unknown's path, how far it may be from its setting. Item i of every array makes one plausible table.
    offsets: dict[str, Floats]
    doubted: list[int]  # the entries of `played` that no plausible table would give

    def save(self, folder: Folder) -> None:
        offsets = {path: values.tolist() for path, values in self.offsets.items()}
        folder.add_json(_FILE, {"offsets": offsets, "doubted": self.doubted})
        folder.commit()

    @classmethod
    def read(cls, folder: Folder) -> Self:
        saved = folder.read_json(_FILE)
        offsets = {path: np.array(values) for path, values in saved["offsets"].items()}
        return cls(offsets, saved["doubted"])


NOTHING = Learned({}, [])
