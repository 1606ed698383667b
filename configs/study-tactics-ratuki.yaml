# What is the best way to play Ratuki, and which house rules leave least to gain by it?
# This one is for `cardslap-sim tactics`.
game: ratuki
title: Four adults who play to win
games: 40_000
players: 4
variants:
  wilds are numbers: {rules.wild: any_number}
  a hand of two: {rules.hand_size: 2}
