"""Takes the first step that does not crash at once.

To do better: count the free cells that each step leaves within reach.
"""

STEPS = {"UP": (0, -1), "RIGHT": (1, 0), "DOWN": (0, 1), "LEFT": (-1, 0)}

size, seats, me = map(int, input().split())
free = {(x, y) for x in range(size) for y in range(size)}
while True:
    heads = [tuple(map(int, input().split())) for _ in range(seats)]
    free.difference_update(heads)
    x, y = heads[me]
    safe = [name for name, (dx, dy) in STEPS.items() if (x + dx, y + dy) in free]
    print(safe[0] if safe else "UP", flush=True)
