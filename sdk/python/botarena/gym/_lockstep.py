"""Matches on one stream that all move together, each in a slot that the next one takes over."""

import weakref
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from botarena import v1
from botarena._bot import resign
from botarena._connection import Connection
from botarena._errors import ArenaError
from botarena._session import Session
from botarena.gym._tasks import Task

# A start's `random_seed` is the level's seed plus a stride for each seat, modulo this. That tells
# the matches apart.
_RANDOM_SEEDS, _SEAT_STRIDE = 2**32, 0x9E3779B9
_ENDS_BY_RULE = (v1.OUTCOME_FINISHED, v1.OUTCOME_LOST, v1.OUTCOME_ILLEGAL_MOVE)
_GIVE_UP = resign("the environment was reset")


class Lockstep:
    """Levels come in the order of their seeds, and go to the slots in order, so a run repeats."""

    def __init__(
        self,
        kind: type[Task],
        slots: int,
        server: str,
        ladder: str,
        options: Mapping[str, object],
        opponents: Sequence[str],
    ) -> None:
        self._connection = Connection(server)
        self._game = kind.game
        self._join = v1.Join(
            ladder=self._find_ladder(ladder or kind.ladder),
            bot="gymnasium",
            matches=-1,
            practice=v1.Practice(options=_settle(kind, options), clock=v1.Clock(), unrecorded=True),
        )
        self._join.practice.opponents.extend(opponents)
        self._session: Session | None = None
        self.task = kind(self._first_start())
        self._join.parallel = slots
        # By slot, the game's start, the envelope of its newest frame, and the task's view of that.
        self._starts: list[Any] = [None] * slots
        self._envelopes = [v1.Frame()] * slots
        self.frames: list[Any] = [None] * slots
        # By slot, the result of a match that ended in the last step.
        self.ended: dict[int, v1.SeatResult] = {}
        # By slot, the seed of a match that began in the last step or reset.
        self.began: dict[int, int] = {}

    @property
    def playing(self) -> bool:
        return self._session is not None

    def begin(self, seed: int) -> None:
        """Starts afresh, with levels from this seed upwards."""
        self._open(seed)
        self._exchange({}, range(len(self.frames)))

    def renew(self) -> None:
        """Gives up the running matches, and goes on to the next levels."""
        moves = [_GIVE_UP] * len(self.frames)
        self._exchange(self._post(moves), range(len(self.frames)))
        self.ended = {}

    def step(self, moves: Sequence[v1.Move], cut: Collection[int] = ()) -> list[float]:
        """Returns the rewards. A slot that had ended or is `cut` gets a new match, and none."""
        before = self.frames.copy()
        if cut:
            moves = [_GIVE_UP if slot in cut else move for slot, move in enumerate(moves)]
        self._exchange(self._post(moves), sorted({*self.ended, *cut}))
        for slot in cut:
            self.ended.pop(slot, None)
        rewards = list(map(self.task.reward, before, self.frames))
        for slot in self.began:
            rewards[slot] = 0
        for slot, result in self.ended.items():
            rewards[slot] = self.task.last_reward(before[slot], result)
        return rewards

    def leave(self) -> None:
        """Ends the running matches, and the stream."""
        if self._session is not None:
            self._session = None
            self._leave_session()

    def close(self) -> None:
        self.leave()
        self._connection.close()

    def _find_ladder(self, name: str) -> str:
        ladder = self._connection.find_ladder(name)
        if ladder.game != self._game:
            raise ArenaError(f"{ladder.name} is a ladder for {ladder.game}, not for {self._game}")
        return ladder.name

    def _first_start(self) -> Any:
        """Has the server check the options, and say what size they make the board."""
        session = self._open(0)
        try:
            while not (starts := _receive(session).starts):
                pass
            return getattr(starts[0], self._game)
        finally:
            self.leave()

    def _open(self, seed: int) -> Session:
        self.leave()
        self._next_seed = self._join.practice.seed = _wrapped(seed)
        self._session = Session(self._connection, self._join)
        # With no clock, the server would otherwise keep the matches for an hour.
        self._leave_session = weakref.finalize(self, self._session.leave)
        # By seat, the start of a match with no frame yet; and by seed, that and its first frame.
        self._starting: dict[int, v1.Start] = {}
        self._waiting: dict[int, tuple[v1.Start, v1.Frame]] = {}
        return self._session

    def _post(self, moves: Sequence[v1.Move]) -> dict[int, int]:
        """Returns the slots that have moved, by seat."""
        assert self._session is not None
        new_move, moved = self._session.new_move, {}
        for slot, (envelope, chosen) in enumerate(zip(self._envelopes, moves, strict=True)):
            if slot not in self.ended:
                seat_id = envelope.seat_id
                move = new_move(seat_id)
                move.MergeFrom(chosen)
                move.seat_id = seat_id
                move.frame = envelope.number
                moved[seat_id] = slot
        return moved

    def _exchange(self, moved: dict[int, int], vacant: Iterable[int]) -> None:
        """Waits for a frame or a result for each move, and for a match for each vacant slot."""
        assert self._session is not None
        self.ended = {}
        self.began = {slot: _wrapped(self._next_seed + n) for n, slot in enumerate(vacant)}
        self._next_seed += len(self.began)
        try:
            while moved:
                self._take(self._session, moved)
            for slot, seed in self.began.items():
                while seed % _RANDOM_SEEDS not in self._waiting:
                    self._take(self._session, moved)
                start, envelope = self._waiting.pop(seed % _RANDOM_SEEDS)
                self._starts[slot] = getattr(start, self._game)
                self._show(slot, envelope)
        except BaseException:
            self.leave()  # Half a step cannot be taken up again.
            raise

    def _show(self, slot: int, envelope: v1.Frame) -> None:
        self._envelopes[slot] = envelope
        self.frames[slot] = self.task.own_view(self._starts[slot], getattr(envelope, self._game))

    def _take(self, session: Session, moved: dict[int, int]) -> None:
        response = _receive(session)
        for start in response.starts:
            self._starting[start.seat_id] = start
            session.ready(start.seat_id)
        for envelope in response.frames:
            seat_id = envelope.seat_id
            if (slot := moved.pop(seat_id, None)) is not None:
                self._show(slot, envelope)
            elif seat_id in self._starting:
                start = self._starting.pop(seat_id)
                seed = start.random_seed - start.seat * _SEAT_STRIDE
                self._waiting[seed % _RANDOM_SEEDS] = start, envelope
        for result in response.results:
            seat = result.match.seats[result.seat]
            if seat.outcome not in _ENDS_BY_RULE:
                raise ArenaError(f"a match was cut short: {seat.reason}", "ABORTED")
            self.ended[moved.pop(result.seat_id)] = seat


def _wrapped(seed: int) -> int:
    """A level's seed is a signed number of 64 bits."""
    return (seed + 2**63) % 2**64 - 2**63


def _settle(kind: type[Task], options: Mapping[str, object]) -> dict[str, str]:
    given = {name.strip().lower(): str(value).strip() for name, value in options.items()}
    for name, value in kind.options.items():
        if given.setdefault(name, value).lower() != value:
            raise ArenaError(f"this environment needs {name}={value}")
    return given


def _receive(session: Session) -> v1.PlayResponse:
    response = session.receive()
    if response is None:
        raise ArenaError("the server ended the stream", "UNAVAILABLE")
    return response
