"""The designer's table: how a game goes with each number of players."""

from collections.abc import Sequence

from cardslap_analysis.findings.cut_short import cut_effect, figure_text
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.findings.uncertainty import has_skill, skill_text
from cardslap_analysis.html.grids import Cell, Grid
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome

_FIGURES = {"minutes.median": "Usual length", "minutes.p90": "9 in 10 end within"}
_STORY = {"comeback_rate": "Comebacks", "decided_at.median": "Decided at"}
_OUT_NOTE = "“Sitting out” is the share of a game for which the average player has no cards. "
_NOTE = "“Decided at” is how much of a game has usually been played when the winner takes the lead for good."
_SKILL_NOTE = " “Skill” is 0 where winning is pure luck, and 1 where a table's best player always wins."


def table_of_sizes(outcomes: Sequence[Outcome]) -> Grid | None:
    """None unless the sweep is over the number of players. All else is as in the first scenario."""
    first = outcomes[0]

    def others(outcome: Outcome) -> object:
        return outcome.variant, {path: value for path, value in outcome.sweep.items() if path != "players"}

    by_size = {
        len(one.names): one for one in reversed(outcomes) if "players" in one.sweep and others(one) == others(first)
    }
    if len(by_size) < 2:
        return None
    rows = [by_size[size] for size in sorted(by_size)]
    shows_skill = all(map(has_skill, rows))
    can_sit_out = "out_minutes" in first.specs
    headings = ["Players", *_FIGURES.values(), *["Sitting out"] * can_sit_out, *_STORY.values()]
    note = _OUT_NOTE + _NOTE if can_sit_out else _NOTE
    if shows_skill:
        headings.append("Skill")
        note += _SKILL_NOTE
    if len(rows) < len(outcomes):
        note += " All other settings are those of the first scenario."
    return Grid(headings, [_row(outcome, shows_skill) for outcome in rows], note)


def _row(outcome: Outcome, shows_skill: bool) -> list[Cell]:
    texts = [str(len(outcome.names)), *(_text(outcome, metric) for metric in _FIGURES)]
    if "out_minutes" in outcome.specs:
        texts.append(_sitting_out(outcome))
    texts += [_text(outcome, metric) for metric in _STORY]
    if shows_skill:
        texts.append(skill_text(outcome))
    return [Cell(text) for text in texts]


def _text(outcome: Outcome, metric: str) -> str:
    return "–" if metric not in outcome.specs or outcome.is_settled(metric) else figure_text(outcome, metric)


def _sitting_out(outcome: Outcome) -> str:
    if not outcome.value("out_minutes"):
        return "never"
    share = outcome.value("out_minutes") / outcome.value("minutes")
    text = "under 1%" if share < 0.01 else percent(Estimate(round(share, 2)))
    return cut_effect(outcome, f"out_share.{outcome.names[0]}").qualify(text)
