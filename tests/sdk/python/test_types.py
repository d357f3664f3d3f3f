"""The package's types, against those of Protobuf and Gymnasium."""

import tempfile
import unittest
from pathlib import Path

from support import GAMES, ROOT, python, starter

MISTAKES = """\
from botarena import Client, frogger
frogger.Frame().frog.colour
frogger.Move(hop="up")
Client().get_leaderboard("frogger").entries[0].rating.upper()
"""


class TypeTest(unittest.TestCase):
    def test_the_source_is_sound_and_a_users_mistakes_are_found(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for game in GAMES:
            (folder / f"{game}_starter.py").write_text(starter(game).read_text())
        (folder / "mistakes.py").write_text(MISTAKES)
        done = python("-m", "mypy", "--cache-dir", folder / "cache", "--no-error-summary",
                      "sdk/python/botarena", "sdk/python/examples", *folder.glob("*.py"), cwd=ROOT)
        places = [Path(line.partition(": ")[0]).name for line in done.stdout.splitlines()]
        self.assertEqual(places, [f"mistakes.py:{line}" for line in (2, 3, 4)], done.stdout)
