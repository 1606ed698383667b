"""What the rule card says is true of everyone at the table, and of tonight."""

import html
import re

import pytest

import cardslap_sim as cs
from support import ratscrew, ratuki

pytestmark = [
    pytest.mark.usefixtures("here"),
    pytest.mark.filterwarnings("ignore:With under 30", "ignore:.* nothing at this table"),
]

EXACT = {"uncertainty": "none"}
NIGHT = {"series": {"games": 4, "step": 0}}


def card_of(config, games=4):
    return cs.run(config, games=games, keep_games=0, threads=1).card.partition("<main>")[2]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def words(config, games=4):
    return text_of(card_of(config, games))


def boxes(config):
    """By name, the things to do that are in bold."""
    found = {}
    for box in card_of(config).partition('class="panels"')[0].split('class="person"')[1:]:
        name = re.search("<h2>(.*?)</h2>", box)[1]
        found[name] = [text_of(task) for task in re.findall("<strong>(.*?)</strong>", box)]
    return found


def dad_and_mia(dad=None, mia=None):
    return [{"name": "Dad", **(dad or {})}, {"name": "Mia", "age": 8, **(mia or {})}]


def test_the_card_opens_with_each_persons_own_part():
    players = dad_and_mia({"tokens": 2, "slaps": ["double"]}, {"forgiven": True})
    config = ratscrew([*players, {"name": "Gran", "away": True}], catch_up=True, time_limit_min=6) | NIGHT
    assert boxes(config) == {
        "Dad": ["Start with 2 tokens.", "Slap only a double."],
        "Mia": ["Start with no tokens.", "Your mistakes cost you no cards."],
    }
    text = words(config)
    order = ["Dad", "Mia", "everyone puts one back", "the 4 games usually take", "The full rules", "Tokens next time"]
    assert sorted(order, key=text.index) == order
    assert "A child: Start with no tokens. Your mistakes cost you no cards." in text
    assert "An adult: Start with 2 tokens. Slap only a double." in text
    assert "Gran" not in text


@pytest.mark.parametrize(
    ("game", "handicap", "rules"),
    [
        (ratscrew, {"slaps": ["sandwich", "double"]}, {}),
        (ratscrew, {"forgiven": True}, {"penalty_cards": 0}),
        (ratscrew, {"cards": 26}, {}),
        (ratscrew, {"hands": "head", "tokens": 2}, {"slaps": []}),
        (ratuki, {"hand_size": 2}, {"hand_size": 2}),
    ],
)
def test_a_handicap_that_changes_nothing_is_left_out(game, handicap, rules):
    def up_to_the_guests(players):
        return words(game(players, **rules)).partition("Tonight")[0]

    assert up_to_the_guests(dad_and_mia(handicap)) == up_to_the_guests(dad_and_mia())


@pytest.mark.parametrize(
    ("config", "said", "unsaid"),
    [
        (ratuki(dad_and_mia({"hand_size": 1})), "into your hand: 1 for Dad; 3 for Mia", "Take 3 cards"),
        (ratuki(dad_and_mia({"hand_size": 1}, {"hand_size": 1})), "Take 1 card into", "Take 3 cards"),
        (ratuki(dad_and_mia(mia={"points_per_card": 2})), "1 for Dad; 2 for Mia", "Score 1 point"),
        (ratuki(dad_and_mia(mia={"forgiven": True})), "Take nothing off for Mia", "cost nobody"),
        (ratuki(dad_and_mia({"forgiven": True}, {"forgiven": True})), "cost nobody any points", "Take off"),
        (ratuki(dad_and_mia({"tokens": 3})), "Count out loud to 3", "take a token"),
        (ratuki(rounds=1, catch_up=True) | NIGHT, "from one game to the next", "next round"),
        (ratscrew(dad_and_mia({"tokens": 2})), "Knock on the table twice", "take a token|Tokens next time"),
        (ratscrew(dad_and_mia({"hands": "lap"})), "slapping hand in your lap. Lay cards with your other", "hands"),
        (ratscrew(dad_and_mia({"toll": 2})), "Pay 2 cards each time", "toll|The ladder"),
        (ratscrew() | {"series": {"games": 4, "step": 3}}, "A toll of 3 means", "Tokens"),
        (ratscrew(dad_and_mia(mia={"cards": 30})), "30 to Mia and the rest to Dad", "below"),
        (ratscrew(dad_and_mia(mia={"forgiven": True})), "It costs Mia nothing", "cost nobody"),
        (ratscrew(3, catch_up=True, slap_in="never"), "everyone who is still in", "If everyone then"),
        (ratscrew(time_limit_min=1), "timer for 1 minute a game", "1 minutes a"),
        (ratscrew(slaps=["double", "hoagie"]), "Look out for a hoagie", "sandwich"),
        (ratuki(wild="any_number"), "takes a stack only from a 4", "takes any stack"),
        (ratscrew(2), "runs out, the challenger takes the pile", "pays the rest|clockwise"),
        (ratuki(5), "The table is full", "Tokens"),
    ],
)
def test_the_rules_are_true_of_everyone(config, said, unsaid):
    text = words(config)
    assert said in text
    assert not re.search(unsaid, text)


def test_only_what_differs_from_the_usual_game_is_in_bold():
    assert 'class="house"' not in card_of(ratscrew())
    bold = re.findall('<li class="house">(.*?)</li>', card_of(ratscrew(slap_in="never")))
    assert bold == ["A player with no cards may not slap back in."]


@pytest.mark.parametrize(("game", "assumed"), [(ratscrew, "adds 200 ms"), (ratuki, "adds 600 ms")])
def test_what_a_token_costs_is_listed_as_assumed(game, assumed):
    def assumptions(config):
        return " ".join(cs.run(config, games=2)._summary.outcomes[0].describe().assumed)

    assert assumed in assumptions(game(catch_up=True))
    assert "token" not in assumptions(game())


