"""The games, in the order of the home screen. A new one is one more line here."""

from gridcade._games.snake.spec import SnakeSpec
from gridcade._games.sokoban.spec import SokobanSpec
from gridcade._ui.spec import GameSpec

GAMES: list[GameSpec] = [
    SnakeSpec(),
    SokobanSpec(),
]
