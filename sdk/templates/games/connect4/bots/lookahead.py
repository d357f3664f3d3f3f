"""Looks as many discs ahead as its argument says, and otherwise prefers the middle."""

import sys

# Each holds its discs from the bottom up.
Columns = list[str]

MIDDLE_FIRST = [3, 2, 4, 1, 5, 0, 6]


def has_won(columns: Columns, x: int) -> bool:
    """Whether the top disc of column `x` makes four in a row."""
    y = len(columns[x]) - 1

    def disc(x: int, y: int) -> str:
        return columns[x][y] if 0 <= x < 7 and 0 <= y < len(columns[x]) else "."

    return any(
        4 * disc(x, y) in "".join(disc(x + i * dx, y + i * dy) for i in range(-3, 4))
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


def best(columns: Columns, marks: str, depth: int) -> tuple[int, int]:
    """The worth of the best move for `marks[0]`, and its column. A sooner win is worth more."""
    moves = []
    for x in MIDDLE_FIRST:
        if len(columns[x]) == 6:
            continue
        after = [*columns[:x], columns[x] + marks[0], *columns[x + 1:]]
        if has_won(after, x):
            return depth, x
        moves.append((-best(after, marks[::-1], depth - 1)[0] if depth > 1 else 0, x))
    return max(moves, key=lambda move: move[0], default=(0, 0))


if __name__ == "__main__":
    while True:
        rows = [input() for _ in range(6)]
        columns = ["".join(column).rstrip(".") for column in zip(*reversed(rows))]
        print(best(columns, "xo", int(sys.argv[1]))[1], flush=True)
