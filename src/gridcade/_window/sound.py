"""Sounds for what happens on a board. With no audio device there are simply none."""

from contextlib import suppress

import pygame

from gridcade import snake, sokoban
from gridcade._app.boards import Board, SokobanBoard
from gridcade._window.synth import RATE, SOUNDS, samples
from gridcade._window.system import hushed

# When several things happen in one frame, only the first of these is heard.
_RANK = ("win", "death", "hit", "molt", "bonus", "eat", "goal", "push", "step")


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
        names = {_sound_of(event, board) for _, event in news}
        name = next((name for name in _RANK if name in names), None)
        if name in self._sounds and not muted:
            self._sounds[name].play()


def _sound_of(event: object, board: Board) -> str | None:
    match event:
        case snake.Ate(bonus=bonus):
            return "bonus" if bonus else "eat"
        case snake.Ended() | sokoban.Won():
            return "win" if board.game.won else "death"
        case sokoban.BoxMoved(end=end) if isinstance(board, SokobanBoard):
            return "goal" if end in board.shown.level.goals else "push"
    return {snake.Hit: "hit", snake.Molted: "molt", sokoban.Walked: "step"}.get(type(event))
