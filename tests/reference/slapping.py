"""What the plain Ratscrew and slap game share: the seating, the counts, and what a game records."""

from reference.players import Lead, apply_slap_shares, find_form, has_passed, read_players, real_minutes


def todays_players(config, rng):
    """The settings of each, with their form for this game."""
    settings = read_players(config["players"])
    apply_slap_shares(settings)
    find_form(settings, rng)
    return settings


class SlappingTable:
    """Its players have a `name`, `settings`, `slaps` and `out_ms`."""

    def __init__(self, rules, players, first, rng):
        self.rng = rng
        self.rules = rules
        self.players = players
        self.first = first
        self.on_turn = first
        self.winner = None
        self.timed_out = False
        self.clock = 0
        self.cards = 0
        self.piles = 0
        self.mistakes = 0
        self.lead = Lead()
        self.shown = {pattern.name: 0 for pattern in rules.slaps}
        self.slapped = {pattern.name: 0 for pattern in rules.slaps}

    def play_to_the_end(self):
        self.deal()
        while self.winner is None and self.cards < self.rules.max_cards:
            self.one_card()

    def time_is_up(self):
        return has_passed(self.rules.time_limit_min, self.clock, self.rules)

    def shared_columns(self):
        winner = self.winner
        row = {
            "status": "finished" if winner else "unfinished",
            "winner": winner.name if winner else None,
            "first": self.first.name,
            "cards": self.cards,
            "piles": self.piles,
            "minutes": real_minutes(self.clock, self.rules),
            "slaps": sum(player.slaps for player in self.players),
            "mistakes": self.mistakes,
            "lead_changes": self.lead.changes,
            "timed_out": self.timed_out,
        }
        row["tokens"] = {player.name: player.settings.tokens for player in self.players}  # at the end
        for player in self.players:
            row[f"slaps.{player.name}"] = player.slaps
            row[f"out_minutes.{player.name}"] = real_minutes(player.out_ms, self.rules)
        for name in self.shown:
            row[f"shown.{name}"] = self.shown[name]
            row[f"slapped.{name}"] = self.slapped[name]
        return row
