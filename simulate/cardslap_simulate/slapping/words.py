"""What the cards and reports of Ratscrew and the slap games say alike."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardslap_simulate.players.player import Player
from cardslap_simulate.players.tactics import Gamble
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.card_writing import big_pile_lines, tokens_to_start
from cardslap_simulate.words.phrases import cards, chance, counted, listed, seconds, times
from cardslap_simulate.words.players import reaction
from cardslap_simulate.words.rule_card import Task

_HANDS = {"lap": "in your lap", "head": "on your head", "behind_back": "behind your back"}


def seating(setup: Setup) -> str:
    if len(setup.players) == 2:
        return f"{listed(setup.names)} sit facing each other."
    return f"Sit in this order, clockwise: {listed(setup.names)}."


def token_tasks(rules: Any, player: Player, earning: str) -> Iterator[Task]:
    """`earning` says when they take one."""
    if rules.catch_up:
        detail = f"Knock on the table once for each token you have, then slap. {earning}"
        if rules.big_pile:
            detail += f" Take two for {cards(rules.big_pile)} or more."
        yield Task("tokens", tokens_to_start(player.tokens), detail, player.tokens)
    elif player.tokens:
        yield Task("tokens", f"Knock on the table {times(player.tokens)} before you slap.", number=player.tokens)


def hands_tasks(player: Player) -> Iterator[Task]:
    if player.hands != "table":
        detail = "Lay cards with your other hand, from a pile on the table."
        yield Task(player.hands, f"Keep your slapping hand {_HANDS[player.hands]}.", detail)


def starting_cards_task(amount: int) -> Task:
    return Task("pile", f"Start each game with {cards(amount)}.", number=amount)


def rules_of_tokens(setup: Setup, slappers: Sequence[Player], earning: str, who_is_out: str) -> list[str]:
    """`who_is_out` is empty where everyone always stays in."""
    rules = setup.rules
    if not (uses_tokens(setup) and slappers):
        return []
    knocking = "Use coins or spoons as tokens. Before you slap, knock on the table once for each token you have."
    if not rules.catch_up:
        is_knocking = any(player.tokens for player in slappers)
        return [knocking, "Nobody gains or loses tokens."] if is_knocking else []
    putting_back = "If everyone then has a token, everyone puts one back."
    if who_is_out:
        putting_back = f"If everyone who is still in then has a token, they each put one back. {who_is_out}"
    lines = [
        knocking,
        earning,
        *big_pile_lines(rules, "pile"),
        putting_back,
        f"If you still have more than {counted(rules.max_tokens, 'token')}, put the extra back.",
    ]
    if setup.series:
        lines.append("Keep your tokens from one game to the next.")
    return lines


def racing_habits(player: Player, other_mistakes: str = "") -> list[str]:
    laying = f"lays a card in {seconds(player.flip_ms * player.pace)}"
    if player.slap_share == 0:
        return [f"never slaps, and {laying}"]
    if player.slap_share:
        habits = [f"wins {chance(player.slap_share)} of the slaps that are open to all"]
    else:
        habits = [
            reaction(player),
            f"misses {chance(player.miss)} of the easiest patterns",
            f"per step of difficulty, misses a further {chance(player.difficulty_miss)} "
            f"and takes {player.difficulty_ms:.4g} ms more",
        ]
    habits += [f"slaps falsely on {chance(player.false_slap)} of cards{other_mistakes}", laying]
    if player.own_card_ms:
        habits.append(f"takes {player.own_card_ms:+g} ms on their own card")
    if player.min_pile:
        habits.append(f"lets piles of under {cards(player.min_pile)} go")
    if player.gamble and (when := when_they_gamble(player.gamble)):
        habits.append(f"slaps unseen {when}, landing at {player.gamble.ms:g} ms")
    return habits


def when_they_gamble(gamble: Gamble) -> str:
    """Nothing, if they never do."""
    with_cards = [f"after any {listed(gamble.after, 'or')}"] if gamble.after else []
    if gamble.pile:
        with_cards.append(f"from {cards(gamble.pile)} on")
    cases = [" and ".join(with_cards), "while out of cards" if gamble.when_out else ""]
    when = ", and ".join(filter(None, cases))
    return f"{when}, on {chance(gamble.chance)} of such cards" if when and gamble.chance < 1 else when


def assumed_times(setup: Setup) -> list[str]:
    rules = setup.rules
    places = dict.fromkeys(player.hands for player in setup.players if player.hands != "table")
    delays = [f"A slapping hand {_HANDS[place]} adds {setup.hands_ms[place]:g} ms to a slap." for place in places]
    if uses_tokens(setup):
        delays.append(f"Each token, which is one knock on the table, adds {rules.token_ms:g} ms to a slap.")
    return [
        f"Taking a pile takes {seconds(rules.pickup_ms)}, and a mistake {seconds(rules.penalty_ms)}.",
        *delays,
        f"A game is cut short after {cards(rules.max_cards)}.",
    ]
