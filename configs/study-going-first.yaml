# Does going first matter?
# Players take turns to start, so a table's best player starts no more often than its worst.
game: ratscrew
title: Going first
games: 1_000_000
keep_games: 0
sweep:
  players: [2, 3, 4, 5]
