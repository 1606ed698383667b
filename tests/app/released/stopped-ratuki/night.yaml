game: ratuki
title: A stopped run
games: 900
keep_games: 500
players: [Dad, {name: Mia, profile: child, bonus: 6}]
sweep:
  rules.target: [30, 40, 50]
