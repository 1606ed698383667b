# Which rules make Ratscrew fair for an adult, a child and a senior?
# This one is for `cardslap-sim balance`.
game: ratscrew
players:
  - {name: Dad}
  - {name: Mia, profile: child}
  - {name: Gran, profile: senior}
