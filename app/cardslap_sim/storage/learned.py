"""What was learned from `played`, as a folder keeps it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from cardslap_analysis.statistics.checks import Check
from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.storage.folder import Folder

_FILE = "state/learned-1.json.gz"


class Learned(NamedTuple):
    # By each unknown's path, how far it may be from its setting. Item i of every array makes one plausible table.
    offsets: dict[str, Floats]
    checks: Sequence[Check] = ()
    warnings: Sequence[str] = ()  # about single entries

    def save(self, folder: Folder) -> None:
        offsets = {path: values.tolist() for path, values in self.offsets.items()}
        checks = [check._asdict() for check in self.checks]
        folder.add_json(_FILE, {"offsets": offsets, "checks": checks, "warnings": list(self.warnings)})
        folder.commit()

    @classmethod
    def read(cls, folder: Folder) -> Self:
        saved = folder.read_json(_FILE)
        offsets = {path: np.array(values) for path, values in saved["offsets"].items()}
        return cls(offsets, [Check(**check) for check in saved["checks"]], saved["warnings"])


NOTHING = Learned({})
