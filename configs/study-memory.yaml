# What is it worth to remember which cards were slapped, and does shuffling the pile stop it?
game: ratscrew
title: Memory
games: 100_000
keep_games: 0
players: [Counter, Ann, Bob, Cy]
variants:
  shuffle the pile: {rules.pickup: shuffled}
  doubles only: {rules.slaps: [double]}
sweep:
  players.Counter.memory: [0, 0.25, 0.5, 0.75, 1]
