# How long is a game of Slapjack, and who wins?
game: ratscrew
title: Slapjack
players:
  - {name: Dad, age: 41}
  - {name: Mia, age: 8}
  - {name: Leo, age: 11}
rules:
  challenges: {}            # nobody pays for a face card
  slaps: [{name: jack, cards: J, difficulty: 0}]
  penalty_to: layer         # a false slap gives a card to whoever laid the one on top
  slap_in: same_pile        # with no cards, you have until the next jack
