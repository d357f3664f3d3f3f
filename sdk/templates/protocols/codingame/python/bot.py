"""The reaper drives to the nearest wreck, and the destroyer to the tanker nearest the reaper.

To do better: prefer wrecks that are full or overlap, avoid crowds, and put the doof to work.
"""

import math
from typing import NamedTuple

REAPER, TANKER, WRECK = 0, 3, 4


class Unit(NamedTuple):
    kind: int
    player: int
    x: int
    y: int
    vx: int
    vy: int


def read_unit() -> Unit:
    _id, kind, player, _mass, _radius, x, y, vx, vy, _water, _capacity = input().split()
    return Unit(*map(int, (kind, player, x, y, vx, vy)))


def drive_to_nearest(kind: int, units: list[Unit], reaper: Unit) -> str:
    goals = [unit for unit in units if unit.kind == kind]
    if not goals:
        return "WAIT"
    goal = min(goals, key=lambda unit: math.hypot(unit.x - reaper.x, unit.y - reaper.y))
    # Aiming against the reaper's drift keeps it from overshooting.
    return f"{goal.x - reaper.vx} {goal.y - reaper.vy} 300"


while True:
    scores_and_rages = [int(input()) for _ in range(6)]
    units = [read_unit() for _ in range(int(input()))]
    reaper = next(unit for unit in units if unit.kind == REAPER and unit.player == 0)
    print(drive_to_nearest(WRECK, units, reaper))
    print(drive_to_nearest(TANKER, units, reaper))
    print("WAIT")
