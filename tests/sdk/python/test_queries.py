"""Watching, queries, accounts and TLS."""

import os
import threading
from unittest import mock

import botarena
from botarena import Client, v1
from bots import SOLUTION, SOLVED, Reciter, ending, practice
from support import BIN, PATIENCE, SLOW_CLOCK, Server, ServerTest, arena, run, wait_for

LADDER = f"""
[[ladder]]
game = "leapfrog"
options = {{ sizes = "fixed" }}
clock = "{SLOW_CLOCK}"
"""


class QueryTest(ServerTest):
    CONFIG = f"""house_matches = 0
        lobby_wait_ms = 0
        [[ladder]]
        name = "meanmax"
        clock = "{SLOW_CLOCK}"
        {LADDER} name = "river"
        {LADDER} name = "busy"
        {LADDER} name = "stage"
        {LADDER} name = "puzzle"
        seed = 7"""

    def test_the_package_has_the_version_of_the_server(self):
        self.assertEqual(self.client.info.version, botarena.__version__)

    def test_ranked_matches_reach_the_leaderboard(self):
        list(self.client.play("river", Reciter, name="hop", version="one", matches=10, parallel=5))
        board = lambda: self.client.get_leaderboard("river").entries  # noqa: E731
        wait_for(lambda: [entry.matches for entry in board()] == [10])
        (entry,) = board()
        self.assertEqual((entry.bot, entry.rating, entry.provisional), ("hop", 100, False))
        self.assertIn("hop", self.client.get_account().bots)

    def test_a_report_counts_the_matches_against_rivals(self):
        list(self.client.play("meanmax", lambda *_: botarena.resign("shy"), name="quitter"))
        wait_for(lambda: self.client.get_leaderboard("meanmax").entries)
        report = self.client.get_bot_report("meanmax", "quitter")
        self.assertEqual(sum(seat.matches for seat in report.seats), 1)

    def test_matches_are_listed_across_pages_and_filtered(self):
        played = list(self.client.play("busy", Reciter, name="many", matches=210, parallel=70))
        listed = [match.id for match in self.client.list_matches(ladder="busy")]
        self.assertCountEqual(listed, [result.match.id for result in played])
        self.assertFalse(list(self.client.list_matches(ladder="busy", outcome=v1.OUTCOME_LOST)))

    def test_a_record_replays_in_arena(self):
        (result,) = self.client.play("river", Reciter, name="hop", practice=practice())
        self.assertEqual(self.client.get_match(result.match.id).frames, len(SOLUTION))
        record = self.folder / "match.rec"
        record.write_bytes(self.client.get_record(result.match.id).record)
        self.assertIn("finished", run(BIN / "arena", "replay", record).stdout)

    def test_a_move_file_is_entered_on_a_fixed_level(self):
        ladders = self.client.list_ladders()
        self.assertEqual([ladder.name for ladder in ladders if ladder.fixed_level], ["puzzle"])
        self.assertEqual(self.client.get_level("puzzle").game, "leapfrog")
        answer = self.client.submit_moves("puzzle", " ".join(map(str, SOLUTION)), name="pen")
        self.assertEqual(answer.match.seats[0].score, len(SOLUTION))

    def test_a_finished_match_is_watched_from_its_start(self):
        (result,) = self.client.play("river", Reciter, name="hop", practice=practice())
        news = list(self.client.watch(result.match.id))
        rows = [view.leapfrog.stones for each in news for view in each.views]
        self.assertEqual((rows[0], len(rows), rows[-1]), (">>>_<<<", 16, "<<<_>>>"))
        self.assertEqual((news[0].began.id, news[-1].ended.id), (result.match.id,) * 2)

    def test_a_ladder_is_watched_while_it_is_played(self):
        watched = threading.Event()

        class Shy(Reciter):
            def play(self, frame):
                watched.wait(PATIENCE)
                return super().play(frame)

        player = threading.Thread(target=list, args=[self.client.play("stage", Shy, name="shy")])
        player.start()
        self.addCleanup(player.join)
        (live,) = wait_for(lambda: list(self.client.list_matches(ladder="stage", live=True)))
        rows = []
        for news in self.client.watch(ladder="stage"):
            watched.set()
            rows += [view.leapfrog.stones for view in news.views]
            if news.HasField("ended"):
                break
        self.assertEqual((news.ended.id, rows[-1]), (live.id, "<<<_>>>"))

    def test_what_is_missing_is_refused(self):
        with self.refused("NOT_FOUND", "river"):
            self.client.get_leaderboard("rivre")
        with self.refused("NOT_FOUND", "nothing"):
            list(self.client.watch("nothing"))
        with self.refused("INVALID_ARGUMENT", "absent.py: No such file"):
            self.client.upload("river", self.folder / "absent.py", name="hop")


class AccountTest(ServerTest):
    def test_arena_and_python_share_an_account(self):
        arena("play", "leapfrog", "--name", "from-arena")
        with Client() as client:
            self.assertIn("from-arena", client.get_account().bots)

    def test_a_token_is_read_as_people_save_it(self):
        list(self.client.play("leapfrog", Reciter, name="saved"))
        (file,) = (self.server.folder / "config").glob("botarena/v1/tokens/*")
        self.assertEqual(file.stat().st_mode & 0o077, 0)
        file.write_bytes(b"\xef\xbb\xbf " + file.read_bytes().strip() + b" \r\n\r\n")
        with Client() as client:
            self.assertIn("saved", client.get_account().bots)

    def test_a_token_in_the_environment_overrides_the_saved_one(self):
        with mock.patch.dict(os.environ, ARENA_TOKEN="stale"), Client() as client:
            with self.refused("UNAUTHENTICATED", "token"):
                client.get_account()
        with mock.patch.dict(os.environ, ARENA_TOKEN="two words"):
            with self.refused("INVALID_ARGUMENT", "ARENA_TOKEN"):
                Client()

    def test_an_address_needs_a_port(self):
        with self.refused("INVALID_ARGUMENT", "HOST:PORT"):
            Client("127.0.0.1")

    def test_a_login_over_tls_serves_python_too(self):
        certificate, key = self.folder / "cert.pem", self.folder / "key.pem"
        run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=arena",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate,
            check=True)
        config = f'house_matches = 0\n[tls]\ncertificate = "{certificate}"\nkey = "{key}"'
        with Server(config) as server:
            with self.refused("UNAVAILABLE", "a certificate that you trust"):
                Client()
            run(BIN / "arena", "login", server.address, "--ca", certificate, input="", check=True)
            del os.environ["ARENA_SERVER"]
            with Client() as client:
                (result,) = client.play("leapfrog", Reciter, name="hop", practice=practice())
        self.assertEqual(ending(result), SOLVED)
