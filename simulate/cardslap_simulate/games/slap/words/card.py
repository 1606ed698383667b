"""A slap game's rules in force, in words to read aloud."""

from collections.abc import Iterator

from cardslap_simulate.games.slap.deck import USUAL_DECK
from cardslap_simulate.games.slap.rules import Rules, starting_hands
from cardslap_simulate.games.slap.words.examples import example_of
from cardslap_simulate.players.player import MAX_PLAYERS, Player
from cardslap_simulate.slapping.words import hands_tasks, rules_of_tokens, seating, starting_cards_task, token_tasks
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.card_writing import CardWords, all_are_forgiven
from cardslap_simulate.words.phrases import cards, listed, minutes
from cardslap_simulate.words.rule_card import RuleCard, Section, Task

_LONGEST_DECK_LISTED = 200  # characters


def card(setup: Setup[Rules]) -> RuleCard:
    words = CardWords(
        game="slap",
        most_players=MAX_PLAYERS,
        tasks=_tasks,
        usual_task=lambda _setup: Task("star", "Just play by the rules."),
        in_short=_in_short,
        sections=_sections,
        token_rules=_token_rules,
        with_a_guest=_with_a_guest,
        without_house_rules=lambda rules: rules.model_copy(update={"time_limit_min": None}),
    )
    return words.card(setup)


def _tasks(setup: Setup[Rules], player: Player) -> list[Task]:
    rules = setup.rules
    earning = "If you are not the slowest, take a token." if rules.sheds else "If you are first, take a token."
    tasks = [*token_tasks(rules, player, earning), *hands_tasks(player)]
    if player.forgiven and not all_are_forgiven(setup):
        tasks.append(Task("forgiven", "If you slap by mistake, nothing happens."))
    if player.cards and len(set(starting_hands(setup))) > 1:
        tasks.append(starting_cards_task(player.cards))
    return tasks


