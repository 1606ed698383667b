"""Player profiles and reflexes, and the bookkeeping that the games share."""

import functools
import math
from fractions import Fraction
from types import SimpleNamespace


def exgaussian(mu, sigma, tau):
    return {"dist": "exgaussian", "mu": mu, "sigma": sigma, "tau": tau}


PROFILES = ["adult", "child", "senior", "expert", "tipsy", "perfect"]

# One value per profile, in the order above.
BY_PROFILE = {
    "reflex": [
        exgaussian(481, 60, 70),
        exgaussian(610, 98, 73),
        exgaussian(540, 65, 85),
        exgaussian(380, 40, 50),
        exgaussian(558, 70, 81),
        {"dist": "constant", "ms": 500},
    ],
    "miss": [0.03, 0.18, 0.05, 0.01, 0.12, 0],
    "difficulty_miss": [0.11, 0.27, 0.18, 0.03, 0.2, 0],
    "difficulty_ms": [50, 60, 70, 25, 60, 0],
    "false_slap": [0.005, 0.02, 0.005, 0.005, 0.02, 0],
    "out_of_turn": [0.002, 0.01, 0.002, 0.001, 0.008, 0],
    "flip_ms": [900, 1300, 1100, 500, 1000, 900],
    "reach_ms": [500, 650, 600, 350, 550, 500],
    "draw_ms": [700, 1000, 850, 450, 800, 700],
    "junk_ms": [400, 550, 500, 250, 450, 400],
}

DEFAULTS = {
    "shift_ms": 0,
    "own_card_ms": 0,
    "cards": None,
    "slaps": None,
    "gamble": None,
    "slap_share": None,
    "gives_up_min": None,
    "points_per_card": 1,
    "bonus": 0,
    "style": "greedy",
    "wild_min": 4,
    "patience": 3,
    "pace": 1,
    "form_ms": 0,
    "toll": 0,
    "hands": "table",
    "hand_size": None,
    "tokens": 0,
    "forgiven": False,
    "min_pile": 0,
    "memory": 0,
    "ready_ms": 250,
    "holds": None,
    "keeps": ["wild"],
    "prefers": "any",
}

MINUTE = 60_000
SLOWDOWN = 2  # a real table takes this many times as long as its play
HANDS_MS = {"table": 0, "lap": 80, "head": 130, "behind_back": 200}


def read_players(entries):
    """The settings of each player in seating order, from a count or a list."""
    if isinstance(entries, int):
        entries = [f"P{number}" for number in range(1, entries + 1)]
    return [read_player(entry) for entry in entries]


def read_player(entry):
    if isinstance(entry, str):
        entry = {"name": entry}
    profile = by_age(entry["age"]) if "age" in entry else by_profile(entry.get("profile", "adult"))
    player = SimpleNamespace(**(DEFAULTS | profile | entry))
    for setting in ("flip_ms", "reach_ms", "draw_ms", "junk_ms"):
        setattr(player, setting, getattr(player, setting) * player.pace)
    return player


def by_profile(name):
    return {setting: values[PROFILES.index(name)] for setting, values in BY_PROFILE.items()}


def by_age(age):
    if age < 25:
        other, weight = by_profile("child"), (math.exp(0.21 * (25 - age)) - 1) / (math.exp(0.21 * 14.5) - 1)
    else:
        other, weight = by_profile("senior"), (age - 25) / 45
    adult = by_profile("adult")
    settings = {key: adult[key] + weight * (other[key] - adult[key]) for key in adult if key != "reflex"}
    ours, theirs = adult["reflex"], other["reflex"]
    settings["reflex"] = exgaussian(*(ours[key] + weight * (theirs[key] - ours[key]) for key in ("mu", "sigma", "tau")))
    return settings


def find_form(players, rng):
    """Each player is a little quicker or slower for the whole of one game."""
    for player in players:
        if player.form_ms:
            player.shift_ms += rng.gauss(0, player.form_ms)


def notices(player, difficulty, rng):
    return rng.random() < (1 - player.miss) * (1 - player.difficulty_miss) ** difficulty


def reaction_ms(player, difficulty, is_layer, rng, is_ready=False):
    """When a slapping hand lands, before any tokens."""
    ms = draw_reflex(player.reflex, rng) + player.shift_ms + HANDS_MS[player.hands]
    ms += -player.ready_ms if is_ready else difficulty * player.difficulty_ms
    if is_layer:
        ms += player.own_card_ms
    return max(ms, 0)


def one_with(extreme, times, rng):
    """The player whose time is the `min` or the `max`. Ties go at random."""
    wanted = extreme(times.values())
    return rng.choice([player for player, ms in times.items() if ms == wanted])


def take_tokens(takers, cards_taken, still_in, rules):
    """The players are settings, whose `tokens` change as the game goes on."""
    if not rules.catch_up:
        return
    is_big = rules.big_pile is not None and cards_taken >= rules.big_pile
    for player in takers:
        player.tokens += 2 if is_big else 1
    if all(player.tokens for player in still_in):
        for player in still_in:
            player.tokens -= 1
    for player in still_in:
        player.tokens = min(player.tokens, rules.max_tokens)


