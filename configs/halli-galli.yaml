# How long is Halli Galli, and who wins?
# Ring the bell when the top cards show exactly five of one fruit.
# It follows second-hand accounts of the rules, and two fans' counts of the cards. The name is its publisher's.
game: slap
title: Halli Galli
players: [{name: Dad, age: 35}, {name: Mia, age: 8}, {name: Gran, age: 68}]
rules:
  deck: {
    1 banana: 5, 2 banana: 3, 3 banana: 3, 4 banana: 2, 5 banana: 1,
    1 lime: 5, 2 lime: 3, 3 lime: 3, 4 lime: 2, 5 lime: 1,
    1 plum: 5, 2 plum: 3, 3 plum: 3, 4 plum: 2, 5 plum: 1,
    1 strawberry: 5, 2 strawberry: 3, 3 strawberry: 3, 4 strawberry: 2, 5 strawberry: 1,
    }
  piles: own
  slaps: [{name: five, sum: 5}]
  penalty: pay              # a false ring gives a card to each of the others
  ending: last_two          # the last two play until one of them takes cards
balance:
  minutes: 30
  goals: {unfairness: {max: 30%}, exploit: {max: 30%}}    # with so few races in a game, no card keeps both within the usual 15
