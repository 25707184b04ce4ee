"""Chooses the Python modules and data that the site ships, and compiles the modules to bytecode.

Files are passed about as a dictionary from a path below Python's folder of modules to the content.
"""

import hashlib
import json
import re
import subprocess
import sys
import zipfile
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "site" / "node_modules" / "pyodide"
CACHE = ROOT / "build" / "bytecode"
LEFT_OUT = (
    *("*/__pycache__/*", "*.so", "*.pyd", "*.pxd", "*.pyi", "*.c", "*.po", "*/py.typed"),
    *("*/__main__.py", "chardet/cli.py", "chardet/*.yaml"),
    "wcwidth/table_grapheme_overrides/_known_*",  # The quirks of particular terminals.
    *("gridcade/_cli/*", "gridcade/_window/*", "gridcade/_terminal/*", "gridcade/envs/*"),
    *("gridcade/*/terminal/*", "gridcade/*/terminal.py", "gridcade/_games/snake/network/*"),
    "gridcade/snake/_bots/own/http_client.py",
    "gridcade/_content/font/*",  # The browser loads these itself.
    *("xml/dom/*", "xml/etree/*", "xml/sax/*", "logging/config.py", "logging/handlers.py"),
    *("urllib/re*", "urllib/robotparser.py", "importlib/metadata/*"),
    *("asyncio/windows_*", "concurrent/interpreters/*", "concurrent/futures/process.py"),
)
# What Python imports from C, or by a name that is made as it runs.
IMPORTED_UNSEEN = (
    *("_pyodide", "pyodide", "encodings", "_strptime", "_pylong", "traceback", "warnings"),
    "_sysconfigdata__emscripten_wasm32-emscripten",
)
# Others name these only for debugging, for their own command lines, or for what a page cannot do.
NEVER_IMPORTED = {
    *("_pyrepl", "argparse", "doctest", "pdb", "pydoc", "rlcompleter", "unittest", "py_compile"),
    *("_pydatetime", "email", "ftplib", "http", "mimetypes", "tarfile", "webbrowser", "xmlrpc"),
    *("multiprocessing", "plistlib", "tracemalloc"),
}
IMPORT = re.compile(rb"(?m)^[ \t]*(?:from (\w+)[\w.]* import|import ([\w., ]+))")


def is_shipped(path):
    return not any(fnmatch(path, pattern) for pattern in LEFT_OUT)


def package(name):
    """The files that the site needs of a package on this machine."""
    folder = Path(find_spec(name).origin).parent
    paths = {file.relative_to(folder.parent).as_posix(): file for file in folder.rglob("*")}
    wanted = (path for path, file in paths.items() if file.is_file() and is_shipped(path))
    return {path: paths[path].read_bytes() for path in wanted}


def imports_of(files):
    """The top-level names that any of these modules imports, even inside a function."""
    sources = (content for path, content in files.items() if path.endswith(".py"))
    lists = (b"".join(found).decode() for source in sources for found in IMPORT.findall(source))
    return {name for names in lists for name in re.findall(r"(?:^|,) *(\w+)", names)}


def standard_library(users):
    """The part of Pyodide's standard library that the modules in `users` can come to import."""
    packages = {}
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as archive:
        for path in archive.namelist():
            if path.endswith(".py") and is_shipped(path):
                packages.setdefault(re.split("[/.]", path)[0], {})[path] = archive.read(path)
    files, wanted = {}, (imports_of(users) | {*IMPORTED_UNSEEN}) - NEVER_IMPORTED
    while wanted:
        found = packages.pop(wanted.pop(), {})
        files |= found
        wanted |= imports_of(found) - NEVER_IMPORTED
    return files


def bytecode(files):
    """Map each module's path to its bytecode. Only what has changed is compiled again."""
    tools = (PYODIDE / "package.json").read_bytes(), Path(__file__).with_name("compile.mjs")
    salt = tools[0] + tools[1].read_bytes()
    cached, jobs = {}, []
    for path, source in files.items():
        if path.endswith(".py"):
            # Docstrings are dropped, except that Pyodide reads its own as it starts.
            optimisation = 0 if path.startswith(("pyodide/", "_pyodide/")) else 2
            key = hashlib.sha256(salt + f"{path} {optimisation}".encode() + source).hexdigest()
            cached[path] = CACHE / f"{key[:24]}.pyc"
            if not cached[path].exists():
                jobs.append((source.decode(), path, optimisation, str(cached[path])))
    if jobs:
        CACHE.mkdir(parents=True, exist_ok=True)
        (CACHE / "jobs.json").write_text(json.dumps(jobs))
        if subprocess.call(["node", tools[1], CACHE / "jobs.json"]):
            sys.exit("Pyodide could not compile the site's modules.")
    return {path: file.read_bytes() for path, file in cached.items()}
