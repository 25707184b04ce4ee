"""Refuses any write by this process outside the tests' own folders, and any open port."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# Python's and the tools' own caches.
HARMLESS = {"__pycache__", ".hypothesis", ".pytest_cache"}
CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rename": 2, "sqlite3.connect": 1}  # Paths taken.

fences = []


@contextmanager
def around(folder):
    """Yields the paths that were refused, in case the code under test swallows the error."""
    temporary = folder / "temporary"
    temporary.mkdir(exist_ok=True)
    before, tempfile.tempdir = tempfile.tempdir, str(temporary)
    fences.append((folder.resolve(), []))
    try:
        yield fences[-1][1]
    finally:
        fences.pop()
        tempfile.tempdir = before


def audit(event, arguments):
    if not fences:
        return
    if event == "open" and arguments[2] & WRITING:
        check(arguments[0])
    elif event == "socket.bind" and is_every_address(arguments[1]):
        fences[-1][1].append(str(arguments[1]))
        raise PermissionError("a test tried to listen on every address")
    elif event in CHANGES:
        for path in arguments[: CHANGES[event]]:
            check(path)


def is_every_address(address):
    return isinstance(address, tuple) and address[0] in ("", "0.0.0.0", "::")


def check(name):
    if isinstance(name, int) or "\0" in (text := os.fsdecode(name)):
        return
    path, (folder, refused) = Path(os.path.realpath(text)), fences[-1]
    is_special = text == ":memory:" or text.startswith("\\\\.\\") or text.upper().startswith("CON")
    is_a_device = is_special or text == os.devnull or path.parts[1:2] in [("dev",), ("proc",)]
    is_a_cache = HARMLESS & set(path.parts) or (
        sys.pycache_prefix and path.is_relative_to(os.path.realpath(sys.pycache_prefix))
    )
    if not (is_a_device or is_a_cache or path.is_relative_to(folder)):
        refused.append(str(path))
        raise PermissionError(f"a test tried to write to {path}")


sys.addaudithook(audit)
