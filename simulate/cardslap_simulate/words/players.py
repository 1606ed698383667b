"""Players in plain words, and which of their numbers are measured, given or assumed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.players.profiles import MEASURED_PROFILES, PROFILES
from cardslap_simulate.players.reflex import Empirical
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.unknowns import Typical, Unknown, unknowns
from cardslap_simulate.words.phrases import chance, listed, minutes

_FASTEST_HUMAN_MS = 100
_SIMPLE_REACTION_MS = 350  # pressing when a light comes on takes less, and spotting a pattern more
_LIKELY_SECONDS = 5  # a reflex of fewer ms was probably typed in seconds
_SET_BY_A_SHARE = ("reflex", "miss", "difficulty_miss", "difficulty_ms")
# As in `Mia, 8` or `Mia (child)`.
_NAME_WITH_MORE = re.compile(rf", | - |\((\d+|{'|'.join(PROFILES)})\)", re.IGNORECASE)

Traits = Mapping[str, Declaration]  # those that the game uses


class Sources(NamedTuple):
    """Where the players' numbers are from, in sentences."""

    measured: list[str]
    given: list[str]
    fitted: list[str]
    assumed: list[str]


def who(setup: Setup, traits: Traits) -> str:
    """Who is playing, with which profile."""
    names_by_kind: dict[str, list[str]] = {}
    for player in setup.players:
        kind = ", ".join([player.kind, *_differences(player, traits, setup)])
        names_by_kind.setdefault(kind, []).append(player.name)
    is_nameless = setup.names == [f"P{number + 1}" for number in range(len(setup.players))]
    if is_nameless and len(names_by_kind) == 1:
        (kind,) = names_by_kind
        return f"Playing: {len(setup.players)} {'adults' if kind == 'adult' else f'players ({kind})'}."
    groups = [f"{listed(names)} ({kind})" for kind, names in names_by_kind.items()]
    return f"Playing: {'; '.join(groups)}."


def _differences(player: Player, traits: Traits, setup: Setup) -> list[str]:
    """From their profile or age, such as `style: careful`."""
    given = _given_traits(player, traits, setup)
    if player.slap_share is not None and "slap_share" in given:  # it sets the reflexes, misses and more
        given = tuple(trait for trait in given if trait not in _SET_BY_A_SHARE)
    return [_difference(getattr(player, trait), traits[trait]) for trait in given]


def _difference(value: Any, trait: Declaration) -> str:
    if value is True:
        return trait.label
    if isinstance(value, tuple):
        return f"{trait.label}: {listed(value) if value else 'none'}"
    if isinstance(value, str):
        return f"{trait.label}: {value.replace('_', ' ')}"
    if not isinstance(value, int | float):
        return f"own {trait.label}" if hasattr(value, "mean") else trait.label
    ends = (value.low, value.high) if isinstance(value, Range) else (value,)
    amount = " to ".join(chance(end) if trait.scale == "log odds" else f"{end:g}" for end in ends)
    return f"{trait.label}: {amount} {trait.unit}".rstrip()


def reaction(player: Player) -> str:
    reflex = player.reflex
    if isinstance(reflex, Empirical):
        shape = f"{len(reflex.samples):,} samples"
    else:
        parameters = [f"{key} {value:.5g}" for key, value in reflex if key != "dist"]
        shape = ", ".join([reflex.dist, *parameters])
    text = f"reacts in {reflex.mean:.0f} ms on average ({shape})"
    if player.shift_ms:
        text += f", {'plus' if player.shift_ms > 0 else 'less'} {abs(player.shift_ms):g} ms"
    if player.form_ms:
        text += f", give or take {player.form_ms:g} ms from game to game"
    return text


def described(player: Player, habits: Sequence[str]) -> str:
    return f"{player.name} ({player.kind}) {'; '.join(habits)}."


def reactions_only(player: Player) -> str:
    """For a game that has no more to say of how someone plays."""
    return described(player, [reaction(player)])


def not_known(setup: Setup, traits: Traits) -> list[str]:
    """Each player's unknowns, before anything is learned."""
    ranges_by_name: dict[str, list[str]] = {}
    for unknown in unknowns(setup, traits):
        owner = "The table" if unknown.seat is None else setup.names[unknown.seat]
        declared = (setup.rules.declarations() if unknown.seat is None else traits)[unknown.setting]
        ranges_by_name.setdefault(owner, []).append(_range_in_words(unknown, declared))
    names_by_ranges: dict[str, list[str]] = {}
    for name, ranges in ranges_by_name.items():
        names_by_ranges.setdefault("; ".join(ranges), []).append(name)
    return [f"{listed(names)}{', each' if names[1:] else ''}: {ranges}." for ranges, names in names_by_ranges.items()]


