"""Serves the web page with which guests play a network match in a browser."""

import gzip
import re
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from gridcade._core.files import CONTENT
from gridcade._games.snake.network.host import page_bundle

_FONTS = CONTENT / "font"
_HOST = re.compile(r"[A-Za-z0-9.:\[\]_-]{1,260}")
# Older browsers do not count the page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self' '{script}'; style-src '{style}'; img-src data:; "
    "font-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class PageServer:
    """Answers HTTP requests for the page, its script and its fonts, all held in memory."""

    def __init__(self) -> None:
        self._document = page_bundle.document()
        self._files = {
            "/": ("text/html; charset=utf-8", self._document.html.encode()),
            "/game.js": ("text/javascript; charset=utf-8", page_bundle.script().encode()),
        }
        for path in _FONTS.glob("Nunito-*.ttf"):  # The same font as in the game's window.
            self._files[f"/font/{path.name}"] = "font/ttf", path.read_bytes()
        self._zipped = {path: gzip.compress(body, 6) for path, (_, body) in self._files.items()}

    def answer(self, request: Request) -> Response | None:
        """The response to a request, or None to let it become a WebSocket."""
        hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
        if len(hosts) != 1 or not _HOST.fullmatch(host := hosts[0].lower()):
            return _refusal(HTTPStatus.BAD_REQUEST)
        if path not in self._files and _has(request, "Accept", "text/html"):
            return _redirect_to_page(path)
        if path == "/play":
            # Check the origin, so that another site cannot connect through a guest's browser.
            own = f"http://{host}", f"https://{host}"
            is_own = all(origin.lower() in own for origin in request.headers.get_all("Origin"))
            return None if is_own else _refusal(HTTPStatus.FORBIDDEN)
        if path not in self._files:
            return _refusal(HTTPStatus.NOT_FOUND)
        kind, body = self._files[path]
        if _has(request, "Accept-Encoding", "gzip"):
            response = _response(HTTPStatus.OK, kind, self._zipped[path])
            response.headers["Content-Encoding"] = "gzip"
        else:
            response = _response(HTTPStatus.OK, kind, body)
        response.headers["Vary"] = "Accept-Encoding"
        response.headers["Content-Security-Policy"] = _POLICY.format(
            host=host, script=self._document.script_hash, style=self._document.style_hash
        )
        return response


def _has(request: Request, header: str, word: str) -> bool:
    return any(word in value for value in request.headers.get_all(header))


def _redirect_to_page(path: str) -> Response:
    """Redirect a wrong path to the page. The browser keeps the link's #secret by itself."""
    response = _refusal(HTTPStatus.FOUND)
    # Relative, as a proxy may have put the page in a folder.
    response.headers["Location"] = "../" * (path.count("/") - 1) or "./"
    return response


def _refusal(status: HTTPStatus) -> Response:
    return _response(status, "text/plain", f"{status.phrase}\n".encode())


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
