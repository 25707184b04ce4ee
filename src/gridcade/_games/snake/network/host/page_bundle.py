"""Bundles the source files of the guest's page into one HTML document and one script.

Each request can fail on a poor network, so `index.html` gets the styles, the words and the loader
put inside it. The sources need no build step.
"""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "page"

_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="(.+?)">')
# The page's modules use only these forms of import and export.
_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


class Document(NamedTuple):
    """The page's HTML, with the hashes by which its security policy allows what is inside it."""

    html: str
    script_hash: str
    style_hash: str


@cache
def catalogs() -> dict[str, dict[str, str]]:
    """The page's words, by language."""
    paths = sorted((FOLDER / "words").glob("*.json"))
    return {path.stem: json.loads(path.read_text("utf-8")) for path in paths}


def document() -> Document:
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
    return Document(html, _hash_of(loader), _hash_of(style))


def script() -> str:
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
