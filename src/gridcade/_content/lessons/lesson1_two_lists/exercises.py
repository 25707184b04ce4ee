"""Lesson 1's exercises: a snake in two lists, beside a game of `square`."""

from gridcade import Direction
from gridcade.lessons import Arrays, Box, Scene, SnakeExercise, SnakeField, Structure
from gridcade.snake import Moved


class Move(SnakeExercise):
    variant = "square"

    def start(self) -> None:
        self.xs = [cell.x for cell in self.game.snake.cells]
        self.ys = [cell.y for cell in self.game.snake.cells]

    def move(self, way: Direction) -> None:
        for event in self.game.step(way):
            if isinstance(event, Moved):
                self.code.call("move", self.xs, self.ys, *event.head, event.vacated is None)
        wanted = [tuple(cell) for cell in self.game.snake.cells]
        got = list(zip(self.xs, self.ys, strict=False))
        self.expect(got == wanted, "cells", wanted=wanted, got=got)

    def scene(self) -> Scene:
        size = self.game.rules.width, self.game.rules.height
        cells = tuple(zip(self.xs, self.ys, strict=False))
        rows = tuple(
            (name, tuple(Box(str(value), True) for value in values))
            for name, values in (("xs", self.xs), ("ys", self.ys))
        )
        field = SnakeField(self.variant, size, (cells,), self.game.foods)
        return Scene(field, (Structure(self.code.say("lists"), Arrays(rows)),))
