"""Sounds for what happens on a board. With no audio device there are simply none."""

from contextlib import suppress

import pygame

from gridcade._ui.board import Board
from gridcade._window.synth import RATE, SOUNDS, samples
from gridcade._window.system import hushed

# When several things happen in one frame, only the first of these is heard.
_RANK = (
    *("win", "death", "hit", "exit", "warning", "respawn", "molt", "shrink", "swap"),
    *("bonus", "eat", "wall", "goal", "push", "step"),
)


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._board: Board | None = None
        self._read = 0

    def start(self) -> None:
        with hushed(), suppress(pygame.error):
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            self._sounds = {n: pygame.mixer.Sound(buffer=samples(SOUNDS[n])) for n in SOUNDS}

    def listen(self, board: Board, muted: bool) -> None:
        """Play what has happened on `board` since the last call."""
        news = board.news.since(self._read) if board is self._board else []
        self._board, self._read = board, board.news.count
        names = {board.sound_of(event) for _, event in news}
        name = next((name for name in _RANK if name in names), None)
        if name in self._sounds and not muted:
            self._sounds[name].play()
