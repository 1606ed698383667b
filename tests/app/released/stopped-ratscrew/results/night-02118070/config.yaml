game: ratscrew
title: A stopped run
games: 900
keep_games: 500
skill_probe_ms: 25
players:
  - {name: Dad, slaps: [double, run], gamble: {after: [J], ms: 90.5}}
  - {name: Mia, profile: child, reflex: {dist: gamma, mean: 640, sd: 120}}
rules:
  slaps: [double, {pattern: run, length: 2}, {name: red ten, cards: 10H|10D}]
variants:
  head start: {players.Mia.cards: 40}
  three: {players: [Dad, Mia, Gran]}
