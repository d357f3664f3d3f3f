"""Write a bot for Bot Arena, play it, watch and query.

The messages are in `botarena.v1`, and in a module named after each game. Modules and names that
begin with an underscore are internal.
"""

from typing import TYPE_CHECKING, NoReturn

from botarena import _borrow, _child  # noqa: F401
from botarena._bot import Bot, check_game, resign
from botarena._errors import ArenaError

__all__ = ["ArenaError", "Bot", "Client", "resign", "run_bot"]
__version__ = "0.2.0"

# Already here, so that a bot may print while it loads.
_to_arena = _child.claim_standard_output()

# gRPC is slow to load, and a sandbox may not have it.
if TYPE_CHECKING:
    from botarena._client import Client
else:

    def __getattr__(name: str) -> type:
        if name != "Client":
            raise AttributeError(f"module 'botarena' has no attribute {name!r}")
        from botarena._client import Client

        return Client


def run_bot(game: str, bot: Bot) -> NoReturn:
    """A bot's whole `main`: reads the flags, plays on a server, prints each result and exits.

    Started by `arena match --bot` or as a submission, it plays over standard input and output.
    `game` is "text" for any own game. A ladder's name, such as "maze-race", will do too.
    """
    ladder, game = game, game.partition("-")[0]
    check_game(game)
    _child.refuse_plain_text()
    if _to_arena is not None:
        raise SystemExit(_child.serve(game, bot, _to_arena))
    from botarena._command import main

    raise SystemExit(main(game, ladder, bot))
