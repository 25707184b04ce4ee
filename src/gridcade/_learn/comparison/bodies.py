"""Three data structures for a snake's body. Each is built from its cells, head first."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from gridcade._core.geometry import Point
from gridcade.lessons._counting import Cost, CountedList, CountedObject, MoveCounter
from gridcade.snake import Shape

NEVER_USED = -1


class Body(CountedObject, ABC):
    """One way to store a snake's body, which counts the work of each move."""

    @abstractmethod
    def move(self, head: Point, grows: bool) -> None: ...

    def counted_move(self, head: Point, grows: bool) -> Cost:
        self.tally.clear()
        self.move(head, grows)
        return self.tally.cost()


class ShiftingLists(Body):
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


class Node(CountedObject):
    """One segment of a linked list."""

    def __init__(self, cell: Point, behind: "Node | None", tally: MoveCounter) -> None:
        super().__init__(tally)
        self.cell = cell
        self.behind = behind
        self.ahead: Node | None = None


class LinkedList(Body):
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


class CircularQueue(Body):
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


def three_bodies(
    cells: Sequence[Point], width: int, height: int
) -> tuple[ShiftingLists, LinkedList, CircularQueue]:
    lists, queue = ShiftingLists(cells, width, height), CircularQueue(cells, width, height)
    return lists, LinkedList(cells), queue
