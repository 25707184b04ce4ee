"""What painters draw: a game, and the little that a view remembers about it."""

from gridcade import snake, sokoban
from gridcade._core.geometry import Direction, Point
from gridcade.snake._look import Look


class SnakeBoard:
    def __init__(self, game: snake.Game, look: Look) -> None:
        self.game = game
        self.look = look
        self.bones = 0  # Segments that have turned to bone, counted from the tail.
        self.hurt: set[int] = set()  # Snakes that have not moved since a hit.
        game.snake.colour = look.snake_colour
        for each in game.snakes:
            each.set_shape(snake.Shape(look.shape))

    @property
    def focus(self) -> Point:
        return self.game.snake.head

    def follow(self, events: list[snake.Event]) -> None:
        for event in events:
            if isinstance(event, snake.Hit):
                self.hurt.add(event.snake)
            elif isinstance(event, snake.Moved):
                self.hurt.discard(event.snake)


class SokobanBoard:
    def __init__(self, game: sokoban.Game) -> None:
        self.game = game
        self.facing = Direction.DOWN

    @property
    def focus(self) -> Point:
        return self.game.player


Board = SnakeBoard | SokobanBoard
