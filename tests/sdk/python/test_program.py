"""A bot as a program: `run_bot`, as a client and as a child of `arena`."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from botarena import Client, v1
from support import (
    BIN, EASY_LADDERS, GAMES, PATIENCE, ROOT, ServerTest, arena, code_blocks, python, run, starter,
)

OPTIONS = {"frogger": "length=200", "leapfrog": "sizes=seeded", "micromouse": "size=4"}
PREAMBLE = "from botarena import run_bot\nfrom botarena.leapfrog import Move\n"


def play_as_child(game, script, *flags, runner=sys.executable):
    return arena("match", game, "--bot", f"'{runner}' '{script}'", "--clock", "off", *flags)


class ClientTest(ServerTest):
    CONFIG = EASY_LADDERS

    def test_every_game_goes_alike_for_a_client_and_a_child(self):
        for game in GAMES:
            with self.subTest(game):
                level = ["--seed", "1", *(["--set", OPTIONS[game]] if game in OPTIONS else [])]
                (local,) = play_as_child(game, starter(game), *level)
                done = python(starter(game), "--practice", "--clock", "off", *level)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                remote = self.client.get_match(done.stdout.split()[0])
                self.assertIn(local["seats"][0]["outcome"], ("finished", "lost"))
                self.assertEqual(
                    (remote.frames, remote.seats[0].score, remote.seats[0].reason),
                    (local["frames"], local["seats"][0]["score"], local["seats"][0]["reason"]),
                )

    def test_the_version_follows_the_script_and_its_own_modules(self):
        script = self.write("hop.py", PREAMBLE + 'import mind\nrun_bot("leapfrog", mind.play)')

        def version(stone):
            self.write("mind.py", "import botarena\n"
                       f"def play(*_): return botarena.leapfrog.Move(stone={stone})")
            seat = self.client.get_match(python(script).stdout.split()[0]).seats[0]
            self.assertEqual(seat.bot, "hop")
            return seat.version

        self.assertEqual(version(1), version(1))
        self.assertNotEqual(version(1), version(22))

    def test_the_flags_are_those_of_arena_play(self):
        def flags(done):
            return set(re.findall(r"(?<![\w-])--[a-z-]+", done.stdout))

        own = python(starter("leapfrog"), "--help")
        self.assertIn("Example", own.stdout)
        theirs = flags(run(BIN / "arena", "play", "--help"))
        self.assertEqual(flags(own) - {"--ladder"}, theirs - {"--bot", "--json"})

    def test_one_flag_takes_several_opponents(self):
        rivals = ["builtin:greedy", "builtin:random"]
        done = python(starter("meanmax"), "--practice", "--clock", "off", "--opponent", *rivals)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        for rival in rivals:
            self.assertIn(rival, done.stdout)

    def test_a_level_file_is_read_as_people_save_it(self):
        level = self.folder / "level.txt"
        level.write_bytes(b"\xef\xbb\xbf>_<<\r\n\r\n")
        done = python(starter("leapfrog"), "--practice", "--level", level, "--clock", "OFF")
        self.assertIn("bot finished with 5", done.stdout)

    def test_mistakes_are_explained_without_a_traceback(self):
        for flags, status, words in [
            (["--ladder", "leepfrog"], 1, "choose from .*leapfrog"),
            (["--ladder", "maze"], 2, "plays only leapfrog"),
            (["--seed", "1"], 2, "add --practice"),
            (["--clock", "off"], 2, "add --practice"),
            (["--practice", "--set", "colour=red"], 2, "sizes"),
            (["--practice", "--clock", "1,2"], 2, "READY,FIRST,FRAME,BANK"),
            (["--practice", "--level", self.folder / "absent"], 2, "absent: No such file"),
            (["--practice", "--level", self.write("odd.txt", ">x<")], 2, "odd.txt: "),
            (["--parallel", "0"], 2, "from 1 to 1024"),
            (["--name", "a b"], 2, "name"),
        ]:
            with self.subTest(flags):
                done = python(starter("leapfrog"), *flags)
                self.assertRegex(done.stderr, words)
                self.assertNotIn("Traceback", done.stderr)
                self.assertEqual(done.returncode, status)

    def test_a_mistyped_game_is_answered_with_the_games(self):
        done = python("-c", PREAMBLE + 'run_bot("leepfrog", print)')
        self.assertRegex(done.stderr, "choose from .*leapfrog")

    def test_a_signal_leaves_the_match_and_prints_its_result(self):
        script = self.write("stuck.py", PREAMBLE + f"""import time
def play(start, frame):
    print("thinking", flush=True)
    time.sleep({PATIENCE})
