# Which rules give Dad and Mia a fair, lively game that is over before bedtime?
# This one is for `cardslap-sim balance`.
game: ratscrew
title: Before bedtime
players: [Dad, {name: Mia, profile: child}]
balance:
  options:
    players.Mia.cards: {from: 26, to: 48}
    players.Dad.slaps: [[double], [sandwich]]
    rules.catch_up: [no, yes]    # tokens, since no fixed handicap suits every Dad and Mia
    rules.time_limit_min: [none, 10, 15]
  goals:
    unfairness: {max: 15%}
    minutes.p90: {max: 20}
    lead_changes: maximize
