"""Drops its disc as near to the middle as it can.

To do better: take a win, block the other player's, and then look further ahead.
"""

while True:
    rows = [input() for _ in range(6)]
    print(next(x for x in (3, 2, 4, 1, 5, 0, 6) if rows[0][x] == "."), flush=True)
