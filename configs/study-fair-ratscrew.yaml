# Which rules make half an hour of Ratscrew fair for a father, a child and a grandmother?
# This one is for `cardslap-sim balance`.
game: ratscrew
players:
  - {name: Dad, age: 41}
  - {name: Mia, age: 8}
  - {name: Gran, age: 70}
balance: {minutes: 30}
