game: ratuki
title: A family that keeps score
games: 7500
keep_games: 60
confidence: 0.9
players:
  - {name: Dad, age: 41, hand_size: 2, shift_ms: -60 to 60}
  - {name: Mia, age: 8, bonus: 6, pace: 0.8 to 1.3, form_ms: 30}
series: {games: 5, step: 4}
rules: {target: 40}
played:
  - {winner: Dad, scores: {Dad: 44, Mia: 30}}
