#!/usr/bin/python3
"""Time and memory at ten times the usual input, and how soon input past a limit is refused.

Every program runs with its data capped at 1 GiB. A server's memory is its peak so far.
"""

import contextlib
import os
import re
import resource
import socket
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import grpc

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ARENA_BIN", ROOT / "build" / "bin"))
MIB = 1 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (1024 * MIB, 1024 * MIB))


def measure(command):
    """Returns the seconds, the peak MiB, the exit status and what was printed."""
    program, *words = command.split()
    with tempfile.NamedTemporaryFile("r") as peak:
        began = time.monotonic()
        done = subprocess.run(
            ["/usr/bin/time", "-qf%M", "-o", peak.name, BIN / program, *words],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=cap_memory,
        )
        return time.monotonic() - began, int(peak.read()) / 1024, done.returncode, done.stdout


def succeed(command):
    seconds, memory, status, printed = measure(command)
    if status != 0:
        sys.exit(f"{command}: {printed}")
    return seconds, memory


class Server(contextlib.AbstractContextManager):
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(dir="."))
        (self.folder / "toml").write_text("house_matches = 0")
        self.process = subprocess.Popen(
            [BIN / "arena-server", "--config=toml", "--workers=0",
             "--listen=127.0.0.1:0", "--http=127.0.0.1:0"],
            cwd=self.folder, stderr=subprocess.PIPE, text=True, preexec_fn=cap_memory,
        )
        log = ""
        while "listening on" not in log or "serving" not in log:
            log += next(self.process.stderr)
        self.address = os.environ["ARENA_SERVER"] = re.search(r"listening on (\S+)", log)[1]
        self.http_port = int(re.search(r"serving \S+:(\d+)", log)[1])

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()

    def peak_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def through_a_server(command):
    with Server() as server:
        return succeed(command)[0], server.peak_mib()


def upload_of(mib):
    folder = Path(f"upload{mib}")
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text("pass")
    (folder / "weights").write_bytes(os.urandom(mib * MIB))
    return folder


def compare(job, usual, tenfold, run):
    (time1, memory1), (time10, memory10) = (
        min(run(size) for _ in range(3)) for size in (usual, tenfold)
    )
    print(f"{job:44} {time1:5.2f} s {memory1:4.0f} MiB; tenfold {time10:5.2f} s "
          f"{memory10:4.0f} MiB ({time10 / time1:.1f} and {memory10 / memory1:.1f} times)")


def measure_growth():
    frogger = "frogger --seed 1 --set length="
    compare("solve 3,000 frames of Frogger", 3000, 30000,
            lambda size: succeed(f"arena solve {frogger}{size}"))
    compare("play and record them", 3000, 30000,
            lambda size: succeed(f"arena match {frogger}{size} --bot builtin:solver --record r"))
    compare("play them on a server", 3000, 30000, lambda size: through_a_server(
        f"arena play {frogger}{size} --name me --practice"))
    for task in ("map", "race"):
        compare(f"{task} a maze of 256 cells", 16, 51, lambda size: succeed(
            f"arena match maze --seed 1 --set task={task} --set size={size} --bot builtin:solver"))
    compare("solve leapfrog in 960 moves", 30, 97, lambda size: succeed(
        f"arena solve leapfrog --seed 1 --set left={size} --set right={size}"))
    compare("upload 3 MiB to a server", 3, 30, lambda size: through_a_server(
        f"arena submit frogger --name me --no-wait {upload_of(size)}"))


def make_excesses():
    with open("huge.c", "wb") as huge:
        huge.truncate(4096 * MIB)
    Path("bomb.rec").write_bytes(b"BOTARENA" + struct.pack("<II", 1, 4000 * MIB) + bytes(99))
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        with bomb.open("bot.py", "w") as content:
            for _ in range(1500):
                content.write(bytes(MIB))
    with zipfile.ZipFile("many.zip", "w") as many:
        for number in range(60_000):
            many.writestr(f"{number}.py", "")
    Path("deep.toml").write_text("a = " + "[" * 500_000)
    Path("endless").write_text("#!/bin/sh\ntr -c x x </dev/zero")
    Path("endless").chmod(0o755)


def show_refusal(what, seconds, memory, words):
    print(f"{what:44} {seconds:5.2f} s {memory:4.0f} MiB  {' '.join(words.split())[-90:]}")


def http(server, head, body=b""):
    with socket.create_connection(("127.0.0.1", server.http_port)) as peer:
        with contextlib.suppress(OSError):
            peer.sendall(head.encode() + b"\r\nHost: localhost\r\n\r\n" + body)
        return peer.recv(1000).decode().splitlines()[0]


def large_message(server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            channel.unary_unary("/botarena.v1.Arena/SubmitMoves")(bytes(100 * MIB))
        except grpc.RpcError as error:
            return error.details()
    return "accepted"


def measure_refusals(server):
    submit = "arena submit frogger --name me --no-wait"
    for what, command in {
        "a level file of 4 GiB": "arena solve frogger --level huge.c",
        "a move file without end": "arena verify frogger --seed 1 --moves /dev/zero",
        "a record that unpacks to 4 GB": "arena replay bomb.rec",
        "a bot's line without end": "arena match frogger --seed 1 --bot ./endless",
        "a config of 4 GiB": "arena-server --config huge.c",
        "a config 500,000 deep": "arena-server --config deep.toml",
        "an upload of 4 GiB": f"{submit} huge.c",
        "an archive that unpacks to 1.5 GiB": f"{submit} bomb.zip",
        "an archive of 60,000 files": f"{submit} many.zip",
    }.items():
        seconds, memory, _, printed = measure(command)
        show_refusal(what, seconds, memory, printed)
    post = "POST /maze HTTP/1.1\r\nContent-Length: "
    for what, send in {
        "an HTTP head of 10 MiB": lambda: http(server, "GET /" + "a" * 10 * MIB),
        "an HTTP body of 4 GiB": lambda: http(server, post + str(4096 * MIB)),
        "JSON 10,000 deep": lambda: http(server, post + "50000", b'{"a":' * 10_000),
        "a gRPC message of 100 MiB": lambda: large_message(server),
    }.items():
        began = time.monotonic()
        answer = send()
        show_refusal(what, time.monotonic() - began, server.peak_mib(), answer)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["XDG_CONFIG_HOME"] = scratch
        measure_growth()
        make_excesses()
        with Server() as running:
            measure_refusals(running)
