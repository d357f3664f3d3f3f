"""Gymnasium environments, over unrecorded practice on an arena. See docs/python.md.

Importing this registers botarena/Frogger-v0 and the others for `gymnasium.make` and
`gymnasium.make_vec`.
"""

from collections.abc import Callable
from typing import Any

import gymnasium

from botarena._bot import Bot
from botarena._errors import ArenaError, unknown_name
from botarena.gym._catalog import TASKS

__all__ = ["as_bot"]

for _id in TASKS:
    gymnasium.register(
        _id,
        entry_point="botarena.gym._envs:SingleEnv",
        vector_entry_point="botarena.gym._envs:BatchEnv",
        kwargs={"task": _id},
    )


def as_bot(env_id: str, policy: Callable[[Any], Any]) -> Bot:
    """The bot that plays as `policy`, a function from one observation to an action."""
    if env_id not in TASKS:
        raise ArenaError(unknown_name("environment", env_id, TASKS))

    class Agent:
        def __init__(self, start: Any) -> None:
            self._task = TASKS[env_id](start)
            self._start = start

        def play(self, frame: Any) -> Any:
            own = self._task.own_view(self._start, frame)
            return self._task.move(policy(self._task.observe([own])[0]), own)

    return Agent
