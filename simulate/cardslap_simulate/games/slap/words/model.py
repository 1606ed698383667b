"""What the model takes for granted about a slap game's table, in words."""

from cardslap_simulate.games.slap.rules import Rules
from cardslap_simulate.players.player import Player
from cardslap_simulate.slapping.words import assumed_times, racing_habits
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import listed, seconds
from cardslap_simulate.words.players import described


def describe_player(player: Player) -> str:
    return described(player, racing_habits(player))


def assumptions(setup: Setup[Rules]) -> list[str]:
    triggers = setup.rules.slaps
    difficulties = listed([f"{trigger.difficulty} for '{trigger.name}'" for trigger in triggers])
    lines = ["Nobody tires, learns or wanders off.", f"How hard each thing is to spot, from 0 to 3: {difficulties}."]
    lines += [f"The action for '{one.name}' takes {seconds(one.action_ms)}." for one in triggers if one.action_ms]
    if setup.rules.chant:
        lines.append("Calling the chant takes no time, and nobody gets it wrong.")
    return lines + assumed_times(setup)
