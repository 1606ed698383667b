"""What holds for any rules and any table. `test_bounds.py` runs these again with bounds checks on."""

from collections import Counter
from unittest import mock

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki

import cardslap_sim as cs
from cardslap_sim.engine.chunks import play_arrays
from cardslap_simulate.games.ratscrew import packing as ratscrew_packing
from cardslap_simulate.games.ratscrew.quick_paths import PLAIN
from cardslap_simulate.games.ratscrew.scalar import state as ratscrew_state
from cardslap_simulate.games.ratuki import packing as ratuki_packing
from cardslap_simulate.games.ratuki.scalar import state as ratuki_state
from cardslap_simulate.games.slap import packing as slap_packing
from cardslap_simulate.games.slap.scalar import state as slap_state
from cardslap_simulate.slapping.scalar.state import PLACE_SHIFT
from random_tables import COUNT, random_tables
from support import metrics, perfect, rows, work_of

pytestmark = pytest.mark.filterwarnings("ignore:With under 30")


@pytest.fixture(params=range(COUNT))
def ratscrew_table(request):
    return random_tables("ratscrew")[request.param]


@pytest.fixture(params=range(COUNT))
def ratuki_table(request):
    return random_tables("ratuki")[request.param]


def last_state(packing, config):
    """The kernel's own records after a game."""
    work = work_of(config)
    with mock.patch.object(packing, "play_games", wraps=packing.play_games) as kernel:
        play_arrays(work, 0, 1)
    (games,) = [one for one in kernel.call_args.args if "stream" in (getattr(one, "dtype", np.dtype(int)).names or ())]
    return games[0], work.packed.table[0]


def test_ratscrew_ends_or_is_cut_and_keeps_count(ratscrew_table):
    played, most = rows(ratscrew_table, 20, threads=1), ratscrew_table["rules"]["max_cards"]
    assert ((played.status == "finished") | (played.cards == most)).all()
    assert (played.cards <= most).all()
    replay = cs.replay(ratscrew_table, game=19)
    counts = replay.events.filter(regex=r"^cards\.|^pile$")
    assert counts.sum(axis=1).nunique() == 1
    assert (counts >= 0).all(axis=None)


def test_ratscrews_plain_copy_plays_the_same_games_as_the_general_one():
    for config in random_tables("ratscrew", COUNT, PLAIN):
        work = work_of(config)
        plain = play_arrays(work, 0, 20 * work.inputs.block if work.inputs.block < 10 else work.inputs.block)
        work.packed.table["is_general"] = True
        general = play_arrays(work, 0, len(plain["cards"]))
        assert all(np.array_equal(plain[name], general[name]) for name in plain if name != "loose"), config


def cards_in(game, lists):
    found = []
    for place in lists:
        for _ in range(game["held"][place]):
            found.append(game["link"][place])
            place = found[-1] >> PLACE_SHIFT & 0xFFFF
    return found


def test_no_ratscrew_card_is_lost_or_doubled(ratscrew_table):
    game, table = last_state(ratscrew_packing, ratscrew_table)
    found = cards_in(game, [*range(table["players"]), ratscrew_state.PILE])
    assert sorted(found) == sorted(table["deck"][: table["deck_size"]])


def test_no_card_of_a_slap_game_is_lost_or_doubled():
    for config in random_tables("slap"):
        game, table = last_state(slap_packing, config)
        found = cards_in(game, range(slap_state.FIRST_PLACE))
        assert len(found) == len(set(found)) == table["hand_size"][0].sum(), config
        assert set(found) <= set(table["deck"][: table["deck_size"]])


def test_ratuki_keeps_count(ratuki_table):
    events = cs.replay(ratuki_table, game=2).events
    on_stacks = events.event.isin(["open", "build", "take"]).groupby(events["round"]).cumsum()
    unplayed = events.filter(regex=r"^cards\.").sum(axis=1)
    assert (unplayed + on_stacks == unplayed[0]).all()
    assert (events.filter(regex=r"^taken\.").sum(axis=1) <= on_stacks).all()


def test_each_ratuki_card_is_in_exactly_one_place(ratuki_table):
    game, table = last_state(ratuki_packing, ratuki_table)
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
