import numba
import numpy as np
import pytest
from scipy import stats

from cardslap_simulate.compiling import stream
from cardslap_simulate.compiling.jit import records


@numba.njit
def draws(state, count):
    return [np.uint64(stream.draw(state)) for _ in range(count)]


@numba.njit
def started(state, seed, game):
    stream.start(state, seed, game)
    return state


def fresh(seed=0, game=0):
    return started(records(stream.Stream)[0], np.uint64(seed), game)


def test_published_test_vectors():
    """The first values of NumPy's sfc64-testset-1.csv, whose seed is 0xdeadbeaf."""
    state = np.random.SFC64(0xDEADBEAF).state["state"]["state"].view(records(stream.Stream).dtype)[0]
    assert draws(state, 3) == [0xA475F55FBB6BC638, 0xB2D594B6C29D971C, 0x275BC4ECE4484FB1]


def test_the_stream_is_numpys_sfc64():
    theirs, ours = np.random.SFC64(), fresh(5, 7)
    theirs.state = theirs.state | {"state": {"state": np.array(ours.tolist(), np.uint64)}}
    assert draws(ours, 10_000) == theirs.random_raw(10_000).tolist()


def test_neighbouring_seeds_and_games_share_nothing():
    streams = np.array([draws(fresh(seed, game), 200) for seed in range(30) for game in range(30)], np.uint64)
    assert len(np.unique(streams)) == streams.size
    differing_bits = np.bitwise_count(streams[1:, 0] ^ streams[:-1, 0])
    assert abs(differing_bits.mean() - 32) <= 4.5 * 4 / np.sqrt(len(differing_bits))


@numba.njit
def shuffles(state, times):
    counts = np.zeros((4, 4, 4, 4))
    for _ in range(times):
        cards = np.arange(4)
        stream.shuffle(state, cards, 4)
        counts[cards[0], cards[1], cards[2], cards[3]] += 1
    return counts


def test_every_order_of_a_shuffle_is_equally_likely():
    counts = shuffles(fresh(), 480_000)
    assert np.count_nonzero(counts) == 24
    assert stats.chisquare(counts[counts > 0]).pvalue > 1e-5


@numba.njit
def below_many(state, bound, times):
    return np.array([stream.below(state, bound) for _ in range(times)])


def test_below_has_no_bias_even_where_a_plain_product_has_much():
    """Without rejection, values below 3 * 2**29 would come with chances 3:3:2 by their remainder."""
    assert stats.chisquare(np.bincount(below_many(fresh(), 3 << 29, 90_000) % 3)).pvalue > 1e-5


@numba.njit
def exponentials(state, times):
    return np.array([stream.exponential(state) for _ in range(times)])


def test_the_exponential_draw_is_minus_the_log_of_a_uniform_one():
    uniform = (np.array(draws(fresh(), 100_000), np.uint64) & np.uint64(2**53 - 1) | np.uint64(1)) / 2**53
    assert exponentials(fresh(), 100_000) == pytest.approx(-np.log(uniform), abs=1e-8)
