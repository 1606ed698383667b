game: slap
title: Our Snap
games: 10_000
keep_games: 40
players:
  - {name: Dad, age: 41, tokens: 2, hands: head}
  - {name: Mia, age: 8, forgiven: yes}
series: {games: 4}
rules: {catch_up: yes, time_limit_min: 5}
variants:
  no limit: {rules.time_limit_min: none}
played:
  - {winner: Dad, slaps: {Dad: 6, Mia: 4}, minutes: 4}
  - {wins: {Dad: 1, Mia: 1}}
