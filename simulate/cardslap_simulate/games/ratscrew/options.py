"""What `balance` tries in Ratscrew unless told otherwise: only what people can carry out at a table."""

import itertools
import math

from cardslap_simulate.game import Advice, Brief, Habits, Lever, Options
from cardslap_simulate.games.ratscrew.rules import Rules, own_patterns
from cardslap_simulate.players.player import HANDS_MS, MAX_TOLL, Player
from cardslap_simulate.slapping.levers import (
    forgiven_if_clumsy,
    leads_in_ms,
    racing_habits,
    slower_hands,
    slowness,
    time_limits,
)
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.nights import TIME_LIMITS
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import MOST_TOKENS_LEVER, big_pile_lever, token_options

LADDER = Ladder("toll", raises_winner=True, most=MAX_TOLL, default_step=2, steps=range(7), fine_step=1)

_LOCKOUT = {"rules.lockout": True}  # or someone whose mistakes are free would slap every card
_EXTRA_PATTERNS = ("hoagie", "marriage", "top_bottom", "tens")
_HARDER_PATTERNS = ("hoagie", "marriage")  # to which a quick player may be limited


def _options(setup: Setup[Rules]) -> Options:
    rules = setup.rules
    patterns = list(dict.fromkeys([*rules.pattern_names[:4], *_HARDER_PATTERNS]))
    one_or_two = [list(chosen) for count in (1, 2) for chosen in itertools.combinations(patterns, count)]
    even_share = len(rules.cards) / len(setup.players)
    most_cards = min(int(2 * even_share), len(rules.cards) - len(setup.players) + 1)

    options = token_options(setup)
    for name in setup.names:
        if rules.deal is None:
            options[f"players.{name}.cards"] = range(math.ceil(even_share / 2), most_cards + 1)
        options[f"players.{name}.slaps"] = one_or_two
        options[f"players.{name}.toll"] = range(MAX_TOLL + 1)
        options[f"players.{name}.hands"] = list(HANDS_MS)

    extras = [*([name] for name in _EXTRA_PATTERNS), list(_HARDER_PATTERNS)]
    additions = [{"add": names} for names in extras if set(names).isdisjoint(rules.pattern_names)]
    if additions:
        options["rules.slaps"] = additions
    options["rules.slap_in"] = ["always", "same_pile", "never"]
    options["rules.lockout"] = [False, True]
    options["rules.penalty_cards"] = range(4)
    options["rules.time_limit_min"] = range(10, 61)
    return options


def _levers(brief: Brief) -> list[Lever]:
    """Tokens or tolls share out the wins. These see that the slowest also get slaps, and that nobody sits out long."""
    players, rules = brief.setup.players, brief.setup.rules
    leads, limits = leads_in_ms(players), time_limits(brief)
    patterns, head_starts = _one_pattern_for_the_quick(leads, rules), _more_cards_for_the_slow(leads, rules)
    forgiven = forgiven_if_clumsy({one.name: one.false_slap + one.out_of_turn for one in players})
    if brief.tokens_move:
        return [
            patterns,
            MOST_TOKENS_LEVER,
            head_starts,
            [forgiven | _LOCKOUT, _LOCKOUT, {}],
            big_pile_lever(6, 8, 5),
            limits,
        ]
    return [limits, slower_hands(leads), patterns, head_starts, [{}, forgiven | _LOCKOUT]]


def _one_pattern_for_the_quick(leads: dict[str, float], rules: Rules) -> Lever:
    ways: Lever = [{}]
    for least_lead in (300, 180, 60):
        quick = [name for name, lead in leads.items() if lead > least_lead]
        for pattern in rules.pattern_names[:2]:
            ways.append({f"players.{name}.slaps": [pattern] for name in quick})
    return ways


def _more_cards_for_the_slow(leads: dict[str, float], rules: Rules) -> Lever:
    ways: Lever = [{}]
    for times_a_share, most_lead in ((1.2, 1), (1.4, 1), (1.4, 120)):
        head_start = round(times_a_share * len(rules.cards) / len(leads))
        ways.append({f"players.{name}.cards": head_start for name, lead in leads.items() if lead < most_lead})
    return ways


def _burdens(setup: Setup[Rules], player: Player) -> dict[str, float]:
    fixed_hands = [other.cards for other in setup.players if other.cards]
    usual_hand = (len(setup.rules.cards) - sum(fixed_hands)) / max(len(setup.players) - len(fixed_hands), 1)
    return {
        "tokens": player.tokens,
        "forgiven": not player.forgiven,
        "toll": player.toll,
        "hands": HANDS_MS[player.hands],
        "slaps": -len(own_patterns(player, setup.rules)),
        "cards": -(player.cards or usual_hand),
    }


def _has_only_harder_patterns(setup: Setup[Rules], player: Player) -> bool:
    difficulties = {pattern.name: pattern.difficulty for pattern in setup.rules.slaps}
    own = [difficulties[name] for name in own_patterns(player, setup.rules)]
    return bool(own) and min(own) > min(difficulties.values())


def _habits(setup: Setup[Rules]) -> Habits:
    """A challenge soon gives the pile away, and the fewer cards it demands, the fewer false slaps the wait costs."""
    challenges = setup.rules.challenges
    in_deck = {card.rank for card in setup.rules.cards}
    shortest_first = sorted((rank for rank in challenges if rank in in_deck), key=challenges.__getitem__)
    return racing_habits([tuple(shortest_first[:ranks]) for ranks in range(1, min(len(shortest_first), 5) + 1)])


ADVICE = Advice(
    options=_options,
    endings={"rules.time_limit_min": TIME_LIMITS},
    levers=_levers,
    slowness=slowness,
    burdens=_burdens,
    is_unkind=_has_only_harder_patterns,
    habits=_habits,
    most_exploit=0.08,
    is_easily_gamed=lambda setup: any(player.forgiven for player in setup.players) and not setup.rules.lockout,
    cards=8 * 10**9,
)
