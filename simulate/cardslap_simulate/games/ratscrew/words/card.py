"""Ratscrew's rules in force, in words to read aloud."""

from collections import Counter
from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.options import LADDER
from cardslap_simulate.games.ratscrew.rules import Rules, first_player
from cardslap_simulate.games.ratscrew.words import handicaps
from cardslap_simulate.games.ratscrew.words.examples import example_of
from cardslap_simulate.games.ratscrew.words.model import waiting_time
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.slapping.words import seating
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.card_writing import CardWords, all_are_forgiven
from cardslap_simulate.words.phrases import cards, listed, minutes, times
from cardslap_simulate.words.rule_card import RuleCard, Section

_SLAPPING_IN = {
    "always": "A player with no cards may slap back in.",
    "never": "A player with no cards may not slap back in.",
    "same_pile": "A player who runs out may slap back in only until that pile is taken.",
}
_PAID_TO = {
    "pile": "put under the pile",
    "opponents": "paid to each other player who has cards",
    "layer": "paid to whoever laid the top card, or under the pile if that was you or they have no cards",
}
_NEXT_LEADS = "The next player with cards starts the new pile."
_ENDINGS = {
    "last_holder": "When only one player has cards, they take the pile and win.",
    "last_turn": "When only one player has cards, they lay once more, then take the pile and win.",
    "all_cards": "Play goes on until one player holds every card.",
}


def card(setup: Setup[Rules]) -> RuleCard:
    words = CardWords(
        game="ratscrew",
        most_players=MAX_PLAYERS,
        tasks=handicaps.tasks,
        usual_task=handicaps.usual_task,
        in_short=_in_short,
        sections=_sections,
        token_rules=handicaps.token_rules,
        with_a_guest=_with_a_guest,
        ladder=LADDER,
        ladder_meaning=handicaps.toll_meaning,
    )
    return words.card(setup)


def _sections(setup: Setup[Rules]) -> list[Section]:
    rules = setup.rules
    return [
        Section("The deal", list(_dealing(setup))),
        Section("A turn", list(_turn(setup))),
        Section("Slapping", list(_slapping(setup)), tuple(map(example_of, rules.slaps))),
        Section("Winning", list(_ending(rules))),
    ]


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    is_pair = len(setup.players) == 2
    yield seating(setup)
    if rules.deal:
        hands = [f"{name} has {' '.join(hand)}" for name, hand in zip(setup.names, rules.deal, strict=True)]
        yield f"The hands are fixed, top card first: {'; '.join(hands)}."
    else:
        sure = [f"{handicaps.sure_cards(player)} for {player.name}" for player in setup.players if player.holds]
        if sure:
            yield f"First take out {'; '.join(sure)}. They count as part of that hand, and are shuffled into it."
        yield _shuffled_deal(setup)
    yield "Keep your cards face down in a pile on the table, and do not look at them."
    first = first_player(setup)
    opening = f"{first} lays first" if first else "Take turns to go first, game by game"
    yield f"{opening}." if is_pair else f"{opening}. Play goes {rules.direction}."


def _shuffled_deal(setup: Setup[Rules]) -> str:
    text = f"Shuffle and deal out {_deck(setup.rules)}"
    shares = _uneven_shares(setup)
    if shares:
        text += f": {listed(shares)}"
    if setup.rules.leftovers == "pile":
        text += ". Cards that do not divide evenly start the pile"
    return f"{text}."


def _uneven_shares(setup: Setup[Rules]) -> list[str]:
    """Such as `30 to Mia`, or nothing if the usual deal gives everyone their number."""
    rules = setup.rules
    fixed = {player.name: player.cards for player in setup.players if player.cards}
    others = [name for name in setup.names if name not in fixed]
    even_share, leftovers = divmod(len(rules.cards), len(setup.players))
    if not leftovers and all(amount == even_share for amount in fixed.values()):
        return []
    shares = [f"{amount} to {name}" for name, amount in fixed.items()]
    if shares and others:
        shares.append(f"the rest to {others[0]}" if len(others) == 1 else "the rest evenly to the others")
    return shares


def _with_a_guest(setup: Setup[Rules]) -> list[str]:
    if setup.rules.deal or all(player.cards for player in setup.players):
        return ["With a guest, deal the cards evenly."]
    return ["A guest shares the rest of the deal."] if _uneven_shares(setup) else []


def _deck(rules: Rules) -> str:
    if rules.deck:
        counts = [f"{copies} × {card}" if copies > 1 else card for card, copies in Counter(rules.deck).items()]
        return f"these cards ({', '.join(counts)})"
    text = f"{rules.packs} packs" if rules.packs > 1 else "one pack of 52"
    if rules.jokers:
        text += " and 1 joker" if rules.jokers == 1 else f" and {rules.jokers} jokers"
    return text


