# What is the best way to play Ratscrew, and which house rules matter once everyone knows it?
# This one is for `cardslap-sim tactics`.
game: ratscrew
title: Four adults who play to win
games: 40_000
players: 4
variants:
  a lockout: {rules.lockout: yes}
  one strike: {rules.strikes: 1}
  burn two cards: {rules.penalty_cards: 2}
  pay each opponent: {rules.penalty_to: opponents}
  no slapping in: {rules.slap_in: never}
  shuffle the pile: {rules.pickup: shuffled}
  two cards and a strike: {rules.penalty_cards: 2, rules.strikes: 1}
