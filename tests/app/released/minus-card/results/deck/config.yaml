game: slap
players: 2
rules:
  deck: {3 fig: 6, 2 fig: 6, -1 fig: 3}
  piles: own
  slaps: [{name: bell, sum: 5}]
games: 40
