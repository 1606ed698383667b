"""Players in plain words, and which of their numbers are measured, given or assumed."""

import re
from collections.abc import Iterator, Sequence

from cardslap_simulate.players import MEASURED_PROFILES, MEASURED_SETTINGS, PROFILES, Player
from cardslap_simulate.reflex import Empirical

_SIMPLE_REACTION_MS = 350
_SECONDS_AT_MOST = 5


def series(items: Sequence[object], conjunction: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def cards(amount: int) -> str:
    return f"{amount:,} card{'' if amount == 1 else 's'}"


def chance(probability: float) -> str:
    return f"{probability * 100:.3g}%"


def seconds(ms: float) -> str:
    return f"{ms / 1000:g} s"


def who(players: Sequence[Player], settings: Sequence[str]) -> str:
    """Who is playing, with which profile."""
    groups: dict[str, list[str]] = {}
    for player in players:
        adjusted = set(player.own_settings()) & set(settings)
        groups.setdefault(player.profile + (", adjusted" if adjusted else ""), []).append(player.name)
    return f"Playing: {'; '.join(f'{series(names)} ({profile})' for profile, names in groups.items())}."


def reaction(player: Player) -> str:
    reflex = player.reflex
    if isinstance(reflex, Empirical):
        shape = f"{len(reflex.samples):,} samples"
    else:
        shape = ", ".join([reflex.dist, *(f"{key} {value:.6g}" for key, value in reflex if key != "dist")])
    shifted = f", {'plus' if player.shift_ms > 0 else 'less'} {abs(player.shift_ms):g} ms" if player.shift_ms else ""
    return f"reacts in {reflex.mean:.0f} ms on average ({shape}){shifted}"


def provenance(players: Sequence[Player], settings: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Which of the players' numbers are measured, which the config gives, and which are assumed."""
    measured, given, assumed = [], [], []
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for player in players:
        own = tuple(setting for setting in player.own_settings() if setting in settings)
        groups.setdefault((player.profile, own), []).append(player.name)
    for (profile, own), names in groups.items():
        inherited = [setting for setting in PROFILES[profile] if setting in settings and setting not in own]
        from_trials = [
            setting for setting in inherited if profile in MEASURED_PROFILES and setting in MEASURED_SETTINGS
        ]
        guessed = [setting for setting in inherited if setting not in from_trials]
        if from_trials:
            measured.append(
                f"{series(names)}: {series(from_trials)}, from other people's button presses in n-back trials "
                f"(the {profile} profile)."
            )
        if own:
            given.append(f"{series(names)}: {series(own)}.")
        if guessed:
            assumed.append(f"{series(names)}: {series(guessed)} (the {profile} profile).")
    return measured, given, assumed


def doubts(players: Sequence[Player]) -> Iterator[str]:
    """What is valid in a table's players, but looks like a slip."""
    for player in players:
        if 0 < player.reflex.mean < _SECONDS_AT_MOST:
            yield f"{player.name} reacts in {player.reflex.mean:g} ms. Times are in ms: half a second is 500."
        if re.search(rf", | - |\(({'|'.join(PROFILES)})\)", player.name, re.IGNORECASE):
            yield (
                f"'{player.name}' is read as one player's name, with the {player.profile} profile. "
                "Give each player a line such as: - {name: Mia, profile: child}"
            )
    quick = min(players, key=lambda player: player.reflex.mean)
    slow = max(players, key=lambda player: player.reflex.mean)
    if 100 <= quick.reflex.mean < min(_SIMPLE_REACTION_MS, slow.reflex.mean / 1.5):
        yield (
            f"{quick.name} reacts in {quick.reflex.mean:.0f} ms and {slow.name} in {slow.reflex.mean:.0f} ms. This "
            "table seems to mix simple press-when-it-lights-up times with spot-the-pattern times, which are about "
            "twice as long. Measure everyone the same way, with `cardslap-sim reflex-test`."
        )
