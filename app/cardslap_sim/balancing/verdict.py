"""What a search found, in sentences and tables. Only `hints` names a key of the config."""

import functools
from collections.abc import Sequence
from typing import Any

from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.cut_short import cut_effect
from cardslap_analysis.findings.figures import about, cells, cells_against, exact_percent, percent
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.html.grids import Cell, Grid
from cardslap_analysis.statistics.metrics import EXPLOIT, LEAST_GAIN, Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.tactics.findings import as_a_clause, points
from cardslap_analysis.text import counted, listed, spoken
from cardslap_sim.balancing.answer import Answer, Nudge, wins_among
from cardslap_sim.balancing.goals import BONUS_SHARE, NIGHTS_END, OF_THE_SEARCH, Bound
from cardslap_sim.balancing.idling import IDLE_SHARE
from cardslap_sim.balancing.space import FEWEST_GAMES
from cardslap_sim.config.paths import Change
from cardslap_sim.config.setups import build
from cardslap_simulate.tables.guests import age_of
from cardslap_simulate.words.paths import in_words
from cardslap_simulate.words.tactics import in_a_sentence

_YOUNGEST_WITHIN_REACH = 7


class Verdict:
    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._choice = answer.choice
        self._after = answer.after

    @property
    def caveat(self) -> str:
        return sentences.caveats([self._after])[-1]

    @property
    def warning(self) -> str:
        """For the card."""
        if self._answer.unmet:
            return "These rules are the nearest that were found, but they do not meet all the goals."
        return ""

    @property
    def headline(self) -> str:
        unmet, changes = self._answer.unmet, self._choice.changes
        if not unmet and not changes:
            return "The goals are met, as the rules stand."
        if not unmet and self._answer.loaded.search.minutes:
            return "The goals are met."
        if not unmet:
            return f"The goals are met, with {counted(len(changes), 'change')}."
        if _has_too_few_draws(self._after):
            return "Too few games were played to tell whether any rules meet the goals. Allow the search more games."

        parts = ["No rules that were tried meet the goals. These come nearest."]
        parts += [self._failure(bound) for bound in unmet]
        if all(self._is_inside(bound) for bound in unmet):
            parts.append("So these rules may well do.")
        parts += self._what_is_in_the_way()
        if self._choice.ran_out and not self._answer.loaded.search.minutes:
            parts.append("The search ran out of games, and a longer one may find more.")
        return " ".join(parts)

    def _what_is_in_the_way(self) -> list[str]:
        parts = []
        out_of_reach = self._goals_out_of_reach()
        if out_of_reach:
            parts.append(f"What stands in the way, since no rules reached it: {listed(map(_goal, out_of_reach))}.")
        guards = self._guards_in_the_way()
        if guards:
            named = listed(map(_goal, guards))
            parts.append(f"What stands in the way is built in, to rule out games that are fair but no fun: {named}.")
        if any(bound.metric is EXPLOIT for bound in guards):
            parts.append("The fairest cards reward a trick, and stay fair only if nobody uses it or everybody does.")
        if any(bound.metric is BONUS_SHARE for bound in guards):
            parts.append("With a series and its ladder, a bonus may be larger.")
        if any(bound.metric is IDLE_SHARE for bound in guards) and not self._after.inputs.has_tokens:
            parts.append("Tokens can even a table out without handing the wins round.")
        if self._answer.loaded.search.minutes:
            parts += self._why_no_night()
        return parts

    def _why_no_night(self) -> list[str]:
        unmet = [bound.metric.name for bound in self._answer.unmet]
        if NIGHTS_END in unmet:
            return ["That is too little time for two games."] if self._has_fewest_games() else []
        if "unfairness" not in unmet:
            return []
        if min(map(age_of, self._answer.loaded.own.players)) < _YOUNGEST_WITHIN_REACH:
            return [f"With a child under {_YOUNGEST_WITHIN_REACH}, a fair night is often out of reach."]
        return ["A longer night may help, since it gives the table more time to even out."]

    @property
    def hints(self) -> list[str]:
        """For someone who writes the config: what to change, where the goals are not met."""
        if not self._answer.unmet:
            return []
        hints = []
        guarded = [
            bound.metric.name for bound in self._guards_in_the_way() if bound.metric not in (BONUS_SHARE, IDLE_SHARE)
        ]
        if guarded and not _has_too_few_draws(self._after):
            hints.append(f"A bound of your own on {listed(guarded)}, under balance.goals, replaces the built-in one.")
        if self._choice.ran_out or _has_too_few_draws(self._after):
            hints.append("A larger balance.budget lets the search play more games.")
        return hints

    def _has_fewest_games(self) -> bool:
        series = self._after.inputs.series
        return series is not None and series.games == FEWEST_GAMES

    def _is_inside(self, bound: Bound) -> bool:
        """The value itself, if not its whole interval."""
        return bound.excess(self._answer.figures[bound.metric.name].value) <= 0

    def _failure(self, bound: Bound) -> str:
        if self._answer.figures[bound.metric.name].value is None:
            return f"{_goal(bound)}, and too few games were played to tell."
        value, interval = cells_against(bound.metric, self._answer.figures[bound.metric.name], bound.limit)
        if bound.metric.name not in OF_THE_SEARCH:
            value = f"{cut_effect(self._after, bound.metric.name).qualify(value)} ({interval})"
        doubt = ", but that figure is too rough to be sure of" if self._is_inside(bound) else ""
        return f"{_goal(bound)}, and it is {value}{doubt}."

    def _guards_in_the_way(self) -> list[Bound]:
        """None is to blame while a goal is out of reach with or without it."""
        if self._goals_out_of_reach():
            return []
        measured = [bound for bound in self._answer.unmet if self._answer.figures[bound.metric.name].value is not None]
        return [bound for bound in self._choice.in_the_way or measured if bound.is_guard]

    def _goals_out_of_reach(self) -> list[Bound]:
        return [bound for bound in self._choice.in_the_way if not bound.is_guard]

    @functools.cached_property
    def house_rules(self) -> list[str]:
        """Those that are new, to read aloud."""
        usual = set(self._answer.before.describe().rules)
        lines = [line for line in self._after.describe().rules if line not in usual]
        lines += self.not_on_the_card
        shares = self._answer.loaded.plan.game.analysis.findings().given_shares(self._after)
        lines += [f"The bonus makes up about {share:.0%} of {name}'s score." for name, share in shares.items()]
        return lines or ["Keep your rules as they are."]

    @functools.cached_property
    def not_on_the_card(self) -> list[str]:
        """The changes that no card can ask for, such as quicker reflexes."""
        changes = self._choice.changes
        card = self._card_with(changes)
        unseen = []
        for change in changes:
            others = [other for other in changes if other is not change]
            if not self._is_always_doable(change) and self._card_with(others) == card:
                unseen.append(change)
        if not unseen:
            return []
        return [f"The figures also assume this, which people cannot simply do: {self._in_words(unseen)}."]

    def _is_always_doable(self, change: Change) -> bool:
        """The card leaves such a change out only where it makes no difference."""
        key = change.path.rpartition(".")[2]
        handicaps = self._answer.loaded.plan.game.simulation.handicaps
        return change.path.startswith("series") or key in (*handicaps, "catch_up", "big_pile", "max_tokens")

    def _card_with(self, changes: list[Change]) -> Any:
        loaded = self._answer.loaded
        setup = build(loaded.base, [*loaded.common, *changes]).setup
        return loaded.plan.game.simulation.card(setup) if setup else None

    def _in_words(self, changes: Sequence[Change]) -> str:
        setup = self._answer.loaded.listed
        return "; ".join(f"{in_words(change.path, setup)}: {spoken(change.value)}" for change in changes)

    @functools.cached_property
    def sentences(self) -> list[str]:
        after, choice = self._after, self._choice
        lines = [f"Before, {_standing(self._answer.before)}", f"After, {_standing(after)}"]
        if after.inputs.series and not _has_too_few_draws(after):
            lines.append(f"{sentences.in_series(after)}.")
        if self._answer.idle and not _has_too_few_draws(after):
            lines.append(self._best_idler())
        if self._answer.gains is not None and not _has_too_few_draws(after):
            lines.append(self._best_trick())
        if self._answer.nudged:
            lines.append(self._largest_nudge())
        tried = f"The search tried {counted(choice.candidates, 'candidate')}"
        if choice.skipped:
            tried += f", and skipped {choice.skipped:,} with changes that contradict each other"
        lines.append(
            f"{tried}. The figures after come from {after.games:,} fresh games, of {self._answer.games:,} in all."
        )
        return lines

    def _best_idler(self) -> str:
        idle = self._answer.idle
        name = max(idle, key=lambda name: idle[name].value or 0)
        wins = percent(self._after.with_doubt(idle[name]))
        return f"If {name} hardly tries, {name} wins {wins}. Nobody else would keep more."

    def _best_trick(self) -> str:
        trick = self._answer.best_trick
        if trick is None or trick.worth < LEAST_GAIN:
            return f"It holds when people play to win: no tactic that was tried gains {points(LEAST_GAIN)} of wins."
        way = as_a_clause(in_a_sentence(dict(trick.way)))
        return f"The most that a tactic gains is {points(trick.worth)} of wins, for {trick.player}: {way}."

    def _largest_nudge(self) -> str:
        nudged, series = self._answer.nudged, self._after.inputs.series

        def effect(nudge: Nudge) -> float:
            return abs(
                (nudged[nudge][f"win_rate.{nudge.name}"].value or 0) - self._after.value(f"win_rate.{nudge.name}")
            )

        nudge = max(nudged, key=effect)
        wins = self._share(nudged[nudge][f"win_rate.{nudge.name}"])
        sentence = f"If {nudge.name} is really {nudge}, {nudge.name} wins {wins}."
        corrects_itself = self._after.inputs.rules.get("catch_up") or (series and series.step)
        if self._answer.loaded.plan.game.simulation.ladder and not corrects_itself:
            sentence += " A series would correct for that."
        return sentence

    def _share(self, wins: Estimate) -> str:
        return cut_effect(self._after, f"win_rate.{self._after.names[0]}").qualify(
            about(percent(self._after.with_doubt(wins)))
        )

    def before_and_after(self) -> Grid:
        goals, after = self._choice.goals, self._after
        names = [*wins_among(after.metrics), "minutes.median", "minutes.p90", "comeback_rate"]
        names += [bound.metric.name for bound in goals.bounds]
        rows = []
        for name in dict.fromkeys([*names, goals.objective]):
            if name not in after.specs:
                continue
            spec = after.specs[name]
            verdicts = [
                f"{_limit(bound)}: {'not met' if bound in self._answer.unmet else 'met'}"
                for bound in goals.bounds
                if bound.metric == spec
            ]
            rows.append(
                [Cell(_heading(spec), "; ".join(verdicts)), _cell(self._answer.before, spec), _cell(after, spec)]
            )
        note = f"Under each value is its plausible range, or else its {after.level} interval."
        return Grid(["Metric", "Before", "After"], rows, note)

    def sensitivity(self) -> Grid:
        rows = []
        specs = [self._after.specs[f"win_rate.{name}"] for name in self._after.names]
        for nudge, wins in self._answer.nudged.items():
            rows.append([Cell(f"{nudge.name} is {nudge}"), *(Cell(*cells(spec, wins[spec.name])) for spec in specs)])
        return Grid(["Wins, if", *self._after.names], rows, f"Under each value is its {self._after.level} interval.")

    def trade_offs(self) -> Grid:
        goals = self._choice.goals
        names = dict.fromkeys(["unfairness", "minutes.median", goals.objective or "unfairness"])
        specs = [self._after.specs[name] for name in names]
        rows = []
        for changes, trial in self._choice.runners_up:
            bonus = f"up to {trial.bonus_share:.0%} of a score is bonus" if trial.bonus_share else ""
            figures = [Cell(*cells(spec, trial.figures[spec.name])) for spec in specs]
            meets = "no" if goals.miss(trial.figures, 0) else "probably"
            rows.append([Cell(self._in_words(changes), bonus), *figures, Cell(meets)])
        note = "These figures come from the search's own games, so they flatter a little."
        return Grid(["Changes", *map(_heading, specs), "Meets the goals"], rows, note)


