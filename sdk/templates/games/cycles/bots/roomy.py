"""Takes the step after which it would be first at the most cells."""

Cell = tuple[int, int]

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


def around(cells: set[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in STEPS.values()}


def territory(start: Cell, rivals: set[Cell], free: set[Cell]) -> int:
    """How many cells it reaches before any rival does."""
    left = free - {start}
    mine, count = {start}, 0
    while mine:
        rivals = around(rivals) & left
        left -= rivals
        mine = around(mine) & left
        left -= mine
        count += len(mine)
    return count


def worth(cell: Cell, rivals: set[Cell], free: set[Cell]) -> tuple[bool, bool, int, int]:
    """Among equal steps it keeps to the walls, which wastes the least room."""
    openings = len(around({cell}) & free)
    return cell in free, cell not in around(rivals), territory(cell, rivals, free), -openings


def main() -> None:
    size, seats, me = map(int, input().split())
    free = {(x, y) for x in range(size) for y in range(size)}
    while True:
        heads = [(int(x), int(y)) for x, y in (input().split() for _ in range(seats))]
        free.difference_update(heads)
        x, y = heads.pop(me)
        cells = {name: (x + dx, y + dy) for name, (dx, dy) in STEPS.items()}
        print(max(cells, key=lambda name: worth(cells[name], set(heads), free)), flush=True)


if __name__ == "__main__":
    main()
