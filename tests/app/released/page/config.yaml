# Our table. `cardslap-sim ui` keeps this file, and you may edit it too.
game: ratuki
uncertainty: typical
players:
  - {name: Dad, age: 40, hands: lap, toll: 2}
  - {name: Zoë, age: 8, toll: 0, reflex: {dist: weibull, mean: 712.7, sd: 78.5, shift: 218.9}, miss: 0.0607 to 0.175, difficulty_miss: 0.0, difficulty_ms: 47.4, false_slap: 0.0, shift_ms: -57 to 57, bonus: 8}
rules:
  target: 60
played:
  - {date: '2026-12-26', winner: Zoë, with: {players: [{name: Dad, age: 40, hands: lap, toll: 2}, {name: Zoë, age: 8, toll: 0, reflex: {dist: weibull, mean: 712.7, sd: 78.5, shift: 218.9}, miss: 0.0607 to 0.175, difficulty_miss: 0.0, difficulty_ms: 47.4, false_slap: 0.0, shift_ms: -57 to 57, bonus: 8}, {age: 70, name: Gran, toll: 0}]}}
  - {date: '2026-12-26', winner: Dad}
# kept for ratscrew| played:
# kept for ratscrew|   - {date: '2026-12-26', winner: Dad, with: {rules.slaps: null, players.Dad.hands: null, players.Dad.toll: null, players.Zoë.toll: null, players.Gran.toll: null}}
# kept for ratscrew|   - {date: '2026-12-26', winner: Gran, with: {players.Dad.toll: 4, players.Zoë.toll: 0, players.Gran.toll: 0}}
# kept for ratscrew|   - {date: '2026-12-26', winner: Zoë, with: {players.Dad.toll: 4, players.Zoë.toll: 0, players.Gran.toll: 2}}
# kept for ratscrew| rules:
# kept for ratscrew|   slaps: [double, sandwich, marriage]
# kept for ratscrew| series:
# kept for ratscrew|   games: 12
# kept for ratscrew| balance:
# kept for ratscrew|   goals: {minutes.p90: {max: 15}}
# kept for ratscrew|   without: [cards]
# kept for ratscrew| variants:
# kept for ratscrew|   what if: {rules.slap_in: never}
# kept for ratscrew| players: [{name: Dad, age: 40, hands: lap, toll: 2}, {name: Zoë, age: 8, toll: 0, reflex: {dist: weibull, mean: 712.7, sd: 78.5, shift: 218.9}, miss: 0.0607 to 0.175, difficulty_miss: 0.0, difficulty_ms: 47.4, false_slap: 0.0, shift_ms: -57 to 57}, {age: 70, name: Gran, toll: 0}]
