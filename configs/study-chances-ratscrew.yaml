# I am down to five cards. What are my chances, and which rule keeps them alive?
game: ratscrew
title: What are my chances?
games: 200_000
follow: all
keep_games: 0
variants:
  no slapping in: {rules.slap_in: never}
  doubles only: {rules.slaps: [double]}
  tokens: {rules.catch_up: yes}
