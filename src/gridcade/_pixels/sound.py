"""Synthesises the sound effects, each from a few notes, and picks them for a board's events."""

import math
from array import array
from typing import NamedTuple

from gridcade._ui.board import Board

# When several things happen in one frame, only the first of these is heard.
RANK = (
    *("win", "death", "hit", "exit", "warning", "respawn", "molt", "shrink", "swap"),
    *("bonus", "eat", "wall", "goal", "push", "step"),
)
RATE = 22050


class Note(NamedTuple):
    """One tone of a sound. Its times are in seconds."""

    start: float
    seconds: float
    pitch: float  # In hertz.
    glide: float = 1.0  # The final pitch divided by the starting pitch.
    loudness: float = 0.3
    edge: float = 0.2  # How much of the third harmonic, which makes it reedy.


def _run(*pitches: float, gap: float, seconds: float) -> list[Note]:
    return [Note(n * gap, seconds, pitch, loudness=0.2) for n, pitch in enumerate(pitches)]


SOUNDS = {
    "eat": [Note(0, 0.06, 420, 1.6), Note(0.05, 0.09, 760, 1.3, 0.22)],
    "bonus": _run(784, 988, 1319, gap=0.06, seconds=0.16),
    "hit": [Note(0, 0.2, 170, 0.4, 0.45, 0.6)],
    "molt": [Note(0, 0.3, 900, 0.35, 0.14), Note(0.06, 0.3, 1200, 0.35, 0.1)],
    "death": [
        Note(0, 0.2, 170, 0.4, 0.4, 0.6),
        *_run(392, 330, 262, 196, gap=0.11, seconds=0.22)[1:],
    ],
    "win": _run(523, 659, 784, 1047, gap=0.09, seconds=0.3),
    "step": [Note(0, 0.035, 210, 0.7, 0.1, 0)],
    "push": [Note(0, 0.1, 120, 0.8, 0.3, 0.5)],
    "goal": _run(659, 880, gap=0.06, seconds=0.15),
    "exit": _run(523, 784, 1047, gap=0.07, seconds=0.2),
    "warning": [Note(0, 0.09, 880, 1, 0.2, 0.6), Note(0.14, 0.09, 880, 1, 0.2, 0.6)],
    "respawn": [Note(0, 0.22, 300, 3, 0.2)],
    "shrink": [Note(0, 0.2, 1000, 0.3, 0.22)],
    "swap": [Note(0, 0.08, 420, 2), Note(0.08, 0.1, 840, 0.5, 0.22)],
    "wall": [Note(0, 0.16, 95, 0.6, 0.4, 0.5)],
}


def samples(notes: list[Note]) -> bytes:
    """Mix notes into 16-bit mono audio. Each note fades in and out, to avoid clicks."""
    mixed = [0.0] * (math.ceil(max(note.start + note.seconds for note in notes) * RATE) + 1)
    for start, seconds, pitch, glide, loudness, edge in notes:
        count, first, phase = int(seconds * RATE), int(start * RATE), 0.0
        turn, bend = math.tau * pitch / RATE, glide ** (1 / count)
        for n in range(count):
            phase += turn
            turn *= bend
            level = loudness * min(1.0, n / 60) * (1 - n / count) ** 2
            mixed[first + n] += level * (math.sin(phase) + edge * math.sin(3 * phase))
    return array("h", (round(32767 * max(-1.0, min(1.0, value))) for value in mixed)).tobytes()


class Listener:
    """Follows the events of the board that is shown."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._read = 0

    def new_sound(self, board: Board) -> str | None:
        """Return the name of the sound for what has happened on `board` since the last call."""
        news = board.news.since(self._read) if board is self._board else []
        self._board, self._read = board, board.news.count
        names = {board.sound_of(event) for _, event in news}
        return next((name for name in RANK if name in names), None) if names else None
