#!/usr/bin/python3
"""Plays an imported CodinGame game in warm JVMs, and in a fresh JVM for each match.

Usage: codingame_bench.py ARENA FOLDER BOT...
The project ships no such game, so FOLDER is one that `arena import codingame` has written.
"""
import json
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MATCHES = 100
MEMORY_MATCHES = 200
JOBS = 2
PLAIN_OPTIONS = ("-Dfile.encoding=UTF-8 "
                 "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog")


@dataclass
class Run:
    seconds: float
    results: dict[str, object]
    megabytes: list[int]


def megabytes_of_jvm(parent: int) -> int:
    command = ["ps", "-o", "rss=,args=", "--ppid", str(parent)]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return max((int(line.split()[0]) >> 10 for line in lines if "WarmReferee" in line), default=0)


def play(arena: str, folder: Path, bots: list[str], matches: int, jobs: int) -> Run:
    # The bank keeps a busy host from changing a result.
    command = [arena, "match", str(folder), "--json", "--seed", "1", "--clock", "10s,1s,1s,60s",
               "--matches", str(matches), "--jobs", str(jobs), *(f"--bot={bot}" for bot in bots)]
    began = time.monotonic()
    run = Run(0, {}, [])
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        for number, line in enumerate(process.stdout, 1):
            match = json.loads(line)
            if "seats" not in match:
                continue
            seats = [(seat["bot"], seat["outcome"], seat["score"]) for seat in match["seats"]]
            key = json.dumps([match["seed"], [seat[0] for seat in seats]])
            run.results[key] = [seats, match["frames"]]
            if jobs == 1 and number % (matches // 8) == 1:
                run.megabytes.append(megabytes_of_jvm(process.pid))
    if process.returncode != 0:
        sys.exit("arena match failed")
    run.seconds = time.monotonic() - began
    return run


def play_in_fresh_jvms(arena: str, warm: Path, bots: list[str], options: str) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(shutil.copytree(warm, Path(scratch, warm.name)))
        text = (warm / "game.toml").read_text().replace("reuse = true", "reuse = false")
        text = text.replace("WarmReferee game.jar", "com.codingame.gameengine.core.RefereeMain")
        (fresh / "game.toml").write_text(text.replace("@java.options", options))
        return play(arena, fresh, bots, MATCHES, JOBS)


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    arena, folder, *bots = sys.argv[1:]
    warm = Path(folder).resolve()
    hot = play(arena, warm, bots, MATCHES, JOBS)
    tuned = play_in_fresh_jvms(arena, warm, bots, "@java.options")
    plain = play_in_fresh_jvms(arena, warm, bots, PLAIN_OPTIONS)
    one = play(arena, warm, bots, MEMORY_MATCHES, 1)
    same = sum(one.results.get(key) == hot.results.get(key) == result
               for key, result in plain.results.items())
    print(f"{warm.name}: {MATCHES / hot.seconds:.1f} matches a second; "
          f"{plain.seconds / hot.seconds:.1f} times a plain fresh JVM's, "
          f"{tuned.seconds / hot.seconds:.1f} times one's with our options. "
          f"{same} of {len(plain.results)} results are the same. "
          f"One JVM's MB over {MEMORY_MATCHES} matches: {one.megabytes}")


main()
