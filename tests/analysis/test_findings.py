import re

import pytest

import cardslap_sim as cs
from support import FAMILY, ratscrew, ratuki


def said(config, games=20_000):
    return " ".join(cs.run(config, games=games, keep_games=0).findings)


@pytest.mark.parametrize(
    ("config", "present", "absent"),
    [
        (
            ratscrew(FAMILY),
            ["Mia (child)", "not fair: Dad wins 93", "Mia sits out longest", "not the assumptions"],
            ["cut short"],
        ),
        (ratscrew(4), ["Nobody has a clear edge", "nobody tires"], ["not fair"]),
        (ratscrew(2), ["Nobody spends long out of cards"], ["nobody tires"]),
        (ratscrew(max_cards=100), ["cut short unfinished"], []),
        (ratscrew(time_limit_min=3), ["The time limit ends"], []),
        (ratuki(2), ["That is a lot", "an assumption", "deck: {1: 7, 2: 8"], []),
        (ratuki(deck={1: 9, 2: 9, "wild": 2}), ["the one in your config"], ["an assumption,"]),
        (ratuki(FAMILY), ["usually has 4 rounds", "points apart", "had trailed by 10 points"], ["That is a lot"]),
    ],
)
def test_findings(config, present, absent):
    text = said(config)
    assert [phrase for phrase in present + absent if phrase in text] == present


def test_the_findings_give_the_share_of_rounds_that_stall():
    results = cs.run(ratuki(2), games=20_000)
    stated = float(re.search(r"Play stalls in ([\d.]+)% of rounds", " ".join(results.findings))[1])
    assert stated == round(100 * results.games.stalled_rounds.sum() / results.games.rounds.sum(), 1)


def test_variants_are_spelled_out_and_ranked_by_their_effect():
    variants = {"idle": {}, "quick pickup": {"rules.pickup_ms": 1900}, "out is out": {"rules.slap_in": "never"}}
    text = said(ratscrew(4) | {"variants": variants})
    assert text.index("out is out [rules.slap_in = never]: games average 18 minutes shorter") < text.index(
        "quick pickup"
    )
    assert "idle: no clear change in length, comebacks or fairness." in text
    assert "by chance" not in text


def test_two_hundred_scenarios_stay_short_and_warn_of_chance():
    found = cs.run(ratscrew() | {"sweep": {"rules.pickup_ms": {"from": 1, "to": 200}}}, games=50).findings
    assert len(found) < 35
    assert any("With 199 comparisons, some will look different by chance" in sentence for sentence in found)


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        (ratscrew(["Dad", {"reflex": {"dist": "normal", "mean": 250, "sd": 30}}]), "seems to mix"),
        (ratscrew(["Dad", {"reflex": {"dist": "normal", "mean": 0.6, "sd": 0.1}}]), "Times are in ms"),
        (ratscrew(["Dad", "Mia (child)"]), "one player's name, with the adult profile"),
        (ratscrew(slaps=["joker"]), "no jokers"),
        (ratuki(deck={1: 9}), "No stack can ever be taken"),
        (ratuki() | {"variants": {"head start": {"players.P1.cards": 36}}}, "'head start' changes nothing in Ratuki"),
    ],
)
def test_what_looks_like_a_slip_is_warned_of(config, warning):
    with pytest.warns(UserWarning, match=warning):
        cs.run(config, games=10)


def test_a_variant_that_looks_fair_because_nobody_finishes_says_so():
    assert "of its games are cut short with no winner" in said(
        ratscrew(FAMILY) | {"variants": {"cut": {"rules.max_cards": 100}}}
    )
