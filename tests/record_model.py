"""A plain model of a family's record, and a state machine that changes it and a real config alike."""

import copy
import tempfile
from pathlib import Path

import pandas as pd
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import cardslap_sim as cs

START = """\
# Ours
game: ratscrew
players:
  - {name: Dad, age: 41}  # about Dad
  - {name: Mia, age: 8}  # about Mia
  - name: Gran  # about Gran
    age: 70
rules:
  penalty_cards: 1  # as at school
series: {games: 9, step: 2}
"""
NAMES = [
    "Dad",
    "Mia",
    "Gran",
    "None",
    "draw",
    "a",
    "a.b",
    "age",
    "Mary\u00a0Ann",
    "花\u3000子",
    "007",
    "x: y # z",
    "A, B",
]
RULE = {"ratscrew": "penalty_cards", "ratuki": "hand_size"}
HANDICAP = {"ratscrew": "toll", "ratuki": "bonus"}
MOST_SEATED = 5
NEWCOMER = {"away": False, "toll": 0, "bonus": 0, "comment": "", "is_new": True}

names = st.sampled_from(NAMES)
places = st.integers(0, 50)


def pick(items, place):
    return list(items)[place % len(items)]


def tolls_after(game, winner):
    """Those who sit out move with the average of those who play."""
    raised = {name: toll + 2 * (name == winner) for name, toll in game["handicaps"].items()}
    rise = sum(raised.values()) // len(raised) - sum(game["handicaps"].values()) // len(raised)
    raised |= {name: toll + rise for name, toll in game["away"].items()}
    return {name: min(toll - min(raised.values()), 20) for name, toll in raised.items()}


class Family:
    """All that must not be lost."""

    def __init__(self):
        self.game = "ratscrew"
        self.players = {name: {"age": age, "away": False} for name, age in (("Dad", 41), ("Mia", 8), ("Gran", 70))}
        for name, player in self.players.items():
            player |= {"toll": 0, "bonus": 0, "comment": f"# about {name}"}
        self.former = {}  # what those who left are like, if they have games
        self.measured = {}  # by name, their mean reflex
        self.rule = {"ratscrew": 1, "ratuki": 3}
        self.seats = {}  # of the game that is not being played, as it was left: each name's handicap, and who sat out
        self.played = {"ratscrew": [], "ratuki": []}  # each game has its winner, rule and everyone's handicap

    @property
    def seated(self):
        return [name for name, player in self.players.items() if not player["away"]]

    @property
    def in_games(self):
        return {name for games in self.played.values() for game in games for name in game["handicaps"]}

    @property
    def ages(self):
        return {name: player["age"] for name, player in (self.former | self.players).items()}

    def as_if_nobody_had_left(self):
        """As a config in which they only sit out, and each game spells its table out."""
        handicap, rule = HANDICAP[self.game], RULE[self.game]
        everyone = {name: {"away": True} for name in self.former if name in self.in_games}
        everyone |= {name: {"away": one["away"], handicap: one[handicap]} for name, one in self.players.items()}
        players = [
            {"name": name, "age": self.ages[name], **seat, **self.reflex(name)} for name, seat in everyone.items()
        ]
        played = []
        for game in self.played[self.game]:
            seats = [{"name": name, handicap: amount} for name, amount in game["handicaps"].items()]
            played.append({"winner": [game["winner"]], "with": {f"rules.{rule}": game["rule"], "players": seats}})
        series = {"games": 9, "step": 2} if self.game == "ratscrew" else None
        rules = {rule: self.rule[self.game]}
        return {"game": self.game, "players": players, "rules": rules, "series": series, "played": played}

    def reflex(self, name):
        return {"reflex": {"dist": "normal", "mean": self.measured[name], "sd": 60}} if name in self.measured else {}

    def note(self, winner):
        handicaps = {name: player[HANDICAP[self.game]] for name, player in self.players.items()}
        away = {name: handicaps.pop(name) for name in self.players if name not in self.seated}
        game = {"winner": winner, "rule": self.rule[self.game], "handicaps": handicaps, "away": away}
        self.played[self.game].append(game)
        if self.game == "ratscrew":  # which has the ladder
            for name, toll in tolls_after(game, winner).items():
                self.players[name]["toll"] = toll

    def move_back(self, game):
        """If the ladder stands where this game left it, whoever won."""
        before = {name: toll for name, toll in (game["handicaps"] | game["away"]).items() if name in self.players}
        now = {name: self.players[name]["toll"] for name in before}
        if any(now.items() <= tolls_after(game, winner).items() for winner in game["handicaps"]):
            for name, toll in before.items():
                self.players[name]["toll"] = toll

    def change_game(self):
        """Whoever has joined since gets the handicap that they had there, or else a guest's."""
        left = {name: {"amount": one[HANDICAP[self.game]], "away": one["away"]} for name, one in self.players.items()}
        self.game = "ratuki" if self.game == "ratscrew" else "ratscrew"
        for name, player in self.players.items():
            if player.pop("is_new", False) and self.seats:
                seat = self.seats.get(name) or self.seats.get(self.like(name), {"amount": 0})
                player[HANDICAP[self.game]] = seat["amount"]
        self.seats = left

    def like(self, guest):
        """The youngest child or adult there, as the card says."""
        ages = {name: self.ages.get(name, 30) for name, seat in self.seats.items() if not seat["away"]}
        by_age = sorted(ages, key=ages.get)
        children = [name for name in by_age if ages[name] < 18]
        if self.ages[guest] < 18:
            return children[0] if children else None
        return (by_age[len(children) :] or children[-1:])[0]

    def rename(self, new_names):
        self.players = {new_names.get(name, name): player for name, player in self.players.items()}
        self.seats = {new_names.get(name, name): seat for name, seat in self.seats.items()}
        self.measured = {new_names.get(name, name): ms for name, ms in self.measured.items()}
        for game in [*self.played["ratscrew"], *self.played["ratuki"]]:
            game["winner"] = new_names.get(game["winner"], game["winner"])
            for key in ("handicaps", "away"):
                game[key] = {new_names.get(name, name): one for name, one in game[key].items()}