run_bot("leapfrog", play)""")
        words = [sys.executable, script, "--practice", "--clock", "off"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as bot:
            self.assertEqual(bot.stdout.readline(), "thinking\n")
            bot.send_signal(signal.SIGTERM)
            self.assertIn("stuck disconnected at frame 1", bot.stdout.read())
        self.assertEqual(bot.returncode, 0)

    def test_a_script_that_just_ends_leaves_its_matches(self):
        done = python("-c", """from botarena import Client
from bots import Reciter, practice
class Telling(Reciter):
    def __init__(self, start, whole):
        super().__init__(start)
        print(whole.match_id)
client = Client()
results = client.play("leapfrog", Telling, name="hop", matches=0, parallel=4, practice=practice())
next(results)""", cwd=Path(__file__).parent)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        ended = [self.client.get_match(id).HasField("ended") for id in done.stdout.split()]
        self.assertEqual(set(ended), {True})

    def test_the_manuals_examples_run(self):
        examples = [
            text for text in code_blocks("docs/python.md", "python") if "gymnasium" not in text
        ]
        self.assertGreaterEqual(len(examples), 3)
        for number, text in enumerate(examples):
            with self.subTest(text):
                done = python(self.write(f"example{number}.py", text))
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertRegex(done.stdout, "finished|<_>")


class ChildTest(ServerTest):
    def converse(self, script, *lines):
        text = "".join(json.dumps(line) + "\r\n\n" for line in lines)
        return python(script, input=text, env={**os.environ, "ARENA_PROTOCOL": "json"})

    def test_all_that_a_bot_prints_is_its_log(self):
        script = self.write("loud.py", PREAMBLE + """import os
print("loading")
def play(start, frame):
    os.system("echo thinking")
    return Move(stone=frame.stones.index("_"))
run_bot("leapfrog", play)""")
        (match,) = arena("play", "leapfrog", "--name", "loud", "--practice", "--clock", "off",
                         "--set", "sizes=fixed", "--bot", f"'{sys.executable}' '{script}'")
        self.assertEqual((match["seats"][0]["outcome"], match["frames"]), ("lost", 3))
        with Client() as client:
            logs = client.get_logs(match["id"])
        self.assertEqual("".join(entry.text for entry in logs).split()[:2], ["loading", "thinking"])

    def test_a_child_starts_without_the_slow_modules(self):
        script = self.write("lean.py", f"""import atexit, sys
atexit.register(lambda: print(*sys.modules))
exec(open({str(starter("leapfrog"))!r}).read())""")
        done = self.converse(script, {"leapfrog": {}}, {"leapfrog": {"stones": ">_<"}})
        loaded = set(done.stderr.split())
        self.assertIn("botarena.v1", loaded)
        slow = {"grpc", "argparse", "logging", "numpy", "google.protobuf.json_format"}
        self.assertEqual(loaded & slow, set())

    def test_fields_of_a_newer_arena_are_ignored(self):
        done = self.converse(
            starter("leapfrog"),
            {"leapfrog": {"left": 1, "lilies": 2}},
            {"number": 1, "weather": "wet", "leapfrog": {"stones": "_><"}},
        )
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual(answers, [{"ready": True}, {"frame": 1, "leapfrog": {"stone": 3}}])

    def test_a_line_that_is_no_message_is_named(self):
        for line in (7, [1], {"seat": "first"}):
            with self.subTest(line):
                done = self.converse(starter("leapfrog"), line)
                self.assertEqual(done.returncode, 2)
                self.assertIn("not a Start", done.stderr)

    def test_a_child_gives_up_another_game(self):
        (match,) = play_as_child("maze", starter("leapfrog"))
        self.assertIn("plays only leapfrog", match["seats"][0]["reason"])

    def test_an_exception_is_a_crash(self):
        script = self.write("bad.py", PREAMBLE + 'run_bot("leapfrog", lambda start, frame: 1 / 0)')
        self.assertEqual(play_as_child("leapfrog", script)[0]["seats"][0]["outcome"], "crashed")

    def test_the_messages_are_those_of_the_proto_files(self):
        done = python(ROOT / "sdk" / "python" / "generate.py", "--check")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        games = v1.Start.DESCRIPTOR.oneofs_by_name["game"].fields
        protos = (ROOT / "proto" / "botarena" / "v1" / "games").glob("*.proto")
        self.assertCountEqual([game.name for game in games], [proto.stem for proto in protos])

    def test_the_manuals_javascript_bot_solves_leapfrog(self):
        (text,) = code_blocks("docs/programs.md", "js")
        flags = ["--set", "sizes=seeded", "--seed", "1", "--matches", "10"]
        matches = play_as_child("leapfrog", self.write("hop.js", text), *flags, runner="node")
        self.assertEqual([match["seats"][0]["outcome"] for match in matches], ["finished"] * 10)
