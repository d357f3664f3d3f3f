"""The gRPC channel to an arena, and the account on it."""

import contextlib
import os
import weakref
from collections.abc import Generator, Iterator
from typing import Any, TypeVar

from google.protobuf.message import Message

from botarena import v1
from botarena._errors import ArenaError, unknown_name
from botarena._logins import Endpoint, SavedToken, find_endpoint, find_key

# gRPC reads this as it loads. Every failure that it would print comes back as an error too.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
import grpc  # noqa: E402

_Response = TypeVar("_Response", bound=Message)

_SERVICE = "/botarena.v1.Arena/"
_CALL_SECONDS = 30
# For the calls that may carry megabytes.
_TRANSFER_SECONDS = dict.fromkeys(("SubmitMoves", "GetRecord", "GetLogs"), 600)
# A connection that dies in silence is noticed within the default bank.
_PLAY_OPTIONS = {
    "grpc.keepalive_time_ms": 2000,
    "grpc.keepalive_timeout_ms": 2000,
    "grpc.http2.ping_timeout_ms": 2000,
}
_CALL_OPTIONS = {
    # A ping waits behind all that is on its way, so one during a slow upload would end it. gRPC
    # also gives the timeout to TCP, which finds a dead link whenever we send.
    "grpc.keepalive_time_ms": 300_000,
    "grpc.keepalive_timeout_ms": 30_000,
    "grpc.http2.ping_timeout_ms": 600_000,
    # So that a playing bot holds only one of the server's connections.
    "grpc.client_idle_timeout_ms": 10_000,
}
_SHARED_OPTIONS = {
    "grpc.http2.max_pings_without_data": 0,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.use_local_subchannel_pool": 1,
    # Streams are resumed, not retried, and the retry layer costs every message.
    "grpc.enable_retries": 0,
    "grpc.max_receive_message_length": 512 << 20,
}


def _open_channel(endpoint: Endpoint, own_options: dict[str, int]) -> Any:
    target = f"dns:///{endpoint.address}"
    options = [*_SHARED_OPTIONS.items(), *own_options.items()]
    options.append(("grpc.enable_http_proxy", int(not endpoint.is_loopback)))
    if endpoint.tls:
        credentials = grpc.ssl_channel_credentials(endpoint.ca or None)
        return grpc.secure_channel(target, credentials, options)
    return grpc.insecure_channel(target, options)


def _first_set(*names: str) -> tuple[str, str]:
    """The name and the value of the first variable that is set, even if to nothing."""
    return next(((name, os.environ[name]) for name in names if name in os.environ), ("", ""))


def _proxy_variable(endpoint: Endpoint) -> str:
    """The name of the variable whose proxy gRPC uses, if any. Its value may hold a password."""
    name, proxy = _first_set("grpc_proxy", "https_proxy", "http_proxy")
    exempt = _first_set("no_grpc_proxy", "no_proxy")[1].lower().replace(",", " ").split()
    is_direct = endpoint.is_loopback or endpoint.host.lower().endswith(tuple(exempt))
    # gRPC passes over a proxy of any other scheme.
    return name if proxy.startswith("http://") and not is_direct else ""


def _unreachable(endpoint: Endpoint, cause: ArenaError) -> ArenaError:
    where = str(endpoint)
    if proxy := _proxy_variable(endpoint):
        where += f" through the proxy in ${proxy}. To go directly, add {endpoint.host} to $no_proxy"
    how = (
        "with a certificate that you trust (arena login --ca) and that names this host"
        if endpoint.tls
        else "without TLS (else write tls://HOST:PORT)"
    )
    return ArenaError(
        f"cannot reach an arena at {where}. Is arena-server running there, {how}? ({cause})",
        "UNAVAILABLE",
    )


def _serialize(message: Message | bytes) -> bytes:
    return message if isinstance(message, bytes) else message.SerializeToString()


