# cython: boundscheck=True, wraparound=True, nonecheck=True, cdivision=False
"""A snake's body as a circular queue."""

from typing import Any

from gridcade.snake._engine.cells import SHAPES, Shape, state_of


class Body:
    """A snake's segments, in a ring of slots from the tail at `front` to the head at `rear`.

    A move writes one slot and advances both pointers. Nothing shifts, so it costs the same at
    any length. A new game's ring has a slot for every cell of the field, and never has to grow.
    """

    __slots__ = ("capacity", "cells", "front", "length", "rear", "shapes")

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.cells = [0] * capacity
        # Each slot's place in `SHAPES`. Few snakes are given shapes, so it is None until one is.
        self.shapes: bytearray | None = None
        self.front, self.rear, self.length = 0, capacity - 1, 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Body, (0,), state_of(self)

    def copy(self) -> "Body":
        """Copies the body. A ring that is mostly empty is shrunk, to be quick to copy again."""
        if self.capacity > 2 * self.length + 4:
            return self._resized(self.length + 2)
        twin = Body.__new__(Body)
        twin.capacity, twin.cells = self.capacity, self.cells[:]
        twin.shapes = None if self.shapes is None else self.shapes.copy()
        twin.front, twin.rear, twin.length = self.front, self.rear, self.length
        return twin

    def tail(self) -> int:
        return self.cells[self.front]

    def has_a_single_tail(self) -> bool:
        """Whether the last segment is alone on its cell, and so frees it when it moves."""
        if self.length < 2:
            return True
        next_cell = self.cells[self._after(self.front)]
        return self.tail() != next_cell

    def enqueue(self, head: int) -> None:
        """Add a head. The old head keeps its shape, so shapes pass down a moving body."""
        self._make_room()
        rear = self._after(self.rear)
        self.cells[rear] = head
        if self.shapes is not None:
            self.shapes[rear] = self.shapes[self.rear]
        self.rear = rear
        self.length += 1

    def dequeue(self) -> int:
        """Remove the tail and return its cell."""
        tail = self.cells[self.front]
        self.front = self._after(self.front)
        self.length -= 1
        return tail

    def fill(self, head_first: list[int]) -> None:
        """Replace all the segments. The ring grows if they do not fit."""
        self.length = len(head_first)
        self.cells[: self.length] = head_first[::-1]
        if self.shapes is not None:
            self.shapes[: self.length] = self.shapes[:1] * self.length
        self.capacity, self.front, self.rear = len(self.cells), 0, self.length - 1

    def extend_tail(self, tail: int) -> None:
        self._make_room()
        front = (self.front - 1) % self.capacity
        self.cells[front] = tail
        if self.shapes is not None:
            self.shapes[front] = self.shapes[self.front]
        self.front = front
        self.length += 1

    def reverse(self) -> None:
        """The tail becomes the head. Unlike a move, this writes every used slot."""
        for number in range(self.length // 2):
            one, other = self.slot(number), self.slot(self.length - 1 - number)
            self.cells[one], self.cells[other] = self.cells[other], self.cells[one]

    def slot(self, number: int) -> int:
        """The index in the ring of the segment that is `number` places behind the head."""
        return (self.rear - number) % self.capacity

    def head_first(self) -> list[int]:
        """The segments' cells, from head to tail."""
        end = self.front + self.length
        used = self.cells[self.front : end]
        if end > self.capacity:
            used += self.cells[: end - self.capacity]
        used.reverse()
        return used

    def shape(self, number: int) -> Shape:
        """The shape of the segment that is `number` places behind the head."""
        return SHAPES[0 if self.shapes is None else self.shapes[self.slot(number)]]

    def set_shape(self, number: int, shape: Shape) -> None:
        if self.shapes is None:
            self.shapes = bytearray(self.capacity)
        self.shapes[self.slot(number)] = SHAPES.index(shape)

    def shapes_head_first(self) -> list[Shape]:
        return [self.shape(number) for number in range(self.length)]

    def _after(self, slot: int) -> int:
        """The next slot round the ring. This is `(slot + 1) % capacity` without a slow division."""
        return slot + 1 if slot + 1 < self.capacity else 0

    def _resized(self, capacity: int) -> "Body":
        twin = Body(capacity)
        twin.shapes = None if self.shapes is None else bytearray(capacity)
        for number in range(self.length):
            slot = (self.front + number) % self.capacity
            twin.cells[number] = self.cells[slot]
            if self.shapes is not None and twin.shapes is not None:
                twin.shapes[number] = self.shapes[slot]
        twin.length, twin.rear = self.length, (self.length - 1) % capacity
        return twin

    def _make_room(self) -> None:
        """Double the ring if it is full, as only a copy's can be."""
        if self.length == self.capacity:
            wider = self._resized(2 * self.length + 1)
            self.capacity, self.cells, self.shapes = wider.capacity, wider.cells, wider.shapes
            self.front, self.rear = wider.front, wider.rear
