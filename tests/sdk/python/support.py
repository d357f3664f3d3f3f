"""A real server in a folder of its own, and the programs that talk to it."""

import contextlib
import json
import os
import re
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from unittest import mock

import botarena

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ.get("ARENA_BIN", ROOT / "build" / "bin"))
STARTERS = ROOT / "sdk" / "templates" / "python"
# Those that have a starter of their own.
GAMES = sorted(bot.parent.name for bot in STARTERS.glob("*/bot.py"))
# Far longer than anything takes, even on a loaded machine.
PATIENCE = 240
SLOW_CLOCK = "2m,2m,2m,2m"
# A ladder for each game, with short matches that no busy machine makes late.
_SHORT = {"frogger": "length = 200", "micromouse": "size = 4"}
EASY_LADDERS = "house_matches = 0\n" + "".join(
    f'[[ladder]]\nname = "{game}"\nclock = "{SLOW_CLOCK}"\noptions = {{{_SHORT.get(game, "")}}}\n'
    for game in GAMES
)


def starter(game):
    return STARTERS / game / "bot.py"


def code_blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def wait_for(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("waited in vain")
        time.sleep(0.05)
    return value


def run(*words, **options):
    return subprocess.run(
        list(map(str, words)), capture_output=True, text=True, timeout=PATIENCE, **options
    )


def python(*words, **options):
    return run(sys.executable, *words, **options)


def arena(*words):
    """The objects that an `arena` command prints."""
    done = run(BIN / "arena", *words, "--json")
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


class Server:
    """While it is entered, this process and its children play there, and save nothing elsewhere."""

    def __init__(self, config="house_matches = 0", workers=0):
        self._config = config
        self._workers = workers

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self._start()
            stack.callback(self.stop)
            self.address = wait_for(self._logged_address)[1]
            stack.enter_context(mock.patch.dict(
                os.environ,
                ARENA_SERVER=self.address,
                ARENA_TOKEN="",
                XDG_CONFIG_HOME=str(self.folder / "config"),
            ))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def restart(self, kill):
        (self._process.kill if kill else self._process.terminate)()
        self._process.wait()
        self._start(self.address)

    def _start(self, address="127.0.0.1:0"):
        (self.folder / "arena.toml").write_text(self._config)
        words = [BIN / "arena-server", "--config", "arena.toml", "--listen", address]
        if self._workers is not None:
            words += ["--workers", str(self._workers)]
        with open(self.folder / "log", "w") as log:
            environment = {**os.environ, "XDG_CONFIG_HOME": str(self.folder / "config")}
            self._process = subprocess.Popen(words, cwd=self.folder, stderr=log, env=environment)

    def _logged_address(self):
        log = (self.folder / "log").read_text()
        if self._process.poll() is not None:
            raise RuntimeError(log)
        return re.search(r"listening on (\S+)\n", log)


class ServerTest(unittest.TestCase):
    """A class's tests share a server, and an account on it."""

    CONFIG = "house_matches = 0"
    WORKERS = 0

    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(cls.CONFIG, cls.WORKERS))

    def setUp(self):
        self.client = self.enterContext(botarena.Client())
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text)
        return path

    @contextlib.contextmanager
    def refused(self, code, words):
        with self.assertRaisesRegex(botarena.ArenaError, words) as caught:
            yield
        self.assertEqual(caught.exception.code, code)


class Relay:
    """A way to a server that can be cut."""

    def __init__(self, server):
        host, port = server.split(":")
        self._server = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends = []
        self._muted = []
        self._acceptor = threading.Thread(target=self._accept)

    def __enter__(self):
        self._acceptor.start()
        return self

    def __exit__(self, *error):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        self._listener.close()
        self.cut()

    def cut(self):
        """Closes the connections made so far."""
        for end in self._ends.copy():
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mute(self):
        """Loses all that is sent on them, without a sign."""
        self._muted = self._ends.copy()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                ends = (self._listener.accept()[0], socket.create_connection(self._server))
                self._ends += ends
                threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, near, far):
        with near, far, contextlib.suppress(OSError):
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select([near, far], [], [])[0]:
                    if not (data := end.recv(1 << 16)):
                        return
                    if end not in self._muted:
                        (far if end is near else near).sendall(data)
