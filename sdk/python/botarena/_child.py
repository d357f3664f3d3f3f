"""The bot's end of the `json` protocol, over standard input and output."""

import json
import os
import sys
from typing import Any, BinaryIO, TypeVar

from google.protobuf.message import Message

from botarena import v1
from botarena._bot import Bot, resign, seat
from botarena._errors import ArenaError

_Read = TypeVar("_Read", bound=Message)


def claim_standard_output() -> BinaryIO | None:
    """In a child of the arena, gives the way to it, and makes all else that is printed a log."""
    if os.environ.get("ARENA_PROTOCOL", "").strip() != "json":
        return None
    to_arena = open(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return to_arena


def refuse_plain_text() -> None:
    """An own game's default protocol does not say where a frame ends."""
    if os.environ.get("ARENA_PROTOCOL", "").strip() == "text":
        raise SystemExit(
            "a bot made with the SDK speaks json, not text; write json:COMMAND, "
            "or submit it with --protocol json"
        )


def _read(kind: type[_Read]) -> _Read | None:
    """None at the end of the input."""
    for line in sys.stdin.buffer:
        if line.strip():
            return _parse(line, kind)
    return None


def _parse(line: bytes, kind: type[_Read]) -> _Read:
    try:
        # Several times faster than json_format, but it refuses the fields of a newer arena.
        return kind(**json.loads(line))
    except (TypeError, ValueError):
        from google.protobuf import json_format

        try:
            return json_format.Parse(line, kind(), ignore_unknown_fields=True)
        except (json_format.ParseError, TypeError, ValueError) as error:
            raise ArenaError(f"a line of input is not a {kind.__name__}: {error}") from None


def _plain(value: Any) -> Any:
    """What `json` writes for a message, or for a repeated field."""
    if isinstance(value, Message):
        return {field.name: item for field, item in value.ListFields()}
    return list(value)


_encode = json.JSONEncoder(default=_plain, check_circular=False).encode


def _play(game: str, bot: Bot, to_arena: BinaryIO) -> None:
    def write(answer: object) -> None:
        to_arena.write(_encode(answer).encode() + b"\n")
        to_arena.flush()

    start = _read(v1.Start)
    if start is None:
        raise ArenaError("the input ended before the match's Start")
    if not start.HasField(game):
        write(resign(f"this bot plays only {game}"))
        return
    answer = seat(bot, start)
    write({"ready": True})
    while (frame := _read(v1.Frame)) is not None:
        move = v1.Move()
        answer(frame, move)
        move.frame = frame.number
        write(move)


def serve(game: str, bot: Bot, to_arena: BinaryIO) -> int:
    """Plays one match, and returns the exit status."""
    try:
        _play(game, bot, to_arena)
    except ArenaError as error:
        print(f"{os.path.basename(sys.argv[0])}: {error}", file=sys.stderr)
        return 2
    return 0
