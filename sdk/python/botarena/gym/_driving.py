"""The environments in which the agent drives, with real numbers for its actions."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from botarena import meanmax, micromouse, v1
from botarena.gym._tasks import Task


def _clipped(action: Any, space: spaces.Space[Any]) -> Any:
    """As nested lists."""
    numbers = np.asarray(action, np.float64)
    if numbers.shape != space.shape or np.isnan(numbers).any():
        raise ValueError(f"an action is numbers in the shape {space.shape}, not {action}")
    return numbers.clip(-1, 1).tolist()


class Micromouse(Task):
    game = ladder = "micromouse"
    options = {}

    _CELL_MM, _TOP_SPEED, _FULL_POWER, _MOST_FRAMES = 180, 1000, 255, 30_000

    def __init__(self, start: micromouse.Start) -> None:
        outline = start.outline
        # The longest line in the maze, in cells.
        reach = math.hypot(outline.width, outline.height)
        low = np.array([0, 0, *[-1] * 4, *[0] * 6, 1], np.float32)
        high = np.array([outline.width, outline.height, *[1] * 4, *[reach] * 6, 3], np.float32)
        self.observation_space = spaces.Box(low, high)
        self.action_space = spaces.Box(-1, 1, (2,), np.float32)

    def observe(self, frames: Sequence[micromouse.Frame]) -> NDArray[Any]:
        rows = [
            (m.x, m.y, m.heading_x, m.heading_y, m.left_speed, m.right_speed,
             r.front, r.front_right, r.right, r.back, r.left, r.front_left, race.attempt)
            for m, r, race in ((frame.mouse, frame.ranges, frame.race) for frame in frames)
        ]
        units = [*[self._CELL_MM] * 2, 1, 1, *[self._TOP_SPEED] * 2, *[self._CELL_MM] * 6, 1]
        observations: NDArray[Any] = (np.array(rows) / units).astype(np.float32)
        return observations

    def move(self, action: Any, frame: micromouse.Frame) -> v1.Move:
        left, right = (round(it * self._FULL_POWER) for it in _clipped(action, self.action_space))
        if frame.race.complete:
            return v1.Move(micromouse=micromouse.Move(action=micromouse.RESTART))
        return v1.Move(micromouse=micromouse.Move(action=micromouse.DRIVE, left=left, right=right))

    def reward(self, before: micromouse.Frame, after: micromouse.Frame) -> float:
        return self._worth(after.race.best_ms) - self._worth(before.race.best_ms)

    def last_reward(self, before: micromouse.Frame, result: v1.SeatResult) -> float:
        return self._worth(result.score) - self._worth(before.race.best_ms)

    def is_out_of_time(self, result: v1.SeatResult) -> bool:
        return result.frame >= self._MOST_FRAMES

    def _worth(self, best_ms: int) -> float:
        return 100_000 / best_ms if best_ms else 0


class MeanMax(Task):
    game = "meanmax"
    ladder = "meanmax-full"
    options = {}

    _SEATS, _TURNS, _MOST_THINGS = 3, 200, 64
    _WRECK, _RADIUS, _THROTTLE, _SKILL_RANGE = 5, 6000, 300, 1999

    def __init__(self, start: meanmax.Start) -> None:
        self.observation_space = spaces.Box(-10, 10, (1 + self._MOST_THINGS, 9), np.float32)
        self.action_space = spaces.Box(-1, 1, (3, 3), np.float32)

    def own_view(self, start: meanmax.Start, frame: meanmax.Frame) -> meanmax.Frame:
        """Numbers the seats from the agent's own, and puts its looters first."""
        own = meanmax.Frame(turns=frame.turns, wrecks=frame.wrecks, effects=frame.effects)
        own.players.extend([*frame.players[start.seat:], *frame.players[: start.seat]])
        own.vehicles.extend(frame.vehicles)
        for vehicle in own.vehicles:
            if vehicle.kind != meanmax.TANKER:
                vehicle.seat = (vehicle.seat - start.seat) % self._SEATS
        own.vehicles.sort(key=lambda it: (it.kind == meanmax.TANKER, it.seat, it.kind))
        return own

    def observe(self, frames: Sequence[meanmax.Frame]) -> NDArray[Any]:
        tables = np.zeros((len(frames), 1 + self._MOST_THINGS, 9), np.float32)
        for table, frame in zip(tables, frames):
            table[0, 0] = frame.turns / self._TURNS
            table[0, 1:4] = [player.score / 50 for player in frame.players]
            table[0, 4:7] = [player.rage / 300 for player in frame.players]
            things = [
                *((v.kind, v.seat, v.x, v.y, v.vx, v.vy, v.radius, v.water, v.capacity)
                  for v in frame.vehicles),
                *((e.kind, -1, e.x, e.y, 0, 0, 1000, e.lifetime, 0) for e in frame.effects),
                *((self._WRECK, -1, w.x, w.y, 0, 0, w.radius, w.water, 0) for w in frame.wrecks),
            ][: self._MOST_THINGS]
            table[1: 1 + len(things)] = np.divide(things, [1, 1, *[self._RADIUS] * 5, 10, 10])
        return tables.clip(-10, 10)

    def move(self, action: Any, frame: meanmax.Frame) -> v1.Move:
        orders = [meanmax.Order(action=meanmax.WAIT) for _ in range(3)]
        looters = [vehicle for vehicle in frame.vehicles if vehicle.seat == 0]
        for order, looter, (x, y, skill) in zip(
            orders, looters, _clipped(action, self.action_space)
        ):
            length = math.hypot(x, y)
            reach = self._SKILL_RANGE / max(length, 1)
            order.action = meanmax.SKILL if skill > 0.5 else meanmax.DRIVE
            order.x, order.y = looter.x + int(x * reach), looter.y + int(y * reach)
            if order.action == meanmax.DRIVE:
                order.throttle = round(self._THROTTLE * min(length, 1))
        return v1.Move(meanmax=meanmax.Move(reaper=orders[0], destroyer=orders[1], doof=orders[2]))

    def reward(self, before: meanmax.Frame, after: meanmax.Frame) -> float:
        return after.players[0].score - before.players[0].score

    def last_reward(self, before: meanmax.Frame, result: v1.SeatResult) -> float:
        return result.score - before.players[0].score

    def is_out_of_time(self, result: v1.SeatResult) -> bool:
        return result.frame >= self._TURNS
