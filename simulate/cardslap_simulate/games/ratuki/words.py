"""Ratuki's rules in force, in words to read aloud."""

from collections.abc import Iterator

from cardslap_simulate.games.ratuki.options import LADDER
from cardslap_simulate.games.ratuki.rules import MAX_SEATS, Rules, stacks_allowed
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.card_writing import CardWords, all_are_forgiven, big_pile_lines, tokens_to_start
from cardslap_simulate.words.phrases import cards, chance, counted, listed, minutes, seconds
from cardslap_simulate.words.players import described, reaction
from cardslap_simulate.words.rule_card import Example, RuleCard, Section, Task

_CARD_NAMES = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "wild": "wild"}
_WILDS = {
    "captures": "A wild takes any stack.",
    "any_number": "A wild counts as one more than the top card, so it takes a stack only from a 4.",
}
_PLAYS = (
    Example("open", "a 1 or a wild starts a stack, as a 1", ["1"]),
    Example("build", "one more or one less than the top card", ["1", "2", "3", "2"]),
    Example("take", "put a 5 on a 4, shout “Ratuki!” and take the stack", ["3", "4", "5"]),
)


def card(setup: Setup[Rules]) -> RuleCard:
    words = CardWords(
        game="ratuki",
        most_players=MAX_SEATS,
        tasks=_tasks,
        usual_task=_usual_task,
        in_short=_in_short,
        sections=_sections,
        token_rules=_token_rules,
        ladder=LADDER,
        ladder_meaning=_bonus_meaning,
    )
    return words.card(setup)


def _sections(setup: Setup[Rules]) -> list[Section]:
    return [
        Section("The deal", list(_dealing(setup))),
        Section("Playing", list(_playing(setup)), _PLAYS),
        Section("Scoring", list(_scoring(setup))),
    ]


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield f"Sit round the table, all within reach of the middle: {listed(setup.names)}."
    yield _deck(rules)
    yield "Shuffle yours, and lay it face down as your draw pile."
    sizes = {player.name: player.hand_size or rules.hand_size for player in setup.players}
    if len(set(sizes.values())) == 1:
        yield f"Take {cards(sizes[setup.names[0]])} into your hand."
    else:
        yield f"Take cards into your hand: {_by_name(sizes)}."


def _deck(rules: Rules) -> str:
    text = f"Everyone has a deck of {cards(rules.deck_size)}"
    if _has_usual_deck(rules):  # its split is only assumed
        return f"{text}."
    split = [counted(copies, _CARD_NAMES[kind]) for kind, copies in rules.deck.items() if copies]
    return f"{text}: {listed(split)}."


def _has_usual_deck(rules: Rules) -> bool:
    return bool(rules.deck == Rules.declarations()["deck"].default)


def _by_name(amounts: dict[str, int]) -> str:
    """Such as `1 for Mum and Dad; 3 for Leo`."""
    names_by_amount: dict[int, list[str]] = {}
    for name, amount in amounts.items():
        names_by_amount.setdefault(amount, []).append(name)
    return "; ".join(f"{amount} for {listed(names)}" for amount, names in names_by_amount.items())


def _playing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield "There are no turns. All play at once, a card at a time, on stacks in the middle:"
    yield f"There may be {counted(stacks_allowed(setup), 'stack')} at most. Keep the cards that you take to one side."
    yield _WILDS[rules.wild]
    yield "After each card that you play, draw another."
    turned = "shuffle" if rules.junk == "shuffled" else "turn over"
    yield (
        f"If you cannot play, put a card on your own junk pile and draw. When your draw pile runs out, {turned} your "
        "junk to make a new one."
    )
    end = "draw and junk piles are empty" if rules.round_ends == "piles_empty" else "cards are all played"
    yield f"A round ends when someone's {end}, or when nobody has any card that fits."


