"""How often 95% intervals hold a value that is known. Run this file to print the table in docs/statistics.md."""

import numpy as np
from scipy import stats

import cardslap_sim as cs


def flawless(count, **settings):
    return [{"name": f"P{seat + 1}", "profile": "perfect", **settings} for seat in range(count)]


# One race decides this game, so its length is that of the quicker of two draws, which is known exactly.
ONE_RACE = {
    "players": flawless(2, flip_ms=0, reflex={"dist": "gamma", "mean": 60_000, "sd": 60_000}),
    "rules": {"deal": ["5 2", "5 3"], "time_limit_min": 0, "pickup_ms": 0},
}
QUICKER_OF_TWO = stats.expon(scale=0.5)
SHORT = {"time_limit_min": 1}

# A config, a metric, its true value, and whether that is a difference from the baseline.
CASES = {
    "a skewed mean": (ONE_RACE | {"games": 300}, "minutes", QUICKER_OF_TWO.mean(), False),
    "a quantile": (ONE_RACE | {"games": 1000}, "minutes.p90", QUICKER_OF_TWO.ppf(0.9), False),
    "a rate near 0": (
        ONE_RACE
        | {
            "games": 1000,
            "players": [{"slap_share": 0.005}, {"slap_share": 0.995}],
            "set": {"players.*.false_slap": 0, "players.*.out_of_turn": 0},
        },
        "win_rate.P1",
        0.005,
        False,
    ),
    "a share": ({"players": 4, "rules": SHORT, "games": 400}, "slap_share.P1", 0.25, False),
    "unfairness, 4 equal players": ({"players": 4, "rules": SHORT, "games": 1000}, "unfairness", 0, False),
    "unfairness, 16 equal players": ({"players": 16, "rules": SHORT, "games": 1600}, "unfairness", 0, False),
    "a difference, correlated": (
        {"players": 2, "rules": SHORT | {"first": "P1"}, "games": 1000, "variants": {"v": {"rules.first": "P2"}}},
        "cards",
        0,
        True,
    ),
    "a difference of rates, correlated": (
        {"players": 2, "rules": SHORT, "games": 1000, "variants": {"v": {"rules.penalty_cards": 2}}},
        "win_rate.P1",
        0,
        True,
    ),
    # The target lies right at the width after 10,000 games, so the data decide when each run stops.
    "a mean, stopped by precision": (
        ONE_RACE | {"games": 10**6, "precision": {"minutes": 0.0098}},
        "minutes",
        QUICKER_OF_TWO.mean(),
        False,
    ),
}


def coverage(case, runs):
    config, metric, truth, is_difference = CASES[case]
    config = {"game": "ratscrew", "keep_games": 0} | config
    outcomes = (cs.run(config, seed=seed, threads=1)._summary.outcomes[-1] for seed in range(runs))
    found = [(outcome.versus_baseline if is_difference else outcome.metrics)[metric] for outcome in outcomes]
    return np.mean([estimate.low <= truth <= estimate.high for estimate in found])


if __name__ == "__main__":
    for case in CASES:
        print(f"| {case} | {coverage(case, 4000):.1%} |", flush=True)
