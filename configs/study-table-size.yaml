# How does a game's length grow with players and packs?
game: ratscrew
title: Players and packs
games: 25_000
keep_games: 0
variants:
  they give up: {players.*.gives_up_min: 2}
  two packs: {rules.packs: 2}
  two packs, no slapping in: {rules.packs: 2, rules.slap_in: never}
sweep:
  players: {from: 2, to: 8}
