game: ratscrew
title: A family that keeps score
games: 7500
keep_games: 60
uncertainty: typical
players:
  - {name: Dad, age: 41, toll: 3, hands: lap}
  - {name: Mia, age: 8, flip_ms: 1000 to 1800}
series: {games: 5}
rules: {time_limit_min: 10}
rates:
  long: {minutes: {above: 9}}
played:
  - {wins: {Dad: 2, Mia: 1}, minutes: 6}
  - {winner: Dad, slaps: {Dad: 12, Mia: 3}, with: {players.Dad.toll: 0}}
