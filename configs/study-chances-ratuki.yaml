# I am 20 points behind. What are my chances, and which rule keeps them alive?
game: ratuki
title: What are my chances at Ratuki?
games: 200_000
follow: all
keep_games: 0
variants:
  target 50: {rules.target: 50}
  tokens: {rules.catch_up: yes}
