"""Joins the people of several files by name."""

import numpy as np

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import plain
from cardslap_sim.people.lab_files.reading import Reading, Sitting
from cardslap_sim.people.messages import some, warn
from cardslap_simulate.settings.reading import quoted


def sittings_by_name(readings: list[Reading], *, pooled: bool) -> dict[str, list[Sitting]]:
    """`mia` is `Mia`, as in a config. Pooled files take the first one's name."""
    people: dict[str, list[Sitting]] = {}
    first_seen: dict[str, tuple[str, Reading]] = {}
    for reading in readings:
        repeated = []
        for spelling, sittings in reading.people.items():
            name, first = first_seen.setdefault("" if pooled else plain(spelling), (spelling, reading))
            earlier = people.setdefault(name, [])
            if earlier and (earlier[0].difficulty is None) != (sittings[0].difficulty is None):
                raise InputError(
                    f"{quoted(name)} is in both {first.path} and {reading.path}, but only one is from the reflex "
                    "test. Times from different tasks cannot be pooled, so fit each file alone"
                )
            # Each save from the reflex test holds the earlier rounds too.
            new = [
                one for one in sittings if not any(np.array_equal(one.ms, old.ms, equal_nan=True) for old in earlier)
            ]
            repeated += [name] * (len(new) < len(sittings))
            earlier += new
        if repeated:
            warn(
                f"{reading.path} repeats a sitting of {some(repeated, 5, 'and')} from an earlier file. It counts once."
            )
    return people
