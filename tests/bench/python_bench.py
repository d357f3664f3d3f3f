#!/usr/bin/python3
"""Steps a second through the Python SDK and a real arena-server, singly and in batches of 256.

The game is Frogger, in unrecorded practice, and the frog stays where it is. To measure the current
libraries and the Gymnasium environments: scripts/current-python.sh tests/bench/python_bench.py
"""

import argparse
import importlib.util
import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "sdk" / "python"), str(ROOT / "tests" / "sdk" / "python")]

from botarena import Client, frogger, v1  # noqa: E402
from support import GAMES, Server, starter  # noqa: E402

FRAMES = 3000
REPEATS = 3


def stay(start, frame):
    return frogger.Move(hop=frogger.STAY)


def play(batch, matches):
    """Returns the steps taken, as does the next."""
    practice = v1.Practice(options={"length": str(FRAMES)}, clock=v1.Clock(), unrecorded=True)
    with Client() as client:
        results = client.play(
            "frogger-board", stay, name="bench", matches=matches, parallel=batch, practice=practice
        )
        return sum(result.match.frames for result in results)


def step_environments(batch, matches):
    import gymnasium
    import numpy as np

    name, options = "botarena.gym:botarena/Frogger-v0", {"length": FRAMES}
    if batch == 1:
        env, action = gymnasium.make(name, options=options), 0
    else:
        env, action = gymnasium.make_vec(name, batch, options=options), np.zeros(batch, int)
    for _ in range(matches // batch):
        env.reset()
        for _ in range(FRAMES):
            env.step(action)
    env.close()
    return matches * FRAMES


def report(title, run, batch, matches):
    rates, costs = [], []
    for _ in range(REPEATS):
        began, cpu = time.perf_counter(), time.process_time()
        steps = run(batch, matches)
        rates.append(steps / (time.perf_counter() - began))
        costs.append((time.process_time() - cpu) / steps * 1e6)
    rate, cost = statistics.median(rates), statistics.median(costs)
    print(f"{title:<12}{batch:>8}{rate:>16,.0f}{cost:>24.1f}", flush=True)


def time_uploads():
    with Server(config="", workers=None), Client() as client:
        def all_have(matches):
            boards = (client.get_leaderboard(game).entries for game in GAMES)
            return all(any(e.bot == "start" and e.matches >= matches for e in b) for b in boards)

        began = time.perf_counter()
        for game in GAMES:
            client.upload(game, starter(game), name="start")
        for matches, news in ((1, "all are on their leaderboards"), (10, "none is provisional")):
            while not all_have(matches):
                time.sleep(0.2)
            print(f"After {time.perf_counter() - began:.1f} s {news}.", flush=True)


def time_steps():
    ways = {"a bot": play}
    if importlib.util.find_spec("gymnasium"):
        ways["Gymnasium"] = step_environments
    print(f"{'':<12}{'at once':>8}{'steps a second':>16}{'Python CPU a step, us':>24}")
    with Server():
        for title, run in ways.items():
            report(title, run, batch=1, matches=3)
            report(title, run, batch=256, matches=256)
    print(f"Each is the median of {REPEATS} runs, which include connecting and making the levels.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", action="store_true",
                        help="instead, time the six starters, uploaded together to a new server")
    if parser.parse_args().uploads:
        time_uploads()
    else:
        time_steps()
