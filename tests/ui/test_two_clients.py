"""A family's record through two servers on one file, at random, beside a plain model."""

import copy

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

from cardslap_sim.ui import questions, record
from record_model import RecordMachine, names, pick, places
from ui.client import Page, sitting


class TwoClients(RecordMachine):
    """The model gains each person's sittings, and an earlier copy of itself for each change that can be undone."""

    measure_or_guess = None  # the page does that only from sittings

    def __init__(self):
        super().__init__()
        self.family.sittings = []  # each is a name and a speed
        self.client, self.other = Page(self.file), Page(self.file)
        self.seen_by_other = self.other.state()["version"]
        self.earlier = []
        self.steps_before_hand_edit = 0
        self.written_by_hand = []

    def config(self):
        return self.other.table.files.current().family.config

    def send(self, action, status=200, **arguments):
        before = self.client.state()["version"]
        self.client.do(action, status, **arguments)
        if self.client.state()["version"] != before:
            self.earlier.append(copy.deepcopy(self.family))

    def note(self, winner):
        self.send("won", name=winner)

    def edit(self, changes, correction=False):
        """By the action that the page has for it, if it has one."""
        ((path, value),) = changes.items()
        name, _, setting = path.removeprefix("players.").rpartition(".")
        if path == "game":
            self.send("set_game", game=value)
        elif path == "players" and "remove" in value:
            self.send("remove_player", name=value["remove"][0])
        elif setting == "age":
            self.send("set_age", name=name, age=value)
        elif setting == "away":
            self.send("sit_out", name=name, is_away=bool(value))
        else:
            self.send("edit", changes=changes)

    def listed_game(self, place):
        """As the page lists it, and as the model has it."""
        played = self.family.played[self.family.game]
        page, row = divmod(place % len(played), record.GAMES_ON_A_PAGE)
        return self.client.games(page)[row], len(played) - 1 - place % len(played)

    @precondition(lambda self: self.family.played[self.family.game])
    @rule(place=places)
    def remove_a_game(self, place):
        game, number = self.listed_game(place)
        self.send("remove_game", key=game["key"])
        played = self.family.played[self.family.game]
        removed = played.pop(number)
        if number == len(played) and self.family.game == "ratscrew":
            self.family.move_back(removed)

    @precondition(lambda self: self.family.played[self.family.game])
    @rule(place=places, seat=places)
    def edit_a_game(self, place, seat):
        game, number = self.listed_game(place)
        winner = pick(game["players"], seat)
        wins = [int(name == winner) for name in game["players"]]
        self.send("mend_game", key=game["key"], wins=wins, minutes=seat + 1, totals=None, tokens=None)
        self.family.played[self.family.game][number]["winner"] = winner

    @precondition(lambda self: self.client.state()["score"]["gamesTonight"])
    @rule()
    def start_a_new_night(self):
        self.send("new_night")
        assert self.other.state()["score"]["gamesTonight"] == 0

    def has_a_record(self, name):
        games = [game for played in self.family.played.values() for game in played]
        return any(name in game["handicaps"] for game in games) or any(name == one for one, _ in self.family.sittings)

    @rule(place=places, new=names)
    def rename(self, place, new):
        old = pick(self.family.players, place)
        if new != old and (new in self.family.players or (self.has_a_record(old) and self.has_a_record(new))):
            self.send("rename", 422, name=old, to=new)
            return
        self.send("rename", name=old, to=new)
        self.family.rename({old: new})
        self.family.sittings = [(new if name == old else name, ms) for name, ms in self.family.sittings]

    @rule(place=places, ms=st.integers(400, 900))
    def sit_the_test(self, place, ms):
        name = pick(self.family.players, place)
        self.send("add_sitting", name=name, trials=sitting(ms, doubles=1))
        if all(ms != other for _, other in self.family.sittings):  # or else it is the same one, sent again
            self.family.sittings.append((name, ms))

    @precondition(lambda self: self.family.sittings)
    @rule(place=places)
    def delete_a_sitting(self, place):
        going = pick(self.client.table.files.current().family.sittings, place)
        self.send("delete_sitting", name=going.name, round=going.round)
        del self.family.sittings[place % len(self.family.sittings)]

    @rule()
    def reload(self):
        self.client = Page(self.file)

    @rule()
    def take_turns(self):
        self.client, self.other = self.other, self.client
        self.seen_by_other = self.other.state()["version"]

    @precondition(lambda self: self.seen_by_other != self.client.state()["version"])
    @rule(place=places)
    def act_on_an_old_screen(self, place):
        self.other.do("won", 409, version=self.seen_by_other, name=pick(self.family.seated, place))
        self.other.do("undo", 409, version=self.seen_by_other)

    @rule()
    def edit_by_hand(self):
        self.written_by_hand.append(f"# by hand, {len(self.written_by_hand)}\n")
        self.file.write_text(self.written_by_hand[-1] + self.file.read_text(encoding="utf-8"), encoding="utf-8")
        self.steps_before_hand_edit = len(self.earlier)

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        if self.client.send("undo").status_code == 200:
            self.family = self.earlier.pop()
            self.steps_before_hand_edit = min(self.steps_before_hand_edit, len(self.earlier))
        else:
            assert len(self.earlier) == self.steps_before_hand_edit

    @invariant()
    def no_sitting_or_edit_by_hand_is_lost(self):
        sittings = self.other.table.files.current().family.sittings
        assert [(one.name, int(one.catches("double")[0])) for one in sittings] == self.family.sittings
        text = self.file.read_text(encoding="utf-8")
        assert all(line in text for line in self.written_by_hand)


@pytest.mark.slow
def test_whatever_was_not_removed_on_purpose_is_still_there(monkeypatch):
    monkeypatch.setitem(questions.QUESTIONS, "answer", lambda _family, _job: None)
    run_state_machine_as_test(TwoClients, settings=settings(max_examples=12, stateful_step_count=40))
