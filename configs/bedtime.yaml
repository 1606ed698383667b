# Which rules give Dad and Mia a fair, lively game that is over before bedtime?
# This one is for `cardslap-sim balance`.
game: ratscrew
title: Before bedtime
players: [Dad, {name: Mia, profile: child}]
balance:
  options:
    players.Mia.cards: {from: 26, to: 48}
    players.Dad.slaps: [[double], [sandwich]]
    rules.time_limit_min: [none, 10, 15]
  goals:
    unfairness: {max: 5%}
    minutes.p90: {max: 20}
    minutes.p10: {min: 1}     # by default it is 2, but some games between two are very short
    lead_changes: maximize
