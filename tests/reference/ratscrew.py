"""Egyptian Ratscrew, one card at a time. Hands list their top card first, and the pile its top card last."""

from types import SimpleNamespace

from reference.patterns import JOKER, RANKS, SUITS, Card, Pattern, read_cards, read_ranks, shows
from reference.players import SLOWDOWN, exactly, has_passed, notices, one_with, reaction_ms, sole_leader, take_tokens
from reference.slapping import SlappingTable, todays_players
from reference.slapping_choices import gambles, lets_go

RULES = {
    "packs": 1,
    "jokers": 0,
    "deck": None,
    "deal": None,
    "first": None,  # the default depends on `deal`
    "direction": "clockwise",
    "leftovers": "dealt",
    "challenges": {"J": 1, "Q": 2, "K": 3, "A": 4},
    "stoppers": [],
    "short_payer": "next_continues",
    "slaps": ["double", "sandwich"],
    "slap_last_card": True,
    "window_ms": None,
    "slap_in": "always",
    "strikes": None,
    "max_slap_ins": None,
    "false_slap_pile": "stays",
    "leads": "collector",
    "penalty_cards": 1,
    "penalty_to": "pile",
    "lockout": False,
    "burned_cards": "dead",
    "pickup": "in_order",
    "ending": "last_holder",
    "time_limit_min": None,
    "catch_up": False,
    "big_pile": None,
    "max_tokens": 5,
    "token_ms": 200,
    "max_cards": 1_000_000,
    "pickup_ms": 2000,
    "penalty_ms": 1500,
    "slowdown": SLOWDOWN,
}


def play(config, game, rng):
    """Play game number `game` of a config and return what it records."""
    table = Table(config, game, rng)
    table.play_to_the_end()
    assert table.every_card() == table.cards_dealt
    return table.record(config.get("comeback", 0.25))


def read_rules(config):
    rules = SimpleNamespace(**(RULES | config.get("rules", {})))
    rules.challenges = {str(rank): owed for rank, owed in rules.challenges.items()}
    rules.stoppers = read_ranks(rules.stoppers)
    rules.slaps = [Pattern(entry) for entry in rules.slaps]
    return rules


def make_deck(rules):
    if rules.deck is not None:
        return read_cards(rules.deck)
    pack = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    return pack * rules.packs + [JOKER] * rules.jokers


class MarkedCard(Card):
    """It has topped a pile that was won in a race, and has not been laid since. It equals the same card unmarked."""


class Player:
    def __init__(self, settings, table_patterns):
        self.settings = settings
        self.name = settings.name
        self.patterns = [p for p in table_patterns if settings.slaps is None or p.name in settings.slaps]
        self.hand = []
        self.locked_out = False
        self.strikes = 0
        self.empty_at_last_collection = False
        self.start = 0
        self.low = 0
        self.slaps = 0
        self.slap_ins = 0
        self.out_ms = 0
        self.waited_ms = 0  # since they last had cards
        self.gave_up = False

    def give_up_card(self):
        card = self.hand.pop(0)
        self.low = min(self.low, len(self.hand))
        return card


def first_player(rules, players, game):
    if rules.first is None and rules.deal is not None:
        return players[0]
    if rules.first in (None, "rotate"):
        return players[game % len(players)]
    return next(player for player in players if player.name == rules.first)


