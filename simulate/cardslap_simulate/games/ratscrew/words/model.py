"""What the model takes for granted about a Ratscrew table, in words."""

from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.rules import Rules, anyone_gives_up
from cardslap_simulate.games.ratscrew.words.handicaps import HANDS
from cardslap_simulate.players.player import HANDS_MS, Gamble, Player
from cardslap_simulate.settings.cards import JOKER
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.phrases import cards, chance, listed, minutes, seconds
from cardslap_simulate.words.players import described, reaction


def describe_player(player: Player) -> str:
    laying = f"lays a card in {seconds(player.flip_ms * player.pace)}"
    if player.slap_share == 0:
        return described(player, [f"never slaps, and {laying}"])
    if player.slap_share:
        habits = [f"wins {chance(player.slap_share)} of the slaps that are open to all"]
    else:
        habits = [
            reaction(player),
            f"misses {chance(player.miss)} of the easiest patterns",
            f"per step of difficulty, misses a further {chance(player.difficulty_miss)} "
            f"and takes {player.difficulty_ms:.4g} ms more",
        ]
    habits.append(
        f"slaps falsely on {chance(player.false_slap)} of cards and lays out of turn on {chance(player.out_of_turn)}"
    )
    habits.append(laying)
    if player.own_card_ms:
        habits.append(f"takes {player.own_card_ms:+g} ms on their own card")
    if player.gamble:
        habits.append(_gambling(player.gamble))
    if player.gives_up_min is not None:
        habits.append(f"gives up after {waiting_time(player.gives_up_min)} with no cards")
    return described(player, habits)


def waiting_time(gives_up_min: float) -> str:
    if isinstance(gives_up_min, Range):
        return f"{gives_up_min.low:g} to {minutes(gives_up_min.high)}"
    return minutes(gives_up_min)


def _gambling(gamble: Gamble) -> str:
    when = f"after any {listed(gamble.after, 'or')}" if gamble.after else f"from {cards(gamble.pile or 0)} on"
    return f"slaps unseen {when}, landing at {gamble.ms:g} ms"


def assumptions(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    places = dict.fromkeys(player.hands for player in setup.players if player.hands != "table")
    delays = [f"A slapping hand {HANDS[place]} adds {HANDS_MS[place]} ms to a slap." for place in places]
    if uses_tokens(setup):
        delays.append(f"Each token, which is one knock on the table, adds {rules.token_ms:g} ms to a slap.")
    stamina = "Nobody tires, learns or wanders off, even while out of cards."
    if anyone_gives_up(setup):
        stamina = "Nobody tires or learns. How long people wait to slap back in has not been measured."
    return [
        stamina,
        f"Taking a pile takes {seconds(rules.pickup_ms)}, and a mistake {seconds(rules.penalty_ms)}.",
        *delays,
        f"A game is cut short after {cards(rules.max_cards)}.",
    ]


def likely_slips(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if "joker" in rules.pattern_names and all(card.rank != JOKER for card in rules.cards):
        yield "The joker pattern can never show, since the deck has no jokers. Add some to the rules."
