"""Gymnasium's two interfaces to a Lockstep."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import vector
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from botarena import v1
from botarena.gym._catalog import TASKS
from botarena.gym._lockstep import Lockstep
from botarena.gym._tasks import DiscreteTask

_Array = NDArray[Any]
_Info = dict[str, Any]


def _reset(matches: Lockstep, seed: int | None, random: np.random.Generator) -> None:
    if seed is not None:
        matches.begin(seed)
    elif matches.playing:
        matches.renew()
    else:
        matches.begin(int(random.integers(2**62)))


def _describe(result: v1.SeatResult) -> _Info:
    outcome = v1.Outcome.Name(result.outcome).removeprefix("OUTCOME_").lower()
    return {"score": result.score, "rank": result.rank, "outcome": outcome, "reason": result.reason}


class SingleEnv(gymnasium.Env[_Array, Any]):
    def __init__(
        self,
        task: str,
        *,
        server: str = "",
        ladder: str = "",
        options: Mapping[str, object] | None = None,
        opponents: Sequence[str] = (),
        render_mode: None = None,
    ) -> None:
        self._matches = Lockstep(TASKS[task], 1, server, ladder, options or {}, opponents)
        self._task = self._matches.task
        self.observation_space = self._task.observation_space
        self.action_space = self._task.action_space
        self._on_given_seed = False

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Array, _Info]:
        super().reset(seed=seed)
        # Trainers seed their environments with n, n + 1 and so on, so counting up from there
        # would have them all play the same levels.
        if self._on_given_seed:
            self._matches.leave()
        self._on_given_seed = seed is not None
        _reset(self._matches, seed, self.np_random)
        return self._observe(), {"seed": self._matches.began[0]}

    def step(self, action: Any) -> tuple[_Array, float, bool, bool, _Info]:
        if not self._matches.playing or self._matches.ended:
            raise ResetNeeded("no match is running; call reset()")
        (reward,) = self._matches.step([self._task.move(action, self._matches.frames[0])])
        result = self._matches.ended.get(0)
        if result is None:
            return self._observe(), float(reward), False, False, {}
        truncated = self._task.is_out_of_time(result)
        return self._observe(), float(reward), not truncated, truncated, _describe(result)

    def close(self) -> None:
        self._matches.close()

    def _observe(self) -> _Array:
        observation: _Array = self._task.observe(self._matches.frames)[0]
        return observation


class BatchEnv(vector.VectorEnv[_Array, _Array, _Array]):
    metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: str,
        num_envs: int,
        *,
        server: str = "",
        ladder: str = "",
        options: Mapping[str, object] | None = None,
        opponents: Sequence[str] = (),
        render_mode: None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is at least 1, not {num_envs}")
        self._matches = Lockstep(TASKS[task], num_envs, server, ladder, options or {}, opponents)
        self._task = self._matches.task
        self.num_envs = num_envs
        # As in gymnasium.make, -1 means no limit.
        self._most_steps = np.inf
        if max_episode_steps is not None and max_episode_steps != -1:
            self._most_steps = max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self.single_observation_space = self._task.observation_space
        self.single_action_space = self._task.action_space
        self.observation_space = vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = vector.utils.batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Array, _Info]:
        if options and "reset_mask" in options:
            raise ValueError("the matches of a batch are reset together, with no reset_mask")
        super().reset(seed=seed)
        _reset(self._matches, seed, self.np_random)
        self._steps[:] = 0
        return self._task.observe(self._matches.frames), self._infos()

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        if not self._matches.playing:
            raise ResetNeeded("no match is running; call reset()")
        cut = set(np.flatnonzero(self._steps >= self._most_steps).tolist())
        rewards = self._matches.step(self._moves_for(np.asarray(actions)), cut)
        self._steps += 1
        self._steps[list(self._matches.began)] = 0
        terminated, truncated = np.zeros(self.num_envs, bool), self._steps >= self._most_steps
        for slot, result in self._matches.ended.items():
            (truncated if self._task.is_out_of_time(result) else terminated)[slot] = True
        observations = self._task.observe(self._matches.frames)
        return observations, np.array(rewards, np.float64), terminated, truncated, self._infos()

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes one whose constructor has failed.
        if hasattr(self, "_matches"):
            self._matches.close()

    def _moves_for(self, actions: _Array) -> list[v1.Move]:
        task = self._task
        if isinstance(task, DiscreteTask):
            if not self.action_space.contains(actions):
                most = len(task.moves) - 1
                raise ValueError(f"a step takes {self.num_envs} whole numbers from 0 to {most}")
            return [task.moves[action] for action in actions.tolist()]
        if actions.shape != self.action_space.shape:
            raise ValueError(f"a step takes numbers in the shape {self.action_space.shape}")
        return list(map(task.move, actions, self._matches.frames))

    def _infos(self) -> _Info:
        infos: _Info = {}
        for slot, seed in self._matches.began.items():
            self._add_info(infos, {"seed": seed}, slot)
        for slot, result in self._matches.ended.items():
            self._add_info(infos, _describe(result), slot)
        return infos
