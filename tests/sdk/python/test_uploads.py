"""The starters as submissions. tests/bench/python_bench.py times the same, at full size."""

from botarena import v1
from support import EASY_LADDERS, GAMES, ServerTest, starter, wait_for


class UploadTest(ServerTest):
    CONFIG = EASY_LADDERS
    WORKERS = 2

    def is_listed(self, submission):
        current = self.client.get_submission(submission.id)
        self.assertNotEqual(current.state, current.STATE_FAILED, current.build_log)
        entries = self.client.get_leaderboard(submission.ladder).entries
        return submission.id in [entry.version for entry in entries]

    def test_the_starters_of_one_account_reach_their_leaderboards(self):
        submissions = [self.client.upload(game, starter(game), name="start") for game in GAMES]
        for submission in submissions:
            wait_for(lambda: self.is_listed(submission))
        self.assertCountEqual([each.ladder for each in self.client.list_submissions()], GAMES)
        for game in GAMES:
            with self.subTest(game):
                matches = self.client.list_matches(ladder=game, bot="start")
                seats = [seat for match in matches for seat in match.seats if seat.bot == "start"]
                self.assertTrue(seats)
                for seat in seats:
                    self.assertIn(seat.outcome, (v1.OUTCOME_FINISHED, v1.OUTCOME_LOST), seat.reason)
