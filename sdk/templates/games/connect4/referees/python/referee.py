"""The referee of Connect Four. Asking one seat at a time makes it a game of turns."""

import json
import random
import sys
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

WIDTH, HEIGHT = 7, 6


class Board:
    def __init__(self) -> None:
        # The seat at each (column, row), in the order played. Row 0 is the bottom.
        self.discs: dict[Cell, int] = {}
        self.four: list[Cell] = []

    def seat_to_move(self) -> int:
        return len(self.discs) % 2

    def open_columns(self) -> list[str]:
        return [str(x) for x in range(WIDTH) if (x, HEIGHT - 1) not in self.discs]

    def drop(self, x: int) -> None:
        seat = self.seat_to_move()
        y = sum(column == x for column, _ in self.discs)
        self.discs[x, y] = seat
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            for first in range(-3, 1):
                cells = [(x + i * dx, y + i * dy) for i in range(first, first + 4)]
                if all(self.discs.get(cell) == seat for cell in cells):
                    self.four = cells

    def text(self, marks: str) -> str:
        """`marks` has a character for each seat, and then one for an empty cell."""
        return "".join(
            "".join(marks[self.discs.get((x, y), 2)] for x in range(WIDTH)) + "\n"
            for y in reversed(range(HEIGHT))
        )

    def view(self) -> Json:
        """`data` goes to view/index.html."""
        discs = [[x, y, seat] for (x, y), seat in self.discs.items()]
        rows = [*self.text("XO.").split(), "0123456"]
        text = "\n".join(" ".join(row) for row in rows)
        return {"text": text, "size": [WIDTH, HEIGHT], "data": {"discs": discs, "four": self.four}}


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def referee(start: Json) -> None:
    board = Board()
    dice = random.Random(start["seed"])
    for _ in range(int(start["options"]["opening"])):
        board.drop(dice.randrange(WIDTH))
    scores, out = [0.5, 0.5], []
    while board.open_columns():
        seat = board.seat_to_move()
        seen = board.text("xo." if seat == 0 else "ox.")
        send({"ask": [{"seat": seat, "input": seen}], "view": board.view()})
        [answer] = json.loads(input())["answers"]
        if "failed" in answer or answer["lines"][0].strip() not in board.open_columns():
            # If the seat has failed, the arena keeps its own account of that.
            reason = "a move is a column from 0 to 6 that is not full"
            out = [{"seat": seat, "outcome": "illegal_move", "reason": reason}]
            scores = [seat, 1 - seat]
            break
        board.drop(int(answer["lines"][0]))
        if board.four:
            scores = [1 - seat, seat]
            break
    send({"scores": scores, "out": out, "view": board.view(), "end": {}})


if __name__ == "__main__":
    # With `reuse = true`, a further start may follow each end.
    for line in sys.stdin:
        referee(json.loads(line)["start"])
