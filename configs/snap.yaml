# How long is Snap with a pile each, and who wins?
# Slap when two piles show the same rank, and win those two.
# It follows second-hand accounts of the rules, and has no snap pool.
game: slap
title: Snap
players: [{name: Dad, age: 35}, {name: Mia, age: 8}, {name: Gran, age: 68}]
rules:
  piles: own
  stake: pair               # only the matching piles are won
  turn_over: yes            # with nothing left to lay, turn your pile over
  penalty: pay              # a false slap gives a card to each of the others
balance:
  minutes: 30
  goals: {exploit: {max: 20%}}    # its piles vary so much that letting small ones go gains over the usual 15
