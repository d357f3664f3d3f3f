"""What goes wrong, and text that is safe to show."""

from collections.abc import Iterable

# Control codes, line separators, and the marks that reorder a line.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
# Surrogates stand for bytes of a command line that are not UTF-8.
_UNPRINTABLE = dict.fromkeys((*_CONTROLS, *range(0xDC80, 0xDD00)), "\ufffd")


def printable(text: str) -> str:
    return text.translate(_UNPRINTABLE)


class ArenaError(Exception):
    """A refusal, bad input, or a server out of reach.

    `code` is the name of a gRPC status code, such as "NOT_FOUND".
    """

    def __init__(self, message: str, code: str = "INVALID_ARGUMENT") -> None:
        super().__init__(printable(message))
        self.code = code


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    return f'unknown {kind} "{name}"; choose from {", ".join(valid)}'
