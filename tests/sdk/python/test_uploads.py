"""The starters as submissions, on a server with the default settings."""

import time

from botarena import v1
from support import GAMES, ServerTest, starter, wait_for

BROKEN = (v1.OUTCOME_CRASHED, v1.OUTCOME_ILLEGAL_MOVE, v1.OUTCOME_OUT_OF_MEMORY)


class UploadTest(ServerTest):
    CONFIG = ""
    WORKERS = None

    def standing(self, submission):
        current = self.client.get_submission(submission.id)
        self.assertNotEqual(current.state, current.STATE_FAILED, current.build_log)
        entries = self.client.get_leaderboard(submission.ladder).entries
        return next((entry for entry in entries if entry.version == submission.id), None)

    def test_six_starters_of_one_account_reach_their_leaderboards(self):
        began = time.monotonic()
        submissions = [self.client.upload(game, starter(game), name="start") for game in GAMES]
        for submission in submissions:
            wait_for(lambda: self.standing(submission))
        print(f"All six are on their leaderboards after {time.monotonic() - began:.1f} s,")
        for submission in submissions:
            wait_for(lambda: not self.standing(submission).provisional)
        print(f"and none is provisional after {time.monotonic() - began:.1f} s.")

        self.assertEqual([each.ladder for each in self.client.list_submissions()], [*GAMES[::-1]])
        for game in GAMES:
            with self.subTest(game):
                matches = self.client.list_matches(ladder=game, bot="start")
                seats = [seat for match in matches for seat in match.seats if seat.bot == "start"]
                self.assertEqual([seat for seat in seats if seat.outcome in BROKEN], [])
                by_rule = (v1.OUTCOME_FINISHED, v1.OUTCOME_LOST)
                self.assertTrue(any(seat.outcome in by_rule for seat in seats))
