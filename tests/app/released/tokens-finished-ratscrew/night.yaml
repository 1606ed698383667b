game: ratscrew
title: Tokens at home
games: 10_000
keep_games: 40
players:
  - {name: Dad, age: 41, tokens: 2, hands: lap}
  - {name: Mia, age: 8, forgiven: yes}
series: {games: 4, step: 0}
rules: {catch_up: yes, max_tokens: 7, time_limit_min: 6}
variants:
  no limit: {rules.time_limit_min: none}
played:
  - {winner: Dad, slaps: {Dad: 12, Mia: 7}, minutes: 5, tokens: {Dad: 2, Mia: 0}}
  - {wins: {Dad: 1, Mia: 1}}
