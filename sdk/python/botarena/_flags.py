"""A bot's flags, which are those of `arena play`."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from botarena import v1
from botarena._errors import ArenaError, printable
from botarena._logins import DEFAULT_SERVER, read_file

_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}
_SPAN = r"(\d+\.?\d*|\.\d+)(ms|s|m|h)"
_MOST_INT32 = 2**31 - 1


def _number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"it is a number from {least} to {most}, not {text}")
        return int(text)

    return number


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = printable(text).partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f'it takes KEY=VALUE, not "{key}"')
    return key, value


def _milliseconds(time: str) -> int:
    spans = re.findall(_SPAN, time)
    return round(min(sum(float(count) * _UNIT_MS[unit] for count, unit in spans), _MOST_INT32))


def _clock(text: str) -> v1.Clock:
    times = "".join(text.lower().split()).split(",")
    if times == ["off"]:
        return v1.Clock()
    if len(times) != 4 or not all(re.fullmatch(f"0|({_SPAN})+", time) for time in times):
        raise argparse.ArgumentTypeError(
            'a clock is "off" or READY,FIRST,FRAME,BANK with units, such as 10s,1s,50ms,1s, '
            f'not "{printable(text)}"'
        )
    ready, first, frame, bank = map(_milliseconds, times)
    return v1.Clock(ready_ms=ready, first_frame_ms=first, frame_ms=frame, bank_ms=bank)


def parse_flags(program: Path, game: str, ladder: str) -> argparse.Namespace:
    """Exits on `--help` and on bad usage."""
    parser = argparse.ArgumentParser(
        description=f"A bot that plays {game} on Bot Arena.",
        epilog=f"Example: python3 {program.name} --name hopper --matches 10",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--server", metavar="HOST:PORT", default="",
        help=f"Or tls://HOST:PORT ($ARENA_SERVER, the last login, or {DEFAULT_SERVER})")
    add("--ladder", metavar="NAME", default=ladder, help="Where to play (%(default)s)")
    add("--name", type=printable, default=program.stem, help="The bot's name (%(default)s)")
    add("--bot-version", metavar="V", type=printable,
        help="Results are kept by version (a hash of the program)")
    add("--matches", metavar="N", type=_number(0, _MOST_INT32), default=1,
        help="How many to play; 0 for no end (1)")
    add("--parallel", metavar="N", type=_number(1, 1024), default=1, help="How many at once (1)")
    add("--practice", action="store_true", help="Play unranked. The flags below need this")
    level = parser.add_mutually_exclusive_group().add_argument
    level("--level", metavar="FILE", type=Path, help="A level file")
    level("--seed", metavar="N", type=_number(-(2**63), 2**63 - 1),
          help="Generate the level from this seed")
    add("--set", metavar="KEY=VALUE", type=_setting, action="append", default=[],
        help="Set a game's option; see `arena games`")
    add("--clock", metavar="SPEC", type=_clock,
        help="READY,FIRST,FRAME,BANK, such as 10s,1s,50ms,1s, or off")
    add("--opponent", metavar="BOT", type=printable, action="extend", nargs="+",
        help="For another seat: builtin:NAME or self")
    add("--room", metavar="NAME", type=printable, help="Wait for friends who name the same room")
    add("--par", action="store_true", help="Have par computed")
    add("--unrecorded", action="store_true", help="Have nothing stored")
    return parser.parse_args()


def practice_of(flags: argparse.Namespace) -> v1.Practice | None:
    practice = v1.Practice(
        options=dict(flags.set),
        seed=flags.seed,
        level_file=flags.level and read_file(flags.level),
        clock=flags.clock,
        opponents=flags.opponent,
        room=flags.room,
        unrecorded=flags.unrecorded,
        with_par=flags.par,
    )
    if flags.practice:
        return practice
    if practice.ByteSize():
        raise ArenaError(
            "in ranked play the ladder chooses the level, the options, the clock and the company; "
            "add --practice"
        )
    return None
