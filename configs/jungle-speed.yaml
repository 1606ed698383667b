# How long is Jungle Speed, and who wins?
# Two players whose shapes match race for the totem, and the slower takes both piles.
# It follows second-hand accounts of the rules, and has no special cards. The name is its publisher's.
game: slap
title: Jungle Speed
players: [{name: Dad, age: 35}, {name: Mia, age: 8}, {name: Gran, age: 68}]
rules:
  deck: {                   # 18 shapes, with names of our own
    ring: 4, cross: 4, square: 4, knot: 4, star: 4, loop: 4, wheel: 4, frame: 4, petal: 4,
    arch: 4, spiral: 4, grid: 4, diamond: 4, wave: 4, chain: 4, comb: 4, sun: 4, maze: 4,
    }
  piles: own
  aim: shed
  racers: pair
  stake: pair
  slaps: [{pattern: pair, difficulty: 2}]    # the shapes are made to look alike
balance:
  minutes: 50
  goals: {unfairness: {max: 30%}}    # with so few races in a game, tokens seldom bring a child within the usual 15
