game: ratscrew
games: 7500
keep_games: 40
players: [{name: Dad, age: 41}, {name: Mia, age: 8}]
played:
  - {wins: {Dad: 2}}
  - {winner: Dad, minutes: 900}
