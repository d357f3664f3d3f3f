"""Heads for the middle, always into the open cell that it has visited least.

To do better: remember the walls and flood the maze, then send ackReset and drive the best route.
"""

from collections import Counter

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # North, east, south and west.
SIDES = ("wallFront", "wallRight", "wallBack", "wallLeft")


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
visits: Counter[tuple[int, int]] = Counter()
x = y = heading = 0


def cell_after(turns: int) -> tuple[int, int]:
    east, north = STEPS[(heading + turns) % 4]
    return x + east, y + north


def off_middle(x: int, y: int) -> int:
    return abs(2 * x + 1 - width) // 2 + abs(2 * y + 1 - height) // 2


while off_middle(x, y) > 0:
    visits[x, y] += 1
    print("setColor", x, y, "g")
    ways = [turns for turns in range(4) if ask(SIDES[turns]) == "false"]
    turns = min(ways, key=lambda turns: (visits[cell_after(turns)], off_middle(*cell_after(turns))))
    for command in ["turnLeft"] if turns == 3 else ["turnRight"] * turns:
        ask(command)
    ask("moveForward")
    x, y = cell_after(turns)
    heading = (heading + turns) % 4
