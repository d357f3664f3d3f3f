"""The SDK in a game whose referee is a program."""

import tempfile
from pathlib import Path

from botarena import text, v1
from support import BIN, SLOW_CLOCK, ServerTest, arena, python, run

BOT = """
from botarena import run_bot, text

def play(start, frame):
    top = frame.input.split()[0]
    return text.Move(lines=[str(top.index("."))])

run_bot("text", play)
"""


class OwnGameTest(ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.game = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "four"
        run(BIN / "arena", "new", "game", "python", cls.game, "--example", "connect4", check=True)
        cls.CONFIG = (
            "house_matches = 0\nlobby_wait_ms = 0\n"
            f"[[ladder]]\nname = 'four'\ngame = '{cls.game}'\nclock = '{SLOW_CLOCK}'"
        )
        super().setUpClass()

    def test_a_function_reads_text_and_answers_lines(self):
        seen = []

        def bot(start, frame):
            seen.append((start.game, start.seats, frame.lines, frame.input.count("\n")))
            return text.Move(lines=[str(frame.input.index("."))])

        [result] = self.client.play("four", bot, name="lefty")
        self.assertEqual(result.match.seats[result.seat].outcome, v1.OUTCOME_FINISHED)
        self.assertEqual(set(seen), {("four", 2, 1, 6)})

    def test_a_program_connects_and_plays_locally_in_json(self):
        bot = self.write("bot.py", BOT)
        self.assertRegex(python(bot, "--ladder", "four").stdout, r"#\d bot finished with")
        match = ["match", self.game, "--clock", SLOW_CLOCK, "--bot"]
        [played] = arena(*match, f"json:/usr/bin/python3 {bot}")
        self.assertEqual(played["seats"][0]["outcome"], "finished")
        refused = run(BIN / "arena", *match, f"/usr/bin/python3 {bot}")
        self.assertIn("write json:COMMAND", refused.stderr)