def _range_in_words(unknown: Unknown, trait: Declaration) -> str:
    low, high = (chance(end) if unknown.scale == "log odds" else _three_figures(end) for end in unknown.ends)
    return f"{trait.label} {low} to {high} {trait.unit}".rstrip()


def _three_figures(number: float) -> str:
    rounded = float(f"{number:.3g}")
    return f"{rounded:g}"  # 1230, and not 1.23e+03


def _given_traits(player: Player, traits: Traits, setup: Setup) -> tuple[str, ...]:
    """Those that the config itself gives."""
    given = [trait for trait in player.own_traits() if trait in traits]
    has_typical_form = player.name in setup.typical_sds and player.form_ms == Typical().form_ms
    return tuple(trait for trait in given if not (trait == "form_ms" and has_typical_form))


def sources(setup: Setup, traits: Traits) -> Sources:
    def labels(keys: Iterable[str]) -> str:
        return listed([traits[key].label for key in keys])

    groups: dict[tuple[str | None, tuple[str, ...]], list[str]] = {}
    for player in setup.players:
        groups.setdefault((player.profile, _given_traits(player, traits, setup)), []).append(player.name)

    found = Sources([], [], [], [])
    for (profile, given), names in groups.items():
        usual = [key for key in PROFILES["adult"] if key in traits and key not in given]
        measured = [key for key in usual if profile in MEASURED_PROFILES and traits[key].is_measured]
        assumed = [key for key in usual if key not in measured]
        source = "by age, on a curve through measured children and young adults"
        if profile:
            source = f"the {profile} profile"
        if measured:
            found.measured.append(
                f"{listed(names)}: {labels(measured)}, from others' button presses in n-back trials ({source})."
            )
        if given:
            found.given.append(f"{listed(names)}: {labels(given)}.")
        if assumed:
            found.assumed.append(f"{listed(names)}: {labels(assumed)} ({source}).")
    if setup.typical_sds:
        found.measured.append(
            "How much people differ in reaction time and misses, and vary in form, from the n-back trials of others."
        )
        found.assumed.append("People differ in pace by about a fifth.")
    _add_pauses(setup, found)
    return found


def _add_pauses(setup: Setup, found: Sources) -> None:
    slowdown = setup.rules.slowdown
    times = f"{slowdown.low:g} to {slowdown.high:g}" if isinstance(slowdown, Range) else f"{slowdown:g}"
    pauses = f"With its pauses, the table takes {times} times as long as its play alone."
    if times == "1":
        found.given.append("The table never pauses.")
    elif times in (str(rule.declarations()["slowdown"].default) for rule in (setup.rules, Typical)):
        found.fitted.append(f"{pauses} That rests on the listed and logged lengths of six games.")
    else:
        found.given.append(pauses)
    if setup.break_min:
        found.assumed.append(f"Gathering, shuffling and dealing take {minutes(setup.break_min)} for each game.")


def likely_slips(players: Sequence[Player]) -> Iterator[str]:
    """What is valid in a table's players, but worth a warning."""
    for player in players:
        if 0 < player.reflex.mean < _LIKELY_SECONDS:
            yield f"{player.name} reacts in {player.reflex.mean:g} ms. Times are in ms: half a second is 500."
        if player.age is None and _NAME_WITH_MORE.search(player.name):
            yield (
                f"'{player.name}' is read as one player's name, with the {player.profile} profile. "
                "Give each player their own name, and their age apart from it."
            )
    quick = min(players, key=lambda player: player.reflex.mean)
    slow = max(players, key=lambda player: player.reflex.mean)
    if _FASTEST_HUMAN_MS <= quick.reflex.mean < min(_SIMPLE_REACTION_MS, slow.reflex.mean / 1.5):
        yield (
            f"{quick.name} reacts in {quick.reflex.mean:.0f} ms and {slow.name} in {slow.reflex.mean:.0f} ms. This "
            "table seems to mix simple press-when-it-lights-up times with spot-the-pattern times, which are about "
            "twice as long. Measure everyone the same way, with the reflex test."
        )
