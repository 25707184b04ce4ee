"""Packs the runtime and the Python files into bundles, which `site/worker/python.js` unpacks.

A bundle is gzip, so it is small even from a host that compresses nothing. Inside is one line of
JSON, which gives each file's path and size, and then the files' contents in that order.
"""

import gzip
import hashlib
import json
from importlib.util import find_spec
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text
from gridcade._core.language import LANGUAGES
from gridcade.lessons._lesson import BUNDLED, find_lessons
from scripts.site import modules
from scripts.site.kernels import compiled_kernels

RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
LESSONS = "gridcade/_content/lessons/"
# What a student's file may import, besides all that gridcade itself does.
FOR_STUDENTS = b"import array, bisect, copy, dataclasses, heapq, pprint, queue, statistics, string"


def contents(added_lessons=None):
    """Each bundle's files, by its name. The first three start the game, and the rest come later."""
    game = modules.package("gridcade") | modules.package("tomlkit") | modules.package("wcwidth")
    game["cython.py"] = Path(find_spec("Cython.Shadow").origin).read_bytes()
    chardet = modules.package("chardet")
    bots, solver = compiled_kernels()
    game |= bots
    lessons = take(game, LESSONS) | lessons_in(added_lessons)
    kit, screens = take(game, "gridcade/lessons/"), take(game, "gridcade/_learn/")
    library = modules.standard_library(game | chardet)
    for files, users in (kit, lessons | {"student.py": FOR_STUDENTS}), (screens, {}):
        needed = modules.standard_library(files | users)
        files |= {path: needed[path] for path in needed.keys() - library.keys()}
    bundles = {
        "runtime": {name: (modules.PYODIDE / name).read_bytes() for name in RUNTIME},
        "library": library,
        "game": game,
        "chardet": chardet,
        "kernels": solver,
        "gridcade.lessons": kit,
        "gridcade._learn": screens,
    }
    for code in LANGUAGES:
        if catalog := take(game, f"gridcade/_content/locale/{code}/"):
            bundles[code] = catalog
    compiled = modules.bytecode({k: v for files in bundles.values() for k, v in files.items()})
    for files in bundles.values():
        for path in files.keys() & compiled.keys():
            del files[path]
            files[f"{path}c"] = compiled[path]
    kit |= lessons  # Their Python files are read as text, so they are not compiled.
    return bundles


def take(files, folder):
    """Remove a folder's files from `files`, and return them."""
    return {path: files.pop(path) for path in list(files) if path.startswith(folder)}


def lessons_in(folder):
    """The files of a teacher's lessons, at the paths that they get beside ours."""
    if not folder:
        return {}
    lessons, faults = find_lessons(folder)
    if faults:
        raise faults[0]
    added = [lesson.folder for lesson in lessons if lesson.folder.parent != BUNDLED]
    if not added:
        raise GridcadeError("there is no lesson's folder in it", str(folder))
    files = (file for each in added for kind in ("*.py", "*.toml") for file in each.glob(kind))
    return {
        f"{LESSONS}{file.parent.name}/{file.name}": read_text(file, MB).encode() for file in files
    }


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
