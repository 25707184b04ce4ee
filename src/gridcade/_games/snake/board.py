"""A game of Snake, and the little that its painters remember of its past."""

from __future__ import annotations

import dataclasses
import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from gridcade import snake
from gridcade._core.colours import mix, resolve
from gridcade._core.geometry import Point
from gridcade._games.snake.hood import snake_exhibits
from gridcade._ui.board import Board
from gridcade._ui.view import Exhibit
from gridcade.snake._facade import LOOK_OPTIONS, Look, grid_of

if TYPE_CHECKING:
    from gridcade._terminal.painting import TerminalPainter
    from gridcade._window.painter import WindowPainter


class SnakeBoard(Board):
    is_timed = True

    def __init__(self, game: snake.Game, look: Look) -> None:
        super().__init__()
        self.game = game
        # A theme with colours for Snake has roles that are named for the options.
        themed: dict[str, Any] = {key: resolve(key) for key in LOOK_OPTIONS if resolve(key) != key}
        self.look = look = dataclasses.replace(look, **themed)
        self.events: list[snake.Event] = []  # The last step's.
        self.bones = 0  # Segments that have turned to bone, counted from the tail.
        self.hurt: set[int] = set()  # Snakes that have not moved since a hit.
        self.moves: dict[int, snake.Moved] = {}  # The last step's, by snake.
        self.trails = [deque[Point](maxlen=2) for _ in game.snakes]  # Cells left, latest first.
        self.meals = [deque[int](maxlen=4) for _ in game.snakes]  # The steps that they came at.
        self.skins: list[tuple[Point, ...]] = []
        self.followed = 0  # The snake that a view too small for the field keeps to.
        self.ghost: snake.Snake | None = None  # Of another game, to race against.
        self.people: tuple[int, ...] = (0,)  # The snakes that must stay in sight, and give light.
        self.labels: dict[int, str] = {}  # Names to show by the snakes' heads.
        self.plan: Callable[[], Sequence[Point]] = tuple  # Where a bot means to go.
        self._stepped_at = -math.inf
        self._interval = 1.0
        self._grids: list[bytes] = []  # Of the last two steps, while the hood is open.
        self._watched_step = -1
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

    def terminal_painter(self) -> TerminalPainter:
        from gridcade._games.snake.terminal.painter import SnakeInTerminal

        return SnakeInTerminal(self)

    def window_painter(self, behind: str = "ground", whole: bool = False) -> WindowPainter:
        from gridcade._games.snake.window.painter import SnakePainter

        return SnakePainter(self, whole)

    def sound_of(self, event: object) -> str | None:
        match event:
            case snake.Ate(bonus=bonus):
                return "bonus" if bonus else "eat"
            case snake.Ended():
                return "win" if self.game.won else "death"
            case snake.Hit():
                return "hit"
        return "molt" if isinstance(event, snake.Molted) else None

    def watch(self, is_hood_open: bool) -> None:
        if not is_hood_open:
            self._grids, self._watched_step = [], -1
        elif self._watched_step != self.game.steps:
            self._watched_step = self.game.steps
            self._grids = [*self._grids[-1:], bytes(grid_of(self.game))]

    def exhibits(self) -> tuple[Exhibit, ...]:
        followed = self.game.snakes[self.followed]
        return snake_exhibits(self.game, followed, self.events, self._grids[0])
