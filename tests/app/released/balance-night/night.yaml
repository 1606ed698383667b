game: ratscrew
games: 20_000
uncertainty: typical
players: [{name: Dad, age: 41}, {name: Mia, age: 8}, {name: Gran, age: 70}]
balance: {minutes: 30}
