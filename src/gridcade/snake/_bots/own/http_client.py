"""Requests to a bot that is a web server, by Battlesnake's protocol."""

import json
import socket
import ssl
import sys
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTP_PORT, HTTPS_PORT, HTTPConnection, HTTPException, RemoteDisconnected
from urllib.parse import urlsplit

from gridcade._core.errors import quote
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots.bot import ERROR, UNREACHABLE, BotError, overrun
from gridcade.snake._bots.own.battlesnake import game_state
from gridcade.snake._view import View

GameDetails = tuple[str, int, dict[int, int]]  # Its id, its timeout, and latencies by seat.
_LONGEST_REPLY_KB = 64
_SECOND_ANSWER_TIME = 0.3  # Seconds. Less than a move's, which may be waiting meanwhile.
# What a server may say on an old connection that it is giving up, and a proxy of one that is down.
_STALE = HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_TIMEOUT
_DOWN = HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT


class _Connection(HTTPConnection):
    """An HTTP connection that is quick to reopen, as it caches certificates and the address.

    Windows takes two seconds to refuse an address, so one that has answered is tried first.
    """

    def __init__(self, host_and_port: str, tls: ssl.SSLContext | None, address: str = "") -> None:
        self._host_and_port, self._tls, self._last_address = host_and_port, tls, address
        self.default_port = HTTPS_PORT if tls else HTTP_PORT
        super().__init__(host_and_port)

    def another(self, timeout: float) -> "_Connection":
        """A second connection to the same address."""
        other = _Connection(self._host_and_port, self._tls, self._last_address)
        other.timeout = timeout
        return other

    def connect(self) -> None:
        self.sock = self._open_socket()
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if self._tls:
            self.sock = self._tls.wrap_socket(self.sock, server_hostname=self.host)

    def _open_socket(self) -> socket.socket:
        found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        addresses = [str(address[0]) for *_, address in found]
        # Systems put ::1 first for localhost, but most servers listen only on 127.0.0.1.
        addresses.sort(key=lambda address: (address != self._last_address, address == "::1"))
        errors = []
        for address in addresses:
            try:
                opened = socket.create_connection((address, self.port), self.timeout)
            except OSError as error:
                errors.append(error)
            else:
                self._last_address = address
                return opened
        raise errors[0]


class Server:
    """The client for the bots at one host and port. It keeps one connection for them all."""

    def __init__(self, scheme: str, host_and_port: str) -> None:
        tls = ssl.create_default_context() if scheme == "https" else None
        self._connection = _Connection(host_and_port, tls)
        self._may_keep: bool | None = None  # Not known until the server has left it open.

    def answer(
        self, view: View | None, url: str, path: str, limit: int | None, game: GameDetails
    ) -> object:
        """Makes one request, within `limit` milliseconds."""
        body = json.dumps(game_state(view, *game)).encode() if view else None
        reply = self._request(url, path, body, limit)
        if path == "/":
            return _field_of(reply, path, "apiversion", ["1", 1])
        if path == "/move":
            return _field_of(reply, path, "move", [way.value for way in Direction])
        return None

    def _request(self, url: str, path: str, body: bytes | None, limit: int | None) -> bytes:
        address = urlsplit(url)
        target = address.path.rstrip("/") + path + (address.query and f"?{address.query}")
        self._connection.timeout = limit / 1000 if limit else None
        try:
            status, reply = self._exchange(target, body, is_wanted=path in ("/", "/move"))
        except (OSError, HTTPException, UnicodeError) as error:
            self._connection.close()
            if limit and isinstance(error, TimeoutError):
                raise overrun(limit) from None
            cause = getattr(error, "strerror", None) or quote(error)
            if isinstance(error, RemoteDisconnected):
                cause = tr("the server closed the connection without a reply")
            cause = tr("the request for {path} failed: {cause}", path=path, cause=cause)
            raise BotError(cause, kind=UNREACHABLE) from None
        if self._may_keep is None and self._connection.sock and path == "/":
            self._may_keep = self._serves_a_second_connection(target)
        if self._may_keep is False:
            self._connection.close()
        if status != HTTPStatus.OK:
            cause = tr("it answered {path} with HTTP status {status}", path=path, status=status)
            raise BotError(cause, kind=UNREACHABLE if status in _DOWN else ERROR)
        if len(reply) > _LONGEST_REPLY_KB * 1024:
            cause = tr("its reply to {path} is over {size} KB", path=path, size=_LONGEST_REPLY_KB)
            raise BotError(cause)
        return reply

    def _serves_a_second_connection(self, target: str) -> bool:
        """Whether the server answers a second connection while ours is open.

        If it does not, keeping ours open would make every other game wait.
        """
        with closing(self._connection.another(_SECOND_ANSWER_TIME)) as second:
            with suppress(OSError, HTTPException):
                second.request("GET", target)
                second.getresponse().read(_LONGEST_REPLY_KB * 1024)
                return True
            return False

    def _exchange(self, target: str, body: bytes | None, is_wanted: bool) -> tuple[int, bytes]:
        """Sends a request, and retries on a new connection if the server has closed the old one."""
        if self._connection.sock:
            self._connection.sock.settimeout(self._connection.timeout)
            try:
                status, reply = self._send(target, body, is_wanted)
                if status not in _STALE:
                    return status, reply
            except (ConnectionError, ssl.SSLError, HTTPException):
                pass
            self._connection.close()
        return self._send(target, body, is_wanted)

    def _send(self, target: str, body: bytes | None, is_wanted: bool) -> tuple[int, bytes]:
        connection = self._connection
        headers = {"Content-Type": "application/json"}
        connection.request("POST" if body else "GET", target, body, headers)
        if sys.platform == "linux":
            # A server that sends its headers first holds the rest back until we acknowledge them,
            # which on a kept connection would be put off for 40 ms.
            connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)
        with connection.getresponse() as response:
            is_read = is_wanted or not response.will_close
            reply = response.read(_LONGEST_REPLY_KB * 1024 + 1) if is_read else b""
            if not response.isclosed():  # The rest of it would pass for the next reply.
                connection.close()
            return response.status, reply


def _field_of(reply: bytes, path: str, field: str, allowed: list[object]) -> object:
    try:
        value = json.loads(reply)[field]
    except (ValueError, LookupError, TypeError, RecursionError):
        value = None
    if value not in allowed:
        cause = tr("it answered {path} with {reply}, and not with JSON such as {example}")
        text, example = reply.decode(errors="replace").strip(), json.dumps({field: allowed[0]})
        raise BotError(cause.format(path=path, reply=quote(text), example=example))
    return value
