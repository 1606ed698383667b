game: ratscrew
games: 20_000
uncertainty: typical
players:
  - {name: Dad, age: 41}
  - {name: Mia, age: 9}
played:
  - {wins: {Dad: 3}}
