"""Following games: their positions, and the chances that those give."""

import json
import math
import tracemalloc
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from exact_tables import exact, ratscrew, ratuki, slap

import cardslap_sim as cs
from cardslap_sim.engine import chunks
from cardslap_sim.storage import parts, store
from support import EXAMPLES, FAMILY, assert_same_results, cli, shared_cases, work_of, write_config

pytestmark = pytest.mark.usefixtures("here")

TOLLED = [{"name": "Dad", "toll": 2, "holds": "J J"}, *FAMILY[1:]]
GORILLAS = {
    "deck": {"taco": 6, "cat": 6, "cat + Gorilla": 2, "gorilla": 3},
    "slaps": ["pair", {"name": "gesture", "cards": ["Gorilla"]}],
}
# Nobody is exact in these, so that each draw has its own clock.
TABLES = {
    "ratscrew": {
        "game": "ratscrew",
        "players": TOLLED,
        "rules": {"direction": "counterclockwise", "leftovers": "pile", "time_limit_min": 5, "pickup": "shuffled"},
        "series": {"games": 3},
    },
    "ratscrew, cut short": {"game": "ratscrew", "players": 2, "rules": {"max_cards": 150}},
    "ratuki": {"game": "ratuki", "players": FAMILY, "rules": {"target": 40}},
    "slap": {"game": "slap", "players": FAMILY, "rules": EXAMPLES["slap"].rules},
    "shedding": {"game": "slap", "players": FAMILY, "rules": GORILLAS | {"aim": "shed", "hand": 5}},
}


def positions_in(replay, names):
    """From its events alone: the minutes, and then each player's cards or score."""
    events, row = replay.events, replay.row
    if "round" in events:
        return events[events.event == "round"][["minutes", *(f"score.{name}" for name in names)]]
    after_toll = events.event.shift(-1) == "toll"
    found = events[events.event.isin(["deal", "collect", "toll"]) & ~after_toll]
    ends_on_a_collection = row["winner"] is not None and events.event.iloc[-1] == "collect"
    return found.iloc[: len(found) - ends_on_a_collection][["minutes", *(f"cards.{name}" for name in names)]]


@pytest.mark.parametrize("table", TABLES)
def test_positions_and_lows_are_those_of_the_replays(table):
    config = cs.load_config(TABLES[table])
    results = cs.run(config, games=30, follow=12)
    names = [player["name"] for player in config.settings["players"]]
    assert list(results.positions.game.unique()) == list(range(12))
    for game, ours in results.positions.groupby("game"):
        replay, row = cs.replay(config, game), results.games.iloc[game]
        theirs = positions_in(replay, names)
        assert list(ours.step) == list(range(len(theirs)))
        assert ours[theirs.columns].to_numpy().tolist() == theirs.to_numpy().tolist()
        for name in names:
            if table == "ratuki":
                assert row[f"deficit.{name}"] == (theirs.iloc[:, 1:].max(axis=1) - theirs[f"score.{name}"]).max()
            elif table == "shedding":
                assert row[f"high.{name}"] == replay.events[f"cards.{name}"].max()
            else:
                assert row[f"low.{name}"] == replay.events[f"cards.{name}"].min()


@pytest.mark.parametrize("table", TABLES)
def test_chances_are_the_shares_of_positions_that_were_won(table):
    results = cs.run(TABLES[table], games=300, follow=200)
    positions = results.positions.merge(results.games[["scenario", "game", "winner"]])
    standings = positions.filter(regex=r"^(cards|score)\.").rename(columns=lambda name: name.partition(".")[2])
    signed = -standings if table == "shedding" else standings
    seen = []
    for name in standings:
        values = {"lead": signed[name] - signed.drop(columns=name).max(axis=1)}
        values |= {} if table == "ratuki" else {"cards": standings[name]}
        for player in ("*", name):
            won = positions.winner == name
            seen += [pd.DataFrame({"player": player, "by": by, "value": own, "won": won}) for by, own in values.items()]
    expected = pd.concat(seen).groupby(["player", "by", "value"]).won.agg(positions="size", chance="mean")
    chances = results.chances[~results.chances.by.str.startswith("dealt.")]
    found = chances.set_index(["player", "by", "value"]).sort_index()
    assert found[["positions", "chance"]].to_dict("index") == expected.to_dict("index")
    assert ((found.low <= found.chance + 1e-12) & (found.chance <= found.high + 1e-12)).all()


