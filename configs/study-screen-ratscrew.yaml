# Of eleven house rules, which really change a game of Ratscrew between four adults?
game: ratscrew
players: 4
games: 20_000
keep_games: 0
sample: 192
sweep:
  rules.slap_in: [always, never]
  rules.slaps: [[double, sandwich], [double, sandwich, marriage, tens]]
  rules.penalty_cards: [1, 3]
  rules.penalty_to: [pile, opponents]
  rules.lockout: [no, yes]
  rules.strikes: [none, 1]
  rules.slap_last_card: [yes, no]
  rules.stoppers: [[], [10]]
  rules.short_payer: [next_continues, challenger_collects]
  rules.pickup: [in_order, shuffled]
  rules.ending: [last_holder, all_cards]