class Table(SlappingTable):
    def __init__(self, config, game, rng):
        rules = read_rules(config)
        players = [Player(each, rules.slaps) for each in todays_players(config, rng)]
        super().__init__(rules, players, first_player(rules, players, game), rng)
        self.laid = []
        self.burned = []  # lowest first
        self.top_was_marked = False
        self.cards_dealt = []
        self.challenger = None
        self.owed = 0

    # Seats

    def starting_with(self, player):
        """Everyone once, in the direction of play."""
        order = self.players if self.rules.direction == "clockwise" else self.players[::-1]
        seat = order.index(player)
        return order[seat:] + order[:seat]

    def holders_after(self, player):
        """The other holders, in the direction of play."""
        return [other for other in self.starting_with(player)[1:] if other.hand]

    def may_slap(self, player):
        return not player.locked_out and self.is_still_in(player)

    def is_still_in(self, player):
        if player.hand:
            return True
        if self.rules.slap_in == "never" or player.gave_up:
            return False
        if self.rules.max_slap_ins is not None and player.slap_ins >= self.rules.max_slap_ins:
            return False
        if self.rules.slap_in == "same_pile" and player.empty_at_last_collection:
            return False
        return self.rules.strikes is None or player.strikes < self.rules.strikes

    # The deal

    def deal(self):
        if self.rules.deal is None:
            self.deal_shuffled()
        else:
            for player, hand in zip(self.players, self.rules.deal, strict=True):
                player.hand = read_cards(hand)
        for player in self.players:
            assert player.hand
            player.start = player.low = len(player.hand)
        self.cards_dealt = self.every_card()

    def deal_shuffled(self):
        deck = make_deck(self.rules)
        sizes = self.hand_sizes(len(deck))
        self.set_aside_holds(deck)
        self.rng.shuffle(deck)
        for player in self.players:
            player.hand += [deck.pop() for _ in range(sizes[player] - len(player.hand))]
            self.rng.shuffle(player.hand)
        self.burned = deck

    def hand_sizes(self, cards):
        sizes = {player: player.settings.cards or 0 for player in self.players}
        others = [player for player in self.starting_with(self.first) if player.settings.cards is None]
        rest = cards - sum(sizes.values())
        if self.rules.leftovers == "pile" and others:
            rest -= rest % len(others)
        for number in range(rest):
            sizes[others[number % len(others)]] += 1
        return sizes

    def set_aside_holds(self, deck):
        """Cards with a suit go first, or a mere rank might take the very card that another names."""
        wishes = [(player, card) for player in self.players for card in read_cards(player.settings.holds or [])]
        for player, wanted in sorted(wishes, key=lambda wish: wish[1].suit is None):
            card = self.rng.choice(
                [card for card in deck if card.rank == wanted.rank and wanted.suit in (None, card.suit)]
            )
            deck.remove(card)
            player.hand.append(card)

    def every_card(self):
        cards = self.burned + self.laid
        for player in self.players:
            cards += player.hand
        return sorted(cards, key=lambda card: (str(card.rank), str(card.suit)))

    # One card

    def one_card(self):
        began = self.clock
        out = [player for player in self.players if not player.hand]
        collector = self.lay_and_settle(self.on_turn)
        if collector is not None:
            self.collect(collector)
        for player in out:
            player.out_ms += self.clock - began
            player.waited_ms += self.clock - began
        for player in self.players:
            if player.hand:
                player.waited_ms = 0
            elif has_passed(player.settings.gives_up_min, player.waited_ms, self.rules):
                player.gave_up = True
        in_hands = sum(len(player.hand) for player in self.players)
        assert in_hands + len(self.laid) + len(self.burned) == len(self.cards_dealt)
        assert self.clock >= began

    def lay_and_settle(self, layer):
        """Steps 1 to 6. Returns who collects, if anyone does."""
        card = self.lay(layer)
        payment = self.update_challenge(layer, card)
        paid_off = payment and self.owed == 0
        gamblers = [player for player in self.players if self.may_slap(player) and self.gambles(player)]
        showing = self.patterns_showing()
        for pattern in showing:
            self.shown[pattern.name] += 1

        if self.rules.slap_last_card or not paid_off:
            if showing:
                slapper = self.race(layer, showing, gamblers)
                if slapper is not None:
                    return slapper
            else:
                receiver = self.make_mistakes(layer, gamblers)
                if receiver is not None:
                    return receiver

        if paid_off:
            return self.challenger
        if self.challenger is not None:
            return self.next_in_challenge(layer, payment)
        return self.next_without_challenge(layer)

    def lay(self, layer):
        card = layer.give_up_card()
        self.top_was_marked = isinstance(card, MarkedCard)
        self.laid.append(Card(*card))
        self.cards += 1
        self.clock += layer.settings.flip_ms
        return card

    def update_challenge(self, layer, card):
        """Step 2. Returns whether the card is a payment."""
        if card.rank in self.rules.challenges:
            self.challenger = layer
            self.owed = self.rules.challenges[card.rank]
            return False
        if self.challenger is None:
            return False
        if card.rank in self.rules.stoppers:
            self.close_challenge()
            return False
        assert self.owed > 0 and layer is not self.challenger
        self.owed -= 1
        return True

    def close_challenge(self):
        self.challenger = None
        self.owed = 0

    def gambles(self, player):
        return gambles(player.settings, bool(player.hand), len(self.laid), self.is_laid_earlier, self.rng)

    def is_laid_earlier(self, ranks):
        return any(card.rank in read_ranks(ranks) for card in self.laid[:-1])

    def patterns_showing(self):
        burned_bottom = None
        if self.rules.burned_cards == "bottom" and self.burned:
            burned_bottom = self.burned[0]
        return [pattern for pattern in self.rules.slaps if shows(pattern, self.laid, burned_bottom)]

    # Step 3: the race

    def race(self, layer, showing, gamblers):
        """Returns the winner, if any hand lands in time."""
        landings, at_stake = {}, len(self.burned + self.laid)
        for player in self.players:
            own = [pattern for pattern in showing if pattern in player.patterns]
            if not own or not self.may_slap(player):
                continue
            if player in gamblers:
                ms = player.settings.gamble.get("ms", 0)
            elif lets_go(player.settings, bool(player.hand), at_stake):
                ms = None
            else:
                ms = self.react(player, min(pattern.difficulty for pattern in own), player is layer)
            if ms is None:
                continue
            ms += player.settings.tokens * self.rules.token_ms
            if self.rules.window_ms is None or ms <= self.rules.window_ms:
                landings[player] = ms
        if not landings:
            return None
        slapper = one_with(min, landings, self.rng)
        self.clock += landings[slapper]
        self.count_slap(slapper, showing)
        still_in = [player.settings for player in self.players if player is slapper or self.is_still_in(player)]
        take_tokens([slapper.settings], at_stake, still_in, self.rules)
        if self.rules.pickup != "shuffled":
            self.laid[-1] = MarkedCard(*self.laid[-1])
        return slapper

    def react(self, player, difficulty, is_layer):
        """When the player's hand lands, or None if they overlook the pattern."""
        is_ready = self.top_was_marked and self.rng.random() < player.settings.memory
        if not (is_ready or notices(player.settings, difficulty, self.rng)):
            return None
        return reaction_ms(player.settings, difficulty, is_layer, self.rng, is_ready)

    def count_slap(self, slapper, showing):
        slapper.slaps += 1
        if not slapper.hand:
            slapper.slap_ins += 1
        for pattern in showing:
            if pattern in slapper.patterns:
                self.slapped[pattern.name] += 1

    # Step 4: mistakes

    def make_mistakes(self, layer, gamblers):
        """Returns who is given the pile, if anyone is."""
        everyone = self.starting_with(layer)
        false_slappers = [player for player in everyone if self.maybe_make_mistake(player, player in gamblers)]
        if self.rules.false_slap_pile == "stays" or all(player.settings.forgiven for player in false_slappers):
            return None
        blameless = [player for player in everyone if player not in false_slappers]
        return next((player for player in blameless if player is layer or player.hand), None)

    def maybe_make_mistake(self, player, gambling):
        """Returns whether they made a false slap."""
        # One draw decides both kinds, so that each has its stated chance and they exclude each other.
        chance = self.rng.random()
        if gambling or chance < player.settings.false_slap:
            if player.patterns and self.may_slap(player):
                self.false_slap(player)
                return True
        elif chance < player.settings.false_slap + player.settings.out_of_turn and player.hand:
            self.punish(player)
        return False

    def false_slap(self, player):
        if not player.hand:
            player.strikes += 1
        if self.rules.lockout:
            player.locked_out = True
        self.punish(player)

    def punish(self, offender):
        self.mistakes += 1
        self.clock += self.rules.penalty_ms
        if offender.settings.forgiven:
            return
        layer = self.on_turn
        for _ in range(self.rules.penalty_cards):
            if self.rules.penalty_to == "opponents":
                for opponent in self.holders_after(offender):
                    if offender.hand:
                        opponent.hand.append(offender.give_up_card())
            elif self.rules.penalty_to == "layer" and offender.hand and offender is not layer and layer.hand:
                layer.hand.append(offender.give_up_card())
            elif offender.hand:
                self.burned.insert(0, offender.give_up_card())

    # Step 6: who is next. Each of these returns a collector, or sets the turn and returns None.

    def next_in_challenge(self, layer, payment):
        if payment and layer.hand:
            self.on_turn = layer
            return None
        if payment and self.rules.short_payer == "challenger_collects":
            return self.challenger
        for player in self.holders_after(layer):
            if player is not self.challenger:
                self.on_turn = player
                return None
        return self.challenger

    def next_without_challenge(self, layer):
        holders = self.holders_after(layer)
        if layer.hand:
            holders.append(layer)
        if not holders:
            return layer
        if self.rules.ending == "last_holder" and len(holders) == 1:
            return holders[0]
        if self.rules.ending == "last_turn" and holders == [layer]:
            return layer
        self.on_turn = holders[0]
        return None

    # Collecting

    def collect(self, collector):
        pile = self.burned + self.laid
        if self.rules.pickup == "shuffled":
            self.rng.shuffle(pile)
        collector.hand += pile
        self.burned = []
        self.laid = []
        self.piles += 1
        self.clock += self.rules.pickup_ms
        self.close_challenge()
        collector.strikes = 0
        for player in self.players:
            player.locked_out = False
            player.empty_at_last_collection = not player.hand
        self.on_turn = collector
        self.look_at_hands(collector)
        if self.winner is None:
            for _ in range(collector.settings.toll):
                if len(collector.hand) > 1:
                    self.burned.insert(0, collector.give_up_card())
        if self.rules.leads == "next":
            self.on_turn = [*self.holders_after(collector), collector][0]

    def look_at_hands(self, collector):
        leader = sole_leader(self.players, [len(player.hand) for player in self.players])
        self.lead.note(leader, self.clock)
        if len(collector.hand) == len(self.cards_dealt):
            self.winner = collector
        elif self.time_is_up() and leader is not None:
            self.winner = leader
            self.timed_out = True

    # What a game records

    def record(self, comeback):
        winner = self.winner
        lows = {f"low.{player.name}": player.low for player in self.players}
        return (
            self.shared_columns()
            | lows
            | {
                "slap_ins": sum(player.slap_ins for player in self.players),
                "decided_at": self.lead.decided_at(winner, self.clock),
                "winner_start": winner.start if winner else None,
                "winner_low": winner.low if winner else None,
                "winner_slapped_in": winner.slap_ins > 0 if winner else None,
                "comeback": winner is not None and winner.low <= exactly(comeback) * winner.start,
            }
        )
