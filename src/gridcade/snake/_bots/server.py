"""Requests to a bot that is a web server, by Battlesnake's protocol."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection, RemoteDisconnected
from urllib.parse import urlsplit

from gridcade._core.errors import quote
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots.battlesnake import game_state
from gridcade.snake._bots.bot import BotError, overrun
from gridcade.snake._view import View

_LONGEST_REPLY_KB = 64


class Server:
    def __init__(self, url: str) -> None:
        self._address = urlsplit(url)

    def answer(
        self, view: View, path: str, limit: int, game_id: str, move_limit: int, latency: int
    ) -> object:
        """Makes one request, within `limit` milliseconds. Only a move has an answer."""
        if not path:
            return _field_of(self._request("/", None, limit), "/", "apiversion", ["1", 1])
        state = json.dumps(game_state(view, game_id, move_limit, latency))
        reply = self._request(f"/{path}", state.encode(), limit)
        if path == "move":
            return _field_of(reply, "/move", "move", [way.value for way in Direction])
        return None

    def _request(self, path: str, body: bytes | None, limit: int) -> bytes:
        """On a new connection, as one that stayed open could hold a simple server to itself."""
        address, most = self._address, _LONGEST_REPLY_KB * 1024
        connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
        target = address.path.rstrip("/") + path + (address.query and f"?{address.query}")
        headers = {"Content-Type": "application/json", "Connection": "close"}
        try:
            with closing(connect(address.netloc, timeout=limit / 1000)) as connection:
                connection.request("POST" if body else "GET", target, body, headers)
                with connection.getresponse() as response:
                    status, reply = response.status, response.read(most + 1)
        except TimeoutError:
            raise overrun(limit) from None
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or quote(error)
            if isinstance(error, RemoteDisconnected):
                cause = tr("the server closed the connection without a reply")
            raise BotError(
                tr("the request for {path} failed: {cause}", path=path, cause=cause)
            ) from None
        if status != 200:
            raise BotError(
                tr("it answered {path} with HTTP status {status}", path=path, status=status)
            )
        if len(reply) > most:
            raise BotError(
                tr("its reply to {path} is over {size} KB", path=path, size=_LONGEST_REPLY_KB)
            )
        return reply


def _field_of(reply: bytes, path: str, field: str, allowed: list[object]) -> object:
    try:
        value = json.loads(reply)[field]
    except (ValueError, LookupError, TypeError, RecursionError):
        value = None
    if value not in allowed:
        raise BotError(
            tr(
                "it answered {path} with {reply}, and not with JSON such as {example}",
                path=path,
                reply=quote(reply.decode(errors="replace").strip()),
                example=json.dumps({field: allowed[0]}),
            )
        )
    return value
