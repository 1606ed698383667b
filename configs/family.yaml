# How likely is a comeback, in a million games of Ratscrew between two parents, a child and a grandmother?
game: ratscrew
title: Sunday at Gran's
games: 1_000_000
players:
  - {name: Dad, age: 41}
  - {name: Mia, age: 8}
  - {name: Gran, age: 70}
  - {name: Mum, age: 39}
