# Does slapping unseen pay, and which penalty stops it?
# Diamond and Garcia (arXiv:2304.01007) study this with a simpler model.
game: ratscrew
title: Slapping unseen
games: 250_000
keep_games: 0
players: [Gambler, Watcher]
variants:
  after any face or ace: {players.Gambler.gamble: {after: [J, Q, K, A]}}
  after a jack: {players.Gambler.gamble: {after: [J]}}
  from the sixth card: {players.Gambler.gamble: {pile: 6}}
  from the tenth card: {players.Gambler.gamble: {pile: 10}}
  after a jack, paid to the opponent: {players.Gambler.gamble: {after: [J]}, rules.penalty_to: opponents}
  after a jack, with lockout: {players.Gambler.gamble: {after: [J]}, rules.lockout: yes}
sweep:
  rules.penalty_cards: [0, 1, 2, 3]
