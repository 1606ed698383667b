"""What the model takes for granted about a Ratscrew table, in words."""

from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.rules import Rules, anyone_gives_up
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.cards import JOKER
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.slapping.words import assumed_times, racing_habits
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import chance, minutes
from cardslap_simulate.words.players import described


def describe_player(player: Player) -> str:
    mistakes = f" and lays out of turn on {chance(player.out_of_turn)}"
    habits = racing_habits(player, other_mistakes=mistakes)
    if player.memory:
        habits.append(
            f"sees {chance(player.memory)} of the cards coming that won a slap last time round, "
            f"and is then {player.ready_ms:g} ms quicker"
        )
    if player.gives_up_min is not None:
        habits.append(f"gives up after {waiting_time(player.gives_up_min)} with no cards")
    return described(player, habits)


def waiting_time(gives_up_min: float) -> str:
    if isinstance(gives_up_min, Range):
        return f"{gives_up_min.low:g} to {minutes(gives_up_min.high)}"
    return minutes(gives_up_min)


def assumptions(setup: Setup[Rules]) -> list[str]:
    stamina = "Nobody tires, learns or wanders off, even while out of cards."
    if anyone_gives_up(setup):
        stamina = "Nobody tires or learns. How long people wait to slap back in has not been measured."
    return [stamina, *assumed_times(setup)]


def likely_slips(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if "joker" in rules.pattern_names and all(card.rank != JOKER for card in rules.cards):
        yield "The joker pattern can never show, since the deck has no jokers. Add some to the rules."
