"""What holds for any rules and any table. `test_bounds.py` runs these again with bounds checks on."""

from collections import Counter
from unittest import mock

import numpy as np
import pytest
from hypothesis import given

import cardslap_sim as cs
from cardslap_sim.engine.chunks import play_arrays
from cardslap_simulate.games.ratscrew import packing as ratscrew_packing
from cardslap_simulate.games.ratscrew.scalar import state as ratscrew_state
from cardslap_simulate.games.ratuki import packing as ratuki_packing
from cardslap_simulate.games.ratuki.scalar import state as ratuki_state
from random_tables import ratscrew_tables, ratuki_tables
from support import metrics, perfect, ratscrew, ratuki, rows, work_of


def last_state(packing, config):
    """The kernel's own records after a game."""
    work = work_of(config)
    with mock.patch.object(packing, "play_games", wraps=packing.play_games) as kernel:
        play_arrays(work, 0, 1)
    (games,) = [one for one in kernel.call_args.args if "stream" in (getattr(one, "dtype", np.dtype(int)).names or ())]
    return games[0], work.packed.table[0]


@given(ratscrew_tables())
def test_ratscrew_ends_or_is_cut_and_replays_as_it_was_played(config):
    played = rows(config, 20, threads=1)
    assert ((played.status == "finished") | (played.cards == 400)).all()
    assert (played.cards <= 400).all()
    replay = cs.replay(config, game=19)
    assert {key: value for key, value in replay.row.items() if value is not None} == played.iloc[19].dropna().to_dict()
    counts = replay.events.filter(regex=r"^cards\.|^pile$")
    assert counts.sum(axis=1).nunique() == 1
    assert (counts >= 0).all(axis=None)
    assert replay.events.minutes.is_monotonic_increasing


@given(ratscrew_tables())
def test_no_ratscrew_card_is_lost_or_doubled(config):
    game, table = last_state(ratscrew_packing, config)
    found = []
    for place in [*range(table["players"]), ratscrew_state.PILE]:
        for _ in range(game["held"][place]):
            found.append(game["link"][place])
            place = found[-1] >> ratscrew_state.PLACE_SHIFT & 0xFFFF
    assert sorted(found) == sorted(table["deck"][: table["deck_size"]])


@given(ratuki_tables())
def test_ratuki_keeps_count_and_replays_as_it_was_played(config):
    replay = cs.replay(config, game=2)
    played = rows(config, 3, threads=1).iloc[2]
    assert {key: value for key, value in replay.row.items() if value is not None} == played.dropna().to_dict()
    events = replay.events
    assert events.minutes.is_monotonic_increasing
    on_stacks = events.event.isin(["open", "build", "take"]).groupby(events["round"]).cumsum()
    unplayed = events.filter(regex=r"^cards\.").sum(axis=1)
    assert (unplayed + on_stacks == unplayed[0]).all()
    assert (events.filter(regex=r"^taken\.").sum(axis=1) <= on_stacks).all()


@given(ratuki_tables())
def test_each_ratuki_card_is_in_exactly_one_place(config):
    game, table = last_state(ratuki_packing, config)
    players = table["players"]
    unplayed = Counter()
    for hand in game["hands"][:players]:
        own = Counter(hand["ring"][np.arange(hand["draw_top"], hand["junk_end"]) % ratuki_state.RING].tolist())
        own.update({kind: int(slots).bit_count() for kind, slots in enumerate(hand["slots"])})
        assert all(own[kind] <= table["copies"][kind] for kind in own)
        unplayed += own
    assert [unplayed[kind] for kind in range(7)] == list(game["unplayed"])
    played = game["height"].sum() + game["hands"]["taken"][:players].sum()
    assert unplayed.total() + played == players * table["deck_size"]


@pytest.mark.parametrize(
    "config",
    [
        ratscrew(3, direction="counterclockwise", penalty_to="opponents"),
        ratscrew(perfect(0, 0, 0, 0), slap_in="never"),
        ratscrew(perfect(*[-900] * 16), time_limit_min=3),
        ratscrew(perfect(0, 0, 0, gamble={"pile": 3}), max_cards=2000),
        ratuki(5, rounds=1),
        ratuki(perfect(0, 0, 0), rounds=1),
    ],
)
def test_equal_players_win_equally(config):
    games = 24_000
    wins = metrics(config, games=games).value.filter(regex=r"^win_rate\.")
    assert wins.sum() > 0.5
    assert (wins - wins.mean()).abs().max() <= 4.5 * np.sqrt(wins.mean() / games)