def _scoring(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    worth = {player.name: player.points_per_card for player in setup.players}
    if len(set(worth.values())) == 1:
        yield f"Score {counted(worth[setup.names[0]], 'point')} for each card that you took."
    else:
        yield f"Score points for each card that you took: {_by_name(worth)}."
    yield _cards_left(setup)
    if setup.step or any(player.bonus for player in setup.players):
        yield "Add any bonus last of all."
    yield "Then give everyone their own cards back."
    tie = "A tie is a draw." if rules.ties == "draw" else "In a tie, play another round."
    yield f"{_ending(rules)} {tie}"


def _cards_left(setup: Setup[Rules]) -> str:
    rules = setup.rules
    forgiven = [player.name for player in setup.players if player.forgiven]
    if all_are_forgiven(setup):
        return "Cards that you have left cost you nothing."
    against = "hand, draw and junk piles" if rules.hand_counts else "draw and junk piles"
    floor = "but never go below 0" if rules.floor_at_zero else "even if that goes below 0"
    text = f"Take off 1 for each card left in your {against}, {floor}."
    if forgiven:
        text += f" Take nothing off for {listed(forgiven)}."
    return text


def _in_short(setup: Setup[Rules]) -> list[str]:
    lines = [_ending(setup.rules)]
    if setup.rules.wild != Rules().wild:
        lines.append(_WILDS[setup.rules.wild])
    if all_are_forgiven(setup):
        lines.append("Score the cards that you take. Cards left over cost nobody any points.")
    return lines


def _ending(rules: Rules) -> str:
    if rules.time_limit_min is None:
        return _ending_by_score(rules)
    return (
        f"{_ending_by_score(rules)} After {minutes(rules.time_limit_min)} on the clock, which runs on between rounds, "
        "the next card played ends the game: score that round as it stands."
    )


def _ending_by_score(rules: Rules) -> str:
    if rules.rounds == 1:
        return "A game is one round, and the highest score wins."
    if rules.rounds:
        return f"A game is {rules.rounds:,} rounds, and the highest total wins."
    target = counted(rules.target, "point")
    return f"A game ends with the round in which someone reaches {target}, and the highest total wins."


def _tasks(setup: Setup[Rules], player: Player) -> list[Task]:
    return [*_playing_tasks(setup.rules, player), *_scoring_tasks(setup, player)]


def _usual_task(_setup: Setup[Rules]) -> Task:
    return Task("star", "Put a 5 on a 4, shout “Ratuki!” and take the stack.", examples=_PLAYS[-1:])


def _playing_tasks(rules: Rules, player: Player) -> Iterator[Task]:
    if rules.catch_up:
        detail = "Count your tokens out loud before each card you play. If you win a stack, take a token."
        if rules.big_pile:
            detail += f" Take two for {cards(rules.big_pile)} or more."
        yield Task("tokens", tokens_to_start(player.tokens), detail, player.tokens)
    elif player.tokens:
        yield Task("tokens", f"Count out loud to {player.tokens} before each card you play.", number=player.tokens)
    if player.hand_size and player.hand_size != rules.hand_size:
        only = "only " if player.hand_size < rules.hand_size else ""
        yield Task("hand", f"Hold {only}{cards(player.hand_size)} in your hand.", number=player.hand_size)


def _scoring_tasks(setup: Setup[Rules], player: Player) -> Iterator[Task]:
    if player.forgiven and not all_are_forgiven(setup):
        yield Task("forgiven", "Cards you have left at the end cost you no points.")
    worth = player.points_per_card
    if worth != 1:
        yield Task("times", f"Score {worth} points for each card you take.", number=worth)
    bonus = counted(player.bonus, "point")
    if setup.step and player.bonus:
        yield Task("plus", f"Start with a bonus of {bonus}.", "Add it to your score after each round.", player.bonus)
    elif setup.step:
        yield Task("plus", "Start with no bonus.", "You may get one if you lose a game.")
    elif player.bonus:
        yield Task("plus", f"Add a bonus of {bonus} to your score after each round.", number=player.bonus)


def _bonus_meaning(bonus: int) -> str:
    return f"A bonus of {bonus} adds {counted(bonus, 'point')} to your score after each round."


def _token_rules(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    if not uses_tokens(setup):
        return []
    counting = (
        "Use coins or spoons as tokens. Before each card that you play in the middle, count your tokens out loud: "
        "with 2, say “one, two”."
    )
    if not rules.catch_up:
        return [counting, "Nobody gains or loses tokens."]
    lines = [
        counting,
        "When you take a stack, take a token.",
        *big_pile_lines(rules, "stack"),
        "If everyone then has a token, everyone puts one back.",
        f"If you still have more than {counted(rules.max_tokens, 'token')}, put the extra back.",
    ]
    stretches = []
    if rules.rounds != 1 or rules.ties != "draw":
        stretches.append("round")
    if setup.series:
        stretches.append("game")
    if stretches:
        lines.append(f"Keep your tokens from one {listed(stretches, 'or')} to the next.")
    return lines


def describe_player(person: Player) -> str:
    habits = [
        reaction(person),
        f"overlooks {chance(person.miss)} of plays",
        f"takes {seconds(person.reach_ms * person.pace)} to reach, {seconds(person.draw_ms * person.pace)} to draw "
        f"and {seconds(person.junk_ms * person.pace)} to junk",
        "plays a 4 only when holding a 5" if person.style == "careful" else "plays any number that fits",
        f"keeps wilds for stacks of {person.wild_min} or more, until {person.patience} looks have been idle",
    ]
    if person.keeps != ("wild",):
        habits.append(f"never junks a {listed(person.keeps, 'or')}" if person.keeps else "junks wilds too")
    if person.prefers != "any":
        habits.append("plays the highest card" if person.prefers == "high" else "plays on the biggest stack")
    return described(person, habits)


def assumptions(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    assumed = []
    if _has_usual_deck(rules):
        assumed.append(
            "The deck's split among the numbers. The published rules give only 35 cards, 2 of them wild. "
            "Hasbro's edition has 34, and its wilds only stand for numbers."
        )
    if uses_tokens(setup):
        assumed.append(f"Each token, which is one number counted aloud, adds {rules.token_ms:g} ms to playing a card.")
    return [
        *assumed,
        "Nobody tires or learns, and a stalled round is scored as it stands.",
        f"Gathering a stack takes {seconds(rules.pickup_ms)}, and scoring a round {seconds(rules.shuffle_ms)}.",
        f"A game is cut short after {rules.max_rounds:,} rounds.",
    ]


def likely_slips(setup: Setup[Rules]) -> Iterator[str]:
    if not (setup.rules.deck.get("5") or setup.rules.deck.get("wild")):
        yield "No stack can ever be taken, since the deck has no 5 and no wild."
