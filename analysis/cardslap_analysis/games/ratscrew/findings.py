"""What a Ratscrew scenario shows, in sentences."""

from cardslap_analysis.findings.cut_short import figure_text, up_to_the_cut
from cardslap_analysis.findings.figures import exact_percent
from cardslap_analysis.findings.run import GameFindings, Highlights, comebacks
from cardslap_analysis.findings.sentences import decided, fair_share, how_many_winners, length, ranking, wins
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.statistics.outcome import Outcome

_LONG_WAIT = 2  # minutes
_SHORT_WAIT = 0.01  # of a game
_NOTICEABLY_LONGER = 1.1
_EVEN_SLAPS = 0.01  # the gap between the highest and the lowest share


def _sentences(outcome: Outcome) -> list[str]:
    sentences = length(outcome)
    if outcome.value("timed_out_rate"):
        sentences.append(f"The time limit ends {figure_text(outcome, 'timed_out_rate')} of games.")
    sentences += [*wins(outcome), *_comebacks(outcome), *decided(outcome)]
    if can_sit_out(outcome):
        sentences.append(f"{sitting_out(outcome)}.")
    if _giving_up_would_matter(outcome):
        sentences.append(
            "The model assumes that people with no cards wait for ever to slap back in. Here they wait long enough "
            "for that to matter: if yours give up, expect shorter games and fewer comebacks."
        )
    return sentences


def _giving_up_would_matter(outcome: Outcome) -> bool:
    inputs = outcome.inputs
    if outcome.is_settled("slap_ins") or inputs.rules["slap_in"] != "always" or outcome.value("slap_ins") < 1:
        return False
    waits = zip(inputs.players, outcome.by_player("out_minutes"), strict=True)
    return any(player["gives_up_min"] is None and (wait.value or 0) >= _LONG_WAIT for player, wait in waits)


def _variants(outcome: Outcome) -> list[str]:
    if not _giving_up_would_matter(outcome):
        return []
    change = f"players.*.gives_up_min: {_LONG_WAIT}"
    return [f"To see how much giving up matters, add variants: {{giving up: {{{change}}}}}."]


def _highlights(outcome: Outcome) -> Highlights:
    return comebacks(outcome, comeback(outcome))


def comeback(outcome: Outcome) -> str:
    threshold = outcome.inputs.comeback
    share = {0.25: "a quarter", 0.5: "half"}.get(threshold, exact_percent(threshold))
    return f"{how_many_winners(outcome, 'comeback_rate')} had been down to {share} of their starting cards or fewer"


def _comebacks(outcome: Outcome) -> list[str]:
    if outcome.is_settled("comeback_rate") or not fair_share(outcome):
        return []
    finding = _highlights(outcome)["comeback_rate"]["sentence"]
    if outcome.is_settled("slap_in_win_rate"):
        return [finding]
    slapped_in = outcome.value("slap_in_win_rate")
    if not slapped_in:
        return [f"{finding} No winner had slapped back in."]
    share = figure_text(outcome, "slap_in_win_rate")
    return [f"{finding} In {share} of games they had run out and slapped back in."]


def is_never_out_for_long(outcome: Outcome) -> bool:
    longest = max(found.value or 0 for found in outcome.by_player("out_minutes"))
    return longest <= _SHORT_WAIT * outcome.value("minutes")


def can_sit_out(outcome: Outcome) -> bool:
    """Between two players, a game is as good as over when one runs out."""
    return len(outcome.names) > 2 or not is_never_out_for_long(outcome)


def sitting_out(outcome: Outcome) -> str:
    if is_never_out_for_long(outcome):
        return "Nobody spends long out of cards" + up_to_the_cut(outcome, "out_minutes")
    (longest, most), *_, (shortest, least) = ranking(outcome, "out_minutes")
    game = f"an average game of {figure_text(outcome, 'minutes')}"
    if outcome.anyone_stands_out("out_minutes") and (most.value or 0) > _NOTICEABLY_LONGER * (least.value or 0):
        long, short = (figure_text(outcome, f"out_minutes.{name}") for name in (longest, shortest))
        return f"{longest} sits out longest, for {long} of {game}; {shortest} for {short}"
    return f"On average a player sits out for {figure_text(outcome, 'out_minutes')} of {game}"


def who_wins_slaps(outcome: Outcome) -> str:
    (best, most), *_, (worst, least) = ranking(outcome, "slap_share")
    if most.value is None:
        return "Nobody wins a slap"
    stands_out = outcome.anyone_stands_out("slap_share")
    if f"slap_share.{best}" in outcome.plausible:
        if not stands_out:
            return "It is not known who wins most of the slaps"
        highest, lowest = (plausible_text(outcome, f"slap_share.{name}") for name in (best, worst))
        return f"{best} plausibly wins {highest} of the slaps, and {worst} {lowest}"
    if most.value - (least.value or 0) <= _EVEN_SLAPS:
        return f"An average game has {figure_text(outcome, 'slaps')} slaps, shared about evenly"
    highest, lowest = (figure_text(outcome, f"slap_share.{name}") for name in (best, worst))
    if stands_out:
        return f"{best} wins {highest} of the slaps, and {worst} {lowest}"
    return f"Each player wins from {lowest} to {highest} of the slaps, with no clear difference"


FINDINGS = GameFindings(sentences=_sentences, highlights=_highlights, variants=_variants)
