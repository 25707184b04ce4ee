"""Reading and writing replay files, each of which is one JSON object with a checksum."""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, StrPath, read_text
from gridcade._core.language import tr
from gridcade._core.options import check_flag, check_text, check_whole
from gridcade._store.fields import table_of

FORMAT = "gridcade-replay"
VERSION = 2  # The one that is written. Version 1 differs only in having fewer options.
SUFFIX = ".replay"
MAX_FILE = 2 * MB
_COMMON = ("player", "date", "assisted", "moves")
R = TypeVar("R")


class Stored(Protocol):
    """A game as its set-up and its moves, which is what saves, scores and replay files hold."""

    @property
    def player(self) -> str: ...
    @property
    def date(self) -> str: ...
    @property
    def assisted(self) -> bool: ...
    @property
    def moves(self) -> str: ...

    def fields(self) -> dict[str, Any]:
        """Return the replay file's other fields: "game", the set-up, and any result."""

    def verify(self) -> None:
        """Replay the moves, and raise GridcadeError unless they give the recorded result."""


def timestamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def to_data(replay: Stored) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION, **replay.fields()}
    data |= {key: getattr(replay, key) for key in _COMMON}
    return data | {"checksum": _checksum(data)}


def common_fields(data: dict[str, Any], letters: str) -> dict[str, Any]:
    """Check and return the fields that every game's replay has. `letters` are its moves."""
    for key in ("player", "date", "moves"):
        check_text(key, data.get(key))
    check_flag("assisted", data.get("assisted"))
    if strange := re.search(f"[^{re.escape(letters)}]", data["moves"]):
        cause = tr("move {number} is {strange!r}, and not one of {letters}")
        raise GridcadeError(cause.format(number=strange.end(), strange=strange[0], letters=letters))
    return {key: data[key] for key in _COMMON}


def read_replay_file(path: StrPath, read: Callable[[dict[str, Any]], R]) -> R:
    text = read_text(path, MAX_FILE)
    try:
        return read(checked_replay(text))
    except GridcadeError as error:
        raise GridcadeError(error.cause, os.fspath(path)) from None


def replay_bytes(replay: Stored) -> bytes:
    """A replay as the contents of its file."""
    data = (json.dumps(to_data(replay)) + "\n").encode()
    if len(data) > MAX_FILE:
        raise GridcadeError(
            tr("the game is too long for a replay file of {max_file} MB", max_file=MAX_FILE // MB)
        )
    return data


def checked_replay(text: str) -> dict[str, Any]:
    """Parse a replay file's text, and check its format, version and checksum."""
    try:
        data = table_of(json.loads(text), "replay")
        checksum = _checksum(data)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{") or not text.strip():
            cause = tr("the replay is cut short or damaged: it is not whole JSON")
            raise GridcadeError(cause) from None
        data = {}
    if data.get("format") != FORMAT:
        raise GridcadeError(tr("this is not a gridcade replay"))
    check_whole("version", data.get("version"), 1, 1_000_000)
    if data["version"] > VERSION:
        cause = tr("the replay is version {version}, from a newer gridcade; upgrade")
        raise GridcadeError(cause.format(version=data["version"]))
    if data.get("checksum") != checksum:
        raise GridcadeError(tr("the replay has been altered: its checksum does not match"))
    return data


def _checksum(data: dict[str, Any]) -> str:
    """Hash the data in a canonical form, so that reformatting the file does not change the hash."""
    rest = json.dumps({key: value for key, value in data.items() if key != "checksum"})
    plain = json.loads(
        rest, parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n
    )
    canonical = json.dumps(plain, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()
