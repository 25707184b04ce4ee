"""What the player last chose on a screen, kept from run to run in choices.json."""

import json
import os
from typing import Any

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.files import MB, read_bytes
from gridcade._core.language import tr
from gridcade._core.writing import rewrite_file, write_under_free_name
from gridcade._store.store import Store

_MOST_BYTES = 1 * MB


class Choices:
    """The remembered choices, by key. The player can edit the file, so check each value."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._path = store.folder / "choices.json"
        self._values: dict[str, Any] = {}
        try:
            if os.path.isfile(self._path):  # noqa: PTH113 - never raises
                self._values = _parse(read_bytes(self._path, _MOST_BYTES))
        except GridcadeError as error:
            notice = tr("Your last choices were skipped. {path}: {cause}")
            store.notices.append(notice.format(path=shown_path(self._path), cause=error.cause))

    def get(self, key: str) -> object:
        return self._values.get(key)

    def set(self, key: str, value: object) -> None:
        """Remember a value, which must be JSON data, and schedule writing it to the file."""
        if value != self._values.get(key):
            self._values[key] = value
            self._store.writer.schedule(f"choice {key}", lambda: self._write(key, value))

    def _write(self, key: str, value: object) -> None:
        def with_value(data: bytes) -> bytes:
            """Set one key and keep the rest, which another gridcade may have changed."""
            try:
                values = _parse(data)
            except GridcadeError:
                write_under_free_name(self._path.with_name("choices-damaged.json"), data)
                values = {}
            return json.dumps(values | {key: value}, indent=2).encode() + b"\n"

        self._path.parent.mkdir(parents=True, exist_ok=True)
        rewrite_file(self._path, with_value, _MOST_BYTES)


def _parse(data: bytes) -> dict[str, Any]:
    try:
        values = json.loads(data) if data.strip() else {}
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise GridcadeError(tr("it is not a JSON object"))
    return values
