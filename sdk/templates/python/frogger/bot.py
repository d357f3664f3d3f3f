"""Waits in a safe zone until it can dash straight across all five lanes.

To do better: stop or hop sideways between vehicles, and plan with all of `start.traffic`.
"""

from botarena import run_bot
from botarena.frogger import DOWN, STAY, UP, Frame, Move, Start


def shift(lane: int, time: int) -> int:
    """How far west a lane has travelled after `time` frames."""
    return (2 * time, -(time // 2), time, time // 2, -2 * time)[lane - 1]


def is_clear(frame: Frame, lane: int, column: int, frames_ahead: int) -> bool:
    """Whether that cell will be empty road, going by the board as it is now."""
    source = column + shift(lane, frame.time + frames_ahead) - shift(lane, frame.time)
    return 0 <= source <= 22 and frame.lanes[lane - 1][source] == " "


def play(start: Start, frame: Frame) -> Move:
    frog = frame.frog
    northward = frog.crossings % 2 == 0
    lanes_ahead = range(frog.row - 1, 0, -1) if northward else range(frog.row + 1, 6)
    for hops, lane in enumerate(lanes_ahead, 1):
        if not is_clear(frame, lane, frog.column, hops):
            return Move(hop=STAY)
    return Move(hop=UP if northward else DOWN)


if __name__ == "__main__":
    run_bot("frogger", play)
