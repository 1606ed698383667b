# How long does our family's game take, and who wins?
#
# Put in your own players and house rules. Then:
#   cardslap-sim check config.yaml          says what the file means, in plain words
#   cardslap-sim run config.yaml --open     plays the games and shows the report
#   cardslap-sim balance config.yaml        looks for house rules that make your table fair

game: ratscrew              # or ratuki; then take out the rules below, which are Ratscrew's
title: Sunday at Gran's
games: 100_000

# In seating order. Profiles: adult, child, senior, expert, tipsy, perfect.
# To use real reflexes: cardslap-sim reflex-test, then cardslap-sim fit.
players:
  - {name: Dad, profile: adult}
  - {name: Mia, profile: child}       # for a head start: {name: Mia, profile: child, cards: 30}
  - {name: Gran, profile: senior}

rules:
  # More patterns: hoagie, top_bottom, marriage, divorce, tens, ten_sandwich, run, flush
  slaps: [double, sandwich]
  slap_in: always           # may a player with no cards slap? always, never or same_pile
  penalty_cards: 1          # for a false slap
  time_limit_min: none      # with a number, whoever has most cards by then wins

# To compare house rules, take the # off the next three lines.
# variants:
#   no slapping in: {rules.slap_in: never}
#   head start for Mia: {players.Mia.cards: 36}
