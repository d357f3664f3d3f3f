"""A bot as a command that connects to a server."""

import argparse
import hashlib
import signal
import sys
import sysconfig
from pathlib import Path

from botarena import v1
from botarena._bot import Bot
from botarena._client import Client
from botarena._errors import ArenaError, printable
from botarena._flags import parse_flags, practice_of

_VERSION_DIGITS = 12
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


def _hash_of_program(program: Path) -> str:
    """Of the script, and of the modules that it has imported, except installed ones."""
    installed = {Path(sysconfig.get_path("stdlib")), Path(__file__).parent}
    files = {program.resolve()}
    for module in list(sys.modules.values()):
        file = Path(getattr(module, "__dict__", {}).get("__file__") or program)
        if installed.isdisjoint(file.parents) and _PACKAGE_FOLDERS.isdisjoint(file.parts):
            files.add(file.resolve())
    digests = [hashlib.sha256(file.read_bytes()).digest() for file in files if file.is_file()]
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:_VERSION_DIGITS]


def _score_of(scored: v1.SeatResult | v1.Par) -> str:
    exact = scored.exact_score if scored.HasField("exact_score") else scored.score
    return str(exact).removesuffix(".0")


def _describe_seat(seat: v1.SeatResult, has_rivals: bool) -> str:
    place = f"#{seat.rank} " if has_rivals and seat.rank else ""
    words = f"{place}{seat.bot} {v1.Outcome.Name(seat.outcome).removeprefix('OUTCOME_').lower()}"
    if seat.outcome == v1.OUTCOME_FINISHED:
        return f"{words} with {_score_of(seat)}"
    has_score = seat.score or (has_rivals and seat.outcome != v1.OUTCOME_VOID)
    score = f" with {_score_of(seat)}" if has_score else ""
    return f"{words} at frame {seat.frame}{score} ({seat.reason})"


def _describe(match: v1.Match) -> str:
    seats = sorted(match.seats, key=lambda seat: seat.rank)
    parts = [_describe_seat(seat, len(seats) > 1) for seat in seats]
    if match.HasField("par"):
        parts.append(f"par {_score_of(match.par)}{' (optimal)' if match.par.optimal else ''}")
    return printable(f"{match.id}  {', '.join(parts)}")


def _play(game: str, bot: Bot, program: Path, flags: argparse.Namespace) -> None:
    practice = practice_of(flags)
    with Client(flags.server) as client:
        ladder = client._connection.find_ladder(flags.ladder)
        if game != ("text" if ladder.HasField("own_game") else ladder.game):
            raise ArenaError(f"this bot plays only {game}, and {ladder.name} is for {ladder.game}")
        for result in client.play(
            ladder.name,
            bot,
            name=flags.name,
            version=flags.bot_version or _hash_of_program(program),
            matches=flags.matches,
            parallel=flags.parallel,
            practice=practice,
        ):
            print(_describe(result.match), flush=True)


def main(game: str, ladder: str, bot: Bot) -> int:
    """Returns the exit status."""
    program = Path(sys.argv[0])
    flags = parse_flags(program, game, ladder)
    # These leave as Ctrl-C does. Under nohup a hangup stays ignored.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        _play(game, bot, program, flags)
    except KeyboardInterrupt:
        pass
    except ArenaError as error:
        # The server checks a level file, and does not know its name.
        words = str(error)
        if flags.level and words.startswith("the level: "):
            words = words.replace("the level", printable(str(flags.level)), 1)
        print(f"{program.name}: {words}", file=sys.stderr)
        return 2 if error.code == "INVALID_ARGUMENT" else 1
    return 0
