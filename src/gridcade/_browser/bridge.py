"""The link between Python and the JavaScript of the browser's worker and page."""

import json
from collections.abc import Callable
from typing import Protocol


class Worker(Protocol):
    """What `site/worker/game.js` does for Python. Tests put a plain Python object in its place."""

    def draw(self, calls: str) -> None:
        """Run drawing calls, given as a JSON list, on the canvases."""

    def measure(self, words: str, size: int, face: str) -> float:
        """Return the width in pixels of one line of text."""

    def post(self, message: str) -> None:
        """Pass a message, given as a JSON list, on to the page."""


class Bridge:
    """Carries messages both ways. A message is a list: its kind, and then plain data."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._handlers: dict[str, Callable[..., object]] = {}

    def on(self, kind: str, handler: Callable[..., object]) -> None:
        """Call `handler` with the data of each message of this kind from the page."""
        self._handlers[kind] = handler

    def receive(self, message: str) -> None:
        kind, *data = json.loads(message)
        self._handlers[kind](*data)

    def send(self, kind: str, *data: object) -> None:
        self.worker.post(json.dumps([kind, *data]))
