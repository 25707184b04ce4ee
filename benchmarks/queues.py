"""What one move of a snake's body costs as it grows, for each way of keeping it."""

import timeit
from pathlib import Path
from runpy import run_path

from gridcade.snake import _engine

# The engine's own queue, but not compiled, as the others are not.
Body = run_path(str(Path(_engine.__file__).with_name("body.py")))["Body"]
LENGTHS = (10, 100, 1_000, 10_000, 60_000)


def circular_queue(length):
    body = Body(65_537)
    for cell in range(length):
        body.enqueue(cell)

    def move():
        body.enqueue(0)
        body.dequeue()

    return move


def shifting_in_a_loop(length):
    cells = list(range(length))

    def move():
        for index in range(length - 1, 0, -1):
            cells[index] = cells[index - 1]
        cells[0] = 0

    return move


def shifting_by_insert(length):
    cells = list(range(length))

    def move():
        cells.insert(0, 0)
        cells.pop()

    return move


class Link:
    __slots__ = ("cell", "next")

    def __init__(self, cell):
        self.cell, self.next = cell, None


def linked_list(length):
    """Each link leads towards the head, so the tail is dropped with no walk."""
    tail = head = Link(0)
    for cell in range(1, length):
        head.next = head = Link(cell)

    def move():
        nonlocal head, tail
        head.next = head = Link(0)
        tail = tail.next

    return move


def searching_the_body(length):
    cells = list(range(length))
    return lambda: -1 in cells


def asking_the_grid(length):
    grid = bytearray([1] * length + [0])
    return lambda: grid[length] == 1


print(f"{'Microseconds at length':24}" + "".join(f"{length:10,}" for length in LENGTHS))
for way in (
    *(circular_queue, linked_list, shifting_by_insert, shifting_in_a_loop),
    *(asking_the_grid, searching_the_body),
):
    row = f"{way.__name__.replace('_', ' '):24}"
    for length in LENGTHS:
        timer = timeit.Timer(way(length))
        number = timer.autorange()[0]
        row += f"{min(timer.repeat(3, number)) / number * 1e6:10.2f}"
    print(row, flush=True)
