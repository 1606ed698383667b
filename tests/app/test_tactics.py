"""`tactics`: the best way to play, whether rules can be gamed, and what happens when everyone knows."""

import json
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.games import GAMES
from cardslap_sim.searching import journal
from cardslap_sim.searching.playbook import Playbook, in_words
from cardslap_sim.strategy import studying
from cardslap_sim.strategy.settling import settle
from cardslap_simulate.players.tactics import Gamble
from support import cli, metrics, plan_of, write_config

pytestmark = pytest.mark.usefixtures("here")

SHORT = {"game": "ratscrew", "players": 2, "games": 20_000, "rules": {"time_limit_min": 4}}
SNAP = {"game": "slap", "players": ["Dad", {"name": "Mia", "age": 8}], "games": 20_000, "uncertainty": "none"}
SNAP["rules"] = {"deck": {"A": 3, "K": 3, "Q": 3, "J": 3}}


@pytest.fixture(scope="module")
def with_variants(tmp_path_factory):
    variants = {"lockout": {"rules.lockout": True}, "=cheap": {"rules.penalty_cards": 0}}
    return cs.tactics(SHORT | {"variants": variants}, out=tmp_path_factory.mktemp("tactics"))


@pytest.mark.slow
def test_the_best_way_to_play_holds_in_a_run_on_another_seed(with_variants):
    best = with_variants.best.set_index(["scenario", "player"]).loc["baseline"]
    assert best.gain["P1"] == best.gain["P2"] == with_variants.exploit.gain[0]
    assert list(best.changes["P2"]) == ["players.P2.gamble"]
    again = metrics(cs.load_config(SHORT, overrides=best.changes["P2"]), seed=7, games=200_000).loc["win_rate.P2"]
    assert again.low - 0.5 < best.high["P2"]
    assert again.high - 0.5 > best.low["P2"] > 0.05
    assert best.win_rate["P2"] - best.gain["P2"] == pytest.approx(0.5)


@pytest.mark.slow
def test_the_findings_say_which_rule_stops_the_trick(with_variants):
    by_start = {finding[:12]: finding for finding in with_variants.findings}
    assert "up from 50%" in by_start["Slap every c"]
    assert "the trick is stopped" in by_start["In “lockout”"]
    assert "the trick is stronger" in by_start["In “=cheap”:"]
    stopped = with_variants.best[with_variants.best.scenario == "lockout"]
    assert (stopped.changes.tolist(), stopped.gain.tolist()) == ([{}, {}], [0, 0])


@pytest.mark.slow
def test_the_settled_table_is_the_one_that_its_changes_give(with_variants):
    settled = with_variants.settled.set_index("scenario").loc["baseline"]
    again = metrics(cs.load_config(SHORT, overrides=settled.changes)).value
    assert settled.is_stable
    assert settled.comeback_rate == again["comeback_rate"] != settled["before.comeback_rate"]


@pytest.mark.slow
def test_a_finished_search_is_read_from_its_folder(with_variants, monkeypatch):
    monkeypatch.setattr(pools, "play_chunk", None)
    again = cs.tactics(with_variants.folder, report=False)
    assert str(again) == str(with_variants)
    pd.testing.assert_frame_equal(again.tried, with_variants.tried)

    saved = pd.read_csv(with_variants.folder / "tactics.csv")
    assert saved.changes.map(json.loads).tolist() == again.best.changes.tolist()
    assert "'=cheap" in saved.scenario.tolist()
    assert {file.name for file in (with_variants.folder / "charts").glob("*.png")} == {"tactics.png", "exploit.png"}
    with pytest.raises(cs.InputError, match="written by tactics"):
        cs.balance(with_variants.folder)


@pytest.mark.slow
def test_the_chart_ranks_the_tactics(with_variants):
    axes = with_variants.plot("tactics", scenarios="=cheap", player="P2").axes[0]
    gains = [bar.get_width() for bar in axes.patches]
    assert gains == sorted(gains, reverse=True)
    with pytest.raises(cs.InputError, match="lockout"):
        with_variants.plot("tactics", scenarios="lockuot")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "changes", "win_rate"),
    [
        ("ratscrew", {"gamble": {"after": ["J"]}}, 0.61),
        ("ratscrew", {"gamble": {"when_out": True}}, 0.36),
        ("ratuki", {"keeps": ["5", "wild"]}, 0.41),
    ],
)
def test_the_known_tricks_are_among_those_tried(game, changes, win_rate):
    config = {"game": game, "players": 4, "uncertainty": "none"}
    playbook = Playbook(GAMES[game], plan_of(config).scenarios[0].setup, usual_cards=1000)
    by_path = {f"players.P1.{trait}": value for trait, value in changes.items()}
    assert by_path in [playbook.changes({0: way}) for way in playbook.singles(0)]
    found = metrics(cs.load_config(config, overrides=by_path), games=10_000).value["win_rate.P1"]
    assert found == pytest.approx(win_rate, abs=0.025)


