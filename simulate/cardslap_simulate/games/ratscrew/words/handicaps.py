"""What each person does differently in Ratscrew, in words for a child. A handicap that changes nothing is left out."""

from collections import Counter
from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.rules import Rules, anyone_gives_up, own_patterns
from cardslap_simulate.games.ratscrew.words.examples import example_of, spoken
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.cards import read_card
from cardslap_simulate.slapping.words import hands_tasks, rules_of_tokens, starting_cards_task, token_tasks
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.card_writing import all_are_forgiven, tokens_to_start
from cardslap_simulate.words.phrases import cards, listed
from cardslap_simulate.words.rule_card import Task

_NOUNS = ("double", "sandwich", "hoagie", "marriage", "divorce", "run", "flush", "joker")
_MOST_PATTERNS_PICTURED = 3
_RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", "-": "plain card"}
_SUITS = {"C": " of clubs", "D": " of diamonds", "H": " of hearts", "S": " of spades", "": ""}


def tasks(setup: Setup[Rules], player: Player) -> list[Task]:
    return [*_slapping(setup.rules, player), *_paying(setup, player), *_share_of_the_deal(setup, player)]


def usual_task(setup: Setup[Rules]) -> Task:
    rules = setup.rules
    if not rules.slaps or len(rules.slaps) > _MOST_PATTERNS_PICTURED:
        return Task("star", "Just play by the rules.")
    return _patterns_task("Slap", rules.pattern_names, rules)


def _slapping(rules: Rules, player: Player) -> Iterator[Task]:
    if not rules.slaps:
        return
    own = own_patterns(player, rules)
    if not own:
        yield Task("no_slapping", "Do not slap.")
        if rules.catch_up and player.tokens:  # they still count towards everyone having one
            yield Task("tokens", tokens_to_start(player.tokens), number=player.tokens)
        return
    yield from token_tasks(rules, player, "If you are first, take a token.")
    if own != rules.pattern_names:
        yield _patterns_task("Slap only", own, rules)
    yield from hands_tasks(player)


def limits_on_slapping(setup: Setup[Rules]) -> Iterator[str]:
    """For the full rules."""
    names_by_limit: dict[str, list[str]] = {}
    for player in setup.players:
        own = own_patterns(player, setup.rules)
        if own != setup.rules.pattern_names:
            limit = f"may slap only {any_of(own)}" if own else "may not slap"
            names_by_limit.setdefault(limit, []).append(player.name)
    for limit, names in names_by_limit.items():
        yield f"{listed(names)} {limit}."


def any_of(patterns: list[str]) -> str:
    return listed([f"a {name}" if name in _NOUNS else f"“{spoken(name)}”" for name in patterns], "or")


def _patterns_task(verb: str, names: list[str], rules: Rules) -> Task:
    text = f"{verb} {any_of(names)}."
    if len(names) > _MOST_PATTERNS_PICTURED:
        return Task("slapping", text)
    examples = tuple(example_of(pattern) for pattern in rules.slaps if pattern.name in names)
    return Task("slapping", text, examples=examples)


def _paying(setup: Setup[Rules], player: Player) -> Iterator[Task]:
    if player.forgiven and setup.rules.penalty_cards and not all_are_forgiven(setup):
        yield Task("forgiven", "Your mistakes cost you no cards.")
    toll = cards(player.toll)
    if setup.step and player.toll:
        detail = "Each time you take the pile, put that many face down to start the next one."
        yield Task("toll", f"Start with a toll of {toll}.", detail, player.toll)
    elif setup.step:
        yield Task("toll", "Start with no toll.", "You may get one if you win a game.")
    elif player.toll:
        detail = "Put that many of your top cards face down to start the next pile. Never pay your last card."
        if player.toll == 1:
            detail = "Put your top card face down to start the next pile, unless it is your last."
        yield Task("toll", f"Pay {toll} each time you take the pile.", detail, player.toll)


def _share_of_the_deal(setup: Setup[Rules], player: Player) -> Iterator[Task]:
    even_share = len(setup.rules.cards) / len(setup.players)
    if player.cards and not setup.rules.deal and abs(player.cards - even_share) >= 1:
        yield starting_cards_task(player.cards)
    if player.holds:
        detail = "Take them out before the deal. They count as part of your share, so shuffle them in."
        yield Task("pile", f"Start each game with {sure_cards(player)} among your cards.", detail, len(player.holds))


def sure_cards(player: Player) -> str:
    """Such as `2 jacks and a queen of spades`."""
    named = []
    for (rank, suit), copies in Counter(map(read_card, player.holds or ())).items():
        name = _RANKS.get(rank, rank)
        article = "an" if rank in ("A", "8") else "a"
        several = f"{copies} × {name}" if rank.isdigit() else f"{copies} {name}s"
        named.append((f"{article} {name}" if copies == 1 else several) + _SUITS[suit])
    return listed(named)


def toll_meaning(toll: int) -> str:
    return (
        f"A toll of {toll} means that each time you take the pile, you put {cards(toll)} of yours face down to start "
        "the next one. Never pay your last card."
    )


def token_rules(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    slappers = [player for player in setup.players if own_patterns(player, rules)]
    can_be_out = rules.slap_in != "always" or rules.strikes or rules.max_slap_ins or anyone_gives_up(setup)
    out = "You are out when you have no cards and may not slap back in." if can_be_out else ""
    return rules_of_tokens(setup, slappers, "When you win the pile with a slap, take a token.", out)
