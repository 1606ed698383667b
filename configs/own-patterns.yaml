# Do our own slap patterns change the game?
game: ratscrew
players: 3
variants:
  six and nine: {rules.slaps: {add: [{name: sixty_nine, cards: "6 9", any_order: true}]}}
  red tens: {rules.slaps: {add: [{name: red_ten, cards: "10H|10D", difficulty: 0}]}}
  long runs: {rules.slaps: {add: [{pattern: run, length: 4, wrap: true}]}}
