"""Each environment's observations, actions and rewards. The rules stay on the server."""

import abc
import operator
from collections.abc import Sequence
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from botarena import frogger, leapfrog, maze, v1


class Task(abc.ABC):
    """Made from a game's start. Its frames are the game's own too."""

    game: ClassVar[str]
    ladder: ClassVar[str]
    # The options that make the game this task.
    options: ClassVar[dict[str, str]]

    observation_space: spaces.Space[Any]
    action_space: spaces.Space[Any]

    @abc.abstractmethod
    def __init__(self, start: Any) -> None:
        ...

    @abc.abstractmethod
    def observe(self, frames: Sequence[Any]) -> NDArray[Any]:
        """An observation for each frame, along the first axis."""

    @abc.abstractmethod
    def reward(self, before: Any, after: Any) -> float:
        ...

    @abc.abstractmethod
    def last_reward(self, before: Any, result: v1.SeatResult) -> float:
        """For the move that ended the match, which no frame follows."""

    def is_out_of_time(self, result: v1.SeatResult) -> bool:
        """Whether a limit of frames ended the match, and not the state that it reached."""
        return False

    def own_view(self, start: Any, frame: Any) -> Any:
        """The frame as all the other methods are given it."""
        return frame

    @abc.abstractmethod
    def move(self, action: Any, frame: Any) -> v1.Move:
        """Raises ValueError for what is no action."""


class DiscreteTask(Task):
    def _offer(self, moves: list[v1.Move]) -> None:
        """`moves` are by action."""
        self.moves = moves
        self.action_space = spaces.Discrete(len(moves))

    def move(self, action: SupportsIndex, frame: Any) -> v1.Move:
        if not 0 <= operator.index(action) < len(self.moves):
            raise ValueError(f"an action is from 0 to {len(self.moves) - 1}, not {action}")
        return self.moves[action]


def _characters(lines: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(lines).encode(), np.uint8).reshape(len(lines), -1)


class Frogger(DiscreteTask):
    game = ladder = "frogger"
    options = {"sight": "board"}

    _SHAPE = (4, 7, 23)
    _VEHICLES, _FROG, _GOAL, _MOVING = range(4)

    def __init__(self, start: frogger.Start) -> None:
        hops = (frogger.STAY, frogger.UP, frogger.DOWN, frogger.LEFT, frogger.RIGHT)
        self._offer([v1.Move(frogger=frogger.Move(hop=hop)) for hop in hops])
        self.observation_space = spaces.Box(0, 1, self._SHAPE, np.int8)

    def observe(self, frames: Sequence[frogger.Frame]) -> NDArray[Any]:
        frogs = [frame.frog for frame in frames]
        each = np.arange(len(frames))
        road = _characters(["".join(frame.lanes[:]) for frame in frames]).reshape(-1, 5, 23)
        planes = np.zeros((len(frames), *self._SHAPE), np.int8)
        planes[:, self._VEHICLES, 1:6] = road != ord(" ")
        planes[each, self._FROG, [frog.row for frog in frogs], [frog.column for frog in frogs]] = 1
        planes[each, self._GOAL, [frog.crossings % 2 * 6 for frog in frogs]] = 1
        planes[:, self._MOVING, 1:6:2] = 1
        planes[:, self._MOVING, 2:5:2] = np.reshape([f.time % 2 for f in frames], (-1, 1, 1))
        return planes

    def reward(self, before: frogger.Frame, after: frogger.Frame) -> float:
        return after.frog.crossings - before.frog.crossings

    def last_reward(self, before: frogger.Frame, result: v1.SeatResult) -> float:
        if result.outcome != v1.OUTCOME_FINISHED:
            return -1
        return result.details.fields["crossings"].number_value - before.frog.crossings

    def is_out_of_time(self, result: v1.SeatResult) -> bool:
        return result.outcome == v1.OUTCOME_FINISHED


class Leapfrog(DiscreteTask):
    game = ladder = "leapfrog"
    options = {"sizes": "fixed"}

    def __init__(self, start: leapfrog.Start) -> None:
        stones = start.left + 1 + start.right
        self._offer([v1.Move(leapfrog=leapfrog.Move(stone=n + 1)) for n in range(stones)])
        self.observation_space = spaces.Box(-1, 1, (stones,), np.int8)

    def observe(self, frames: Sequence[leapfrog.Frame]) -> NDArray[Any]:
        rows = _characters([frame.stones for frame in frames])
        return np.subtract(rows == ord(">"), rows == ord("<"), dtype=np.int8)

    def reward(self, before: leapfrog.Frame, after: leapfrog.Frame) -> float:
        return 1

    def last_reward(self, before: leapfrog.Frame, result: v1.SeatResult) -> float:
        return 1 if result.outcome == v1.OUTCOME_FINISHED else -1


class MazeRace(DiscreteTask):
    game = "maze"
    ladder = "maze-race"
    options = {"task": "race"}

    def __init__(self, start: maze.Start) -> None:
        actions = (maze.FORWARD, maze.BACKWARD, maze.LEFT, maze.RIGHT, maze.RESTART, maze.STOP)
        self._offer([v1.Move(maze=maze.Move(action=action)) for action in actions])
        self._step_limit = start.step_limit
        outline = start.outline
        self.observation_space = spaces.MultiDiscrete(
            [outline.width, outline.height, 4, 2, 2, 2, 2, 2, 2, 3]
        )

    def observe(self, frames: Sequence[maze.Frame]) -> NDArray[Any]:
        rows = [
            (f.x, f.y, f.dir, f.front, f.right, f.back, f.left,
             f.HasField("attempt_steps"), f.best_steps > 0, f.restarts_left)
            for f in frames
        ]
        return np.array(rows, np.int64)

    def reward(self, before: maze.Frame, after: maze.Frame) -> float:
        return self._worth(after.best_steps) - self._worth(before.best_steps)

    def last_reward(self, before: maze.Frame, result: v1.SeatResult) -> float:
        return self._worth(result.score) - self._worth(before.best_steps)

    def is_out_of_time(self, result: v1.SeatResult) -> bool:
        return result.details.fields["steps"].number_value >= self._step_limit

    def _worth(self, best_steps: int) -> float:
        """What the rewards add up to. In step with the percent of par, on any one level."""
        return 100 / best_steps if best_steps else 0
