"""Learns leapfrog from its rewards alone, by tabular Q-learning, and then plays what it learned.

Start `arena-server`, and then: python3 learn_leapfrog.py
"""

from collections import defaultdict
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from botarena import Client, v1
from botarena.gym import as_bot

ENV_ID = "botarena/Leapfrog-v0"
OPTIONS = {"left": "3", "right": "3", "sizes": "fixed"}
STONES = 7

# The return that each action is believed to lead to. Hoping for too much makes it try them all.
values: defaultdict[bytes, NDArray[np.float64]] = defaultdict(lambda: np.full(STONES, 100.0))
random = np.random.default_rng(1)


def policy(row: NDArray[Any]) -> int:
    beliefs = values[row.tobytes()]
    return int(random.choice(np.flatnonzero(beliefs == beliefs.max())))


def learn(steps: int) -> None:
    envs = gymnasium.make_vec(ENV_ID, num_envs=16, options=OPTIONS)
    rows, _ = envs.reset(seed=1)
    was_over = np.zeros(envs.num_envs, bool)
    outcomes: list[str] = []
    for step in range(1, steps + 1):
        actions = [policy(row) for row in rows]
        next_rows, rewards, is_over, _, infos = envs.step(actions)
        # After the end of a match, a step only begins the next one.
        for n in np.flatnonzero(~was_over):
            future = 0 if is_over[n] else values[next_rows[n].tobytes()].max()
            values[rows[n].tobytes()][actions[n]] = rewards[n] + future
        rows, was_over = next_rows, is_over
        outcomes += [infos["outcome"][n] for n in np.flatnonzero(is_over)]
        if step % 100 == 0:
            print(f"step {step}: solved {outcomes.count('finished')} of {len(outcomes)}")
            outcomes.clear()
    envs.close()


if __name__ == "__main__":
    learn(steps=800)
    with Client() as client:
        practice = v1.Practice(options=OPTIONS)
        for result in client.play("leapfrog", as_bot(ENV_ID, policy), name="q", practice=practice):
            print(f"{result.match.seats[0].reason}; see `arena replay {result.match.id}`")
