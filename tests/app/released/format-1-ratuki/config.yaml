game: ratuki
title: A released folder
games: 200
keep_games: 40
players:
- Dad
- {name: Mia, profile: child}
sweep:
  rules.target: [30, 60]
