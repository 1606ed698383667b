# Which slap patterns and house rules shorten Ratscrew, and which breed comebacks?
game: ratscrew
title: House rules among four adults
games: 100_000
keep_games: 0
players: 4
variants:
  doubles only: {rules.slaps: [double]}
  add hoagies: {rules.slaps: {add: [hoagie]}}
  add top and bottom: {rules.slaps: {add: [top_bottom]}}
  add marriages: {rules.slaps: {add: [marriage]}}
  add tens: {rules.slaps: {add: [tens]}}
  add runs: {rules.slaps: {add: [run]}}
  add flushes: {rules.slaps: {add: [flush]}}
  add two jokers: {rules.jokers: 2, rules.slaps: {add: [joker]}}
  no slapping at all: {rules.slaps: []}
  no slapping in: {rules.slap_in: never}
  slap in on the same pile only: {rules.slap_in: same_pile}
  one strike: {rules.strikes: 1}
  burn three cards: {rules.penalty_cards: 3}
  pay each opponent: {rules.penalty_to: opponents}
  tens stop a challenge: {rules.stoppers: [10]}
  last card is safe: {rules.slap_last_card: no}
  short payer loses the pile: {rules.short_payer: challenger_collects}
  30-minute limit: {rules.time_limit_min: 30}
  15-minute limit: {rules.time_limit_min: 15}