def test_what_was_dealt_is_counted_from_the_hands_of_the_replays():
    config = cs.load_config(TABLES["ratscrew"])
    expected = Counter()
    for game in range(9):
        for name, hand in zip(("Dad", "Mia", "Gran"), cs.replay(config, game).deal, strict=True):
            expected.update((name, f"dealt.{rank}", sum(card[0] == rank for card in hand)) for rank in "JQKA")
    chances = cs.run(config, games=9, follow="all").chances.query("player != '*' and by != 'cards' and by != 'lead'")
    assert chances.set_index(["player", "by", "value"]).positions.to_dict() == expected
    assert chances.low.isna().all()  # they are too few


def test_a_card_of_two_kinds_counts_as_dealt_for_either():
    chances = cs.run(slap(**GORILLAS), games=50, follow=50).chances.query("player == '*' and by == 'dealt.Gorilla'")
    assert (chances.value * chances.positions).sum() == 5 * 50


@pytest.mark.parametrize("table", ["ratscrew", "ratuki", "shedding"])
def test_following_changes_no_game_and_no_figure(table):
    config = TABLES[table] | {"games": 600, "skill_probe_ms": 50}
    assert_same_results(cs.run(config, follow=250), cs.run(config))


def test_games_with_more_positions_than_expected_lose_none(monkeypatch):
    config = ratscrew() | {"games": 40, "follow": 40}
    usual = cs.run(config).positions
    monkeypatch.setattr(chunks, "_ROOM_FOR_POSITIONS", 100)
    pd.testing.assert_frame_equal(cs.run(config).positions, usual)


def test_without_follow_the_tables_are_empty_and_there_are_no_such_files():
    results = cs.run(ratuki(), games=50, out="out", report=False)
    assert results.positions.empty and results.chances.empty
    assert "score.P1" in results.positions and "chance" in results.chances
    assert not {"positions", "chances.csv"} & {file.name for file in Path("out").iterdir()}
    with pytest.raises(cs.InputError, match="follow"):
        results.plot("chances")


def test_chances_count_all_that_are_followed_and_positions_only_those_kept():
    config = ratuki() | {"games": 300, "follow": 200}
    few, everything = cs.run(config, keep_games=7, out="out", report=False), cs.run(config)
    pd.testing.assert_frame_equal(few.chances, everything.chances)
    with pytest.warns(UserWarning, match="first 7 games"):
        pd.testing.assert_frame_equal(few.positions, everything.positions.query("game < 7"))


TWO_TABLES = {
    "game": "ratscrew",
    "players": 2,
    "rules": {"time_limit_min": 2},
    "variants": {"three": {"players": 3}},
    "follow": "all",
}


def assert_same_course(folder, fresh):
    """As cardslap-sim reads the folder, and as any other program does."""
    stored = cs.open_results(folder)
    assert stored.complete
    assert stored.findings == fresh.findings
    pd.testing.assert_frame_equal(stored.chances, fresh.chances, check_exact=True)
    pd.testing.assert_frame_equal(pd.read_csv(f"{folder}/chances.csv"), fresh.chances, check_dtype=False)
    for positions in (stored.positions, pd.read_parquet(f"{folder}/positions")):
        pd.testing.assert_frame_equal(positions, fresh.positions, check_exact=True)


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(chunks, "FOLLOWED_CHUNK", 50)
    monkeypatch.setitem(parts._ROWS_PER_PART, "positions", 1500)