class Connection:
    """Every failure is an ArenaError."""

    # Each that is open, with the process that opened it.
    _open: "weakref.WeakKeyDictionary[Connection, int]" = weakref.WeakKeyDictionary()

    def __init__(self, server: str) -> None:
        if any(pid != os.getpid() for pid in self._open.values()):
            raise ArenaError(
                "this process was forked while a client or an environment was open, and gRPC "
                "would hang. Close that first, or start processes with 'spawn', as in "
                "make_vec(..., vector_kwargs={'context': 'spawn'})"
            )
        endpoint = self._endpoint = find_endpoint(server)
        self._channel = _open_channel(endpoint, _CALL_OPTIONS)
        self._play_channel = _open_channel(endpoint, _PLAY_OPTIONS)
        self._open[self] = os.getpid()
        self._token = self._key = ""
        try:
            self.info = self.call("GetInfo", v1.GetInfoRequest(), v1.Info)
            self._key = find_key(endpoint, self.info.arena_id)
            if self._key:  # The server tells its own user otherwise of registration.
                self.info = self.call("GetInfo", v1.GetInfoRequest(), v1.Info)
        except ArenaError as error:
            self.close()
            raise _unreachable(endpoint, error) from None
        self._saved_token = SavedToken(endpoint, self.info.arena_id)
        self._token = self._saved_token.read()

    def close(self) -> None:
        self._channel.close()
        self._play_channel.close()
        self._open.pop(self, None)

    def greet_again(self) -> None:
        """Takes up the new key of a server that has restarted."""
        if self.call("GetInfo", v1.GetInfoRequest(), v1.Info).arena_id != self.info.arena_id:
            where = self._endpoint
            raise ArenaError(f"another arena now answers at {where}", "FAILED_PRECONDITION")
        self._key = find_key(self._endpoint, self.info.arena_id)

    def sign_in(self) -> None:
        """If there is no token yet, registers an account and saves its token."""
        self._endpoint.check_safe_for_tokens()
        self._token = self._token or self._saved_token.read_or_make(
            lambda: self.call("Register", v1.RegisterRequest(), v1.Token).token
        )

    def find_ladder(self, name: str) -> v1.Ladder:
        ladders = self.call("ListLadders", v1.ListLaddersRequest(), v1.LadderList).ladders
        for ladder in ladders:
            if ladder.name.lower() == name.lower():
                return ladder
        raise ArenaError(unknown_name("ladder", name, (each.name for each in ladders)), "NOT_FOUND")

    def call(self, method: str, request: Message, response: type[_Response]) -> _Response:
        seconds = _TRANSFER_SECONDS.get(method, _CALL_SECONDS)
        return self._finish(self._channel.unary_unary, method, request, response, seconds)

    def upload(self, pieces: list[v1.UploadRequest]) -> v1.Submission:
        kind = self._channel.stream_unary
        try:
            return self._finish(kind, "Upload", iter(pieces), v1.Submission, None)
        except ArenaError as error:
            # An arena refuses with a sentence. A proxy resets the stream, or answers 413.
            if "RST_STREAM" not in str(error) and "status: 413" not in str(error):
                raise
            raise ArenaError(
                "the upload was cut off, most likely by a proxy in front of the arena that limits "
                "its size. Ask the organiser to raise that limit, which in nginx is "
                f"client_max_body_size, 1 MB by default ({error})",
                error.code,
            ) from None

    def watch(self, request: v1.WatchRequest) -> Generator[v1.WatchResponse, None, None]:
        """Passes over heartbeats."""
        news = self._read(self._channel.unary_stream, "Watch", request, v1.WatchResponse, None)
        with contextlib.closing(news):
            yield from (each for each in news if each.views or each.ListFields())

    def play(
        self, requests: Iterator[bytes], seconds: float | None = None
    ) -> Generator[v1.PlayResponse, None, None]:
        """gRPC takes encoded PlayRequests on a thread of its own. Closing the result cancels."""
        kind = self._play_channel.stream_stream
        return self._read(kind, "Play", requests, v1.PlayResponse, seconds)

    def _refusal(self, error: Any) -> ArenaError:
        """Raises an error of its own if the cause is a token that was held back."""
        if error.code() == grpc.StatusCode.UNAUTHENTICATED:
            self._endpoint.check_safe_for_tokens()
        return ArenaError(error.details() or error.code().name, error.code().name)

    def _start(
        self, kind: Any, method: str, request: object, response: Any, seconds: float | None
    ) -> Any:
        metadata = [("arena-key", self._key)] if self._key else []
        if self._token and self._endpoint.is_safe_for_tokens:
            metadata.append(("authorization", f"Bearer {self._token}"))
        invoke = kind(_SERVICE + method, _serialize, response.FromString)
        return invoke(request, timeout=seconds, metadata=metadata)

    def _finish(
        self,
        kind: Any,
        method: str,
        request: object,
        response: type[_Response],
        seconds: float | None,
    ) -> _Response:
        try:
            answer: _Response = self._start(kind, method, request, response, seconds)
        except grpc.RpcError as error:
            raise self._refusal(error) from None
        return answer

    def _read(
        self,
        kind: Any,
        method: str,
        request: object,
        response: type[_Response],
        seconds: float | None,
    ) -> Generator[_Response, None, None]:
        call = self._start(kind, method, request, response, seconds)
        try:
            yield from call
        except grpc.RpcError as error:
            raise self._refusal(error) from None
        finally:
            call.cancel()
