# What happens in a million games of Ratscrew between two parents, a child and a grandmother?
game: ratscrew
title: Sunday at Gran's
games: 1_000_000
players:
  - {name: Dad}
  - {name: Mia, profile: child}
  - {name: Gran, profile: senior}
  - {name: Mum}