def test_a_run_goes_on_to_more_games(small_pieces):
    cs.run(TWO_TABLES, games=120, out="out", report=False)
    cs.run("out", games=300, report=False)
    assert_same_course("out", cs.run(TWO_TABLES, games=300, threads=1))


def test_more_games_can_be_followed_only_if_none_was_left_out():
    config = exact(TWO_TABLES)
    cs.run(config, games=40, follow=40, out="out", report=False)
    cs.run(config, games=90, follow=60, out="out", report=False)
    assert_same_course("out", cs.run(config, games=90, follow=60))
    with pytest.raises(cs.InputError, match="another config"):
        cs.run(config, games=90, follow=90, out="out")


def test_a_stopped_run_goes_on(small_pieces, monkeypatch):
    def save_and_stop(self, save=store.FolderStore.save):
        save(self)
        if self.entries and self.entries[0].games >= 100:
            raise KeyboardInterrupt

    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        stopping.setattr(store.FolderStore, "save", save_and_stop)
        cs.run(TWO_TABLES, games=300, out="out", report=False)
    assert 100 <= cs.open_results("out").positions.game.nunique() < 300
    cs.run("out", report=False)
    assert_same_course("out", cs.run(TWO_TABLES, games=300))


@pytest.mark.parametrize("lost", ["positions/part-*", "state/tallies-*"])
def test_a_damaged_file_is_made_again(lost, small_pieces):
    fresh = cs.run(TWO_TABLES, games=200, follow=170)
    cs.run(TWO_TABLES, games=200, follow=170, out="out", report=False)
    max(Path("out").glob(lost)).write_bytes(b"")
    cs.run("out", report=False)
    assert_same_course("out", fresh)


def test_a_clusters_long_chunk_is_the_same_as_a_short_one(monkeypatch):
    work = work_of(ratuki())._replace(follow_until=130, keeps_positions=True)
    whole = chunks.play_chunk(work, 10, 200, 100)
    monkeypatch.setattr(chunks, "FOLLOWED_CHUNK", 25)
    long = chunks.play_long_chunk(work, 10, 200, 100, most_seconds=1000)
    assert json.dumps(long.sample.course.to_json()) == json.dumps(whole.sample.course.to_json())
    assert long.positions.equals(whole.positions)


@pytest.mark.slow
def test_memory_is_flat():
    def peak(games):
        tracemalloc.start()
        cs.run(ratscrew(time_limit_min=2), games=games, follow=games, keep_games=0, threads=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(50_000) < 1.1 * peak(5000)


@pytest.mark.slow
def test_the_command_writes_the_tables_and_the_charts():
    said = cli("run", write_config(ratscrew(time_limit_min=2)), "--games", 500, "--follow", 400, "--out", "out").stdout
    assert "A player with 10 cards" in said
    assert pd.read_parquet("out/positions").game.max() == 399
    assert all(Path("out", name).exists() for name in ("chances.csv", "charts/chances.png", "charts/course.png"))


@pytest.mark.slow
@pytest.mark.parametrize("case", shared_cases("chance_figures.json", dict.items))
def test_chances_match_another_implementation(case):
    games = 2 * case["games"]
    results = cs.run(exact(case["config"]), games=games, follow=games, keep_games=0)

    def assert_near(chance, expected):
        allowed = 4.5 * expected["se"] * math.sqrt(1 + case["games"] / games) + 0.002
        assert abs(chance - expected["chance"]) <= allowed, expected

    assert_near(results.summary.set_index("metric").value["comeback_chance"], case["comeback_chance"])
    for expected in case["chances"]:
        rows = results.chances.query("player == @expected['player'] and by == @expected['by']")
        rows = rows[rows.value.between(expected["from"], expected["to"])]
        assert_near((rows.chance * rows.positions).sum() / rows.positions.sum(), expected)
