"""Replay files: one JSON object, as docs/replays.md describes."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import MB, StrPath, read_text
from gridcade._core.language import tr
from gridcade._core.options import check_choice, check_flag, check_number, check_text, check_whole
from gridcade._core.writing import write_file
from gridcade._store.replays import Replay, SnakeReplay, SokobanReplay
from gridcade._store.variant_data import table_of, text_of, variant_from_data, variant_to_data
from gridcade.snake import Game, Outcome
from gridcade.snake._rules import MAX_SPEED, MIN_SPEED
from gridcade.sokoban import Level

FORMAT = "gridcade-replay"
VERSION = 1
SUFFIX = ".replay"
MAX_FILE = 2 * MB


def to_data(replay: Replay) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if isinstance(replay, SnakeReplay):
        # The seed is text, because many JSON readers round a number of 64 bits.
        data |= {
            "game": "snake",
            "variant": variant_to_data(replay.variant),
            "seed": str(replay.seed),
        }
        data |= {
            key: getattr(replay, key) for key in ("speed", "daily", "score", "length", "outcome")
        }
    else:
        data |= {"game": "sokoban", "title": replay.level.title, "board": replay.level.rows}
    data |= {key: getattr(replay, key) for key in ("player", "date", "assisted", "moves")}
    return data | {"checksum": _checksum(data)}


def from_data(data: dict[str, Any]) -> Replay:
    check_choice("game", data.get("game"), ["snake", "sokoban"])
    for key in ("player", "date", "moves"):
        check_text(key, data.get(key))
    check_flag("assisted", data.get("assisted"))
    common = {key: data[key] for key in ("player", "date", "assisted", "moves")}
    letters = "urdl." if data["game"] == "snake" else "urdlURDL"
    if strange := re.search(f"[^{letters}]", data["moves"]):
        raise GridcadeError(
            tr(
                "move {number} is {strange!r}, and not one of {letters}",
                number=strange.end(),
                strange=strange[0],
                letters=letters,
            )
        )
    if data["game"] == "snake":
        return _snake(data)._replace(**common)
    check_text("title", data.get("title"))
    level = Level(tuple(text_of(data.get("board")).split("\n")), title=data["title"])
    if level.error:
        raise GridcadeError(level.error)
    return SokobanReplay(level, **common)


def load_replay(path: StrPath) -> Replay:
    text = read_text(path, MAX_FILE)
    try:
        return from_data(_checked(text))
    except GridcadeError as error:
        raise GridcadeError(error.cause, os.fspath(path)) from None


def save_replay(replay: Replay, path: Path) -> None:
    data = (json.dumps(to_data(replay)) + "\n").encode()
    if len(data) > MAX_FILE:
        raise GridcadeError(
            tr("the game is too long for a replay file of {max_file} MB", max_file=MAX_FILE // MB)
        )
    write_file(path, data)


def _checked(text: str) -> dict[str, Any]:
    try:
        data = table_of(json.loads(text), "replay")
        checksum = _checksum(data)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{") or not text.strip():
            raise GridcadeError(
                tr("the replay is cut short or damaged: it is not whole JSON")
            ) from None
        data = {}
    if data.get("format") != FORMAT:
        raise GridcadeError(tr("this is not a gridcade replay"))
    check_whole("version", data.get("version"), 1, 1_000_000)
    if data["version"] > VERSION:
        raise GridcadeError(
            tr(
                "the replay is version {version}, from a newer gridcade; upgrade",
                version=data["version"],
            )
        )
    if data.get("checksum") != checksum:
        raise GridcadeError(tr("the replay has been altered: its checksum does not match"))
    return data


def _checksum(data: dict[str, Any]) -> str:
    """Of the content and not its spelling, so that a file may be reindented or sent by mail."""
    rest = json.dumps({key: value for key, value in data.items() if key != "checksum"})
    plain = json.loads(
        rest, parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n
    )
    return hashlib.sha256(
        json.dumps(plain, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()


def _snake(data: dict[str, Any]) -> SnakeReplay:
    for key, pattern in (("seed", r"-?[0-9]{1,20}"), ("daily", r"([0-9]{4}-[0-9]{2}-[0-9]{2})?")):
        if not isinstance(data.get(key), str) or not re.fullmatch(pattern, data[key]):
            raise GridcadeError(tr("{key} cannot be {value}", key=key, value=quote(data.get(key))))
    check_number("speed", data.get("speed"), MIN_SPEED, MAX_SPEED)
    for key in ("score", "length"):
        check_whole(key, data.get(key), 0, 2**53)
    if data.get("outcome") is not None:
        check_choice("outcome", data["outcome"], [outcome.value for outcome in Outcome])
    variant, seed = variant_from_data(data.get("variant")), int(data["seed"])
    Game(variant.rules, seed=seed)  # Refuses what cannot even start.
    fields = {key: data[key] for key in ("speed", "daily", "score", "length")}
    return SnakeReplay(variant, seed, outcome=data.get("outcome"), **fields)
