# Does going first matter?
game: ratscrew
title: Going first
games: 1_000_000
keep_games: 0
rules: {first: P1}
sweep:
  players: [2, 3, 4, 5]
