"""The search for house rules that meet a table's goals. docs/balance.md has the goals, and this is the method.

1. It solves (solving.py). It tries a few standard ways to even a table out, such as letting the quickest slap only
   doubles. For each, it finds the starting tokens by letting a long series come to rest. If tokens are not enough it
   adds a ladder, and if they are ruled out it finds tolls or bonuses in the same way. It then drops what the goals can
   do without. A space of at most 300 combinations needs no solving, and is gone through in order.
2. It explores (exploring.py): it tries small changes to the best so far, and jumps to where a linear fit of like
   candidates says that all win equally. It stops when the budget is spent, when nothing is left to try, or after some
   generations with nothing better. approach.py says how many, and which tables skip this stage.
3. It confirms its choice on fresh games (fresh_games.py). These are as many as `games`, at least 20,000, and at most a
   quarter of the budget. The rules as they were play as many games, and stay if they do as well.

A candidate starts with 200 games, or 10 draws, and gets four times as many each time that it stays near the top, up to
51,200 (contest.py). With uncertain players, the choice must still hold after 160 draws, or the next best takes its
place. Only such a finalist is tried for idling and for tricks, and the search ends after 24 of them (finalists.py).

In ranking, a large bonus counts as further changes. In a night, one change is worth two points of the gap in win rates,
or a tenth of the time (archive.py).

A stopped search loses two seconds at most, and its fresh games. One that another version left unfinished starts again.
"""
