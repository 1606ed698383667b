"""What `balance` tries in a slap game unless told otherwise. It leaves the game itself as it was designed."""

from cardslap_simulate.game import Advice, Brief, Habits, Lever, Options
from cardslap_simulate.games.slap.rules import Rules, starting_hands
from cardslap_simulate.players.player import HANDS_MS, Player
from cardslap_simulate.slapping.levers import (
    forgiven_if_clumsy,
    leads_in_ms,
    racing_habits,
    slower_hands,
    slowness,
    time_limits,
)
from cardslap_simulate.tables.nights import TIME_LIMITS
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import MOST_TOKENS_LEVER, big_pile_lever, token_options

_NEARLY_AS_SLOW = 120  # ms
_SHORT_GAMES = [{"rules.time_limit_min": minutes} for minutes in (4, 3, 2)]


def _usual_hand(setup: Setup[Rules]) -> int:
    even_share = setup.rules.deck_size // len(setup.players)
    return min(even_share, setup.rules.hand or even_share)


def _options(setup: Setup[Rules]) -> Options:
    usual = _usual_hand(setup)
    options = token_options(setup)
    for name in setup.names:
        options[f"players.{name}.cards"] = range(max(usual // 4, 1), 2 * usual + 1)
        options[f"players.{name}.hands"] = list(HANDS_MS)
    options["rules.time_limit_min"] = range(10, 61)
    return options


def _levers(brief: Brief) -> list[Lever]:
    players = brief.setup.players
    leads, limits = leads_in_ms(players), _endings(brief)
    forgiven = forgiven_if_clumsy({player.name: player.false_slap for player in players})
    if brief.setup.rules.turn_over and forgiven:  # two who never pay could turn level piles over for ever
        clumsiest = max(players, key=lambda player: player.false_slap)
        forgiven = {f"players.{clumsiest.name}.forgiven": True}
    head_starts = _head_starts(brief.setup, leads)
    if brief.tokens_move:
        hands = [{}, *slower_hands(leads)[:-1]]
        big_piles = big_pile_lever(4, 3, 6, 10) if brief.setup.rules.sheds else big_pile_lever(8, 11, 6)
        return [head_starts, MOST_TOKENS_LEVER, [{}, forgiven], hands, big_piles, limits]
    return [slower_hands(leads), head_starts, [{}, forgiven], limits]


def _endings(brief: Brief) -> Lever:
    rules, limits = brief.setup.rules, time_limits(brief)
    if brief.minutes:  # a short game has few races in which the quick, or a trick, can pull away
        short = [limit for limit in _SHORT_GAMES if limit not in limits]
        limits = [*reversed(short), *limits] if rules.last_slap else [*limits, *short[:1]]
    if rules.sheds and not rules.last_slap:  # it soon ends by itself, and with no clock a head start invites no trick
        limits = [{}, *filter(None, limits)]
    return limits


def _head_starts(setup: Setup[Rules], leads: dict[str, float]) -> Lever:
    """The slow get more cards to lose, or when shedding fewer to be rid of."""
    shares = (0.85, 0.7, 0.55, 0.4, 0.3) if setup.rules.sheds else (1.2, 1.4, 1.6, 1.8)
    ways: Lever = [{}]
    for most_lead in (1, _NEARLY_AS_SLOW):
        slow = [name for name, lead in leads.items() if lead < most_lead]
        for share in shares if len(slow) < len(leads) else ():
            way = {f"players.{name}.cards": max(round(share * _usual_hand(setup)), 1) for name in slow}
            if way not in ways:
                ways.append(way)
    return ways


def _burdens(setup: Setup[Rules], player: Player) -> dict[str, float]:
    hands = dict(zip(setup.names, starting_hands(setup), strict=True))
    cards = player.cards or min(hands[other.name] for other in setup.players if not other.cards)
    return {
        "tokens": player.tokens,
        "forgiven": not player.forgiven,
        "hands": HANDS_MS[player.hands],
        "cards": cards if setup.rules.sheds else -cards,
    }


def _habits(setup: Setup[Rules]) -> Habits:
    """A card of the commonest kind is the likeliest to be matched."""
    ((commonest, _),) = setup.rules.copies_of_kinds.most_common(1)
    return racing_habits([(setup.rules.kinds[commonest],)])


def _is_easily_gamed(setup: Setup[Rules]) -> bool:
    """By slapping every card. The forgiven then win every race, and a head start in shedding lasts the game."""
    rules = setup.rules
    keeps_a_head_start = rules.sheds and rules.time_limit_min is not None and any(one.cards for one in setup.players)
    return keeps_a_head_start or any(player.forgiven for player in setup.players)


ADVICE = Advice(
    options=_options,
    endings={"rules.time_limit_min": TIME_LIMITS},
    levers=_levers,
    slowness=slowness,
    burdens=_burdens,
    seats_matter=lambda setup: setup.rules.sheds,  # since the slowest usually lays next
    habits=_habits,
    is_easily_gamed=_is_easily_gamed,
    cards=4 * 10**9,
)
