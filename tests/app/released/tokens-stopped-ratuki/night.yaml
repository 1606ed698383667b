game: ratuki
title: Tokens at home
games: 10_000
keep_games: 40
players:
  - {name: Dad, age: 41, tokens: 2}
  - {name: Mia, age: 9, forgiven: yes, bonus: 3}
series: {games: 4, step: 0}
rules: {catch_up: yes, target: 40}
variants:
  longer: {rules.target: 60}
played:
  - {winner: Dad, scores: {Dad: 52, Mia: 31}, minutes: 5}
  - {wins: {Dad: 1, Mia: 1}}
