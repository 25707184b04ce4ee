"""The board that a screen shows: a game, and the recent events that its painters animate."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import ClassVar

from gridcade._core.geometry import Point
from gridcade._ui.teaching.diagrams import Exhibit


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
    """A game as it is shown. Each game has its own kind, with a painter for each kind of display.

    A board names its painters as "module:Class", and a front end imports the one that it needs.
    """

    terminal_painter: ClassVar[str]  # A `TerminalPainter`, which draws in characters.
    pixel_painter: ClassVar[str]  # A `PixelPainter`.
    # Whether it moves by the clock. It then gets all the room, and nothing may make it jump.
    is_timed = False

    def __init__(self) -> None:
        self.news = News()

    @property
    @abstractmethod
    def focus(self) -> Point:
        """The cell to keep in view, and clear of dialogs."""

    def describe(self) -> tuple[str, ...]:
        """Return the board in sentences, for a screen reader. The first is about the focus."""
        return ()

    def sound_of(self, event: object) -> str | None:
        """Return the name of the sound that is played for an event, if any."""
        return None

    def watch(self, is_hood_open: bool) -> None:  # noqa: B027 - optional
        """Record what `exhibits` will need. Screens call this after every change to the game."""

    def exhibits(self) -> tuple[Exhibit, ...]:
        """What the "how it works" panel shows of the game."""
        return ()
