"""A snake's body as a circular queue."""

from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Shape(StrEnum):
    SQUARE = "square"
    ROUND = "round"
    DIAMOND = "diamond"


class Body:
    """Segments sit in a ring of slots, from the tail at `front` to the head at `rear`.

    A move writes one slot and advances both pointers. Nothing shifts, so it costs the same at
    any length. The ring has a slot for every cell of the field and never has to grow.
    """

    __slots__ = ("capacity", "cells", "front", "length", "rear", "shapes")

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.cells = [0] * self.capacity
        self.shapes = [Shape.SQUARE] * self.capacity
        self.front = 0
        self.rear = self.capacity - 1
        self.length = 0

    @property
    def tail(self) -> int:
        return self.cells[self.front]

    def enqueue(self, head: int) -> None:
        """Add a head. The old head keeps its shape, so shapes pass down a moving body."""
        rear = (self.rear + 1) % self.capacity
        self.cells[rear] = head
        self.shapes[rear] = self.shapes[self.rear]
        self.rear = rear
        self.length += 1

    def dequeue(self) -> int:
        """Remove the tail and return its cell."""
        tail = self.cells[self.front]
        self.front = (self.front + 1) % self.capacity
        self.length -= 1
        return tail

    def fill(self, head_first: list[int]) -> None:
        """Lay a whole snake in an empty ring."""
        self.length = len(head_first)
        self.cells[: self.length] = head_first[::-1]
        self.front, self.rear = 0, self.length - 1

    def extend_tail(self, tail: int) -> None:
        front = (self.front - 1) % self.capacity
        self.cells[front] = tail
        self.shapes[front] = self.shapes[self.front]
        self.front = front
        self.length += 1

    def reverse(self) -> None:
        """The tail becomes the head. Unlike a move, this writes every used slot."""
        for number in range(self.length // 2):
            one, other = self.slot(number), self.slot(self.length - 1 - number)
            self.cells[one], self.cells[other] = self.cells[other], self.cells[one]

    def slot(self, number: int) -> int:
        """Where the segment `number` places behind the head is kept."""
        return (self.rear - number) % self.capacity

    def head_first(self, ring: list[T]) -> list[T]:
        """The used slots of `cells` or `shapes`, from head to tail."""
        end = self.front + self.length
        return (ring[self.front : end] + ring[: max(0, end - self.capacity)])[::-1]
