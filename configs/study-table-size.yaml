# How does a game's length grow with players and packs?
# It explodes, so this stops at 8 players and 2 packs, and plays few games.
game: ratscrew
title: Players and packs
games: 3000
keep_games: 0
rules: {max_cards: 10_000_000}
variants:
  two packs: {rules.packs: 2}
  two packs, no slapping in: {rules.packs: 2, rules.slap_in: never}
sweep:
  players: {from: 2, to: 8}
