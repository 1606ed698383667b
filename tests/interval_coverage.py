"""How often 95% intervals hold a value that is known. Run this file to print the figures in docs/statistics.md."""

import functools
import json
from dataclasses import replace

import numpy as np
from exact_tables import exact
from scipy import optimize, stats

import cardslap_sim as cs
from cardslap_analysis.statistics.chances import chances
from cardslap_sim.engine.chunks import play_chunk, prepare
from cardslap_sim.storage.learned import NOTHING
from support import SHARED, plan_of


def flawless(count, **settings):
    return [{"name": f"P{seat + 1}", "profile": "perfect", **settings} for seat in range(count)]


# One race decides this game, so its length is that of the quicker of two draws, which is known exactly.
ONE_RACE = {
    "players": flawless(2, flip_ms=0, reflex={"dist": "gamma", "mean": 60_000, "sd": 60_000}),
    "rules": {"deal": ["5 2", "5 3"], "time_limit_min": 0, "pickup_ms": 0},
}
QUICKER_OF_TWO = stats.expon(scale=0.5)
SHORT = {"time_limit_min": 1}

# In these the first player's flip is log-normal among draws, and is added to that race.
FLIP = stats.lognorm(np.log(4) / stats.norm.ppf(0.95) / 2, scale=0.2)
DRAWN_FLIP = ONE_RACE | {"games": 15_000, "set": {"players.P1.flip_ms": "6000 to 24000"}}
FLIPS = FLIP.ppf((np.arange(20_000) + 0.5) / 20_000)
LADDER = {"players": 3, "rules": SHORT, "games": 1200, "series": {"games": 12, "step": 5}}
FOLLOWED = {"players": 2, "rules": {"deck": "2 2 3 3 4 4 5 5 J Q", "time_limit_min": 3}, "follow": "all"}
LEVEL = "lead"  # in place of a metric: P1's chance when level


def with_drawn_flip(level, race=QUICKER_OF_TWO):
    """A quantile of the length."""
    return optimize.brentq(lambda minutes: race.cdf(minutes - FLIPS).mean() - level, 0, 9)


def quicker_by(times):
    """A variant in which P2 is so many times as quick, and the length of its race."""
    reflex = {"dist": "gamma", "mean": 60_000 / times, "sd": 60_000 / times}
    return {"variants": {"v": {"players.P2.reflex": reflex}}}, stats.expon(scale=1 / (1 + times))


def change_of_median(times, games, is_drawn):
    variant, race = quicker_by(times)
    if is_drawn:
        config, truth = DRAWN_FLIP, with_drawn_flip(0.5, race) - with_drawn_flip(0.5)
    else:
        config, truth = ONE_RACE, race.median() - QUICKER_OF_TWO.median()
    return config | variant | {"games": games}, "minutes.median", truth, True


def change_of_shares(before, after):
    """Whoever wins the one race wins the game, so their shares of slaps are their chances."""
    players = [player | {"slap_share": share} for player, share in zip(flawless(len(before)), before, strict=True)]
    variant = {f"players.P{seat}.slap_share": share for seat, share in enumerate(after, start=1)}
    rules = ONE_RACE["rules"] | {"deal": ["5 2", "5 3", *["7 8"] * (len(before) - 2)]}
    config = {"players": players, "rules": rules, "variants": {"v": variant}, "games": 2000}
    return config, "unfairness", np.ptp(after) / sum(after) - np.ptp(before) / sum(before), True


def uncertain_race(low, high, games=15_000):
    """A config in which P1's win rate is `wins(shift_ms)`, and the distribution of that shift."""
    players = flawless(2, reflex={"dist": "normal", "mean": 2000, "sd": 100})
    shift = stats.norm((low + high) / 2, (high - low) / 2 / stats.norm.ppf(0.95))
    return ONE_RACE | {"games": games, "players": players, "set": {"players.P1.shift_ms": f"{low} to {high}"}}, shift


def wins(shift_ms):
    return stats.norm.sf(shift_ms, scale=100 * np.sqrt(2))


EVEN, EVEN_SHIFT = uncertain_race(-100, 100)
LOPSIDED, LOPSIDED_SHIFT = uncertain_race(150, 400)


def skill(shift_ms):
    """Whoever won most of one half's 125 games is taken for the best."""
    is_picked = stats.binom.sf(62, 125, wins(shift_ms))
    return (2 * is_picked - 1) * (2 * wins(shift_ms) - 1)