def _token_rules(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    if rules.sheds:
        return rules_of_tokens(setup, setup.players, "After a race, everyone in it but the slowest takes a token.", "")
    is_anyone_ever_out = not rules.slap_in and len(setup.players) > 2
    out = "You are out when you have no cards." if is_anyone_ever_out else ""
    return rules_of_tokens(setup, setup.players, "When you win a race, take a token.", out)


def _with_a_guest(setup: Setup[Rules]) -> list[str]:
    guest = Player.model_validate({"name": "guest"})
    guests_hand = starting_hands(setup._replace(players=(*setup.players, guest)))[-1]
    if not any(player.cards for player in setup.players):
        is_short = 0 < guests_hand < (setup.rules.hand or 0)
        return [f"With a guest, deal {cards(guests_hand)} each."] if is_short else []
    if guests_hand < 1:
        return ["With a guest, deal the cards evenly."]
    if guests_hand == setup.rules.hand:
        return [f"Deal a guest {cards(guests_hand)}."]
    if all(player.cards for player in setup.players):
        return ["A guest gets the cards that are left over."]
    return ["A guest shares the rest of the deal."]


def _sections(setup: Setup[Rules]) -> list[Section]:
    rules = setup.rules
    return [
        Section("The deal", list(_dealing(setup))),
        Section("A turn", list(_turn(rules))),
        Section("Slapping", list(_slapping(setup)), tuple(example_of(trigger, rules) for trigger in rules.slaps)),
        Section("Winning", list(_ending(setup))),
    ]


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    yield seating(setup)
    yield f"Shuffle {_deck(setup.rules)}."
    yield _shares(setup)
    yield "Keep your cards face down in a stack, and do not look at them. Take turns to go first, game by game."


def _deck(rules: Rules) -> str:
    if rules.deck == USUAL_DECK:
        return "one pack of 52"
    names_by_copies: dict[int, list[str]] = {}
    for name, copies in rules.deck.items():
        if copies:
            names_by_copies.setdefault(copies, []).append(name)
    groups = [
        f"{copies} {'each of' if len(names) > 1 else 'of'} {listed(names)}" for copies, names in names_by_copies.items()
    ]
    contents = "; ".join(groups)
    if len(contents) > _LONGEST_DECK_LISTED:
        return f"the {cards(rules.deck_size)}"
    return f"the {cards(rules.deck_size)}: {contents}"


def _shares(setup: Setup[Rules]) -> str:
    shares = [f"{player.cards} to {player.name}" for player in setup.players if player.cards]
    others = {one.name: size for one, size in zip(setup.players, starting_hands(setup), strict=True) if not one.cards}
    if others and setup.rules.hand is None:
        if not shares:
            return "Deal them all out."
        shares.append(f"the rest to {listed(list(others))}" if len(others) == 1 else "the rest evenly to the others")
    elif others:
        everyone_else = "each other player" if shares else "each player"
        shares.append(f"{min(others.values())} to {next(iter(others)) if len(others) == 1 else everyone_else}")
    is_any_left = sum(starting_hands(setup)) < setup.rules.deck_size
    return f"Deal {listed(shares)}.{' Put the rest aside.' if is_any_left else ''}"


def _turn(rules: Rules) -> Iterator[str]:
    where = "a pile of your own, in front of you" if rules.has_own_piles else "one pile in the middle"
    yield f"Lay your top card face up on {where}. Play goes clockwise."
    if rules.chant:
        yield f"As you lay, call the next of: {', '.join(rules.chant)}."
        yield "The chant starts again after its last word, and whenever cards are taken."
    if rules.turn_over:
        yield "If your stack is empty, turn your pile over and lay from that. Anyone with no cards is passed over."
    else:
        yield "Anyone whose stack is empty is passed over."
        if rules.sheds and (rules.has_own_piles or rules.last_slap):
            yield "If nobody can lay, whoever laid last takes all the face-up cards."
        elif rules.has_own_piles:
            yield "If nobody can lay, all shuffle their own piles into new stacks."
    yield "Whoever takes cards turns them over, puts them under their stack, and lays next."


def _slapping(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    stake = "all the piles" if rules.has_own_piles else "the pile"
    has_only_pairs = len(rules.slaps) == 1
    if rules.stake == "pair" and has_only_pairs:
        stake = "the matching piles"
    if rules.sheds:
        yield f"Race to slap when you see one of these. The slowest takes {stake}:"
    else:
        yield f"The first to slap when one of these shows takes {stake}:"
    if any(len(card) > 1 for card in rules.cards):
        yield "A card that shows several kinds counts as each of them."
    if rules.has_sums and any(part.number < 0 for card in rules.cards for part in card):
        yield "A number with a minus is taken off the sum of its kind."
    for_a_pair = "" if has_only_pairs else "If a pair is all that shows, "
    if rules.racers == "pair":
        yield _sentence(f"{for_a_pair}only the owners of the matching piles race.")
    if rules.stake == "pair" and not has_only_pairs:
        yield f"{for_a_pair}only the matching piles are taken."
    if not rules.sheds:
        yield f"A player with no cards may {'' if rules.slap_in else 'not '}slap back in."
    yield _false_slaps(setup)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _false_slaps(setup: Setup[Rules]) -> str:
    rules = setup.rules
    if all_are_forgiven(setup):
        return "A false slap costs nothing."
    if rules.sheds:
        text = "Whoever makes a false slap takes all the face-up cards."
    elif rules.penalty == "pay":
        text = "A false slap costs one card from your stack to each other player who has cards."
    else:
        text = "A false slap costs one card from your stack. It goes to whoever next takes cards."
    forgiven = [player.name for player in setup.players if player.forgiven]
    return f"{text} It costs {listed(forgiven)} nothing." if forgiven else text


def _ending(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield _how_to_win(setup)
    if rules.has_own_piles:
        yield "The cards in your own pile still count as yours."
    if rules.sheds and rules.has_own_piles and not rules.last_slap and len(setup.players) > 2:
        yield "If several are rid of theirs at once, whoever finished their stack first wins."
    if rules.time_limit_min is not None:
        yield f"After {minutes(rules.time_limit_min)}, {_who_is_ahead(rules)} wins. In a tie, play on until it breaks."


def _how_to_win(setup: Setup[Rules]) -> str:
    rules = setup.rules
    if rules.last_slap:
        return "To win, be rid of all your cards, and then be the first to slap in a race."
    if rules.sheds:
        return "To win, be the first with no cards. A race on your last card still counts."
    if rules.ending == "last_two" and len(setup.players) > 2:
        return "Once only two have cards, play until cards are next taken. Whoever then has more wins."
    return "To win, be the last with cards."


def _who_is_ahead(rules: Rules) -> str:
    return f"whoever has {'fewest' if rules.sheds else 'most'} cards"


def _in_short(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    lines = [_how_to_win(setup)]
    if rules.time_limit_min is not None:
        lines.append(
            f"Set a timer for {minutes(rules.time_limit_min)} a game. If it rings, {_who_is_ahead(rules)} wins."
        )
    are_alike = len({repr(player.model_dump(exclude={"name"})) for player in setup.players}) == 1
    if rules.sheds and len(setup.players) > 2 and not are_alike:
        lines.append(f"Seats matter. {seating(setup)}")
    if all_are_forgiven(setup):
        lines.append("Mistakes cost nobody any cards.")
    return lines
