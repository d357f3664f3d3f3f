"""A connection to an arena. The calls' contracts are in service.proto."""

import atexit
import os
import weakref
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, TypeVar

from botarena import v1
from botarena._bot import Bot
from botarena._connection import Connection
from botarena._logins import read_file
from botarena._play import play

_Self = TypeVar("_Self", bound="Client")
_Page = TypeVar("_Page", v1.MatchList, v1.SubmissionList)

_PIECE_BYTES = 1 << 20
_MOST_UPLOAD_BYTES = 32 << 20
_PAGE = 200

# Every generator of results that is still in use, with the connection that it plays on.
_plays: weakref.WeakKeyDictionary[Any, Connection] = weakref.WeakKeyDictionary()


@atexit.register
def _leave(connection: Connection | None = None) -> None:
    """At exit this cannot be left to the collector, which runs when gRPC's threads are gone."""
    for results, used in list(_plays.items()):
        if connection in (None, used) and not results.gi_running:
            results.close()


class Client:
    """Plays, watches and queries. Every refusal is an ArenaError.

    Playing and uploading get an account by themselves, where registration is open.
    """

    def __init__(self, server: str = "") -> None:
        """Connects to HOST:PORT, tls://HOST:PORT or plain://HOST:PORT.

        By default that is $ARENA_SERVER, the last login or 127.0.0.1:7420. The token is
        $ARENA_TOKEN, or else the saved one.
        """
        self._connection = Connection(server)
        self._call = self._connection.call

    def close(self) -> None:
        """Leaves any matches that are still running, and disconnects."""
        _leave(self._connection)
        self._connection.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def info(self) -> v1.Info:
        return self._connection.info

    def play(
        self,
        ladder: str,
        bot: Bot,
        *,
        name: str,
        version: str = "",
        matches: int = 1,
        parallel: int = 1,
        practice: v1.Practice | None = None,
    ) -> Generator[v1.Result, None, None]:
        """Plays while it is iterated over, and yields each result. `matches=0` has no end.

        All seats think on the calling thread, in turn. A dropped stream is resumed, for up to
        30 s. Closing the generator ends the running seats as `disconnected`, and so does an
        exception in a bot, whose own seat has `crashed`.
        """
        join = v1.Join(
            ladder=ladder,
            bot=name,
            version=version,
            matches=matches or -1,
            parallel=parallel,
            practice=practice,
        )
        results = play(self._connection, bot, join)
        _plays[results] = self._connection
        return results

    def submit_moves(self, ladder: str, moves: str, *, name: str) -> v1.SubmitMovesResponse:
        """Enters the text of a move file on a ladder with a fixed level."""
        self._connection.sign_in()
        request = v1.SubmitMovesRequest(ladder=ladder, bot=name, moves=moves.encode())
        return self._call("SubmitMoves", request, v1.SubmitMovesResponse)

    def upload(
        self, ladder: str, file: str | os.PathLike[str], *, name: str, protocol: str = ""
    ) -> v1.Submission:
        """Sends a source file or an archive, for the arena to build and play."""
        path = Path(file)
        content = read_file(path, _MOST_UPLOAD_BYTES)
        pieces = [v1.UploadRequest(ladder=ladder, bot=name, file_name=path.name, protocol=protocol)]
        for at in range(0, len(content), _PIECE_BYTES):
            pieces.append(v1.UploadRequest(content=content[at:at + _PIECE_BYTES]))
        self._connection.sign_in()
        return self._connection.upload(pieces)

    def get_submission(self, submission_id: str) -> v1.Submission:
        request = v1.GetSubmissionRequest(submission_id=submission_id)
        return self._call("GetSubmission", request, v1.Submission)

    def list_submissions(self, *, ladder: str = "", bot: str = "") -> Iterator[v1.Submission]:
        """Yields this account's submissions, newest first."""
        request = v1.ListSubmissionsRequest(ladder=ladder, bot=bot, limit=_PAGE)
        for page in self._pages("ListSubmissions", request, v1.SubmissionList):
            yield from page.submissions

    def restore_submission(self, submission_id: str) -> v1.Submission:
        """Gives a replaced submission its name's place again."""
        request = v1.GetSubmissionRequest(submission_id=submission_id)
        return self._call("RestoreSubmission", request, v1.Submission)

    def pick_bot(self, ladder: str, bot: str) -> v1.PickBotResponse:
        """Picks this account's bot for the closing round; "" means the best-ranked one."""
        return self._call("PickBot", v1.PickBotRequest(ladder=ladder, bot=bot), v1.PickBotResponse)

    def start_challenge(
        self, ladder: str, rivals: list[str], *, bot: str = "", matches: int = 0
    ) -> v1.Challenge:
        """Queues unranked matches against other uploads. Follow it with `get_challenge`."""
        request = v1.StartChallengeRequest(ladder=ladder, bot=bot, rivals=rivals, matches=matches)
        return self._call("StartChallenge", request, v1.Challenge)

    def get_challenge(self, challenge_id: str) -> v1.Challenge:
        request = v1.GetChallengeRequest(challenge_id=challenge_id)
        return self._call("GetChallenge", request, v1.Challenge)

    def list_challenges(self, ladder: str) -> list[v1.Challenge]:
        request = v1.ListChallengesRequest(ladder=ladder)
        return list(self._call("ListChallenges", request, v1.ChallengeList).challenges)

    def get_tournament(self, ladder: str, name: str) -> v1.Tournament:
        request = v1.GetTournamentRequest(ladder=ladder, name=name)
        return self._call("GetTournament", request, v1.Tournament)

    def list_tournaments(self, ladder: str) -> list[v1.Tournament]:
        request = v1.ListTournamentsRequest(ladder=ladder)
        return list(self._call("ListTournaments", request, v1.TournamentList).tournaments)

    def get_account(self) -> v1.Account:
        return self._call("GetAccount", v1.GetAccountRequest(), v1.Account)

    def watch(
        self, match_id: str | None = None, *, ladder: str | None = None, par_run: bool = False
    ) -> Generator[v1.WatchResponse, None, None]:
        """Yields the views of one match or, without end, of a ladder's matches."""
        request = v1.WatchRequest(match_id=match_id, ladder=ladder, par_run=par_run)
        return self._connection.watch(request)

    def list_ladders(self, *, with_retired: bool = False) -> list[v1.Ladder]:
        request = v1.ListLaddersRequest(with_retired=with_retired)
        return list(self._call("ListLadders", request, v1.LadderList).ladders)

    def get_level(self, ladder: str) -> v1.Setup:
        """A ladder's fixed level."""
        return self._call("GetLevel", v1.GetLevelRequest(ladder=ladder), v1.Setup)

    def get_leaderboard(
        self, ladder: str, *, round: int = 0, offset: int = 0, limit: int = 0
    ) -> v1.Leaderboard:
        request = v1.GetLeaderboardRequest(ladder=ladder, round=round, offset=offset, limit=limit)
        return self._call("GetLeaderboard", request, v1.Leaderboard)

    def get_bot_report(self, ladder: str, bot: str, *, round: int = 0) -> v1.BotReport:
        request = v1.GetBotReportRequest(ladder=ladder, bot=bot, round=round)
        return self._call("GetBotReport", request, v1.BotReport)

    def list_matches(
        self, *, ladder: str = "", bot: str = "", outcome: int = 0, live: bool = False
    ) -> Iterator[v1.Match]:
        """Yields ranked matches, newest first, fetching pages as they are needed."""
        request = v1.ListMatchesRequest(
            ladder=ladder, bot=bot, outcome=outcome, live=live, limit=_PAGE
        )
        for page in self._pages("ListMatches", request, v1.MatchList):
            yield from page.matches

    def get_match(self, match_id: str) -> v1.Match:
        return self._call("GetMatch", v1.MatchRequest(match_id=match_id), v1.Match)

    def get_record(self, match_id: str) -> v1.MatchRecord:
        return self._call("GetRecord", v1.MatchRequest(match_id=match_id), v1.MatchRecord)

    def get_logs(self, match_id: str) -> list[v1.LogEntry]:
        """What this account's bots logged."""
        return list(self._call("GetLogs", v1.MatchRequest(match_id=match_id), v1.Logs).entries)

    def _pages(self, method: str, request: Any, kind: type[_Page]) -> Iterator[_Page]:
        while True:
            page = self._call(method, request, kind)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
