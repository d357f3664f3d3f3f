"""Mostly rides straight on, and otherwise turns to any free cell."""

import random

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}

size, seats, me = map(int, input().split())
free = {(x, y) for x in range(size) for y in range(size)}
move = ""
while True:
    heads = [tuple(map(int, input().split())) for _ in range(seats)]
    if not move:
        random.seed(str(heads[me]))  # The same seed then gives the same match.
    free.difference_update(heads)
    x, y = heads[me]
    safe = [name for name, (dx, dy) in STEPS.items() if (x + dx, y + dy) in free]
    if move not in safe or random.random() < 0.25:
        move = random.choice(safe or ["UP"])
    print(move, flush=True)
