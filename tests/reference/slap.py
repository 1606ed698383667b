"""A slap game of one's own, one card at a time. Stocks list their top card first, and piles their top card last."""

from collections import Counter
from types import SimpleNamespace

from reference.patterns import RANKS
from reference.players import SLOWDOWN, exactly, notices, one_with, reaction_ms, sole_leader, take_tokens
from reference.slapping import SlappingTable, todays_players
from reference.slapping_choices import gambles, lets_go

RULES = {
    "deck": dict.fromkeys(RANKS, 4),
    "hand": None,
    "piles": "one",
    "chant": [],
    "slaps": ["pair"],
    "aim": "collect",
    "racers": "all",
    "stake": "all",
    "penalty": "burn",
    "slap_in": False,
    "turn_over": False,
    "ending": "last_holder",
    "last_slap": False,
    "time_limit_min": None,
    "slowdown": SLOWDOWN,
    "max_cards": 1_000_000,
    "pickup_ms": 2000,
    "penalty_ms": 1500,
    "catch_up": False,
    "big_pile": None,
    "max_tokens": 5,
    "token_ms": 200,
}

DIFFICULTIES = {"pair": 0, "sandwich": 1, "chant": 1, "cards": 0, "sum": 2}
UNKNOWN = object()


def play(config, game, rng, seen=None):
    """Play game number `game` of a config and return what it records.

    `seen` lists the cards laid in another playing of the game, and takes the place of the shuffles: a shuffled card
    stays unknown until it is first laid. From then on it must turn up just where it was seen.
    """
    table = Table(config, game, rng, seen)
    table.play_to_the_end()
    return table.record(config.get("comeback", 0.25))


def read_kind(text):
    """Capitals make no difference."""
    return str(text).casefold()


def read_card(text):
    """What it adds to the sum of each of its kinds."""
    card = {}
    for part in str(text).split(" + "):
        number, _, kind = part.partition(" ")
        if not (kind and number.removeprefix("-").isdigit()):
            number, kind = 1, part
        card[read_kind(kind)] = card.get(read_kind(kind), 0) + int(number)
    return card


class Trigger:
    def __init__(self, entry):
        if isinstance(entry, str):
            entry = {"pattern": entry}
        self.pattern = entry.get("pattern", "sum" if "sum" in entry else "cards")
        self.name = entry.get("name", self.pattern)
        self.difficulty = entry.get("difficulty", DIFFICULTIES[self.pattern])
        self.action_ms = entry.get("action_ms", 0)
        self.kinds = [read_kind(kind) for kind in entry.get("cards", [])]
        self.sum = entry.get("sum")


def read_rules(config):
    rules = SimpleNamespace(**(RULES | config.get("rules", {})))
    rules.deck = [read_card(text) for text, count in rules.deck.items() for _ in range(count)]
    rules.chant = [read_kind(kind) for kind in rules.chant]
    rules.slaps = [Trigger(entry) for entry in rules.slaps]
    return rules


class Player:
    def __init__(self, settings):
        self.settings = settings
        self.name = settings.name
        self.stock = []
        self.pile = []
        self.ran_out_at = None  # how many cards had been laid when they last emptied their stock
        self.counts = []  # of their cards, at the deal and after each card
        self.slaps = 0
        self.out_ms = 0

    @property
    def cards(self):
        return len(self.stock) + len(self.pile)


