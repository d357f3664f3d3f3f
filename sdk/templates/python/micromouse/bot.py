"""Drives from the middle of one cell to the next, by the shortest route that it has not ruled out.

To do better: keep the speed up between cells, then RESTART and race along the route that you found.
"""

import math
from collections.abc import Iterator

from botarena import run_bot
from botarena.micromouse import DRIVE, STOP, Frame, Move, Start

CELL_MM = 180
Cell = tuple[int, int]


class Mouse:
    def __init__(self, start: Start) -> None:
        self.outline = start.outline
        self.walls: set[frozenset[Cell]] = set()
        self.target = (0, start.outline.height - 1)

    def play(self, frame: Frame) -> Move:
        if frame.race.complete:
            return Move(action=STOP)
        mouse = frame.mouse
        east = (self.target[0] + 0.5) * CELL_MM - mouse.x
        south = (self.target[1] + 0.5) * CELL_MM - mouse.y
        if math.hypot(east, south) < 25:
            self.note_walls(frame)
            self.target = self.next_cell()
            return self.play(frame)
        ahead = east * mouse.heading_x + south * mouse.heading_y
        angle = math.atan2(south * mouse.heading_x - east * mouse.heading_y, ahead)
        # Each power pulls towards the target, and is damped by the speed that it has made.
        forward = 8 * ahead if abs(angle) < 0.2 else 0
        forward = min(forward - 0.3 * (mouse.left_speed + mouse.right_speed), 255)
        turn = 500 * angle - 0.25 * (mouse.left_speed - mouse.right_speed)
        left, right = (round(max(-255, min(forward + side * turn, 255))) for side in (1, -1))
        return Move(action=DRIVE, left=left, right=right)

    def note_walls(self, frame: Frame) -> None:
        x, y = self.target
        east, south = round(frame.mouse.heading_x), round(frame.mouse.heading_y)
        for distance in (frame.ranges.front, frame.ranges.right, frame.ranges.back,
                         frame.ranges.left):
            if distance < CELL_MM:
                self.walls.add(frozenset({(x, y), (x + east, y + south)}))
            east, south = -south, east

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        x, y = cell
        for other in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            inside = 0 <= other[0] < self.outline.width and 0 <= other[1] < self.outline.height
            if inside and frozenset({cell, other}) not in self.walls:
                yield other

    def next_cell(self) -> Cell:
        """Floods the maze from the goals, until the flood reaches the mouse."""
        flood = [(goal.x, goal.y) for goal in self.outline.goals]
        wet = set(flood)
        for cell in flood:
            for other in self.neighbours(cell):
                if other == self.target:
                    return cell
                if other not in wet:
                    wet.add(other)
                    flood.append(other)
        raise ValueError("the goal is walled in")


if __name__ == "__main__":
    run_bot("micromouse", Mouse)
