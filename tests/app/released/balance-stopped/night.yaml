game: ratscrew
title: A released search
players: [Dad, {name: Mum, shift_ms: 20}]
balance:
  options:
    players.Mum.cards: {from: 26, to: 48}
    rules.time_limit_min: [none, 10, 15]
  goals: {unfairness: {max: 5%}, minutes.p10: {min: 1}}
  budget: 400_000