def test_a_first_game_that_differs_is_told_with_the_figures_of_the_games_played():
    config = ratscrew(dad_and_mia(), catch_up=True, max_tokens=10, token_ms=30, time_limit_min=2, slowdown=1)
    results = cs.run(config | NIGHT | EXACT, games=8000)
    dad_won = (results.games.winner == "Dad").groupby(results.games.leg == 0).mean()
    assert f"Dad's chance is {dad_won[True]:.0%} at first and {dad_won[False]:.0%} later" in text_of(results.card)


@pytest.mark.parametrize("players", [2, dad_and_mia()], ids=["equals whose tokens move", "nothing moves"])
def test_a_first_game_like_the_rest_is_not_told(players):
    config = ratscrew(players, catch_up=players == 2, time_limit_min=2) | NIGHT
    assert "first game" not in words(config, games=8000)


def test_the_length_of_the_night_is_that_of_the_whole_series():
    results = cs.run(ratscrew(4, time_limit_min=5) | NIGHT | EXACT, games=2000)
    nights = (results.games.minutes + 1).to_numpy().reshape(-1, 4).sum(axis=1)  # a minute to deal each
    usual = round(sorted(nights)[len(nights) // 2])
    assert f"the 4 games usually take about {usual} minutes in all" in text_of(results.card)
    assert f"the 4 games usually take about {usual} minutes in all" in " ".join(results.findings)


def test_the_chances_and_the_draws_are_those_of_the_games_played():
    players = [{"name": "Dad"}, {"name": "Mia", "tokens": 1}]
    results = cs.run(ratuki(players, rounds=1, token_ms=100) | NIGHT | EXACT, games=2000)
    games = results.games
    wins = games.winner.value_counts() / len(games)
    text = text_of(results.card)
    assert f"is {wins['Dad']:.0%} for Dad and {wins['Mia']:.0%} for Mia" in text
    assert f"About {games.winner.isna().mean():.0%} of games are draws" in text


def test_a_score_that_is_much_a_gift_is_said_to_be():
    results = cs.run(ratuki(dad_and_mia(mia={"bonus": 20}), rounds=1), games=200)
    share = 20 / results.games["score.Mia"].mean()
    assert f"about {share:.0%} of Mia's" in text_of(results.card)
    assert "67% of Mia's" in words(ratuki(dad_and_mia(mia={"points_per_card": 3})))
    assert "gift" not in words(ratuki(dad_and_mia({"points_per_card": 3}, {"points_per_card": 3})))


@pytest.mark.parametrize(
    ("catch_up", "step", "labels"),
    [
        (True, 0, ["Tokens at the start"]),
        (True, 1, ["Average toll", "Tokens at the start"]),
        (False, 1, ["Average toll"]),
    ],
)
def test_the_chart_of_a_series_shows_what_moves(catch_up, step, labels):
    config = ratscrew(dad_and_mia({"tokens": 3}), catch_up=catch_up) | {"series": {"games": 4, "step": step}}
    panels = [panel for panel in cs.run(config, games=200).plot("ladder").axes if panel.lines]
    assert [panel.get_ylabel() for panel in panels] == ["Games won", *labels]
    assert panels[-1].lines[0].get_ydata()[0] == (3 if catch_up else 0)


def test_the_card_has_the_house_rules_and_who_gives_up():
    players = [{"name": "Ann", "gives_up_min": 2}, {"name": "Bo", "gives_up_min": "1 to 5"}, "Cy"]
    rules = {"leads": "next", "max_slap_ins": 2, "false_slap_pile": "given"}
    card = cs.run({"game": "ratscrew", "players": players, "rules": rules}, games=7500, keep_games=0).card
    said = [
        "next player with cards starts",
        "only twice",
        "gives the pile to",
        "2 minutes with no cards, Ann",
        "1 to 5",
    ]
    assert [words for words in said if words not in card] == []
    assert "and lays next" not in card


@pytest.mark.parametrize(
    ("dad", "mia", "hand", "told"),
    [
        (14, None, 12, "Deal a guest 12 cards."),
        (14, 10, 12, "Deal a guest 12 cards."),
        (40, None, 12, "A guest shares the rest of the deal."),
        (30, 22, None, "With a guest, deal the cards evenly."),
        (30, 17, 12, "A guest gets the cards that are left over."),
        (None, None, 20, "With a guest, deal 17 cards each."),
    ],
)
def test_a_guest_is_told_the_hand_that_they_would_be_dealt(dad, mia, hand, told):
    assert told in words(
        {"game": "slap", "players": dad_and_mia({"cards": dad}, {"cards": mia}), "rules": {"hand": hand}}
    )


@pytest.mark.parametrize("game", ["ratscrew", "ratuki", "slap"])
def test_pauses_are_no_house_rule(game):
    def rules_on(slowdown):
        return card_of({"game": game, "players": 2, "rules": {"slowdown": slowdown}}).partition('class="full"')[2]

    assert rules_on(5) == rules_on(None) != ""


@pytest.mark.filterwarnings("ignore:The model does not fit")
@pytest.mark.slow
def test_a_record_that_does_not_fit_is_mentioned():
    for more, fits in (({}, True), ({"slaps": {"Dad": 5000, "Mia": 2}}, False)):
        played = [{"winner": "Dad", **more}] * 3
        config = ratscrew(dad_and_mia(), time_limit_min=8) | {"played": played}
        results = cs.run(config, games=40)
        assert (results.checks.fits.all(), "do not fit" not in text_of(results.card)) == (fits, fits)
    assert "do not fit" in cs.balance(config | {"balance": {"options": {"players.Dad.tokens": [0, 1]}}}).card
