# How do Ratuki's spreads and comebacks depend on players, target and wilds, whatever the deck's split?
game: ratuki
title: Ratuki's spreads and comebacks
games: 50_000
keep_games: 0
players: 4
variants:
  two players: {players: 2}
  five players: {players: 5}
  target 50: {rules.target: 50}
  target 200: {rules.target: 200}
  no wilds: {rules.deck.wild: 0}
  four wilds: {rules.deck.wild: 4}
  wilds are numbers: {rules.wild: any_number}
sweep:
  rules.deck:
    - {1: 7, 2: 8, 3: 8, 4: 7, 5: 3, wild: 2}     # the split that we assume
    - {1: 7, 2: 7, 3: 7, 4: 7, 5: 5, wild: 2}
    - {1: 7, 2: 7, 3: 7, 4: 6, 5: 6, wild: 2}
