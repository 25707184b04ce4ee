"""Three data structures for a snake's body. Each is built from its cells, head first."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from gridcade._core.geometry import Point
from gridcade._games.snake.learn.counting import Cost, CountedList, CountedObject, MoveCounter
from gridcade.snake import Shape

NEVER_USED = -1


class KeptBody(Protocol):
    """One way to store a snake's body, which counts the work of each move."""

    tally: MoveCounter

    def move(self, head: Point, grows: bool) -> None: ...

    def segments(self) -> list[Point]:
        """Return the body's cells, from head to tail."""


def counted_move(body: KeptBody, head: Point, grows: bool) -> Cost:
    body.tally.clear()
    body.move(head, grows)
    return body.tally.cost()


class ShiftingLists(CountedObject):
    """A body kept in two lists, with segment n at (xs[n], ys[n]).

    The head is always segment 0, so each move shifts all the others along.
    """

    def __init__(self, cells: Sequence[Point], width: int, height: int) -> None:
        super().__init__(MoveCounter())
        spare = [NEVER_USED] * (width * height - len(cells))
        self.xs = CountedList([cell.x for cell in cells] + spare, self.tally)
        self.ys = CountedList([cell.y for cell in cells] + spare, self.tally)
        self.length = len(cells)

    def move(self, head: Point, grows: bool) -> None:
        if grows:
            self.length += 1
        # From the tail, so that no value is overwritten before it has been copied.
        for index in range(self.length - 1, 0, -1):
            self.xs.shift(index)
            self.ys.shift(index)
        self.xs[0] = head.x
        self.ys[0] = head.y

    def segments(self) -> list[Point]:
        return [Point(self.xs[index], self.ys[index]) for index in range(self.length)]


class Node(CountedObject):
    """One segment of a linked list."""

    def __init__(self, cell: Point, behind: "Node | None", tally: MoveCounter) -> None:
        super().__init__(tally)
        self.cell = cell
        self.behind = behind
        self.ahead: Node | None = None


class LinkedList(CountedObject):
    """A body kept as a doubly linked list, so that either end is reached in one step."""

    def __init__(self, cells: Sequence[Point]) -> None:
        super().__init__(MoveCounter())
        self.head = self.tail = Node(cells[-1], None, self.tally)
        for cell in reversed(cells[:-1]):
            self._add_head(cell)

    def move(self, head: Point, grows: bool) -> None:
        self._add_head(head)
        if not grows:
            self._drop_tail()

    def _add_head(self, cell: Point) -> None:
        node = Node(cell, self.head, self.tally)
        self.head.ahead = node
        self.head = node

    def _drop_tail(self) -> None:
        assert self.tail.ahead, "the new head was added first"
        self.tail = self.tail.ahead
        self.tail.behind = None

    def nodes(self) -> Iterator[Node]:
        node: Node | None = self.head
        while node:
            yield node
            node = node.behind

    def segments(self) -> list[Point]:
        return [node.cell for node in self.nodes()]


class CircularQueue(CountedObject):
    """A body kept in a circular queue, as in the engine. A slot holds a cell number and a shape.

    The engine's queue is compiled, so its writes cannot be counted. A test keeps the two alike.
    """

    def __init__(self, cells: Sequence[Point], width: int, height: int) -> None:
        super().__init__(MoveCounter())
        # One slot is spare, as in a game, since the head goes in before the tail comes out.
        self.capacity, self._width = width * height + 1, width
        self.cells = CountedList([NEVER_USED] * self.capacity, self.tally)
        self.shapes = CountedList([Shape.SQUARE] * self.capacity, self.tally)
        self.front, self.rear, self.length = 0, self.capacity - 1, 0
        for cell in reversed(cells):
            self.move(cell, grows=True)

    def move(self, head: Point, grows: bool) -> None:
        self.enqueue(head.y * self._width + head.x)
        if not grows:
            self.dequeue()

    def enqueue(self, head: int) -> None:
        rear = (self.rear + 1) % self.capacity
        self.cells[rear] = head
        self.shapes[rear] = self.shapes[self.rear]
        self.rear = rear
        self.length += 1

    def dequeue(self) -> None:
        self.front = (self.front + 1) % self.capacity
        self.length -= 1

    def slot(self, number: int) -> int:
        """Return the slot of the segment that is `number` places behind the head."""
        return (self.rear - number) % self.capacity

    def cell_in(self, slot: int) -> Point:
        y, x = divmod(self.cells[slot], self._width)
        return Point(x, y)

    def segments(self) -> list[Point]:
        return [self.cell_in(self.slot(number)) for number in range(self.length)]
