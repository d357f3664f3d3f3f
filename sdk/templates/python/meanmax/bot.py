"""The reaper drives to the nearest wreck, and the destroyer to the tanker nearest the reaper.

To do better: prefer wrecks that are full or overlap, avoid crowds, and put the doof to work.
"""

import math
from collections.abc import Iterable

from botarena import run_bot
from botarena.meanmax import DRIVE, REAPER, TANKER, WAIT, Frame, Move, Order, Start, Vehicle, Wreck


def drive_to_nearest(things: Iterable[Vehicle | Wreck], to: Vehicle) -> Order:
    goal = min(things, key=lambda thing: math.hypot(thing.x - to.x, thing.y - to.y), default=None)
    if goal is None:
        return Order(action=WAIT)
    # Aiming against the reaper's drift keeps it from overshooting.
    return Order(action=DRIVE, x=goal.x - to.vx, y=goal.y - to.vy, throttle=300)


def play(start: Start, frame: Frame) -> Move:
    reaper = next(car for car in frame.vehicles if car.kind == REAPER and car.seat == start.seat)
    tankers = [car for car in frame.vehicles if car.kind == TANKER]
    # The orders of looters that the league lacks are ignored.
    return Move(
        reaper=drive_to_nearest(frame.wrecks, reaper),
        destroyer=drive_to_nearest(tankers, reaper),
        doof=Order(action=WAIT),
    )


if __name__ == "__main__":
    run_bot("meanmax", play)