def change_of_gap(low, high, ms):
    """As `unfairness` is defined, at 250 games a draw."""
    config, shift = uncertain_race(low, high, games=10_000)
    won, shifts = np.arange(251), shift.ppf((np.arange(1000) + 0.5) / 1000)[:, None]
    before, after = (stats.binom.pmf(won, 250, wins(shifts - by)).mean(axis=0) @ abs(won / 125 - 1) for by in (0, ms))
    return config | {"variants": {"v": {"players.P2.shift_ms": ms}}}, "unfairness", after - before, True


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
    "a mean, in draws": (DRAWN_FLIP, "minutes", FLIP.mean() + QUICKER_OF_TWO.mean(), False),
    "a quantile, in draws": (DRAWN_FLIP, "minutes.p90", with_drawn_flip(0.9), False),
    "a rate, in draws": (EVEN, "win_rate.P1", 0.5, False),
    "a small rate, in draws": (LOPSIDED, "win_rate.P1", LOPSIDED_SHIFT.expect(wins), False),
    "a share, in draws": (EVEN, "slap_share.P1", 0.5, False),
    "unfairness, in draws": (EVEN, "unfairness", EVEN_SHIFT.expect(lambda ms: abs(2 * wins(ms) - 1)), False),
    "a difference, in shared draws": (
        EVEN | {"variants": {"v": {"players.P2.shift_ms": 30}}},
        "win_rate.P1",
        EVEN_SHIFT.expect(lambda ms: wins(ms - 30)) - 0.5,
        True,
    ),
    "a rate, on a ladder": (LADDER, "win_rate.P1", 1 / 3, False),
    "unfairness, on a ladder": (LADDER, "unfairness", 0, False),
    "a rate of series": (
        EVEN | {"set": {}, "games": 600, "series": {"games": 3, "step": 0}},
        "winless_rate",
        0.25,
        False,
    ),
    "a rate, in draws of series": (
        EVEN | {"series": {"games": 10, "step": 0}},
        "repeat_rate",
        EVEN_SHIFT.expect(lambda ms: wins(ms) ** 2 + wins(-ms) ** 2),
        False,
    ),
    "a mean, from 1,000 games in draws": (
        DRAWN_FLIP | {"games": 1000},
        "minutes",
        FLIP.mean() + QUICKER_OF_TWO.mean(),
        False,
    ),
    "a rate, from 1,000 games in draws": (EVEN | {"games": 1000}, "win_rate.P1", 0.5, False),
    "a small rate, from 1,000 games in draws": (
        LOPSIDED | {"games": 1000},
        "win_rate.P1",
        LOPSIDED_SHIFT.expect(wins),
        False,
    ),
    # With `comeback: 1` everyone has fallen behind. A game comes back to a level position again and again.
    "a comeback, from 1,000 games in draws": (EVEN | {"comeback": 1, "games": 1000}, "comeback_chance.P1", 0.5, False),
    "a chance from a position": (FOLLOWED | {"games": 200}, LEVEL, 0.5, False),
    "a chance from a position, in draws": (FOLLOWED | {"games": 1000, "uncertainty": "typical"}, LEVEL, 0.5, False),
    "skill": (EVEN | {"games": 10_000}, "skill", EVEN_SHIFT.expect(skill), False),
    "a difference of medians": change_of_median(2, 1000, is_drawn=False),
    "a small difference of medians": change_of_median(1.02, 4000, is_drawn=False),
    "a difference of medians, in draws": change_of_median(2, 10_000, is_drawn=True),
    "a small difference of medians, from 1,000 games in draws": change_of_median(1.02, 1000, is_drawn=True),
    "a difference of unfairness, in draws": change_of_gap(-100, 100, 60),
    "a difference of unfairness, in nearly fair draws": change_of_gap(-18, 18, 10),
    "a difference of unfairness": change_of_shares([40, 30, 20, 10], [35, 30, 20, 15]),
    "a difference of unfairness, with near ties": change_of_shares([26, 25, 25, 24], [34, 33, 17, 16]),
    "a difference of unfairness, from 8 equal players": change_of_shares([10] * 8, [20] + [10] * 6 + [4]),
}

REAL_GAMES = [
    (1000, {}, ["minutes", "minutes.median", "comeback_rate", "comeback_chance"]),
    (10_000, {}, ["skill"]),
    (10_000, {"rules.slaps": ["double"]}, ["minutes.median", "unfairness", "skill"]),
]

# The ends of a range of shift_ms. In the narrow one, a draw's own noise is as large as the doubt.
RANGES = {"a wide range": (-100, 100), "a narrow range": (-18, 18), "a player who seldom wins": (150, 400)}


def coverage(case, runs):
    config, _, truth, _ = CASES[case]
    alike = tuple(other for other in CASES if CASES[other][0] == config)
    return np.mean([found[case].low <= truth <= found[case].high for found in estimates_by_seed(alike, runs)])


