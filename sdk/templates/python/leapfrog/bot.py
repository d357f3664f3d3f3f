"""Looks ahead for a dead end, which is enough for small teams only.

To do better: find what the dead ends have in common, and never make one. The ladder has teams
of many sizes; `arena match` and `arena compare` play those with `--set sizes=seeded`.
"""

from botarena import run_bot
from botarena.leapfrog import Frame, Move, Start

MOVES_AHEAD = 16


def moves(stones: str) -> dict[int, str]:
    """The stones, counted from 1, whose frogs may move, and the row after each move."""
    steps = ((">_", "_>", 1), ("><_", "_<>", 1), ("_<", "<_", 2), ("_><", "<>_", 3))
    return {
        stones.index(old) + mover: stones.replace(old, new)
        for old, new, mover in steps
        if old in stones
    }


def can_go_on(stones: str, count: int) -> bool:
    """Whether there are `count` more moves, or the teams change sides before that."""
    if count == 0 or stones.lstrip("<").rstrip(">") == "_":
        return True
    return any(can_go_on(after, count - 1) for after in moves(stones).values())


def play(start: Start, frame: Frame) -> Move:
    choices = moves(frame.stones)
    return Move(stone=max(choices, key=lambda stone: can_go_on(choices[stone], MOVES_AHEAD)))


if __name__ == "__main__":
    run_bot("leapfrog", play)
