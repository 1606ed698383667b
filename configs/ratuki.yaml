# How long is a game of Ratuki, and how far apart do first and last finish?
game: ratuki
title: Ratuki for four
players: [Ada, Ben, Cleo, {name: Dev, style: careful}]
rules:
  target: 100
  # This split is an assumption. Count one player's cards and put your own numbers here.
  deck: {1: 7, 2: 8, 3: 8, 4: 7, 5: 3, wild: 2}
