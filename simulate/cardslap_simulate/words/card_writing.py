"""Writes a card from a game's own words, and adds what all games say alike: the series, guests and next time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.guests import guest_handicaps
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Rules, Setup
from cardslap_simulate.tables.tokens import tokens_move
from cardslap_simulate.words.phrases import counted, listed
from cardslap_simulate.words.rule_card import RuleCard, ScoreSheet, Section, Task

_GUESTS = {"child": "A child", "adult": "An adult"}


@dataclass(frozen=True, kw_only=True)
class CardWords(Generic[Rules]):
    """What a game has to say on its card."""

    game: str  # its name, as a config writes it
    most_players: int
    tasks: Callable[[Setup[Rules], Player], list[Task]]  # only handicaps that change something
    usual_task: Callable[[Setup[Rules]], Task]
    in_short: Callable[[Setup[Rules]], list[str]]
    sections: Callable[[Setup[Rules]], list[Section]]
    token_rules: Callable[[Setup[Rules]], list[str]] = lambda _setup: []  # none where tokens play no part
    with_a_guest: Callable[[Setup[Rules]], list[str]] = lambda _setup: []  # what then changes for the table
    without_house_rules: Callable[[Rules], Rules] = lambda rules: type(rules)()  # what differs from these is in bold
    ladder: Ladder | None = None
    ladder_meaning: Callable[[int], str] = lambda _amount: ""  # what so much of the ladder's handicap does

    def card(self, setup: Setup[Rules]) -> RuleCard:
        token_rules = self.token_rules(setup)
        ladder = self.ladder if setup.step else None
        corrections = []
        carried = []  # from one night to the next
        if token_rules:
            corrections.append(Section("Tokens", token_rules))
            if tokens_move(setup):
                carried.append("tokens")
        if ladder:
            meaning = self.ladder_meaning(setup.step)
            corrections.append(Section("The ladder", [meaning, *_ladder_lines(setup, ladder)]))
            carried.append(ladder.handicap)
        sections = self.sections(setup)
        usual_sections = self.sections(Setup(self.without_house_rules(setup.rules), _without_handicaps(setup)))
        return RuleCard(
            tasks={player.name: self.tasks(setup, player) for player in setup.players},
            usual_task=self.usual_task(setup),
            corrections=corrections,
            series=[f"Play {setup.legs} games in a row."] if setup.series else [],
            in_short=self.in_short(setup),
            next_time=_next_time(carried),
            guests=self._guests(setup, carried),
            sections=sections,
            house_rules=_contents(sections) - _contents(usual_sections),
            sheet=_score_sheet(setup, ladder, [f"{what.capitalize()} next time" for what in carried]),
        )

    def _guests(self, setup: Setup[Rules], carried: list[str]) -> list[str]:
        handicaps = guest_handicaps(setup, self.game)
        told = {}
        for profile, who in _GUESTS.items():
            guest = Player.model_validate({"name": who, "profile": profile, **handicaps[profile]})
            texts = [task.text for task in self.tasks(setup, guest)]
            told[who] = " ".join(texts) or "Just play by the rules."
        if len(set(told.values())) == 1:
            told = {"A child or an adult": told["A child"]}
        lines = [f"{who}: {text}" for who, text in told.items()]
        if carried:
            lines.append(f"Later on, copy the {listed(carried)} of the youngest child, or the youngest adult.")
        if len(setup.players) == self.most_players:
            lines.append("The table is full, so a guest takes someone's place.")
        return lines + self.with_a_guest(setup)


def tokens_to_start(tokens: int) -> str:
    return f"Start with {counted(tokens, 'token')}." if tokens else "Start with no tokens."


def big_pile_lines(rules: Any, taking: str) -> list[str]:
    if not rules.big_pile:
        return []
    return [f"A big {taking} costs two tokens. Count its cards: {rules.big_pile} or more is big."]


def all_are_forgiven(setup: Setup) -> bool:
    """That is then a rule of the table, and is in nobody's own box."""
    return all(player.forgiven for player in setup.players)


def _without_handicaps(setup: Setup) -> tuple[Player, ...]:
    return tuple(Player.model_validate({"name": name}) for name in setup.names)


def _contents(sections: list[Section]) -> frozenset[str]:
    lines = [line for section in sections for line in section.lines]
    examples = [example.name for section in sections for example in section.examples]
    return frozenset(lines + examples)


def _next_time(carried: list[str]) -> str:
    if carried:
        return f"Write down each person's {listed(carried)} at the end of the night, and start from there."
    return "Use this card again. If one person keeps winning, note your games and make a new one."


def _score_sheet(setup: Setup, ladder: Ladder | None, carried: list[str]) -> ScoreSheet:
    if ladder is None:
        return ScoreSheet(setup.legs, "Tick the winner of each game.", dict.fromkeys(setup.names, ""), carried)
    caption = f"Write each {ladder.handicap} before a game, and ring the winner's box after it."
    starts = {name: str(start) for name, start in zip(setup.names, ladder.standing(setup), strict=True)}
    return ScoreSheet(setup.legs, caption, starts, carried)


def _ladder_lines(setup: Setup, ladder: Ladder) -> list[str]:
    handicap = ladder.handicap
    whose = "the winner's" if ladder.raises_winner else "everyone else's"
    return [
        f"After each game that has a winner, {whose} {handicap} goes up by {setup.step}.",
        f"Then take the smallest {handicap} off everyone's, so that someone has 0. None stays above {ladder.most:,}.",
        _ladder_example(setup, ladder),
    ]


def _ladder_example(setup: Setup, ladder: Ladder) -> str:
    starts = ladder.standing(setup)
    # With this winner the smallest handicap rises, so the example shows both halves of a move.
    winner = starts.index(min(starts) if ladder.raises_winner else max(starts))
    raised, moved = ladder.raised(setup, winner), ladder.moved(setup, winner)
    text = f"For example, if {setup.names[winner]} wins the first game, the numbers, in seating order, go "
    text += f"from {_numbers(starts)} to {_numbers(raised)}"
    if moved != raised:
        text += f", and then to {_numbers(moved)}"
    return f"{text}."


def _numbers(handicaps: list[int]) -> str:
    return ", ".join(map(str, handicaps))
