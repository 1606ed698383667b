"""What a scenario of a slap game shows, in sentences."""

from cardslap_analysis.findings import topics
from cardslap_analysis.findings.comebacks import Setback, share_in_words
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.findings.run import GameFindings, Highlights, comebacks
from cardslap_analysis.findings.sentences import how_many_winners
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.games.slap.metrics import sheds
from cardslap_analysis.games.slap.quantities import comeback_high
from cardslap_analysis.slapping import findings as shared
from cardslap_analysis.statistics.intervals import cautious_difference
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

_NOTICEABLE = 0.05  # a gap in win rates
_WHY_SEATS_MATTER = "The slowest hand usually takes the cards and lays next, so the turn comes round to some more often"


def _sentences(outcome: Outcome) -> list[Finding]:
    found = shared.sentences(outcome, [_highlights(outcome)["comeback_rate"]["sentence"]])
    return found + topics.WINS.says(*_seats(outcome))


def _highlights(outcome: Outcome) -> Highlights:
    return comebacks(outcome, setback(outcome))


def setback(outcome: Outcome) -> Setback:
    inputs = outcome.inputs
    if not sheds(inputs):
        return shared.setback(outcome)
    more = f"{share_in_words(inputs.comeback)} more cards than they started with"
    return Setback(
        words=f"comes to hold {more}",
        of_winners=f"{how_many_winners(outcome, 'comeback_rate')} had held at least {more}",
        depth=shared.for_any_hand(outcome, lambda hand: comeback_high(inputs, hand) - hand),
        axis="Gained this many cards or more",
        winners="winner_gain",
    )


def _seats(outcome: Outcome) -> list[str]:
    """Where players who are alike in every setting do not win alike, only their seats can be why."""
    names_by_settings: dict[str, list[str]] = {}
    for player in outcome.inputs.players:
        names_by_settings.setdefault(repr(player | {"name": ""}), []).append(player["name"])
    if not sheds(outcome.inputs) or len(outcome.names) < 3 or len(names_by_settings) == 1:
        return []
    for names in names_by_settings.values():
        if _win_unequally(outcome, names):
            wins = listed(figure_text(outcome, f"win_rate.{name}") for name in names)
            return [f"Seats matter: {listed(names)} are alike, but win {wins}. {_WHY_SEATS_MATTER}."]
    if any(len(names) > 1 for names in names_by_settings.values()):
        return []
    return [f"Seats may matter. {_WHY_SEATS_MATTER}. Try sitting in another order."]


def _win_unequally(outcome: Outcome, names: list[str]) -> bool:
    wins = sorted((outcome.metrics[f"win_rate.{name}"] for name in names), key=lambda found: found.value or 0)
    gap = cautious_difference(wins[-1], wins[0])
    return gap.is_clear and (gap.value or 0) >= _NOTICEABLE


FINDINGS = GameFindings(sentences=_sentences, highlights=_highlights, setback=setback)