def test_no_tactic_is_tried_that_the_rules_leave_nothing_to_do():
    players = ["A", {"name": "B", "slaps": []}, {"name": "C", "gamble": {"pile": 4, "ms": 300}}]
    setup = plan_of({"game": "ratscrew", "players": players, "rules": {"slap_in": "never"}}).scenarios[0].setup
    playbook = Playbook(GAMES["ratscrew"], setup, usual_cards=300)
    assert set(playbook.singles(0).values()) == {"gamble.after", "gamble.pile", "min_pile"}
    assert not playbook.singles(1)
    changes = [playbook.changes({2: way}) for way in playbook.singles(2)]
    assert {"players.C.gamble": None} in changes
    assert {"players.C.gamble": {"pile": 4}} in changes


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ({"gamble": Gamble(after=("J",))}, "Slap every card once a jack is down."),
        ({"gamble": Gamble(pile=1), "min_pile": 5}, "Slap every card, and let piles of under 5 cards go."),
        (
            {"gamble": Gamble(after=("taco",), pile=3)},
            "Slap every card once any “taco” is down and the pile has 3 cards.",
        ),
        ({"keeps": ("5", "wild")}, "Never junk a 5 or a wild."),
        ({"keeps": ("5",)}, "Never junk a 5 (but do junk wilds)."),
    ],
)
def test_a_tactic_in_words(way, words):
    assert in_words(tuple(way.items())) == words


class Wheel:
    """Replies at a table of two, where each way is beaten by the next."""

    names = ("A", "B")

    def __init__(self, ways):
        self.ways = ways

    def adopted(self, _seat, way):
        return way

    def best(self, seat, ways, also):
        return (ways[1 - seat] or 0) % self.ways + 1

    def games_at(self, _ways):
        return 1

    def wins(self, _tables, _games):
        return [type("Wins", (), {"share": lambda _seat, share=share: share}) for share in (0.4, 0.6)]


@pytest.mark.parametrize(("ways", "ending"), [(1, "stable"), (3, "circle"), (100, "out of turns")])
def test_replies_that_never_settle_are_told_from_those_that_do(ways, ending):
    wheel = Wheel(ways)
    assert settle(wheel, wheel, wheel)[0] == ending


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The whole deck")
def test_a_tactic_that_makes_games_endless_is_named():
    """Mia never slaps, so if Dad lets every pile go, the cards go round for ever."""
    players = [{"name": "Dad", "false_slap": 0}, {"name": "Mia", "miss": 1, "false_slap": 0}]
    found = cs.tactics(SNAP | {"players": players, "rules": {"deck": {"A": 8}, "piles": "own"}})
    assert found.tried.unfinished_rate.max() == 1
    assert any("go” for Dad makes games endless" in finding for finding in found.findings)


@pytest.mark.slow
def test_a_trick_is_not_called_stopped_where_its_player_already_uses_it():
    table = SNAP | {"players": [{"name": "Ann", "forgiven": True}, "Bob"]}
    trick = cs.tactics(table).exploit.changes[0]
    assert trick
    assert "stopped" not in str(cs.tactics(table | {"variants": {"known": trick}}))


@pytest.mark.slow
def test_games_that_seldom_end_as_they_are_get_no_search(monkeypatch):
    monkeypatch.setattr(studying, "ENDLESS_CARDS", 10)
    found = cs.tactics(SNAP)
    assert found.tried.empty
    assert "seldom end" in found.findings[1]


@pytest.mark.slow
def test_a_stopped_search_goes_on_to_the_same_answer(monkeypatch):
    monkeypatch.setattr(journal, "SAVE_SECONDS", 0)
    chunks, play = [], pools.play_chunk

    def count_and_stop(*chunk):
        chunks.append(chunk)
        if len(chunks) == stop_at:
            raise KeyboardInterrupt
        return play(*chunk)

    monkeypatch.setattr(pools, "play_chunk", count_and_stop)
    stop_at = None
    whole = cs.tactics(SNAP)
    in_all, stop_at = len(chunks), len(chunks) + 60
    with pytest.raises(KeyboardInterrupt):
        cs.tactics(SNAP, out="out", report=False)
    before = len(chunks)
    assert str(cs.tactics(SNAP, out="out", report=False)) == str(whole)
    assert len(chunks) - before < in_all - 30
    assert not list(Path("out/state").glob("trials*"))


@pytest.mark.slow
def test_the_command_searches_each_point_of_a_sweep():
    config = write_config(SNAP | {"sweep": {"rules.penalty": ["burn", "pay"]}})
    printed = cli("tactics", config, "--out", "out", "--no-report").stdout
    assert "With the penalty: pay" in printed
    assert len(pd.read_csv("out/settled.csv")) == 2
