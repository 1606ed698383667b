"""Players in plain words, and which of their numbers are measured, given or assumed."""

import re
from collections.abc import Iterator, Sequence

from cardslap_simulate.players.player import MEASURED_PROFILES, MEASURED_SETTINGS, PROFILES, Player
from cardslap_simulate.players.reflex import Empirical
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.unknowns import TYPICAL_FORM_MS, unknowns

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
    return f"{round(ms / 1000, 2 if ms >= 100 else 6):g} s"


def who(setup: Setup, settings: Sequence[str]) -> str:
    """Who is playing, with which profile."""
    groups: dict[str, list[str]] = {}
    for player in setup.players:
        adjusted = _given(player, settings, setup)
        groups.setdefault(player.kind + (", adjusted" if adjusted else ""), []).append(player.name)
    return f"Playing: {'; '.join(f'{series(names)} ({profile})' for profile, names in groups.items())}."


def reaction(player: Player) -> str:
    reflex = player.reflex
    if isinstance(reflex, Empirical):
        shape = f"{len(reflex.samples):,} samples"
    else:
        shape = ", ".join([reflex.dist, *(f"{key} {value:.5g}" for key, value in reflex if key != "dist")])
    shifted = f", {'plus' if player.shift_ms > 0 else 'less'} {abs(player.shift_ms):g} ms" if player.shift_ms else ""
    form = f", give or take {player.form_ms:g} ms from game to game" if player.form_ms else ""
    return f"reacts in {reflex.mean:.0f} ms on average ({shape}){shifted}{form}"


def not_known(setup: Setup, settings: Sequence[str]) -> list[str]:
    """Each player's unknowns, before anything is learned."""
    ranges: dict[str, list[str]] = {}
    for unknown in unknowns(setup, settings):
        ends = (chance(end) if unknown.scale == "log odds" else f"{float(f'{end:.3g}'):g}" for end in unknown.ends)
        ranges.setdefault(setup.names[unknown.seat], []).append(f"{unknown.setting} {' to '.join(ends)}")
    return [f"{name}: {'; '.join(own)}." for name, own in ranges.items()]


def _given(player: Player, settings: Sequence[str], setup: Setup) -> tuple[str, ...]:
    filled_in = {"form_ms"} if setup.is_typical and player.form_ms == TYPICAL_FORM_MS else set()
    return tuple(setting for setting in player.own_settings() if setting in settings and setting not in filled_in)


def provenance(setup: Setup, settings: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Which of the players' numbers are measured, which the config gives, and which are assumed."""
    measured, given, assumed = [], [], []
    groups: dict[tuple[str | None, tuple[str, ...]], list[str]] = {}
    for player in setup.players:
        groups.setdefault((player.profile, _given(player, settings, setup)), []).append(player.name)
    for (profile, own), names in groups.items():
        inherited = [setting for setting in PROFILES["adult"] if setting in settings and setting not in own]
        from_trials = [
            setting for setting in inherited if profile in MEASURED_PROFILES and setting in MEASURED_SETTINGS
        ]
        guessed = [setting for setting in inherited if setting not in from_trials]
        source = (
            f"the {profile} profile" if profile else "by age, on a curve through measured children and young adults"
        )
        if from_trials:
            measured.append(
                f"{series(names)}: {series(from_trials)}, from others' button presses in n-back trials ({source})."
            )
        if own:
            given.append(f"{series(names)}: {series(own)}.")
        if guessed:
            assumed.append(f"{series(names)}: {series(guessed)} ({source}).")
    if setup.is_typical:
        measured.append(
            "How much people differ in shift_ms and miss, and vary in form, from the n-back trials of others."
        )
        assumed.append("People differ in pace by about a fifth.")
    return measured, given, assumed


def doubts(players: Sequence[Player]) -> Iterator[str]:
    """What is valid in a table's players, but looks like a slip."""
    for player in players:
        if 0 < player.reflex.mean < _SECONDS_AT_MOST:
            yield f"{player.name} reacts in {player.reflex.mean:g} ms. Times are in ms: half a second is 500."
        if re.search(rf", | - |\((\d+|{'|'.join(PROFILES)})\)", player.name, re.IGNORECASE):
            yield (
                f"'{player.name}' is read as one player's name, with the {player.profile or 'usual'} profile. "
                "Give each player a line such as: - {name: Mia, age: 8}"
            )
    quick = min(players, key=lambda player: player.reflex.mean)
    slow = max(players, key=lambda player: player.reflex.mean)
    if 100 <= quick.reflex.mean < min(_SIMPLE_REACTION_MS, slow.reflex.mean / 1.5):
        yield (
            f"{quick.name} reacts in {quick.reflex.mean:.0f} ms and {slow.name} in {slow.reflex.mean:.0f} ms. This "
            "table seems to mix simple press-when-it-lights-up times with spot-the-pattern times, which are about "
            "twice as long. Measure everyone the same way, with `cardslap-sim reflex-test`."
        )
