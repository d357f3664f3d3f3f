#!/usr/bin/python3
"""How quickly a ladder's page is answered while a crowd has it open and results arrive.

Each name has 20 uploaded versions, with 12 matches each.
"""

import asyncio
import contextlib
import json
import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

BIN = Path(os.environ.get("ARENA_BIN", Path(__file__).resolve().parents[2] / "build" / "bin"))
VERSIONS = 20
PAGES = 300
REFRESH_SECONDS = 2
SECONDS = 30
LADDERS = {"frogger": "options = { length = 50 }", "meanmax": ""}
UPLOAD, ACTIVE, REPLACED = 4, 4, 5

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@contextlib.contextmanager
def running(*words: str | Path) -> Iterator[None]:
    with open("log", "a") as log, subprocess.Popen(
        words, stdout=subprocess.DEVNULL, stderr=log
    ) as process:
        try:
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def serving() -> Iterator[int]:
    """Gives the HTTP port."""
    Path("log").write_text("")
    with running(BIN / "arena-server", "--config=toml", "--workers=0", "--listen=127.0.0.1:0",
                 "--http=127.0.0.1:0"):
        for _ in range(600):
            time.sleep(0.1)
            log = Path("log").read_text()
            if found := re.search(r"(?s)serving \S+:(\d+).*listening on (\S+)\n", log):
                os.environ["ARENA_SERVER"] = found[2]
                yield int(found[1])
                return
        sys.exit(log)


def fill(ladder: str, names: int) -> None:
    """Writes the versions and their totals straight into the only round."""
    draw = random.Random(1)
    with contextlib.closing(sqlite3.connect("arena.db")) as db, db:
        first = db.execute("SELECT MAX(id) + 1 FROM versions").fetchone()[0]
        ids = range(first, first + names * VERSIONS)
        for name in range(1, names + 1):
            db.execute("INSERT INTO accounts VALUES (?, ?, 0)", (name, f"team{name}"))
        for index, version in enumerate(ids):
            name = index % names + 1
            db.execute(
                "INSERT INTO versions (id, ladder, bot, version, entry, account_id, created, "
                "precedence) VALUES (?1, ?2, ?3, ?1, ?4, ?5, 0, ?1)",
                (version, ladder, f"bot{name}", UPLOAD, name))
            db.execute(
                "INSERT INTO submissions (id, version_id, state, recipe, attempts) "
                "VALUES (?1, ?1, ?2, x'', 0)",
                (version, ACTIVE if index >= len(ids) - names else REPLACED))
            if ladder == "frogger":
                units = draw.randrange(10_000)
                db.execute("INSERT INTO par_totals VALUES (1, ?, 12, ?, ?, ?)",
                           (version, 12 * units, 12 * units**2, units))
                continue
            db.execute("INSERT INTO seat_totals VALUES (1, ?, 0, 12, 4)", (version,))
            for rival in draw.sample(ids, 12):
                won = draw.random() < 0.5
                if rival != version:
                    db.execute("INSERT OR IGNORE INTO pair_totals VALUES (1, ?, ?, ?, 0, ?)",
                               (*sorted((version, rival)), won, not won))


async def ask(connection: Connection, path: str) -> tuple[float, bytes]:
    """Gives the milliseconds that it took, and the body."""
    reader, writer = connection
    began = time.perf_counter()
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    length = re.search(r"Content-Length: (\d+)", head)
    if length is None or not head.startswith("HTTP/1.1 200"):
        sys.exit(f"{path}: {head}")
    body = await reader.readexactly(int(length[1]))
    return 1000 * (time.perf_counter() - began), body


async def keep_asking(port: int, paths: list[str], times: list[float]) -> None:
    """As an open page does."""
    connection = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.sleep(random.uniform(0, REFRESH_SECONDS))
    for _ in range(SECONDS // REFRESH_SECONDS):
        times += [(await ask(connection, path))[0] for path in paths]
        await asyncio.sleep(REFRESH_SECONDS)


async def measure(port: int, ladder: str) -> float:
    """Prints the crowd's figures, and gives the cost of a page while nothing else goes on."""
    board = f"/api/v1/ladders/{ladder}/leaderboard?limit=50"
    own = await asyncio.open_connection("127.0.0.1", port)
    total = json.loads((await ask(own, board))[1])["total"]
    await asyncio.sleep(3)
    alone = statistics.median([(await ask(own, board))[0] for _ in range(1000)])

    times: list[float] = []
    health: list[float] = []
    page = ["/api/v1/ladders", board, f"/api/v1/matches?ladder={ladder}&limit=10"]
    with running(BIN / "arena", "play", ladder, "--name=busy", "--bot=builtin:random",
                 "--matches=0"):
        await asyncio.gather(keep_asking(port, ["/healthz"], health),
                             *(keep_asking(port, page, times) for _ in range(PAGES)))
    report = json.loads((await ask(own, f"/api/v1/ladders/{ladder}/bots/busy"))[1])
    print(f"{ladder}, {total} names: a page alone {alone:.2f} ms. In the crowd, of {len(times)} "
          f"answers: median {statistics.median(times):.1f} ms, 99% within "
          f"{statistics.quantiles(times, n=100)[-1]:.1f} ms; /healthz at most {max(health):.1f} "
          f"ms; {report['versions'][0]['matches']} results arrived", flush=True)
    return alone


def run(ladder: str, names: int) -> float:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["XDG_CONFIG_HOME"] = scratch
        Path("toml").write_text("house_matches = 0\nlobby_wait_ms = 0\n"
                                f"[[ladder]]\nname = '{ladder}'\n{LADDERS[ladder]}")
        with serving():
            pass
        fill(ladder, names)
        with serving() as port:
            return asyncio.run(measure(port, ladder))


if __name__ == "__main__":
    for game in LADDERS:
        small, large = run(game, 300), run(game, 2500)
        print(f"{game}: a page costs {large / small:.2f} times as much with 2,500 names")