def play_series(play, config, first_game, rng):
    """The rows of one series. `play` is a game's own."""
    is_ratscrew = config["game"] == "ratscrew"
    setting, default_step, most = ("toll", 2, 20) if is_ratscrew else ("bonus", 10, 1000)
    step = 0 if config["game"] == "slap" else config["series"].get("step", default_step)  # it has no ladder
    entries = [{"name": entry} if isinstance(entry, str) else entry for entry in config["players"]]
    handicaps, rows = {entry["name"]: entry.get(setting, 0) for entry in entries}, []
    tokens = {entry["name"]: entry.get("tokens", 0) for entry in entries}
    for leg in range(config["series"]["games"]):
        players = [entry | {setting: handicaps[entry["name"]], "tokens": tokens[entry["name"]]} for entry in entries]
        row = play(config | {"players": players}, first_game + leg, rng)
        row |= {f"tokens.{name}": count for name, count in tokens.items()}
        tokens = row.pop("tokens")
        rows.append(row | {"leg": leg} | {f"{setting}.{name}": amount for name, amount in handicaps.items()})
        if step and row["winner"] is not None:
            for name in handicaps:
                if (name == row["winner"]) == is_ratscrew:
                    handicaps[name] += step
            smallest = min(handicaps.values())
            handicaps = {name: min(amount - smallest, most) for name, amount in handicaps.items()}
    return rows


def apply_slap_shares(players):
    """Give each player the reflex that wins their `slap_share`. Ratuki leaves the setting unused."""
    if players[0].slap_share is None:
        return
    total = sum(player.slap_share for player in players)
    for player in players:
        scale = 600 * (len(players) * player.slap_share / total) ** (-1 / 8)
        player.reflex = {"dist": "slap_share", "scale": scale}
        player.miss = 0
        player.difficulty_miss = 0
        player.difficulty_ms = 0


def draw_reflex(reflex, rng):
    """One time in ms. It may be negative, because each game has its own floor."""
    dist = reflex["dist"]
    if dist == "exgaussian":
        return rng.gauss(reflex["mu"], reflex["sigma"]) + rng.expovariate(1 / reflex["tau"])
    if dist == "normal":
        return rng.gauss(reflex["mean"], reflex["sd"])
    if dist == "uniform":
        return rng.uniform(reflex["low"], reflex["high"])
    if dist == "constant":
        return reflex["ms"]
    if dist == "empirical":
        return rng.choice(reflex["samples"])
    if dist == "slap_share":
        return rng.weibullvariate(reflex["scale"], 8)
    # The config's mean is that of the whole time, so the shift comes off it first.
    shift = reflex.get("shift", 0)
    return shift + SHIFTED[dist](reflex["mean"] - shift, reflex["sd"], rng)


def draw_lognormal(mean, sd, rng):
    log_variance = math.log(1 + (sd / mean) ** 2)
    return rng.lognormvariate(math.log(mean) - log_variance / 2, math.sqrt(log_variance))


def draw_gamma(mean, sd, rng):
    return rng.gammavariate((mean / sd) ** 2, sd**2 / mean)


def draw_wald(mean, sd, rng):
    # A chi-squared draw fixes two roots whose product is mean**2, and a weighted coin picks one.
    half = (rng.gauss(0, 1) * sd / mean) ** 2 / 2
    large = mean * (1 + half + math.sqrt(half * (2 + half)))
    small = mean**2 / large
    return small if rng.random() < mean / (mean + small) else large


def draw_weibull(mean, sd, rng):
    shape = weibull_shape(sd / mean)
    return rng.weibullvariate(mean / math.gamma(1 + 1 / shape), shape)


@functools.cache
def weibull_shape(variation):
    """The shape whose sd / mean is `variation`. It has no closed form, so bisect."""
    low, high = 0.01, 1e6
    for _ in range(100):
        shape = (low + high) / 2
        if math.lgamma(1 + 2 / shape) - 2 * math.lgamma(1 + 1 / shape) > math.log1p(variation**2):
            low = shape
        else:
            high = shape
    return shape


SHIFTED = {"lognormal": draw_lognormal, "gamma": draw_gamma, "wald": draw_wald, "weibull": draw_weibull}


def sole_leader(players, amounts):
    """The player with strictly the highest amount, or None in a tie."""
    best = max(amounts)
    if amounts.count(best) > 1:
        return None
    return players[amounts.index(best)]


class Lead:
    """Counts lead changes: a tie changes nothing, and the first leader is no change."""

    def __init__(self):
        self.last = None
        self.changes = 0
        self.since = 0

    def note(self, leader, clock):
        if leader is None or leader is self.last:
            return
        if self.last is not None:
            self.changes += 1
        self.last = leader
        self.since = clock

    def decided_at(self, winner, clock):
        return self.since / clock if winner and clock else 1


def real_minutes(ms, rules):
    return ms * rules.slowdown / MINUTE


def has_passed(limit, ms, rules):
    """Whether so many ms of play take `limit` real minutes or more."""
    if limit is None or real_minutes(ms, rules) < 0.99 * limit:  # fractions are slow, and only needed near it
        return False
    return Fraction(ms) * exactly(rules.slowdown) >= exactly(limit) * MINUTE


def exactly(number):
    """The number as it was written, since in floating point 0.07 * 100 is more than 7."""
    return Fraction(str(number))
