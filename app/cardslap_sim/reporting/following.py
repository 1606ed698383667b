"""The two tables of games that were followed."""

from collections.abc import Sequence

import pandas as pd

from cardslap_analysis.statistics.chances import chances, course_of, is_followed
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.engine.playing import positions_again
from cardslap_sim.engine.pools import open_pool
from cardslap_sim.engine.progress import Progress
from cardslap_sim.storage.rows import POSITIONS
from cardslap_sim.storage.store import FolderStore, Store

_EVERYONE = "*"
_FIGURES = {"value": "int64", "positions": "int64", "chance": "float64", "low": "float64", "high": "float64"}


def chances_frame(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    rows = [
        (outcome.name, player, by, found.value, found.positions, *found.estimate)
        for outcome in filter(is_followed, outcomes)
        for player, names in [(_EVERYONE, outcome.names), *((name, [name]) for name in outcome.names)]
        for by in course_of(outcome).visits
        for found in chances(outcome, by, names)
    ]
    return pd.DataFrame(rows, columns=["scenario", "player", "by", *_FIGURES]).astype(_FIGURES)


def positions_frame(store: Store) -> pd.DataFrame:
    if isinstance(store, FolderStore) and POSITIONS in store.parts:
        return store.parts[POSITIONS].rows().to_pandas()
    with open_pool(None, None, Progress(None)) as pool:
        return positions_again(store, pool).to_pandas()
