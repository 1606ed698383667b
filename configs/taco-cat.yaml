# How long is Taco Cat Goat Cheese Pizza, and who wins?
# It has a chant, and three cards that need a gesture before the slap.
# It follows second-hand accounts of the rules, and one fan's count of the cards. The name is its publisher's.
game: slap
title: Taco Cat
players: [{name: Dad, age: 35}, {name: Mia, age: 8}, {name: Gran, age: 68}]
rules:
  deck: {taco: 11, cat: 11, goat: 11, cheese: 11, pizza: 11, gorilla: 3, narwhal: 3, groundhog: 3}
  hand: 12                  # the rest are set aside
  chant: [taco, cat, goat, cheese, pizza]
  slaps:
    - chant
    - {name: gesture, cards: [gorilla, narwhal, groundhog], action_ms: 700}    # that time is assumed
  aim: shed
  last_slap: yes            # with no cards, you must still be first in one more race
balance:
  minutes: 30
  goals: {unfairness: {max: 20%}, exploit: {max: 20%}}    # with so few races in a game, no card keeps both within the usual 15
