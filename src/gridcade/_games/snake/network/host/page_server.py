"""Serves the web page with which guests play a network match in a browser.

Each request can fail on a poor network, so the page's sources are bundled into one HTML document,
which holds the styles, the words and the loader, and one script. They need no build step.
"""

import base64
import gzip
import hashlib
import json
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from gridcade._core.files import CONTENT

_FONTS = CONTENT / "font"
_HOST = re.compile(r"[A-Za-z0-9.:\[\]_-]{1,260}")
# Older browsers do not count the page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self' '{script}'; style-src '{style}'; img-src data:; "
    "font-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

FOLDER = Path(__file__).parent.parent / "page"

_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="(.+?)">')
# The page's modules use only these forms of import and export.
_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


class PageServer:
    """Answers HTTP requests for the page, its script and its fonts, all held in memory."""

    def __init__(self) -> None:
        html, self._script_hash, self._style_hash = _document()
        self._files = {
            "/": ("text/html; charset=utf-8", html.encode()),
            "/game.js": ("text/javascript; charset=utf-8", _script().encode()),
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
            host=host, script=self._script_hash, style=self._style_hash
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


@cache
def catalogs() -> dict[str, dict[str, str]]:
    """The page's words, by language."""
    paths = sorted((FOLDER / "words").glob("*.json"))
    return {path.stem: json.loads(path.read_text("utf-8")) for path in paths}


def _document() -> tuple[str, str, str]:
    """The page's HTML, and the hashes by which its policy allows the loader and the styles."""
    html = _read("index.html")
    style = "".join(map(_read, _STYLE_SHEET.findall(html))).replace('url("../', 'url("')
    words = json.dumps(catalogs(), ensure_ascii=False).replace("<", "\\u003c")
    loader = _read("loader.js")
    icon = base64.b64encode(_read("icon.svg").encode()).decode()
    html = _STYLE_SHEET.sub("", html)
    for place, filling in (
        ('"icon.svg"', f'"data:image/svg+xml;base64,{icon}"'),
        ("</head>", f"<style>{style}</style></head>"),
        ('type="application/json">', f'type="application/json">{words}'),
        ('<script src="loader.js">', f"<script>{loader}"),
    ):
        html = html.replace(place, filling)
    return html, _hash_of(loader), _hash_of(style)


def _script() -> str:
    """`main.js` and all that it imports. Each module becomes a function that gives its exports."""
    joined: dict[Path, str] = {}

    def add(path: Path) -> str:
        """Adds a module after those that it imports, and returns the code that refers to it."""
        module = f'modules["{path.relative_to(FOLDER.resolve()).as_posix()}"]'

        def as_constants(found: re.Match[str]) -> str:
            return f"const {found[1]} = {add((path.parent / found[2]).resolve())};"

        if path not in joined:
            source = _IMPORT.sub(as_constants, path.read_text("utf-8"))
            exports = ", ".join(name for _, name in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", source)
            joined[path] = f"{module} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"
        return module

    add((FOLDER / "main.js").resolve())
    # Should a slow request and its retry both arrive, the second fails on this constant.
    return '"use strict";\nconst modules = {};\n' + "".join(joined.values())


def _read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def _hash_of(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
