"""What `arena` saves under $XDG_CONFIG_HOME/botarena. See docs/commands.md."""

import contextlib
import dataclasses
import hashlib
import ipaddress
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from botarena._errors import ArenaError

DEFAULT_SERVER = "127.0.0.1:7420"
_ADDRESS = re.compile(r"(tls://|plain://)?(?:([\w.-]+)|\[([\w.:-]+)\]):(\d{1,5})", re.ASCII)


def _environment(name: str) -> str:
    return os.environ.get(name, "").strip()


def _folder() -> Path:
    """The last part is the version of the layout."""
    return Path(_environment("XDG_CONFIG_HOME") or Path.home() / ".config", "botarena", "v1")


def read_file(path: Path, most_bytes: int = 1 << 20) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise ArenaError(f"{path}: {error.strerror}") from None
    if len(content) > most_bytes:
        raise ArenaError(f"{path}: the file is larger than the limit of {most_bytes} bytes")
    return content


def _read_text(path: Path) -> str:
    return read_file(path).decode("utf-8-sig", "replace")


@dataclasses.dataclass
class Endpoint:
    """A server, and how to reach it."""

    host: str
    port: int
    tls: bool
    # PEM certificates to trust. If empty, gRPC's usual ones are.
    ca: bytes = b""
    # Its user has said that tokens may go there without TLS.
    plain: bool = False

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.IPv4Address(self.host).is_loopback
        except ValueError:
            return self.host in ("localhost", "::1")

    @property
    def is_safe_for_tokens(self) -> bool:
        return self.tls or self.plain or self.is_loopback

    def check_safe_for_tokens(self) -> None:
        if not self.is_safe_for_tokens:
            raise ArenaError(
                f"a token would go to {self.address} in the clear. If that server has TLS, write "
                f"tls://{self.address}; if it has none and you trust the network, write "
                f"plain://{self.address}",
                "FAILED_PRECONDITION",
            )

    def __str__(self) -> str:
        return ("tls://" if self.tls else "plain://" if self.plain else "") + self.address


def find_endpoint(server: str) -> Endpoint:
    """`server` or else $ARENA_SERVER, the last login or the default, with its saved TLS."""
    last_login = _folder() / "server"
    server = server or _environment("ARENA_SERVER")
    server = server or (_read_text(last_login) if os.path.exists(last_login) else DEFAULT_SERVER)
    parts = _ADDRESS.fullmatch(server.strip().lower())
    if parts is None or int(parts[4]) > 65535:
        raise ArenaError(
            f'an address is HOST:PORT, such as {DEFAULT_SERVER}, not "{server.strip()[:60]}"'
        )
    endpoint = Endpoint(parts[2] or parts[3], int(parts[4]), tls=parts[1] == "tls://")
    plain_file = _folder() / "plain" / f"{endpoint.host}-{endpoint.port}"
    endpoint.plain = parts[1] == "plain://" or os.path.exists(plain_file)
    # A token that was saved over TLS is never sent in the clear.
    ca_file = _folder() / "tls" / f"{endpoint.host}-{endpoint.port}.pem"
    if os.path.exists(ca_file):
        endpoint.tls, endpoint.ca = True, read_file(ca_file)
    return endpoint


def _clean_token(text: str, source: object) -> str:
    token = text.removeprefix("\ufeff").strip()
    if not re.fullmatch(r"[!-~]{1,256}", token):
        raise ArenaError(f"{source}: a token is one word of ASCII letters and digits")
    return token


def _name_for_arena(arena_id: str) -> str:
    return hashlib.sha256(arena_id.encode()).hexdigest()[:16]


def find_key(endpoint: Endpoint, arena_id: str) -> str:
    """The key by which a running server knows its own user. Empty for any other server."""
    path = _folder() / "keys" / f"{_name_for_arena(arena_id)}-{endpoint.port}"
    if not endpoint.is_loopback or not os.path.exists(path):
        return ""
    return _clean_token(_read_text(path), path)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The lock that `arena` takes. On Windows a rename, which never replaces, does its work."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


class SavedToken:
    """The token for one arena. Another database at the same address has another."""

    def __init__(self, endpoint: Endpoint, arena_id: str) -> None:
        host = "loopback" if endpoint.is_loopback else endpoint.host
        self._path = _folder() / "tokens" / f"{host}-{_name_for_arena(arena_id)}"

    def read(self) -> str:
        """$ARENA_TOKEN overrides it. Empty if there is neither."""
        if given := _environment("ARENA_TOKEN"):
            return _clean_token(given, "ARENA_TOKEN")
        if not os.path.exists(self._path):
            return ""
        return _clean_token(_read_text(self._path), self._path)

    def read_or_make(self, make: Callable[[], str]) -> str:
        """Programs that start together end up with one account."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self._path.parent):
                if not self.read():
                    self._write(_clean_token(make(), "the server's token"))
        except OSError as error:
            raise ArenaError(f"{self._path}: {error.strerror}") from None
        return self.read()

    def _write(self, token: str) -> None:
        descriptor, draft = tempfile.mkstemp(dir=self._path.parent)  # For its owner alone.
        with open(descriptor, "w") as file:
            print(token, file=file)
        try:
            os.rename(draft, self._path)
        except FileExistsError:
            os.remove(draft)
