"""What painters draw: a game, and the little that a view remembers of its past."""

import dataclasses
import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gridcade import snake, sokoban
from gridcade._app.turned import Turned
from gridcade._core.colours import mix, resolve
from gridcade._core.geometry import Direction, Point, way_between
from gridcade.snake._look import LOOK_OPTIONS, Look
from gridcade.sokoban._symmetry import Turn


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


class SnakeBoard:
    def __init__(self, game: snake.Game, look: Look) -> None:
        self.game = game
        # A theme with colours for Snake has roles that are named for the options.
        themed: dict[str, Any] = {key: resolve(key) for key in LOOK_OPTIONS if resolve(key) != key}
        self.look = look = dataclasses.replace(look, **themed)
        self.news = News()
        self.events: list[snake.Event] = []  # The last step's.
        self.bones = 0  # Segments that have turned to bone, counted from the tail.
        self.hurt: set[int] = set()  # Snakes that have not moved since a hit.
        self.moves: dict[int, snake.Moved] = {}  # The last step's, by snake.
        self.trails = [deque[Point](maxlen=2) for _ in game.snakes]  # Cells left, latest first.
        self.meals = [deque[int](maxlen=4) for _ in game.snakes]  # The steps that they came at.
        self.skins: list[tuple[Point, ...]] = []
        self.followed = 0  # The snake that a view too small for the field keeps to.
        self.labels: dict[int, str] = {}  # Names to show by the snakes' heads.
        self.plan: Callable[[], Sequence[Point]] = tuple  # Where a bot means to go.
        self._stepped_at = -math.inf
        self._interval = 1.0
        game.snake.colour = look.snake_colour
        for each in game.snakes:
            each.set_shape(snake.Shape(look.shape))

    @property
    def focus(self) -> Point:
        return self.game.snakes[self.followed].head

    def colour_of(self, one: snake.Snake) -> str:
        """A snake that is out fades, while the others play on round it."""
        is_out = not one.alive and len(self.game.snakes) > 1
        return mix(one.colour, self.look.ground_colour, 0.6) if is_out else one.colour

    def progress(self, now: float) -> float:
        """How far the last step has got on its way, from 0 to 1."""
        return min(1.0, max(0.0, (now - self._stepped_at) / self._interval))

    def follow(self, events: list[snake.Event], now: float, interval: float) -> None:
        """Take in a step that was made at `now`, `interval` before the next."""
        self.news.add(events, now)
        self._stepped_at, self._interval = now, interval
        self.events, self.moves = events, {}
        for event in events:
            match event:
                case snake.Moved(number, _, vacated):
                    self.moves[number] = event
                    self.hurt.discard(number)
                    self.trails[number].extendleft([vacated] if vacated else [])
                case snake.Ate(number):
                    self.meals[number].append(self.game.steps)
                case snake.Hit(number):
                    self.hurt.add(number)
                case snake.Molted(number, skin):
                    self.skins.append(skin)
                    self.trails[number].extendleft(skin[-2:])
                    self.meals[number].clear()
                case snake.Restarted(number):
                    self.trails[number].clear()
                    self.meals[number].clear()


class SokobanBoard:
    """Painters draw `shown`, and all cells and events here are as it shows them."""

    def __init__(self, game: sokoban.Game, turn: Turn | None = None) -> None:
        self.game = game
        self.shown = Turned(game, turn or Turn())
        self.news = News()
        self.facing = Direction.DOWN
        self.marks: dict[Point, str] = {}  # lost, picked, target or dead
        self.overlay: dict[Point, str] = {}  # From the hood: those, and both, first or second.
        self.cursor: Point | None = None

    @property
    def focus(self) -> Point:
        return self.cursor or self.shown.player

    def follow(self, events: list[sokoban.Event], now: float, undone: bool = False) -> None:
        for event in events:
            if isinstance(event, sokoban.Walked | sokoban.BoxMoved):
                event = type(event)(self.shown.shown(event.start), self.shown.shown(event.end))
            if isinstance(event, sokoban.Walked):
                # An undo walks backwards, like a film run in reverse.
                way = way_between(event.start, event.end)
                self.facing = way.opposite if undone else way
            self.news.add([event], now)


class DrawingBoard:
    """A level or a map in the editor. `kind` is its game, and `marks` are the cells at fault."""

    def __init__(self, kind: str, rows: tuple[str, ...], cursor: Point) -> None:
        self.kind, self.rows, self.cursor = kind, rows, cursor
        self.marks: set[Point] = set()

    @property
    def focus(self) -> Point:
        return self.cursor


Board = SnakeBoard | SokobanBoard
