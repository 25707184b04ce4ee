"""The board that Snake's screens show: a game, and the recent events that painters animate."""

import dataclasses
import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gridcade import snake
from gridcade._core.colours import mix, resolve
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.snake.hood import snake_exhibits
from gridcade._games.snake.words import cause_text
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Exhibit
from gridcade.snake._facade import (
    LOOK_OPTIONS,
    GameState,
    Look,
    grid_of,
    moves_to_respawn,
    rival_colour,
)

_MOST_PANES = 4


class WallsWarned:
    """An event for the painters: more cells are about to become walls."""


class CrateOpened(NamedTuple):
    """An event for the painters: a crate has reached a goal and turned into food."""

    cell: Point


_SOUNDS: dict[type, str] = {
    snake.Molted: "molt",
    snake.Shrank: "shrink",
    snake.Swapped: "swap",
    snake.CratePushed: "push",
    WallsWarned: "warning",
    CrateOpened: "goal",
}


class SnakeBoard(Board):
    """A game of Snake as it is shown, with its look and the snakes to keep in view."""

    terminal_painter = "gridcade._games.snake.paint.terminal.painter:SnakeInTerminal"
    pixel_painter = "gridcade._games.snake.paint.pixels.painter:SnakePainter"

    is_timed = True

    def __init__(self, game: GameState, look: Look) -> None:
        super().__init__()
        self.game = game
        # A theme may override a colour of the look, by defining one with the option's name.
        themed: dict[str, Any] = {key: resolve(key) for key in LOOK_OPTIONS if resolve(key) != key}
        self.look = look = dataclasses.replace(look, **themed)
        self.events: list[snake.Event] = []  # The events of the last step.
        self.bones = 0  # Segments that have turned to bone, counted from the tail.
        self.hurt: set[int] = set()  # Snakes that have not moved since a hit.
        self.moves: dict[int, snake.Moved] = {}  # Each snake's move in the last step.
        self.trails = [deque[Point](maxlen=2) for _ in game.snakes]  # Cells left, latest first.
        self.meals = [deque[int](maxlen=4) for _ in game.snakes]  # Steps of the last meals.
        self.skins: list[tuple[Point, ...]] = []
        self.followed = 0  # The snake that the camera follows when the field does not fit.
        self.ghost: snake.Snake | None = None  # A replayed snake to race against.
        self.people: tuple[int, ...] = (0,)  # The numbers of the snakes that people steer.
        self.labels: dict[int, str] = {}  # Names to show by the snakes' heads.
        self.exit_label = ""  # Words to show by the exit.
        self._last_hit: Point | None = None  # The cell that a snake last ran into.
        self.plan: Callable[[], Sequence[Point]] = tuple  # Returns the route that a bot plans.
        self._closing = game.extras.closing
        self._stepped_at = -math.inf
        self._interval = 1.0
        self._grids: list[bytes] = []  # The last two grids, for the "how it works" panel.
        self._watched_step = -1
        game.snake.colour = look.snake_colour
        for each in game.snakes:
            each.set_shape(snake.Shape(look.shape))

    def colour_by_seat(self) -> None:
        for rival in self.game.snakes:
            rival.colour = rival_colour(rival.number, self.look)

    @property
    def focus(self) -> Point:
        return self.game.snakes[self.in_focus].head

    @property
    def in_focus(self) -> int:
        in_view = self.in_view
        return self.followed if self.followed in in_view else in_view[0]

    @property
    def in_view(self) -> tuple[int, ...]:
        """The snakes that get a split-screen pane: people's, until only bots are left."""
        everyone = range(len(self.game.snakes))
        if self.people and (self.playing(self.people) or not self.playing(everyone)):
            return self.people[:_MOST_PANES]
        return (self.followed,)

    @property
    def is_dark(self) -> bool:
        return self.game.rules.sight > 0 and not self.game.over

    @property
    def lights(self) -> list[int]:
        """The snakes that light up a dark field: the players', or all once no player is left."""
        return self.playing(self.people) or self.playing(range(len(self.game.snakes)))

    def is_seen(self, cell: Point) -> bool:
        return not self.is_dark or any(self.game.is_lit(cell, each) for each in self.lights)

    def playing(self, numbers: Sequence[int]) -> list[int]:
        """Return those of the given snakes that are alive or will respawn."""
        snakes = (self.game.snakes[number] for number in numbers)
        return [s.number for s in snakes if s.alive or moves_to_respawn(self.game, s) is not None]

    def colour_of(self, one: snake.Snake) -> str:
        """A snake's colour, which is faded once it is out and the others play on."""
        is_out = not one.alive and len(self.game.snakes) > 1
        return mix(one.colour, self.look.ground_colour, 0.6) if is_out else one.colour

    def why_dead(self) -> str:
        """A sentence on how a lone snake last died, or "" if it never has."""
        death = self.game.snake.death
        if death is None:
            return ""
        if death.cause is snake.Cause.OBSTACLE and self._last_hit == self.game.rules.exit:
            return tr("Crashed into the exit, which is still closed.")
        return tr("{cause}.", cause=cause_text(death))

    def progress(self, now: float) -> float:
        """How far the last step's animation has got, from 0 to 1."""
        return min(1.0, max(0.0, (now - self._stepped_at) / self._interval))

    def follow(self, events: list[snake.Event], now: float, interval: float) -> None:
        """Record the events of a step made at `now`. The next step comes after `interval`."""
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
                case snake.Hit(number, cell):
                    self.hurt.add(number)
                    self._last_hit = cell
                case snake.Molted(number, skin):
                    self.skins.append(skin)
                    self.trails[number].extendleft(skin[-2:])
                    self.meals[number].clear()
                case snake.CratePushed(_, end) if snake.FoodAppeared(end) in events:
                    self.news.add([CrateOpened(end)], now)
                case snake.Shrank(number, _, left):
                    self.trails[number].extendleft(left[-2:])
                case snake.Restarted(number) | snake.Swapped(number):
                    self._reset_animation(number)
                case snake.Vanished(number):
                    self._reset_animation(number)
                    self.hurt.discard(number)
        closing = self.game.extras.closing
        if closing is not self._closing and closing - self._closing:
            self.news.add([WallsWarned()], now)
        self._closing = closing

    def _reset_animation(self, number: int) -> None:
        """Drop the animation of a snake that jumped to its place, as after a respawn."""
        self.moves.pop(number, None)
        self.trails[number].clear()
        self.meals[number].clear()

    def sound_of(self, event: object) -> str | None:
        match event:
            case snake.Ate(bonus=bonus):
                return "bonus" if bonus else "eat"
            case snake.Ended():
                return "win" if self.game.won else "death"
            case snake.Hit():
                return "hit"
            case snake.Died(number) if number in self.people:
                return "death"
            case snake.Restarted(number, ()) if number in self.people:
                return "respawn"
            case snake.Placed(what):
                return {"wall": "wall", "exit": "exit", "hazard": "warning"}.get(what)
        return _SOUNDS.get(type(event))

    def watch(self, is_hood_open: bool) -> None:
        if not is_hood_open:
            self._grids, self._watched_step = [], -1
        elif self._watched_step != self.game.steps:
            self._watched_step = self.game.steps
            self._grids = [*self._grids[-1:], bytes(grid_of(self.game))]

    def exhibits(self) -> tuple[Exhibit, ...]:
        followed = self.game.snakes[self.followed]
        return snake_exhibits(self.game, followed, self.events, self._grids[0])