class Table(SlappingTable):
    def __init__(self, config, game, rng, seen):
        players = [Player(each) for each in todays_players(config, rng)]
        super().__init__(read_rules(config), players, players[game % len(players)], rng)
        self.seen = seen
        self.shedding = self.rules.aim == "shed"
        self.middle = []  # the one pile
        self.pot = []  # in the order burned
        self.laid = []  # since the last taking, wherever they are now

    # Seats

    def starting_with(self, player):
        seat = self.players.index(player)
        return self.players[seat:] + self.players[:seat]

    def holders(self):
        return [player for player in self.players if player.cards]

    def may_race(self, player):
        return self.shedding or self.rules.slap_in or player.cards > 0

    def ahead(self):
        sign = -1 if self.shedding else 1
        return sole_leader(self.players, [sign * player.cards for player in self.players])

    # The deal

    def shuffled(self, cards):
        return self.rng.sample(cards, len(cards)) if self.seen is None else [UNKNOWN] * len(cards)

    def deal(self):
        deck = self.shuffled(self.rules.deck)
        others = []
        for player in self.starting_with(self.first):
            if player.settings.cards is None:
                others.append(player)
            else:
                player.stock = [deck.pop() for _ in range(player.settings.cards)]
        if self.rules.hand is not None:
            each = min(self.rules.hand, len(deck) // len(others)) if others else 0
            deck = deck[: each * len(others)]
        for number, card in enumerate(deck):
            others[number % len(others)].stock.append(card)
        for player in self.players:
            assert player.stock
            player.counts.append(player.cards)

    # One card

    def one_card(self):
        began, layer, holders_before = self.clock, self.on_turn, self.holders()
        self.lay(layer)
        showing = [trigger for trigger in self.rules.slaps if self.shows(trigger, layer)]
        gamblers = [player for player in self.players if self.may_race(player) and self.gambles(player)]
        if showing:
            first_hand, taker = self.race(layer, showing, gamblers)
        else:
            first_hand, taker = None, self.make_false_slaps(layer, gamblers)
        if taker is not None:
            self.take(taker, layer, self.owners("stake", layer, showing))
        self.look_for_winner(layer, first_hand, last_two_took=taker is not None and len(holders_before) <= 2)
        if self.winner is None and taker is None:
            self.pass_turn(layer)
        for player in self.players:
            player.counts.append(player.cards)
            if player not in holders_before:
                player.out_ms += self.clock - began
        in_play = sum(player.cards for player in self.players) + len(self.middle) + len(self.pot)
        assert in_play == sum(player.counts[0] for player in self.players)

    # Step 1: laying

    def pile_of(self, player):
        return player.pile if self.rules.piles == "own" else self.middle

    def lay(self, layer):
        if self.rules.turn_over and not layer.stock:
            layer.stock, layer.pile = layer.pile, []
        card = layer.stock.pop(0)
        if self.seen is not None:
            assert card in (UNKNOWN, read_card(self.seen[self.cards]))
            card = read_card(self.seen[self.cards])
        self.pile_of(layer).append(card)
        self.cards += 1
        self.laid.append(card)
        self.clock += layer.settings.flip_ms
        if not layer.stock:
            layer.ran_out_at = self.cards

    def gambles(self, player):
        is_in = self.shedding or player.cards > 0
        return gambles(player.settings, is_in, len(self.laid), self.is_laid_earlier, self.rng)

    def is_laid_earlier(self, kinds):
        return any(read_kind(kind) in card for kind in kinds for card in self.laid[:-1])

    # Step 2: the race

    def shows(self, trigger, layer):
        kinds = [set(card) for card in self.pile_of(layer)[-3:]]
        if trigger.pattern == "pair" and self.rules.piles == "own":
            return len(self.paired(layer)) > 1
        if trigger.pattern == "pair":
            return len(kinds) >= 2 and bool(kinds[-1] & kinds[-2])
        if trigger.pattern == "sandwich":
            return len(kinds) == 3 and bool((kinds[0] & kinds[2]) - kinds[1])
        if trigger.pattern == "chant":
            return self.rules.chant[(len(self.laid) - 1) % len(self.rules.chant)] in kinds[-1]
        if trigger.pattern == "cards":
            return any(kind in kinds[-1] for kind in trigger.kinds)
        totals = Counter()
        for player in self.players:
            if player.pile:
                totals.update(player.pile[-1])
        return trigger.sum in totals.values()

    def paired(self, layer):
        """Those whose top card is of a kind just laid, the layer among them."""
        return [player for player in self.players if player.pile and set(player.pile[-1]) & set(layer.pile[-1])]

    def owners(self, rule, layer, showing):
        """The players whom `racers` or `stake` takes in."""
        if getattr(self.rules, rule) == "pair" and {trigger.pattern for trigger in showing} == {"pair"}:
            return self.paired(layer)
        return self.players

    def race(self, layer, showing, gamblers):
        """Returns the first hand and the taker, who are both None if nobody notices."""
        for trigger in showing:
            self.shown[trigger.name] += 1
        easiest = min(showing, key=lambda trigger: trigger.difficulty)
        racers = [player for player in self.owners("racers", layer, showing) if self.may_race(player)]
        at_stake = sum(len(cards) for cards in self.stake(layer, self.owners("stake", layer, showing)))
        own_times = {player: self.time_of(player, easiest, player is layer, player in gamblers) for player in racers}
        noticed = {
            player: ms
            for player, ms in own_times.items()
            if player in gamblers or self.notices(player, easiest, at_stake)
        }
        if not noticed:
            return None, None
        first_hand = one_with(min, noticed, self.rng)
        first_hand.slaps += 1
        for trigger in showing:
            self.slapped[trigger.name] += 1

        if self.shedding:
            times = {player: noticed.get(player, noticed[first_hand] + ms) for player, ms in own_times.items()}
            del times[first_hand]
            taker = one_with(max, times, self.rng)
            self.clock += times[taker]
            self.move_tokens([player for player in racers if player is not taker], at_stake)
        else:
            taker = first_hand
            self.clock += noticed[taker]
            self.move_tokens([taker], at_stake)
        return first_hand, taker

    def notices(self, player, trigger, at_stake):
        if lets_go(player.settings, player.cards > 0, at_stake):
            return False
        return notices(player.settings, trigger.difficulty, self.rng)

    def time_of(self, player, trigger, is_layer, is_gambling):
        if is_gambling:
            ms = player.settings.gamble.get("ms", 0)
        else:
            ms = reaction_ms(player.settings, trigger.difficulty, is_layer, self.rng)
        return ms + trigger.action_ms + player.settings.tokens * self.rules.token_ms

    def move_tokens(self, takers, at_stake):
        still_in = [player.settings for player in self.players if self.may_race(player)]
        take_tokens([player.settings for player in takers], at_stake, still_in, self.rules)

    # Step 3: false slaps

    def make_false_slaps(self, layer, gamblers):
        """Returns who must take the face-up cards, if anyone must."""
        for player in self.starting_with(layer):
            slips = self.may_race(player) and self.rng.random() < player.settings.false_slap
            if not (slips or player in gamblers):
                continue
            self.mistakes += 1
            self.clock += self.rules.penalty_ms
            if player.settings.forgiven:
                continue
            if self.shedding:
                return player
            self.pay(player)
        return None

    def pay(self, offender):
        if self.rules.penalty == "burn":
            places = [self.pot]
        else:
            places = [other.stock for other in self.starting_with(offender)[1:] if other.cards]
        for place in places:
            if offender.stock:
                place.append(offender.stock.pop(0))

    # Step 4: taking

    def stake(self, layer, owners):
        """The heaps that a taker gets, in order."""
        return [self.pot, self.middle, *(player.pile for player in self.starting_with(layer) if player in owners)]

    def take(self, taker, layer, owners):
        for cards in self.stake(layer, owners):
            taker.stock += cards
            cards.clear()
        self.piles += 1
        self.laid = []
        self.clock += self.rules.pickup_ms
        self.on_turn = taker
        self.lead.note(self.ahead(), self.clock)

    # Step 5: is it over?

    def look_for_winner(self, layer, first_hand, last_two_took):
        holders, ahead = self.holders(), self.ahead()
        rid = [player for player in self.players if not player.cards]
        if self.rules.last_slap:
            rid = [player for player in rid if player is first_hand]
        if not self.shedding and len(holders) <= 1:
            self.winner = holders[0] if holders else layer
        elif self.rules.ending == "last_two" and len(self.players) >= 3 and last_two_took and ahead:
            self.winner = ahead
        elif self.shedding and rid:
            self.winner = min(rid, key=lambda player: player.ran_out_at)
        elif self.time_is_up() and ahead:
            self.winner = ahead
            self.timed_out = True

    # Step 6: who is next

    def pass_turn(self, layer):
        order = [*self.starting_with(layer)[1:], layer]
        able = [player for player in order if player.stock or (self.rules.turn_over and player.pile)]
        if able:
            self.on_turn = able[0]
        elif self.shedding:
            self.take(layer, layer, self.players)
            self.look_for_winner(layer, first_hand=None, last_two_took=False)
        else:
            for player in self.players:
                player.stock, player.pile = self.shuffled(player.pile), []
            self.clock += self.rules.pickup_ms
            self.on_turn = next(player for player in order if player.cards)

    # What a game records

    def came_back(self, comeback):
        if self.winner is None:
            return False
        counts = self.winner.counts
        if self.shedding:
            return max(counts) >= (1 + exactly(comeback)) * counts[0]
        return min(counts) <= exactly(comeback) * counts[0]

    def record(self, comeback):
        winner = self.winner
        column, worst = ("high", max) if self.shedding else ("low", min)
        depths = {f"{column}.{player.name}": worst(player.counts) for player in self.players}
        return (
            self.shared_columns()
            | depths
            | {
                "decided_at": self.lead.decided_at(winner, self.clock) if winner is self.lead.last else 1,
                "winner_start": winner.counts[0] if winner else None,
                "winner_low": min(winner.counts) if winner else None,
                "winner_high": max(winner.counts) if winner else None,
                "comeback": self.came_back(comeback),
            }
        )