def _turn(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield "Lay your top card face up on one pile in the middle. Anyone with no cards is passed over."
    if rules.challenges:
        owed = listed([f"{amount} for {rank}" for rank, amount in rules.challenges.items()])
        yield f"Some cards are challenges, after which the next player owes cards: {owed}."
        yield (
            "They lay them one at a time. If one is a challenge, they stop, and the next player owes for that."
            " If all are paid, the challenger takes the pile."
        )
        if rules.stoppers:
            yield f"A challenge is cancelled by any {listed(rules.stoppers, 'or')}."
        if rules.short_payer == "next_continues" and len(setup.players) > 2:
            yield "If a payer runs out, the next player pays the rest. If nobody can, the challenger takes the pile."
        else:
            yield "If a payer runs out, the challenger takes the pile."
    how = "shuffles it" if rules.pickup == "shuffled" else "turns it over"
    if rules.leads == "next":
        yield f"Whoever takes the pile {how} and puts it under their cards. {_NEXT_LEADS}"
    else:
        yield f"Whoever takes the pile {how}, puts it under their cards, and lays next."


def _slapping(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if not rules.slaps:
        yield "There is no slapping."
    else:
        yield "At any time, the first to slap one of these takes the pile:"
        yield from handicaps.limits_on_slapping(setup)
        if not rules.slap_last_card:
            yield "The card that pays off a challenge cannot be slapped."
        if rules.window_ms is not None:
            yield f"A slap later than {rules.window_ms / 1000:g} seconds does not count."
        yield _SLAPPING_IN[rules.slap_in]
        if rules.slap_in != "never":
            yield from _limits_on_slapping_in(setup)
        if rules.strikes:
            yield f"False slaps with no cards are strikes: at {rules.strikes}, a player cannot slap back in."
        if rules.lockout:
            yield "After a false slap, a player may not slap until the pile is taken."
    yield _mistakes(setup)
    if _false_slap_gives_pile(setup):
        unless = ", unless that player's mistakes cost nothing" if any(one.forgiven for one in setup.players) else ""
        yield (
            f"A false slap also gives the pile to whoever laid the top card{unless}. If they slapped too, it goes to "
            "the next player with cards who did not."
        )
    if rules.burned_cards == "bottom":
        yield "A card that is paid under the pile counts as its bottom card."


def _limits_on_slapping_in(setup: Setup[Rules]) -> Iterator[str]:
    if setup.rules.max_slap_ins:
        yield _most_slap_ins(setup.rules.max_slap_ins)
    names_by_wait: dict[str, list[str]] = {}
    for player in setup.players:
        if player.gives_up_min is not None:
            names_by_wait.setdefault(waiting_time(player.gives_up_min), []).append(player.name)
    for wait, names in names_by_wait.items():
        who = "a player" if names == setup.names else listed(names, "or")
        yield f"After {wait} with no cards, {who} is out of that game."


def _most_slap_ins(most: int) -> str:
    return f"Each player may slap back in only {times(most)} in a game."


def _false_slap_gives_pile(setup: Setup[Rules]) -> bool:
    return bool(setup.rules.slaps) and setup.rules.false_slap_pile == "given" and not all_are_forgiven(setup)


def _mistakes(setup: Setup[Rules]) -> str:
    rules = setup.rules
    mistake = "A false slap or a card out of turn" if rules.slaps else "A card out of turn"
    forgiven = [player.name for player in setup.players if player.forgiven]
    if not rules.penalty_cards or all_are_forgiven(setup):
        return f"{mistake} costs no cards."
    text = f"{mistake} costs {cards(rules.penalty_cards)}, {_PAID_TO[rules.penalty_to]}."
    if forgiven:
        text += f" It costs {listed(forgiven)} nothing."
    return text


def _ending(rules: Rules) -> Iterator[str]:
    if rules.ending == "last_holder" and rules.challenges:
        yield "When only one player has cards and no challenge is open, they take the pile and win."
    else:
        yield _ENDINGS[rules.ending]
    if rules.time_limit_min is not None:
        yield (
            f"After {minutes(rules.time_limit_min)}, play on until the pile is taken. Whoever then has most cards "
            "wins. In a tie, play another pile."
        )


def _in_short(setup: Setup[Rules]) -> list[str]:
    rules, usual = setup.rules, Rules()
    lines = [_ending_in_short(rules)]
    added = [name for name in rules.pattern_names if name not in usual.pattern_names]
    if added:
        lines.append(f"Look out for {handicaps.any_of(added)}: see the pictures below.")
    if rules.slaps and rules.slap_in != usual.slap_in:
        lines.append(_SLAPPING_IN[rules.slap_in])
    if rules.slaps and rules.slap_in != "never" and rules.max_slap_ins:
        lines.append(_most_slap_ins(rules.max_slap_ins))
    if rules.slaps and rules.lockout:
        lines.append("If you slap by mistake, hands off until that pile is taken.")
    if rules.leads == "next":
        lines.append("Whoever takes the pile does not start the new one: the next player does.")
    if _false_slap_gives_pile(setup):
        lines.append("A false slap gives the pile away.")
    elif all_are_forgiven(setup) or not rules.penalty_cards:
        lines.append("Mistakes cost nobody any cards.")
    return lines


def _ending_in_short(rules: Rules) -> str:
    if rules.time_limit_min is not None:
        limit = minutes(rules.time_limit_min)
        return f"Set a timer for {limit} a game. When it rings, finish the pile. Whoever has most cards wins."
    if rules.ending == "all_cards":
        return "Win a game by taking all the cards."
    return "Win a game by being the last with cards."
