"""Plays a bot's matches on a server."""

import contextlib
import logging
import time
import traceback
from collections.abc import Callable, Generator

from botarena import v1
from botarena._bot import Bot, seat
from botarena._connection import Connection
from botarena._errors import ArenaError
from botarena._progress import Progress
from botarena._session import DROPS, Session

# Answers are sent together, unless that would keep one waiting this long.
_LONGEST_HOLD_SECONDS = 0.002
_LONGEST_LOG = 4096
_REJOIN_SECONDS = 60
_REJOIN_PAUSE_SECONDS = 0.25

_log = logging.getLogger("botarena")


def _crash(seat_id: int, error: Exception) -> v1.Move:
    """The reason is public, so the traceback goes in the log."""
    reason = f"the bot raised {type(error).__name__}"
    log = traceback.format_exc()[-_LONGEST_LOG:].encode(errors="replace").decode()
    return v1.Move(
        seat_id=seat_id, resign=v1.Resignation(reason=reason, outcome=v1.OUTCOME_CRASHED), log=log
    )


class _Player:
    def __init__(self, session: Session, bot: Bot) -> None:
        self._session = session
        self._bot = bot
        self._seats: dict[int, Callable[[v1.Frame, v1.Move], None]] = {}
        # The seat whose bot is running, if any is.
        self.thinking: int | None = None

    def answer(self, response: v1.PlayResponse) -> None:
        session, seats, now = self._session, self._seats, time.perf_counter
        send_at = now() + _LONGEST_HOLD_SECONDS
        for start in response.starts:
            self.thinking = seat_id = start.seat_id
            seats[seat_id] = seat(self._bot, start)
            session.ready(seat_id)
            if now() > send_at:
                session.send()
                send_at = now() + _LONGEST_HOLD_SECONDS
        for frame in response.frames:
            self.thinking = seat_id = frame.seat_id
            move = session.new_move(seat_id)
            seats[seat_id](frame, move)
            move.seat_id = seat_id
            move.frame = frame.number
            if now() > send_at:
                session.send()
                send_at = now() + _LONGEST_HOLD_SECONDS
        self.thinking = None
        session.send()
        for result in response.results:
            seats.pop(result.seat_id, None)


def play(connection: Connection, bot: Bot, wanted: v1.Join) -> Generator[v1.Result, None, None]:
    """Joins again for the remaining matches if the server restarts, or the ladder changes."""
    joins = [wanted]
    give_up_at = 0.0
    is_lost = False
    while joins:
        session = None
        progress = Progress(joins[0])
        try:
            if is_lost:
                time.sleep(_REJOIN_PAUSE_SECONDS)
                connection.greet_again()
            session = Session(connection, joins[0])
            with contextlib.closing(_play_session(session, bot)) as results:
                for result in results:
                    progress.add(result.match)
                    yield result
            del joins[0]
            is_lost = False
        except ArenaError as error:
            is_lost = True
            if session is not None and session.may_rejoin:
                joins[:1] = progress.remaining()
                if joins:
                    _log.warning("%s; joining again", error)
            elif not give_up_at or error.code not in DROPS or (session and session.has_joined):
                raise
            elif time.monotonic() > give_up_at:
                raise ArenaError(f"the server did not come back: {error}", error.code) from None
            else:
                continue
        give_up_at = time.monotonic() + _REJOIN_SECONDS


def _play_session(session: Session, bot: Bot) -> Generator[v1.Result, None, None]:
    player = _Player(session, bot)
    unseen: list[v1.Result] = []
    try:
        while (response := session.receive()) is not None:
            unseen += response.results
            player.answer(response)
            while unseen:
                yield unseen.pop(0)
    except KeyboardInterrupt:
        yield from unseen + session.leave()
        raise
    except Exception as error:
        if player.thinking is not None:
            yield from unseen + session.leave(_crash(player.thinking, error))
        raise
    finally:
        session.leave()
