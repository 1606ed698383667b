# How does a game's length grow with players and packs?
# Players give up after two minutes with no cards. If they waited for ever, big tables with two packs would never finish.
game: ratscrew
title: Players and packs
games: 3000
keep_games: 0
set: {players.*.gives_up_min: 2}
variants:
  two packs: {rules.packs: 2}
  two packs, no slapping in: {rules.packs: 2, rules.slap_in: never}
  nobody gives up: {players.*.gives_up_min: none}
sweep:
  players: {from: 2, to: 8}
