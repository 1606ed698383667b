game: ratscrew
title: A released folder
games: 200
keep_games: 40
players:
- Dad
- {name: Mia, profile: child}
variants:
  head start:
    players.Mia.cards: 40
    rules.slaps:
      add:
      - {name: red ten, cards: 10H|10D}
skill_probe_ms: 25
