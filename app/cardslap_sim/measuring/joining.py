"""Joins the people of several files by name."""

import numpy as np

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import plain
from cardslap_sim.measuring.lab_files.reading import Reading, Times
from cardslap_sim.measuring.messages import MAX_NAMED, some, warn
from cardslap_simulate.settings.reading import quoted


def sittings_by_name(readings: list[Reading], *, pooled: bool) -> dict[str, list[Times]]:
    """`mia` is `Mia`, as in a config. Pooled files take the first one's name."""
    people: dict[str, list[Times]] = {}
    first_seen: dict[str, tuple[str, Reading]] = {}  # the spelling and the file, by the name in lower case
    for reading in readings:
        repeated = []
        for spelling, sittings in reading.people.items():
            key = "" if pooled else plain(spelling)
            name, first = first_seen.setdefault(key, (spelling, reading))
            earlier = people.setdefault(name, [])
            if earlier and _is_reflex_test(earlier[0]) != _is_reflex_test(sittings[0]):
                raise InputError(
                    f"{quoted(name)} is in both {first.source} and {reading.source}, but only one is from the reflex "
                    "test. Times from different tasks cannot be pooled, so fit each file alone"
                )
            # Each save from the reflex test holds the earlier sittings too.
            new = [sitting for sitting in sittings if not _is_among(sitting, earlier)]
            if len(new) < len(sittings):
                repeated.append(name)
            earlier.extend(new)
        if repeated:
            names = some(repeated, MAX_NAMED, "and")
            warn(f"{reading.source} repeats a sitting of {names} from an earlier file. It counts once.")
    return people


def _is_reflex_test(sitting: Times) -> bool:
    return sitting.difficulty is not None


def _is_among(sitting: Times, others: list[Times]) -> bool:
    return any(np.array_equal(sitting.ms, other.ms, equal_nan=True) for other in others)
