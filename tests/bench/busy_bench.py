#!/usr/bin/python3
"""Plays the same upload in four languages, with six busy processes beside the server.

Each bot works for 30 ms of a 50 ms turn. Exits with 1 unless every match is played to its end.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BIN = Path(os.environ.get("ARENA_BIN", HERE.parents[1] / "build" / "bin")).resolve()
BOTS = {"c": "thinker.c", "python": "thinker.py", "java": "Thinker.java",
        "javascript": "thinker.js"}
BUSY_PROCESSES = 6
SECONDS_PER_MATCH_AT_MOST = 30

# The clock is Mean Max's. With one seat, each language plays matches of its own.
CONFIG = """
house_matches = 0

[workers]
most_matches = {matches}

[[ladder]]
name = "frogger"
options = {{ length = 50 }}
clock = "10s,1s,50ms,1s"
"""


def arena(*words: str) -> list[dict[str, Any]]:
    done = subprocess.run([str(BIN / "arena"), *words, "--json"],
                          capture_output=True, text=True, timeout=60)
    if done.returncode != 0:
        sys.exit(f"arena {words[0]}: {done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def wait_until(has_happened: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not has_happened():
        if time.monotonic() > deadline:
            return False
        time.sleep(2)
    return True


@contextlib.contextmanager
def running(words: list[str], **options: Any) -> Iterator[None]:
    with subprocess.Popen(words, **options) as process:
        try:
            yield
        finally:
            process.terminate()


def start_server(stack: contextlib.ExitStack, matches: int) -> None:
    Path("arena.toml").write_text(CONFIG.format(matches=matches))
    log = Path("server.log")
    stack.enter_context(running(
        [str(BIN / "arena-server"), "--config=arena.toml", "--listen=127.0.0.1:0",
         "--http=127.0.0.1:0"], stderr=stack.enter_context(log.open("w"))))
    if not wait_until(lambda: "listening on " in log.read_text(), 60):
        sys.exit(f"The server did not start: {log.read_text()}")
    os.environ["ARENA_SERVER"] = log.read_text().split("listening on ")[1].split()[0]


def count_outcomes() -> dict[str, Counter[str]]:
    outcomes: dict[str, Counter[str]] = {name: Counter() for name in BOTS}
    for match in arena("matches", "--limit", "10000"):
        seat, = match["seats"]
        outcomes[seat["bot"]][seat["outcome"]] += 1
    return outcomes


def all_have_played(matches: int) -> bool:
    failed = {upload["bot"] for upload in arena("status") if upload["state"] == "failed"}
    return all(name in failed or outcomes.total() >= matches
               for name, outcomes in count_outcomes().items())


def play(matches: int) -> dict[str, Counter[str]]:
    seconds = 120 + SECONDS_PER_MATCH_AT_MOST * matches * len(BOTS)
    with contextlib.ExitStack() as stack:
        start_server(stack, matches)
        for _ in range(BUSY_PROCESSES):
            # In sessions of their own, since Linux may share a core out by session.
            stack.enter_context(running(
                ["timeout", str(seconds), "sh", "-c", "while :; do :; done"],
                start_new_session=True))
        for name, file in BOTS.items():
            arena("submit", "frogger", "--name", name, "--no-wait", str(HERE / "thinkers" / file))
        wait_until(lambda: all_have_played(matches), seconds)
        return count_outcomes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, choices=range(1, 101), default=20, metavar="N",
                        help="for each language (20)")
    matches = parser.parse_args().matches
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["XDG_CONFIG_HOME"] = scratch
        os.environ.pop("ARENA_TOKEN", None)
        results = play(matches)
    for name, outcomes in results.items():
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
        print(f"{name:11} {counts or 'no match'}")
    print(f"in {time.monotonic() - began:.0f} s")
    return int(any(outcomes["finished"] < max(matches, outcomes.total())
                   for outcomes in results.values()))


if __name__ == "__main__":
    sys.exit(main())
