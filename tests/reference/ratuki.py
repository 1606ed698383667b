"""Ratuki, one event at a time. Each player always has exactly one event pending: a look or a landing."""

from types import SimpleNamespace

from reference.players import (
    SLOWDOWN,
    Lead,
    draw_reflex,
    exactly,
    find_form,
    has_passed,
    read_players,
    real_minutes,
    sole_leader,
    take_tokens,
)
from reference.ratuki_choices import WILD, Play, pick_junk, pick_play

RULES = {
    "deck": {1: 7, 2: 8, 3: 8, 4: 7, 5: 3, WILD: 2},
    "hand_size": 3,
    "stacks": None,  # the number of players
    "wild": "captures",
    "junk": "shuffled",
    "round_ends": "piles_empty",
    "hand_counts": False,
    "floor_at_zero": True,
    "target": 100,
    "rounds": None,
    "ties": "draw",
    "max_rounds": 200,
    "catch_up": False,
    "big_pile": None,
    "max_tokens": 5,
    "token_ms": 600,
    "pickup_ms": 1500,
    "shuffle_ms": 45_000,
    "time_limit_min": None,
    "slowdown": SLOWDOWN,
}

MAX_EVENTS = 10_000_000


def play(config, game, rng):
    """Play one game of a config and return what it records. Nobody goes first, so `game` is unused."""
    table = Table(config, rng)
    status = table.play_rounds()
    return table.record(status, config.get("comeback", 0.1))


def make_deck(counts):
    deck = []
    for card, count in counts.items():
        deck += [WILD if card == WILD else int(card)] * count
    return deck


class Stack:
    """Compared by identity: a card in flight aims at one stack, and not at a later one like it."""

    def __init__(self, card):
        self.cards = [card]
        self.shows = 1


class Player:
    def __init__(self, settings):
        self.settings = settings
        self.name = settings.name
        self.total = 0
        self.deficit = 0
        self.rounds_ended = 0
        self.five_takes = 0
        self.wild_takes = 0

    def start_round(self, deck, hand_size):
        self.hand = deck[:hand_size]
        self.draw_pile = deck[hand_size:]  # top card first
        self.junk_pile = []  # first junked first
        self.score_pile = []
        self.idle_looks = 0
        self.in_flight = None
        self.next_event = 0

    def can_draw(self):
        return bool(self.draw_pile or self.junk_pile)

    def unplayed(self):
        return self.hand + self.draw_pile + self.junk_pile


