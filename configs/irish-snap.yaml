# How long is Irish Snap, and who wins?
# Call ace to king as you lay, and slap a match or a pair. The slowest takes the pile.
# It follows second-hand accounts of the rules.
game: slap
title: Irish Snap
players: [{name: Dad, age: 35}, {name: Mia, age: 8}, {name: Gran, age: 68}]
rules:
  aim: shed                 # the first to be rid of their cards wins
  chant: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  slaps: [chant, pair]
balance:
  minutes: 40
  goals: {unfairness: {max: 25%}}    # with so few races in a game, tokens seldom bring a child within the usual 15
