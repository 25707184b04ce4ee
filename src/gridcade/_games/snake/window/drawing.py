"""A map in the editor, in the window."""

from pygame import Surface

from gridcade._editor.window import DrawingPainter
from gridcade._games.snake.window import art
from gridcade._games.snake.window.food_art import food
from gridcade.snake import Shape
from gridcade.snake._facade import Look

_LOOK = Look()
_DEGREES = {">": 0, "v": 90, "<": 180, "^": 270}


class MapDrawingPainter(DrawingPainter):
    def sprites(self, char: str, size: int) -> list[Surface]:
        if char in _DEGREES:
            colour, degrees = _LOOK.snake_colour, _DEGREES[char]
            return [art.head("tube", Shape.ROUND, size * 2 // 3, colour, degrees, "hungry")]
        if char.isdigit():
            return [art.portal(int(char), size)]
        return [food("apple", size, _LOOK.food_colour)] if char == "*" else []
