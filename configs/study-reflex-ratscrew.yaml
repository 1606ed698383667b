# What are 10, 25, 50 and 100 ms of reflex worth in Ratscrew?
game: ratscrew
title: What reflexes are worth
games: 100_000
keep_games: 0
players: 2
variants:
  four players: {players: 4}
sweep:
  players.P1.shift_ms: [0, -10, -25, -50, -100]