class RecordMachine(RuleBasedStateMachine):
    """A subclass may make its changes in another way, by overriding `edit`, `note` and `config`."""

    def __init__(self):
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        self.file = Path(self._folder.name, "config.yaml")
        self.file.write_text(START, encoding="utf-8")
        self.family = Family()
        self.used_names = set(self.family.players)
        self._config = cs.load_config(self.file)

    def teardown(self):
        self._folder.cleanup()

    def config(self):
        return self._config

    def edit(self, changes, correction=False):
        self._keep(self._config.edited(changes, correction=correction))

    def note(self, winner):
        self._keep(self._config.after_game(winner, date="2026-12-26"))

    def _keep(self, config):
        config.save(self.file)
        self._config = config

    @rule()
    def reload(self):
        self._config = cs.load_config(self.file)

    @rule(place=places)
    def note_a_game(self, place):
        winner = pick(self.family.seated, place)
        self.note(winner)
        self.family.note(winner)

    @precondition(lambda self: self.family.played[self.family.game])
    @rule(place=places)
    def remove_a_game(self, place):
        played = self.family.played[self.family.game]
        self.edit({f"played.{place % len(played)}": None})
        del played[place % len(played)]

    @rule(value=st.integers(1, 4))
    def change_a_rule(self, value):
        self.edit({f"rules.{RULE[self.family.game]}": value})
        self.family.rule[self.family.game] = value

    @rule(place=places, value=st.integers(0, 9))
    def change_a_handicap(self, place, value):
        name, handicap = pick(self.family.players, place), HANDICAP[self.family.game]
        self.edit({f"players.{name}.{handicap}": value})
        self.family.players[name][handicap] = value

    @rule(place=places, age=st.integers(4, 99))
    def correct_an_age(self, place, age):
        name = pick(self.family.players, place)
        self.edit({f"players.{name}.age": age}, correction=True)
        self.family.players[name]["age"] = age

    @rule(place=places, ms=st.sampled_from([None, 350, 700]))
    def measure_or_guess(self, place, ms):
        """Also of someone who has left."""
        name = pick(self.family.ages, place)
        self.family.measured = {other: own for other, own in self.family.measured.items() if other != name}
        self.family.measured |= {name: ms} if ms else {}
        self.edit({f"players.{name}.reflex": self.family.reflex(name).get("reflex")}, correction=True)

    @precondition(lambda self: self.family.former and len(self.family.seated) < MOST_SEATED)
    @rule(place=places)
    def come_back(self, place):
        name = pick(self.family.former, place)
        self.edit({"players": {"add": [name]}})
        self.family.players[name] = self.family.former.pop(name) | NEWCOMER

    @rule()
    def change_game(self):
        self.edit({"game": "ratuki" if self.family.game == "ratscrew" else "ratscrew"})
        self.family.change_game()

    @precondition(lambda self: len(self.family.seated) < MOST_SEATED)
    @rule(name=names)
    def join(self, name):
        if name not in self.family.players:
            age = self.family.ages.get(name, 30)  # with another, their earlier games would keep the old one
            self.edit({"players": {"add": [{"name": name, "age": age}]}})
            self.family.players[name] = {"age": age} | NEWCOMER
            self.family.former.pop(name, None)
            self.used_names.add(name)

    @precondition(lambda self: len(self.family.seated) > 2)
    @rule(place=places)
    def leave(self, place):
        name = pick(self.family.players, place)
        self.edit({"players": {"remove": [name]}})
        person = self.family.players.pop(name)
        if name in self.family.in_games:
            self.family.former[name] = person
        else:
            self.family.measured.pop(name, None)
        comment = person["comment"]
        assert not comment or comment not in self.file.read_text(encoding="utf-8")

    @rule(place=places)
    def sit_out_or_come_back(self, place):
        name = pick(self.family.players, place)
        away = not self.family.players[name]["away"]
        if 2 <= len(self.family.seated) + (-1 if away else 1) <= MOST_SEATED:
            self.edit({f"players.{name}.away": away or None})
            self.family.players[name]["away"] = away

    @rule(place=places, new=names)
    def rename(self, place, new):
        """Or swap two names. A name that has been used before may be refused, and then nothing changes."""
        old = pick(self.family.players, place)
        if new in self.family.former:  # that would make two people one
            return
        new_names = {old: new, new: old} if new in self.family.players else {old: new}
        try:
            self.edit({f"players.{name}.name": to for name, to in new_names.items()})
        except cs.ConfigError:
            assert new in self.used_names and new not in self.family.players
        else:
            self.family.rename(new_names)
            self.used_names.add(new)

    @invariant()
    def nothing_is_lost(self):
        family, config = self.family, self.config()
        settings, text = config.settings, self.file.read_text(encoding="utf-8")
        assert (config.game, settings["rules"][RULE[family.game]]) == (family.game, family.rule[family.game])
        assert [player["name"] for player in settings["players"]] == list(family.players)
        for player, expected in zip(settings["players"], copy.deepcopy(list(family.players.values())), strict=True):
            expected.pop("is_new", None)
            assert expected.pop("comment") in text
            assert expected.items() <= player.items()
        assert "# Ours" in text and "# as at school" in text

        loaded = config._loaded
        for game, expected in family.played.items():
            own = loaded if game == family.game else loaded.other_games.get(game)
            assert [as_modelled(entry.noted, game) for entry in (own.record if own else [])] == [
                {key: value for key, value in one.items() if key != "away"} for one in expected
            ]
            for player in (player for entry in (own.record if own else []) for player in entry.noted.setup.players):
                measured = player.reflex.mean if player.reflex.dist == "normal" else None
                assert (player.age, measured) == (family.ages[player.name], family.measured.get(player.name))


class AnswersMachine(RecordMachine):
    """It begins with someone who was measured, won and left, and ends by learning from whatever the record then is."""

    def __init__(self):
        super().__init__()
        self.measure_or_guess(2, 350)
        for place in (2, 0, 2):
            self.note_a_game(place)
        self.leave(2)

    def teardown(self):
        ours, plain = (cs.run(one, games=400).summary for one in (self.config(), self.family.as_if_nobody_had_left()))
        super().teardown()
        pd.testing.assert_frame_equal(ours, plain, check_exact=True)


def as_modelled(noted, game):
    return {
        "winner": noted.setup.names[noted.wins.index(1)],
        "rule": getattr(noted.setup.rules, RULE[game]),
        "handicaps": {player.name: getattr(player, HANDICAP[game]) for player in noted.setup.players},
    }
