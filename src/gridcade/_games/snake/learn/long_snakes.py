"""The Learn screen's table of what one move costs each data structure, for long snakes."""

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.snake.learn.bodies import (
    CircularQueue,
    KeptBody,
    LinkedList,
    ShiftingLists,
    counted_move,
)
from gridcade._games.snake.learn.counting import Cost
from gridcade._games.snake.learn.diagrams import BODY_NAMES, COST_NAMES
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Id, Listing, Nth, Row

LENGTHS = (10, 100, 1000, 10_000)


def costs_at(length: int) -> list[Cost]:
    """What one move costs each body, for a straight snake of this length."""
    cells, width = [Point(x, 0) for x in reversed(range(length))], length + 1
    bodies: list[KeptBody] = [
        ShiftingLists(cells, width, 1),
        LinkedList(cells),
        CircularQueue(cells, width, 1),
    ]
    return [counted_move(body, Point(length, 0), grows=False) for body in bodies]


class LongSnakes(Screen):
    """The dialog that compares the three data structures' costs for ever longer snakes."""

    listens = (*Screen.listens, Action.NEXT)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        costs = {length: costs_at(length) for length in LENGTHS}
        self._rows: list[Row] = []
        for number, name in enumerate(BODY_NAMES):
            for length in LENGTHS:
                first = tr(name) if length == LENGTHS[0] else ""
                cells = (first, str(length), *map(str, costs[length][number]))
                self._rows.append(Row(Nth(len(self._rows)), cells))
        self._chosen = 0

    def view(self) -> Listing:
        return Listing(
            tr("One move of a long snake"),
            ("", tr("Length"), *map(tr, COST_NAMES)),
            tuple(self._rows),
            Nth(self._chosen),
            (self.hint(Action.BACK, tr("back")),),
            note=tr("Each snake was built just now, and its move was counted."),
        )

    def point_at(self, id: Id) -> None:
        if isinstance(id, Nth):
            self._chosen = id.number

    def act(self, action: Bindable) -> Request:
        if action == Action.UP:
            self._chosen = max(0, self._chosen - 1)
        elif action == Action.DOWN:
            self._chosen = min(len(self._rows) - 1, self._chosen + 1)
        elif action in (Action.BACK, Action.ACCEPT, Action.NEXT):
            return Pop()
        return None
