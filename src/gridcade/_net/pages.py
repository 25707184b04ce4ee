"""What the host answers over plain HTTP: the guest's page, and nothing else."""

import re
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

FOLDER = Path(__file__).parent / "page"
_FONTS = Path(__file__).parent.parent / "_content" / "font"
# Windows keeps its own list in the registry, where scripts are often plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_HOST = re.compile(r"[A-Za-z0-9.:\[\]_-]{1,260}")
# Older browsers do not count the page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Pages:
    """The files are read once, so no request leads to the disk."""

    def __init__(self) -> None:
        self._files = {
            f"/{path.relative_to(FOLDER).as_posix()}": (_TYPES[path.suffix], path.read_bytes())
            for path in FOLDER.rglob("*")
            if path.suffix in _TYPES
        }
        for path in _FONTS.glob("Nunito-*.ttf"):  # The window's letters.
            self._files[f"/font/{path.name}"] = "font/ttf", path.read_bytes()

    def answer(self, request: Request) -> Response | None:
        """None lets it become a WebSocket."""
        hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
        if len(hosts) != 1 or not _HOST.fullmatch(host := hosts[0].lower()):
            return _refusal(HTTPStatus.BAD_REQUEST)
        if path == "/play":
            # Another site's script must not reach the house's network through a guest's browser.
            own = f"http://{host}", f"https://{host}"
            is_own = all(origin.lower() in own for origin in request.headers.get_all("Origin"))
            return None if is_own else _refusal(HTTPStatus.FORBIDDEN)
        file = self._files.get("/index.html" if path == "/" else path)
        if file is None:
            return _refusal(HTTPStatus.NOT_FOUND)
        response = _response(HTTPStatus.OK, *file)
        response.headers["Content-Security-Policy"] = _POLICY.format(host=host)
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
