# Of ten house rules, which really change a game of Ratuki between four adults?
game: ratuki
players: 4
games: 15_000
keep_games: 0
sample: 128
sweep:
  rules.target: [75, 125]
  rules.hand_size: [2, 4]
  rules.stacks: [2, 4]
  rules.wild: [captures, any_number]
  rules.junk: [shuffled, in_order]
  rules.round_ends: [piles_empty, all_cards]
  rules.hand_counts: [no, yes]
  rules.floor_at_zero: [yes, no]
  rules.ties: [draw, play_on]
  rules.deck.wild: [2, 4]