class Table:
    def __init__(self, config, rng):
        self.rng = rng
        self.players = [Player(settings) for settings in read_players(config["players"])]
        self.rules = SimpleNamespace(**(RULES | config.get("rules", {})))
        find_form([player.settings for player in self.players], rng)
        for player in self.players:
            player.hand_size = player.settings.hand_size or self.rules.hand_size
        if self.rules.stacks is None:
            self.rules.stacks = len(self.players)
        self.deck = make_deck(self.rules.deck)
        self.stacks = []
        self.now = 0  # since the round began
        self.clock = 0
        self.events = 0
        self.rounds = 0
        self.stalled_rounds = 0
        self.cards = 0
        self.lost_races = 0
        self.timed_out = False
        self.lead = Lead()

    # The game

    def play_rounds(self):
        """Returns the game's status."""
        prolonged = False
        while self.rounds < self.rules.max_rounds:
            completed = self.play_round(is_on_the_clock=not prolonged)
            self.check_cards()
            self.clock += self.now
            if not completed:
                return "unfinished"
            self.score_round()
            if not (prolonged or self.end_reached()) and self.time_is_up(self.clock):
                self.timed_out = True
            if prolonged or self.end_reached() or self.timed_out:
                if self.leader() is not None:
                    return "finished"
                if self.rules.ties == "draw":
                    return "draw"
                prolonged = True
        return "unfinished"

    def time_is_up(self, ms):
        return has_passed(self.rules.time_limit_min, ms, self.rules)

    def end_reached(self):
        if self.rules.rounds is not None:
            return self.rounds >= self.rules.rounds
        return max(self.totals()) >= self.rules.target

    def totals(self):
        return [player.total for player in self.players]

    def leader(self):
        return sole_leader(self.players, self.totals())

    def score_round(self):
        self.rounds += 1
        self.clock += self.rules.shuffle_ms
        for player in self.players:
            player.total += self.round_score(player)
        self.lead.note(self.leader(), self.clock)

    def round_score(self, player):
        score = len(player.score_pile) * player.settings.points_per_card
        if not player.settings.forgiven:
            score -= len(player.draw_pile) + len(player.junk_pile)
        if self.rules.hand_counts and not player.settings.forgiven:
            score -= len(player.hand)
        if self.rules.floor_at_zero:
            score = max(score, 0)
        return score + player.settings.bonus

    def check_cards(self):
        cards = []
        for player in self.players:
            cards += player.unplayed() + player.score_pile
        for stack in self.stacks:
            cards += stack.cards
        assert sorted(cards, key=str) == sorted(self.deck * len(self.players), key=str)

    # A round

    def play_round(self, is_on_the_clock):
        """Returns False if the cap on events cut the round short."""
        self.start_round()
        while self.events < MAX_EVENTS:
            player = self.advance_to_next_event()
            if player.in_flight is None:
                self.look(player)
                continue
            if not self.land(player):
                continue
            if self.has_ended_round(player):
                player.rounds_ended += 1
                return True
            if is_on_the_clock and self.time_is_up(self.clock + self.now):
                self.timed_out = True
                return True
            if self.stalled():
                self.stalled_rounds += 1
                return True
        return False

    def start_round(self):
        self.stacks = []
        self.now = 0
        for player in self.players:
            player.deficit = max(player.deficit, max(self.totals()) - player.total)
            deck = list(self.deck)
            self.rng.shuffle(deck)
            player.start_round(deck, player.hand_size)

    def advance_to_next_event(self):
        """Returns the player whose event it is."""
        soonest = min(player.next_event for player in self.players)
        assert soonest >= self.now
        self.now = soonest
        self.events += 1
        return self.rng.choice([player for player in self.players if player.next_event == soonest])

    def has_ended_round(self, player):
        if player.can_draw():
            return False
        return self.rules.round_ends == "piles_empty" or not player.hand

    def stalled(self):
        for player in self.players:
            for card in player.unplayed():
                if self.legal_plays([card]):
                    return False
        return True

    # Legal plays

    def is_legal(self, card, stack):
        if stack is None:
            return card in (1, WILD) and len(self.stacks) < self.rules.stacks
        if stack not in self.stacks:
            return False
        return card == WILD or abs(card - stack.shows) == 1

    def legal_plays(self, cards):
        plays = []
        for card in cards:
            for stack in [*self.stacks, None]:
                if self.is_legal(card, stack):
                    plays.append(Play(card, stack, self.takes(card, stack)))
        return plays

    def takes(self, card, stack):
        """Whether this legal play would take the stack."""
        if stack is None:
            return False
        if card == WILD:
            return self.rules.wild == "captures" or stack.shows == 4
        return card == 5

    # Look

    def look(self, player):
        settings = player.settings
        reaction = max(draw_reflex(settings.reflex, self.rng) + settings.shift_ms, 1)
        missed = self.rng.random() < settings.miss
        player.in_flight = None if missed else pick_play(player, self.legal_plays(player.hand), self.rng)
        if player.in_flight is not None:
            player.idle_looks = 0
            player.next_event = self.now + (reaction + settings.reach_ms + settings.tokens * self.rules.token_ms)
            return
        player.idle_looks += 1
        if player.can_draw():
            self.junk(player)
            self.draw(player)
            player.next_event = self.now + (reaction + settings.junk_ms + settings.draw_ms)
        else:
            player.next_event = self.now + reaction

    def junk(self, player):
        card = pick_junk(player, self.rng)
        player.hand.remove(card)
        player.junk_pile.append(card)

    def draw(self, player):
        if not player.draw_pile:
            player.draw_pile = player.junk_pile
            player.junk_pile = []
            if self.rules.junk == "shuffled":
                self.rng.shuffle(player.draw_pile)
        player.hand.append(player.draw_pile.pop(0))
        assert len(player.hand) == player.hand_size

    # Land

    def land(self, player):
        """Returns whether the card was played."""
        card, stack, _ = player.in_flight  # the stack may have changed since it was aimed at
        player.in_flight = None
        player.next_event = self.now
        if not self.is_legal(card, stack):
            self.lost_races += 1
            return False
        player.hand.remove(card)
        self.cards += 1
        if stack is None:
            self.stacks.append(Stack(card))
        elif self.takes(card, stack):
            self.take(player, card, stack)
            player.next_event += self.rules.pickup_ms
        else:
            stack.cards.append(card)
            stack.shows = stack.shows + 1 if card == WILD else card
            assert 1 <= stack.shows <= 4
        if player.can_draw():
            self.draw(player)
            player.next_event += player.settings.draw_ms
        return True

    def take(self, player, card, stack):
        self.stacks.remove(stack)
        player.score_pile += [*stack.cards, card]
        take_tokens([player.settings], len(stack.cards) + 1, [other.settings for other in self.players], self.rules)
        if card == WILD:
            player.wild_takes += 1
        else:
            player.five_takes += 1

    # What a game records

    def is_comeback(self, winner, comeback):
        if winner is None or winner.deficit == 0:
            return False
        goal = self.rules.target if self.rules.rounds is None else winner.total
        return winner.deficit >= exactly(comeback) * goal

    def record(self, status, comeback):
        winner = self.leader() if status == "finished" else None
        totals = sorted(self.totals(), reverse=True)
        row = {
            "status": status,
            "winner": winner.name if winner else None,
            "rounds": self.rounds,
            "stalled_rounds": self.stalled_rounds,
            "minutes": real_minutes(self.clock, self.rules),
            "cards": self.cards,
            "lost_races": self.lost_races,
            "spread": totals[0] - totals[-1],
            "margin": totals[0] - totals[1],
            "winner_deficit": winner.deficit if winner else None,
            "lead_changes": self.lead.changes,
            "decided_at": self.lead.decided_at(winner, self.clock),
            "comeback": self.is_comeback(winner, comeback),
            "timed_out": self.timed_out and status != "unfinished",
        }
        row["tokens"] = {player.name: player.settings.tokens for player in self.players}  # at the end
        for player in self.players:
            row[f"score.{player.name}"] = player.total
            row[f"deficit.{player.name}"] = player.deficit
            row[f"rounds_ended.{player.name}"] = player.rounds_ended
            row[f"five_takes.{player.name}"] = player.five_takes
            row[f"wild_takes.{player.name}"] = player.wild_takes
        return row
