"""A Play stream that resumes by itself."""

import contextlib
import logging
import queue
import time
from collections.abc import Generator, Iterator

from botarena import v1
from botarena._connection import Connection
from botarena._errors import ArenaError

_RESUME_SECONDS = 30
_RETRY_SECONDS = 0.05
_LEAVE_SECONDS = 5
# The connection failed, as opposed to the server refusing.
DROPS = ("UNAVAILABLE", "CANCELLED", "INTERNAL", "UNKNOWN")
_FATES = {
    v1.MOVE_FATE_LATE: "the seat was already out",
    v1.MOVE_FATE_REPEATED: "that frame was already answered",
}

_log = logging.getLogger("botarena")


def _together(requests: queue.SimpleQueue[bytes]) -> Iterator[bytes]:
    """Yields all the encoded requests that are waiting as one, until an empty one comes.

    A message costs Python as much as some thirty moves, and without this, matches that have once
    fallen out of step stay in messages of their own.
    """
    while True:
        pieces = [requests.get()]
        pieces += [requests.get() for _ in range(requests.qsize())]
        if not all(pieces):
            return
        # Protobuf reads messages end to end as one, with their lists joined.
        yield b"".join(pieces)


class Session:
    """One Join's matches. Its user sees each start, frame and result once, whatever drops."""

    def __init__(self, connection: Connection, join: v1.Join) -> None:
        connection.sign_in()
        self._connection = connection
        self._resume = v1.Resume()
        self._resumed = False
        self._over = False
        self._farewell = ""
        # It has ended in a way that allows a new Join for the remaining matches.
        self.may_rejoin = False
        self._answers = v1.PlayRequest()
        # For each running seat. It is sent again if its frame comes again.
        self._last_moves: dict[int, v1.Move | None] = {}
        self._open(v1.PlayRequest(join=join))

    @property
    def has_joined(self) -> bool:
        return bool(self._resume.resume_token)

    def receive(self) -> v1.PlayResponse | None:
        """Sends the answers so far, and waits. None after the last result."""
        self.send()
        response = self._next()
        if response is None:
            self._over = True
            if self._farewell:
                raise ArenaError(self._farewell, "UNAVAILABLE")
            return None
        self._farewell, self.may_rejoin = response.farewell, response.rejoin
        if response.resume_token:
            self._resume.resume_token = response.resume_token
        if self._resumed:
            self._answer_repeats(response)
        for dropped in response.dropped:
            why = _FATES.get(dropped.fate, "that frame has not been sent")
            _log.warning("the move for frame %d was dropped: %s", dropped.frame, why)
        for result in response.results:
            self._last_moves.pop(result.seat_id, None)
            self._resume.results_received += 1
        return response

    def ready(self, seat_id: int) -> None:
        self._last_moves[seat_id] = None
        self._answers.ready.add(seat_id=seat_id)

    def new_move(self, seat_id: int) -> v1.Move:
        """An empty move, to fill in whole before the next `send`."""
        move = self._last_moves[seat_id] = self._answers.moves.add()
        return move

    def send(self) -> None:
        if self._answers.moves or self._answers.ready:
            self._requests.put(self._answers.SerializeToString())
            self._answers = v1.PlayRequest()

    def leave(self, *last_moves: v1.Move) -> list[v1.Result]:
        """Ends the seats that are still running, and returns the results that were not seen."""
        self._close()
        results: list[v1.Result] = []
        if not self._over and self._resume.resume_token:
            self._over = True
            self._open(
                v1.PlayRequest(resume=self._resume, moves=last_moves, leave=True), _LEAVE_SECONDS
            )
            # If this fails, the seats end by themselves.
            with contextlib.suppress(ArenaError):
                for response in self._responses:
                    results += response.results
            self._close()
        return results

    def _open(self, opening: v1.PlayRequest, seconds: float | None = None) -> None:
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._requests.put(opening.SerializeToString())
        self._responses: Generator[v1.PlayResponse, None, None] = self._connection.play(
            _together(self._requests), seconds
        )

    def _close(self) -> None:
        self._responses.close()
        self._requests.put(b"")

    def _next(self) -> v1.PlayResponse | None:
        give_up_at = None
        while True:
            try:
                return next(self._responses, None)
            except ArenaError as error:
                self._close()
                if error.code not in DROPS or not self.has_joined:
                    self.may_rejoin = self.has_joined and error.code == "NOT_FOUND"
                    raise
                if give_up_at is None:
                    give_up_at = time.monotonic() + _RESUME_SECONDS
                    _log.warning("the stream dropped (%s); resuming", error)
                elif time.monotonic() > give_up_at:
                    self.may_rejoin = True
                    raise
                else:
                    time.sleep(_RETRY_SECONDS)
                self._resumed = True
                self._open(v1.PlayRequest(resume=self._resume))

    def _answer_repeats(self, response: v1.PlayResponse) -> None:
        """Takes out of `response` what has been answered, and answers it again."""
        for index in reversed(range(len(response.starts))):
            seat_id = response.starts[index].seat_id
            if seat_id in self._last_moves:
                self._answers.ready.add(seat_id=seat_id)
                del response.starts[index]
        for index in reversed(range(len(response.frames))):
            frame = response.frames[index]
            move = self._last_moves.get(frame.seat_id)
            if move is not None and move.frame == frame.number:
                self._answers.moves.append(move)
                del response.frames[index]
