# Can one of our family come back from far behind? How long does a game take, and who wins?
#
# Put in your own players and house rules. Then:
#   cardslap-sim check config.yaml          says what the file means, in plain words
#   cardslap-sim run config.yaml --open     plays the games and shows the report
#   cardslap-sim balance config.yaml        finds a fair night for your table, on a card to print

game: ratscrew              # or ratuki; then take out the rules below, which are Ratscrew's
title: Sunday at Gran's
games: 200_000

players:                    # in seating order
  - {name: Dad, age: 41}
  - {name: Mia, age: 8}     # for a head start: {name: Mia, age: 8, cards: 30}
  - {name: Gran, age: 70}

rules:
  # More patterns: hoagie, top_bottom, marriage, divorce, tens, ten_sandwich, run, flush
  slaps: [double, sandwich]
  slap_in: always           # may a player with no cards slap? always, never or same_pile
  penalty_cards: 1          # for a false slap
  time_limit_min: none      # with a number, whoever has most cards by then wins

balance:
  minutes: 30               # how long you have tonight, dealing included

# Real games narrow the ranges. Note what you can, and take the # off the next lines.
# played:
#   - {winner: Dad, slaps: {Dad: 14, Mia: 3, Gran: 9}, minutes: 15}
#   - {wins: {Dad: 2, Gran: 1}}

# For your chances with any number of cards, and what four jacks are worth, take the # off the next line.
# follow: 50_000

# To compare house rules, take the # off the next three lines.
# variants:
#   no slapping in: {rules.slap_in: never}
#   tokens: {rules.catch_up: yes}
