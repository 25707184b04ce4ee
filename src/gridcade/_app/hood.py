"""Under the hood: a game's own structures, read afresh for every frame."""

import dataclasses
from collections.abc import Iterable

from gridcade._app.boards import Board, SnakeBoard, SokobanBoard
from gridcade._app.view import Exhibit, Grid, Heading, Redrawn, Ring, Slot, Slots, Text
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr, trn
from gridcade.sokoban._deadlocks import dead_squares
from gridcade.sokoban._paths import reachable

_THINGS = {
    "#": later("a wall"),
    " ": later("floor"),
    ".": later("a goal"),
    "$": later("a box"),
    "*": later("a box on a goal"),
}
_MOST_EVENTS = 3


class Hood:
    def __init__(self) -> None:
        self.is_open = False
        self._grids: list[bytes] = []
        self._step = -1

    def toggle(self) -> None:
        self.is_open, self._grids, self._step = not self.is_open, [], -1

    def exhibits(self, board: Board) -> tuple[Exhibit, ...]:
        """Nothing while it is closed. It also puts its marks on a Sokoban board."""
        if isinstance(board, SokobanBoard):
            board.overlay = {}
            return _sokoban(board) if self.is_open else ()
        return self._snake(board) if self.is_open else ()

    def watch(self, board: SnakeBoard) -> None:
        """Keeps the grid of the step before, to compare."""
        if self.is_open and self._step != board.game.steps:
            self._step = board.game.steps
            self._grids = [*self._grids[-1:], bytes(board.game._field.grid)]

    def _snake(self, board: SnakeBoard) -> tuple[Exhibit, ...]:
        self.watch(board)
        game, snake = board.game, board.game.snakes[board.followed]
        body, field = snake._body, game._field
        before, now = self._grids[0], self._grids[-1]
        changed = frozenset(
            field.points[start + x]
            for start in range(0, field.wall, field.width)
            if before[start : start + field.width] != now[start : start + field.width]
            for x in range(field.width)
            if before[start + x] != now[start + x]
        )
        queue = trn("Circular queue: {count} slot", "Circular queue: {count} slots", body.capacity)
        return (
            Heading(queue),
            Ring(body.capacity, body.front, body.rear, body.length),
            _slots(board),
            Heading(tr("Occupancy grid")),
            Grid(field.grid, (field.width, field.height), snake.head, changed),
            Text(tr("1 body, 2 food, 3 obstacle, 4 portal"), "quiet"),
            Heading(tr("Events of step {number}", number=game.steps)),
            *(Text(_event(event)) for event in board.events[:_MOST_EVENTS]),
            *[Text("")] * (_MOST_EVENTS - len(board.events)),
            Redrawn(changed),
        )


def cell_list(cells: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"({x},{y})" for x, y in cells)


def _slots(board: SnakeBoard) -> Slots:
    """Those at the two pointers. A slot outside the queue still holds what it last held."""
    body, points = board.game.snakes[board.followed]._body, board.game._field.points
    wanted = [body.front - 1, body.front, body.front + 1, body.rear - 1, body.rear, body.rear + 1]
    if body.length <= 4:
        wanted = list(range(body.front - 1, body.front + 5))
    slots = []
    for number in dict.fromkeys(each % body.capacity for each in wanted):
        pointers = "F" * (number == body.front) + "R" * (number == body.rear)
        is_used = (number - body.front) % body.capacity < body.length
        slots.append(Slot(number, "{},{}".format(*points[body.cells[number]]), pointers, is_used))
    return Slots(tuple(slots))


def _event(event: object) -> str:
    """As it would be made in code, without its fields' names."""
    assert dataclasses.is_dataclass(event)
    values = []
    for field in dataclasses.fields(event):
        value = getattr(event, field.name)
        if isinstance(value, tuple):
            value = cell_list([value]) if isinstance(value, Point) else "..."
        values.append(str(value))
    return f"{type(event).__name__}({', '.join(values)})"


def _sokoban(board: SokobanBoard) -> tuple[Exhibit, ...]:
    game, shown = board.game, board.shown
    way = shown.real_way(board.facing)
    move, checked = game._judge(way), game._checked(way)
    region, dead = reachable(game), dead_squares(game.level)
    marks = dict.fromkeys(region - {game.player}, "target") | dict.fromkeys(
        dead - {game.player}, "dead"
    )
    marks |= dict.fromkeys((dead & region) - {game.player}, "both")
    marks |= {checked[0]: "first", checked[1]: "second"}
    board.overlay = {shown.shown(cell): mark for cell, mark in marks.items()}
    things = [tr(_THINGS[game.at(cell) if cell in game.level.floor else "#"]) for cell in checked]
    verdict = tr("So a box moves.") if move.isupper() else tr("So the player walks.")
    return (
        Heading(tr("The next move checks two cells")),
        *(Text(f"{n + 1}  {cell_list([checked[n]])}  {things[n]}") for n in range(2)),
        Text(verdict, "good") if move else Text(tr("So nothing moves."), "bad"),
        Text(""),
        Heading(tr("Reachable: {count} (dots)", count=len(region))),
        Text(tr("A flood fill from the player, which stops at walls and boxes."), "quiet"),
        Text(""),
        Heading(tr("Dead squares: {count} (crosses)", count=len(dead))),
        Text(tr("No box can get from these to a goal. They never change."), "quiet"),
    )
