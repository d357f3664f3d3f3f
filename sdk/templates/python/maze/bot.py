"""Explores depth first. It hands in its map when it is back home, and stops a race at the goal.

To do better: reverse instead of turning round, skip cells whose walls are all known, and in a race
restart and drive the shortest route.
"""

from botarena import run_bot
from botarena.maze import FORWARD, GUESS, LEFT, RIGHT, STOP, Frame, Move, Start

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # North, east, south and west.


class Explorer:
    def __init__(self, start: Start) -> None:
        self.outline = start.outline
        self.passages: dict[tuple[int, int], list[int]] = {}
        self.way_back: dict[tuple[int, int], int] = {}

    def play(self, frame: Frame) -> Move:
        if frame.best_steps:
            return Move(action=STOP)
        here = (frame.x, frame.y)
        sensors = (frame.front, frame.right, frame.back, frame.left)
        self.passages[here] = [(frame.dir + turns) % 4 for turns in range(4) if sensors[turns]]
        for way in self.passages[here]:
            there = (frame.x + STEPS[way][0], frame.y + STEPS[way][1])
            if there not in self.passages:
                self.way_back[there] = (way + 2) % 4
                return self.head(way, frame)
        if here in self.way_back:
            return self.head(self.way_back[here], frame)
        return Move(action=GUESS, map=self.draw_map())

    def head(self, way: int, frame: Frame) -> Move:
        return Move(action=(FORWARD, RIGHT, RIGHT, LEFT)[(way - frame.dir) % 4])

    def draw_map(self) -> str:
        def digit(x: int, y: int) -> str:
            return f"{sum(1 << way for way in self.passages.get((x, y), [])):x}"

        columns, rows = range(self.outline.width), range(self.outline.height)
        return "-".join("".join(digit(x, y) for x in columns) for y in rows)


if __name__ == "__main__":
    run_bot("maze", Explorer)
