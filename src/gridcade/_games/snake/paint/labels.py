"""Finds places for the words on a Snake field, such as players' names, that hide no piece."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point, Rect
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.things import Thing, thing_colour
from gridcade.snake import Cell

_REACH = 2  # The most cells between a label and what it names. Any further would mislead.


class Label(NamedTuple):
    """Words that name what is on `cell`."""

    cell: Point
    text: str
    colour: str
    is_below: bool = False  # Whether it is better below that cell than above it.


def placed_labels(
    board: SnakeBoard, view: Rect, size_of: Callable[[str], tuple[int, int]], row_height: int = 1
) -> Iterator[tuple[Label, Rect]]:
    """Yield each label with the empty cells in `view` on which to write it.

    `size_of` gives a text's size in cells, and a label's top is a whole number of `row_height`
    cells from the top of the view. A label with no room near its cell is left out.
    """
    labels = [label for label in _labels(board) if view.contains(*label.cell)]
    if not labels:
        return
    game = board.game
    # The grid has these as ground. A tail is still gliding out of the cell that it has left.
    taken = {*game.extras.goals, *game.extras.closing}
    taken.update(move.vacated for move in board.moves.values() if move.vacated)
    taken.update(board.ghost.cells if board.ghost is not None else ())

    def is_free(cell: Point) -> bool:
        return view.contains(*cell) and cell not in taken and game.at(cell) is Cell.GROUND

    for label in labels:
        width, height = size_of(label.text)
        for dx, dy in _offsets(width, height, label.is_below):
            x, y = label.cell.x + dx, label.cell.y + dy
            cells = [Point(*at) for at in product(range(x, x + width), range(y, y + height))]
            if (y - view.y) % row_height == 0 and all(map(is_free, cells)):
                taken.update(cells)
                yield label, Rect(x, y, width, height)
                break


def _labels(board: SnakeBoard) -> Iterator[Label]:
    game = board.game
    for number, name in board.labels.items():
        snake = game.snakes[number]
        if snake.on_field and board.is_seen(snake.head):
            yield Label(snake.head, name, snake.colour, snake.heading is Direction.DOWN)
    if board.exit_label and game.rules.exit and board.is_seen(cell := Point(*game.rules.exit)):
        yield Label(cell, board.exit_label, thing_colour(Thing.SHUT_EXIT, board.look))


@cache
def _offsets(width: int, height: int, is_below: bool) -> list[tuple[int, int]]:
    """Where a label's top left corner may be from the cell that it names, the best first."""

    def distance(offset: tuple[int, int]) -> tuple[int, float, bool]:
        x, y = offset
        gap = max(x, 1 - width - x, 0) + max(y, 1 - height - y, 0)
        return gap, abs(x + (width - 1) / 2), (y > 0) != is_below

    across, down = (range(-side - _REACH, _REACH + 2) for side in (width, height))
    return sorted(product(across, down), key=distance)
