"""Makes a function or a class that knows one game into the player of a seat."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from botarena import v1
from botarena._errors import ArenaError, unknown_name

#: A function `play(start, frame)` that returns the game's move, or a class with `__init__(start)`
#: and `play(frame)`, of which each match gets an object.
Bot = Callable[..., Any]

_GAMES = [field.name for field in v1.Start.DESCRIPTOR.oneofs_by_name["game"].fields]


def resign(reason: str) -> v1.Move:
    """What a bot returns to give up. The reason is public."""
    return v1.Move(resign=v1.Resignation(reason=reason))


def check_game(game: str) -> None:
    if game not in _GAMES:
        raise ArenaError(unknown_name("game", game, _GAMES))


def _wants_envelope(method: Any) -> bool:
    """Whether it needs two arguments after `self`. `inspect` is too slow to import."""
    while hasattr(method, "__wrapped__"):
        method = method.__wrapped__
    code = getattr(method, "__code__", None)
    return code is not None and code.co_argcount - len(method.__defaults__ or ()) == 3


def seat(bot: Any, start: v1.Start) -> Callable[[v1.Frame, v1.Move], None]:
    """Gets `bot` ready. The result answers a frame, by filling in an empty move."""
    game = str(start.WhichOneof("game"))
    own_start = getattr(start, game)
    move_class = type(getattr(v1.Move(), game))
    play: Callable[[v1.Frame], Message]
    if not isinstance(bot, type):
        def play(frame: v1.Frame) -> Any:
            return bot(own_start, getattr(frame, game))
    else:
        whole = _wants_envelope(getattr(bot, "__init__"))
        method = (bot(own_start, start) if whole else bot(own_start)).play
        if _wants_envelope(method):
            def play(frame: v1.Frame) -> Any:
                return method(getattr(frame, game), frame)
        else:
            def play(frame: v1.Frame) -> Any:
                return method(getattr(frame, game))

    def answer(frame: v1.Frame, move: v1.Move) -> None:
        chosen = play(frame)
        if type(chosen) is move_class:
            getattr(move, game).MergeFrom(chosen)
        elif type(chosen) is v1.Move:
            move.MergeFrom(chosen)
        else:
            raise TypeError(f"a bot returns a botarena.{game}.Move, not {chosen!r}")

    return answer