def _has_too_few_draws(outcome: Outcome) -> bool:
    """A few draws are a few imagined families, who say little about this one."""
    return bool(outcome.inputs.unknowns) and not outcome.plausible


def _standing(outcome: Outcome) -> str:
    if _has_too_few_draws(outcome):
        return "too few games were played to say who wins, or how long a game takes."
    return f"{sentences.shares_of_wins(outcome)}. {sentences.usual_length(outcome)}."


def _heading(spec: Metric) -> str:
    return f"{spec.label} ({spec.unit})" if spec.unit else spec.label


def _cell(outcome: Outcome, spec: Metric) -> Cell:
    if spec.name not in outcome.specs:
        return Cell("–")
    value, interval = cells(spec, outcome.metrics[spec.name])
    if spec.name in outcome.plausible:
        interval = f"plausibly {plausible_text(outcome, spec.name)}"
    return Cell(cut_effect(outcome, spec.name).sign + value, interval)


def _goal(bound: Bound) -> str:
    return f"“{bound.metric.label}” should be {_limit(bound)}"


def _limit(bound: Bound) -> str:
    size, metric = bound.limit, bound.metric
    if size != round(size, 8):  # such as 1 / 9
        size = round(size, 4)
    if metric.is_in_points:
        text = exact_percent(size).replace("%", " points")
    elif metric.is_percent:
        text = exact_percent(size)
    else:
        text = f"{size:g} {metric.unit}".rstrip()
    return f"at most {text}" if bound.kind == "max" else f"at least {text}"
