"""Packs the runtime and the Python files into bundles, which `site/worker/python.js` unpacks.

A bundle is gzip, so it is small even from a host that compresses nothing. Inside is one line of
JSON, which gives each file's path and size, and then the files' contents in that order.
"""

import gzip
import hashlib
import json
from importlib.util import find_spec
from pathlib import Path

from gridcade._core.language import LANGUAGES
from scripts.site import modules
from scripts.site.kernels import compiled_kernels

RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"


def contents():
    """Each bundle's files, by its name. The first three start the game, and the rest come later."""
    game = modules.package("gridcade") | modules.package("tomlkit") | modules.package("wcwidth")
    game["cython.py"] = Path(find_spec("Cython.Shadow").origin).read_bytes()
    chardet = modules.package("chardet")
    bots, solver = compiled_kernels()
    game |= bots
    bundles = {
        "runtime": {name: (modules.PYODIDE / name).read_bytes() for name in RUNTIME},
        "library": modules.standard_library(game | chardet),
        "game": game,
        "chardet": chardet,
        "kernels": solver,
    }
    for code in LANGUAGES:
        if paths := [path for path in game if path.startswith(f"gridcade/_content/locale/{code}/")]:
            bundles[code] = {path: game.pop(path) for path in paths}
    compiled = modules.bytecode({k: v for files in bundles.values() for k, v in files.items()})
    for files in bundles.values():
        for path in files.keys() & compiled.keys():
            del files[path]
            files[f"{path}c"] = compiled[path]
    return bundles


def pack(name, files, site):
    """Return a bundle's path in the site, and its bytes.

    The path changes only with the content, so after an update a visitor keeps the other bundles.
    It does not end in .gz, which some hosts would tell the browser to unpack.
    """
    files = dict(sorted(files.items()))
    index = json.dumps({path: len(content) for path, content in files.items()})
    data = b"".join([index.encode(), b"\n", *files.values()])
    path = f"bundles/{name}-{hashlib.sha256(data).hexdigest()[:12]}.bin"
    if (site / path).exists():
        return path, (site / path).read_bytes()
    return path, gzip.compress(data, 6, mtime=0)
