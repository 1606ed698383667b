# Our table. `cardslap-sim ui` keeps this file, and you may edit it too.
game: ratscrew
uncertainty: typical
players:
  - {name: Dad, age: 40, hands: lap}
  - {name: Zoë, age: 8, reflex: {dist: normal, mean: 637.5, sd: 10.1}, miss: 0.068 to 0.248, false_slap: 0.0, shift_ms: -74 to 74, bonus: 8}
  - {name: Uncle, age: 35, away: true}
balance: {minutes: 30}
played:
  - {date: '2026-12-30 19:00', winner: Gran}
  - {date: '2026-12-30 19:00', winner: Dad}
  - {games_above: {with: {rules.penalty_cards: null, players.Dad.hands: null}}}
  - {date: '2026-12-30 19:00', winner: Gran}
  - {games_above: {with: {players: [{name: Dad, age: 40, hands: lap}, {name: Zoë, age: 8, reflex: {dist: normal, mean: 637.5, sd: 10.1}, miss: 0.068 to 0.248, false_slap: 0.0, shift_ms: -74 to 74, bonus: 8}, {name: Gran, age: 70, reflex: {dist: weibull, mean: 457.6, sd: 13.5, shift: 420.7}, miss: 0.000602 to 0.0602, false_slap: 0.0, shift_ms: -52 to 52}, {name: Uncle, age: 35}]}}}
  - {date: '2026-12-30 19:00', winner: Dad}
  - {date: '2026-12-30 19:00', winner: Zoë, absent: [Uncle]}
rules:
  penalty_cards: 2
other_games:
  ratuki:
    balance:
      minutes: 30
    rules:
      target: 60
    played:
      - {date: '2026-12-30 19:00', winner: Gran}
      - {date: '2026-12-30 19:00', winner: Zoë}
    players:
      - {name: Dad, age: 40, hands: lap}
      - {name: Zoë, age: 8, reflex: {dist: normal, mean: 637.5, sd: 10.1}, miss: 0.068 to 0.248, false_slap: 0.0, shift_ms: -74 to 74, bonus: 8}
      - {name: Gran, age: 70, reflex: {dist: weibull, mean: 457.6, sd: 13.5, shift: 420.7}, miss: 0.000602 to 0.0602, false_slap: 0.0, shift_ms: -52 to 52}
      - {name: Uncle, age: 35}
  slap/snap:
    title: Snap
    balance:
      minutes: 30
    rules:
      piles: own
      stake: pair
      turn_over: yes
      penalty: pay
    played:
      - {date: '2026-12-30 19:00', winner: Dad}
    players:
      - {name: Dad, age: 40, tokens: 2}
      - {name: Zoë, age: 8, reflex: {dist: normal, mean: 637.5, sd: 10.1}, miss: 0.068 to 0.248, false_slap: 0.0, shift_ms: -74 to 74, bonus: 8}
      - {name: Gran, age: 70, reflex: {dist: weibull, mean: 457.6, sd: 13.5, shift: 420.7}, miss: 0.000602 to 0.0602, false_slap: 0.0, shift_ms: -52 to 52}
      - {name: Uncle, age: 35}