@functools.cache
def estimates_by_seed(cases, runs):
    """Of cases that have one config, and so share their games."""
    config = exact({"game": "ratscrew", "keep_games": 0} | CASES[cases[0]][0])

    def estimates(outcome):
        return {case: estimate_of(case, outcome) for case in cases}

    def run(seed):
        return cs.run(config, seed=seed, threads=1)._summary.outcomes[-1].as_played

    if config.keys() & {"precision", "follow"}:
        return [estimates(run(seed)) for seed in range(runs)]
    last = run(runs - 1)
    found = [estimates(outcome) for outcome in on_other_seeds(last, plan_of(config), runs)]
    assert found[-1] == estimates(last)
    return found


def estimate_of(case, outcome):
    _, metric, _, is_difference = CASES[case]
    if metric == LEVEL:
        return next(one.estimate for one in chances(outcome, "lead", ["P1"]) if one.value == 0)
    outcome = replace(outcome, specs={metric: outcome.specs[metric]})  # the others would take most of the time
    return (outcome.versus_baseline if is_difference else outcome.metrics)[metric]


def on_other_seeds(outcome, plan, runs):
    """What a run of the plan ends in, for each seed. Its scenarios are read and packed only once."""
    works = [prepare(plan, scenario.setup, NOTHING) for scenario in plan.scenarios]
    for seed in range(runs):
        first, *others = (sample_of(work, seed, outcome.games) for work in works)
        if others:
            yield replace(outcome, sample=others[-1], baseline=replace(outcome.baseline, sample=first))
        else:
            yield replace(outcome, sample=first)


def sample_of(work, seed, games):
    work, sample, played = work._replace(seed=seed, draws=replace(work.draws, seed=seed)), None, 0
    for stop in (min(work.inputs.games_in_turn, games), games):
        while played < stop:
            sample = play_chunk(work, played, stop - played, keep_until=0).sample.after(sample)
            played = sample.tally.games
    return sample


def coverage_of_real_games(games, variant, metrics, runs):
    """By metric, for default Ratscrew. The truth is a very long run's. With a `variant`, they are differences."""
    config = {"game": "ratscrew", "keep_games": 0, "variants": {"v": variant} if variant else {}}

    def estimates(games, seed):
        outcome = cs.run(config, games=games, seed=seed, threads=1)._summary.outcomes[-1]
        return outcome.versus_baseline if variant else outcome.metrics

    truths = estimates(5_000_000, seed=runs)
    found = [estimates(games, seed) for seed in range(runs)]
    return {name: np.mean([one[name].low <= truths[name].value <= one[name].high for one in found]) for name in metrics}


def plausible_share(case, runs):
    """Of families drawn from the prior, the share whose true win rate is inside the plausible range."""
    config, shift = uncertain_race(*RANGES[case], games=100_000)
    config = exact({"game": "ratscrew", "keep_games": 0} | config)
    truths = wins(shift.ppf((np.arange(1000) + 0.5) / 1000))
    ranges = [
        cs.run(config, seed=seed, threads=1)._summary.outcomes[0].plausible["win_rate.P1"] for seed in range(runs)
    ]
    return np.mean([(low <= truths) & (truths <= high) for low, high in ranges])


def foretold(case, families):
    """The root mean square error of a win rate that was never played, and how many truths are plausible."""
    errors, inside = [], 0
    for family in case["families"][:families]:
        config = exact(case["config"]) | {"played": family["played"]}
        handicapped = cs.load_config(config, overrides=config["variants"]["handicap"] | {"variants": None})
        found = cs.run(handicapped, games=40_000, keep_games=0).summary.set_index("metric").loc["win_rate.A"]
        truth = family["true_win_rate.A"]
        errors.append(found.value - truth)
        inside += found.plausible_low - 0.0005 <= truth <= found.plausible_high + 0.0005  # it is given to 3 places
    return np.sqrt(np.mean(np.square(errors))), inside


if __name__ == "__main__":
    if (figures := SHARED / "people_figures.json").exists():
        for game, case in json.loads(figures.read_text())["hidden"].items():
            print("| {} | {:.2f} | {} of 30 |".format(game, *foretold(case, 30)), flush=True)
    for case in RANGES:
        print(f"| {case} | {plausible_share(case, 60):.1%} |", flush=True)
    for case in CASES:
        print(f"| {case} | {coverage(case, 1000):.1%} |", flush=True)
    for games, variant, metrics in REAL_GAMES:
        for name, share in coverage_of_real_games(games, variant, metrics, 1000).items():
            print(f"| {name}, from {games:,} games {variant} | {share:.1%} |", flush=True)
