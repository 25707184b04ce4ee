"""What painters draw: a game, and the little that a view remembers of its past."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gridcade._core.geometry import Point

if TYPE_CHECKING:
    from gridcade._pixels.painter import PixelPainter
    from gridcade._terminal.painting import TerminalPainter
    from gridcade._ui.view import Exhibit


class News:
    """Recent events with their times. Each reader keeps its own count of what it has read."""

    def __init__(self) -> None:
        self.count = 0
        self._items: deque[tuple[float, object]] = deque(maxlen=1024)

    def add(self, events: Iterable[object], now: float) -> None:
        for event in events:
            self._items.append((now, event))
            self.count += 1

    def since(self, count: int) -> list[tuple[float, object]]:
        unread = min(self.count - count, len(self._items))
        return [self._items[index] for index in range(-unread, 0)]


class Board(ABC):
    """It imports a painter only when asked for it, so that one front end never loads the other."""

    # Whether it moves by the clock. It then gets all the room, and nothing may make it jump.
    is_timed = False

    def __init__(self) -> None:
        self.news = News()

    @property
    @abstractmethod
    def focus(self) -> Point:
        """The cell to keep in view, and clear of dialogs."""

    @abstractmethod
    def terminal_painter(self) -> TerminalPainter: ...

    @abstractmethod
    def window_painter(self, behind: str = "ground", whole: bool = False) -> PixelPainter:
        """`behind` is the colour round it. With `whole`, all of it shows, however small."""

    def sound_of(self, event: object) -> str | None:
        """Which of the window's sounds goes with an event of its `news`."""
        return None

    def watch(self, is_hood_open: bool) -> None:  # noqa: B027 - optional
        """Note what `exhibits` needs. It is called after every change, and never by a view."""

    def exhibits(self) -> tuple[Exhibit, ...]:
        """What is under the hood."""
        return ()
