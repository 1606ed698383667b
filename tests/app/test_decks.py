"""A deck as designers keep it: as a list with repeats, or in a CSV file."""

from pathlib import Path

import pytest

import cardslap_sim as cs
from support import assert_same_results, plan_of, ratscrew, refusal, rows, slap, write_config

pytestmark = pytest.mark.usefixtures("here")

POND = {"Newt": 6, "Water Vole": 5, "Frög": 4}
POND_CSV = "Name,qty\nNewt,6\nWater Vole,5\nFrög,4\n"
CONFIG = "game: slap\ngames: 200\nplayers: [Dad, Mia]\nrules:\n  deck: pond.csv  # ours\n"


def deck_of(config):
    return cs.load_config(config).settings["rules"]["deck"]


def beside_its_deck(more="", cards=POND_CSV):
    Path("game").mkdir(exist_ok=True)
    Path("game/pond.csv").write_bytes(cards if isinstance(cards, bytes) else cards.encode())
    return write_config(CONFIG + more, "game/pond.yaml")


def test_a_lists_repeats_add_up_and_paths_reach_them():
    config = slap(deck=["owl", "bat", "Owl", "red + fox", "FOX+red", {"bat": 2}])
    assert deck_of(config) == {"owl": 2, "bat": 3, "red + fox": 2}
    assert rows(config, 20).equals(rows(slap(deck=deck_of(config)), 20))
    assert deck_of(cs.load_config(config).edited({"rules.deck.owl": 5})) == {"owl": 5, "bat": 3, "red + fox": 2}
    with pytest.warns(UserWarning, match="Did you mean 'owl'"):
        str(cs.load_config(config | {"sweep": {"rules.deck.olw": [1, 2]}}))


@pytest.mark.parametrize(
    "cards",
    [
        POND_CSV.encode("utf-8-sig"),
        POND_CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\r" + POND_CSV.replace(",", ";").replace("\n", "\r"),
        'Title,Pond\n,\nCopies,Text, CARD \n6.0,"Swims,\nfast",Newt\n,,\n5,,Water Vole\n4,,Frög\n15,,Total\n',
        "title;count\nNewt;2\nWater Vole;5\nFrög;4,0\nnewt ;4\n;15\n",
        "card\n" + "Newt\n" * 6 + "Water Vole\n" * 5 + "Frög\n" * 4,
    ],
)
def test_a_file_is_found_beside_the_config_and_read_as_spreadsheets_save_it(cards):
    assert deck_of(beside_its_deck(cards=cards)) == POND


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("Animal,qty\nNewt,6\n", "no column is headed name"),
        ("Card,Name\n1,Newt\n", "either 'Card' or 'Name'"),
        ("Name,qty\n", "lists no cards"),
        ("Name,qty\nNewt,6\nFrog,\n", "line 3: 'Frog' has no count"),
        ("Name,qty\nNewt,6\n,2\n", "line 3: a card has no name"),
        ("Name,qty\nNewt,2.5\n", "line 2: the count of 'Newt'"),
        ("Name,qty\nNewt,6\nTotal,7\n", "add up to 6"),
        ("Name\nNewt,6\n", "more cells than there are headings"),
        ('Name,qty\n"Newt,6\nFrog,4\n', "line 2 is not CSV"),
    ],
)
def test_a_file_that_is_unclear_is_refused_with_its_line(cards, words):
    (fault,) = refusal(Path(beside_its_deck(cards=cards)))
    assert "pond.yaml:5: rules.deck: pond.csv" in fault and words in fault


def test_a_missing_file_and_a_count_under_another_heading_are_named():
    assert "pond.csv: there is no such file" in refusal(CONFIG)[0]
    with pytest.warns(UserWarning, match="'Amount'"):
        assert deck_of(beside_its_deck(cards="Name,Amount\nNewt,6\nNewt,6\nFrog,2\nFrog,2\n")) == {"Newt": 2, "Frog": 2}


def test_any_place_for_a_deck_takes_a_file():
    Path("game").mkdir()
    Path("game/big.csv").write_text("name,count\nA,9\nK,9\n")
    big, more = {"A": 9, "K": 9}, "variants:\n  big: {rules.deck: big.csv}\n  newts: {rules.deck.newt: 9}\n"
    file = beside_its_deck(more + "played: [{winner: Mia, with: {rules: {deck: big.csv}}}]\n")
    plan = plan_of(file)
    assert [one.setup.rules.deck for one in (*plan.scenarios, *plan.played)] == [POND, big, POND | {"Newt": 9}, big]
    assert deck_of(cs.load_config(file, overrides=["rules.deck=big.csv"])) == big
    assert deck_of(cs.load_config(file).edited({"rules.deck": "big.csv"})) == big
    swept = cs.load_config(beside_its_deck("sweep: {rules.deck: [pond.csv, big.csv]}\n"))
    assert swept.scenarios == ["baseline (rules.deck=pond.csv)", "baseline (rules.deck=big.csv)"]
    assert len(deck_of(ratscrew(deck="game/big.csv"))) == 18


def test_edits_keep_the_files_name_until_they_change_its_cards_or_leave_its_folder():
    config = cs.load_config(beside_its_deck()).after_game("Mia").edited({"rules.aim": "shed"})
    config.edited({"game": "ratuki"}).save("game/pond.yaml")
    back = cs.load_config("game/pond.yaml").edited({"game": "slap", "players.Dad.name": "Pa"})
    back.save("game/pond.yaml")
    assert "deck: pond.csv  # ours" in Path("game/pond.yaml").read_text(encoding="utf-8")

    changed = back.edited({"rules.deck.newt": 2})
    assert deck_of(changed) == POND | {"Newt": 2}
    assert plan_of(changed).played[0].setup.rules.deck == POND
    changed.save("elsewhere.yaml")
    assert plan_of("elsewhere.yaml").to_json() == plan_of(changed).to_json()


def test_a_folder_keeps_its_cards_and_other_cards_get_another_folder():
    file = beside_its_deck("variants: {same: {rules.deck: pond.csv, rules.aim: shed}}\n")
    first = cs.run(file, out=True, report=False)
    beside_its_deck("variants: {same: {rules.deck: pond.csv, rules.aim: shed}}\n", POND_CSV + "Newt,1\n")
    assert cs.run(file, out=True, report=False).folder != first.folder
    Path("game/pond.csv").unlink()
    assert_same_results(cs.run(first.folder / "config.yaml", out=first.folder, report=False), first)
    assert len(cs.run(first.folder, games=300, report=False).games) == 600


@pytest.mark.slow
def test_a_searchs_folder_and_its_answer_stand_without_the_file():
    file = beside_its_deck("uncertainty: none\nbalance: {options: {players.Mia.cards: [7, 8]}, budget: 5000}\n")
    found = cs.balance(file, out="out", report=False)
    Path("game/pond.csv").unlink()
    assert deck_of("out/best.yaml") == deck_of(found.config) == POND
    assert cs.balance("out", report=False).changes == found.changes
