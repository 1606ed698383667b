# What are 10, 25, 50 and 100 ms of reflex worth in Ratuki?
# The players are identical on purpose, so that this edge is all that tells them apart.
game: ratuki
title: What reflexes are worth
uncertainty: none
games: 50_000
keep_games: 0
variants:
  10 ms: {players.P1.shift_ms: -10}
  25 ms: {players.P1.shift_ms: -25}
  50 ms: {players.P1.shift_ms: -50}
  100 ms: {players.P1.shift_ms: -100}
sweep:
  players: [2, 4]
