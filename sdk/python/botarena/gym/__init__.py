"""Gymnasium environments, over unrecorded practice on an arena. See docs/python.md.

Importing this registers botarena/Frogger-v0, botarena/Leapfrog-v0 and botarena/MazeRace-v0 for
`gymnasium.make` and `gymnasium.make_vec`.
"""

from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium

from botarena._bot import Bot
from botarena._errors import ArenaError, unknown_name
from botarena.gym._tasks import TASKS

__all__ = ["as_bot"]

for _id in TASKS:
    gymnasium.register(
        _id,
        entry_point="botarena.gym._envs:SingleEnv",
        vector_entry_point="botarena.gym._envs:BatchEnv",
        kwargs={"task": _id},
    )


def as_bot(env_id: str, policy: Callable[[Any], SupportsIndex]) -> Bot:
    """The bot that plays as `policy`, a function from one observation to an action."""
    if env_id not in TASKS:
        raise ArenaError(unknown_name("environment", env_id, TASKS))

    class Agent:
        def __init__(self, start: Any) -> None:
            self._task = TASKS[env_id](start)

        def play(self, frame: Any) -> Any:
            return self._task.move(policy(self._task.observe([frame])[0]))

    return Agent
