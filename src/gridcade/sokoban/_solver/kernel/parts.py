"""Independent parts: groups of boxes that can never stand on each other's squares."""

from __future__ import annotations

from array import array

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of_push


def parts_of(course: Course) -> list[set[int]]:
    """The squares of each part that has a box which can move."""
    floor = course.floor
    part = array("i", range(floor.size))
    reached, is_reached = list(floor.boxes), set(floor.boxes)
    for square in reached:
        for way in range(4 * square, 4 * square + 4):
            if course.end[way]:
                part[_root(part, course.end[way])] = _root(part, square)
                if course.end[way] not in is_reached:
                    is_reached.add(course.end[way])
                    reached.append(course.end[way])
    parts: dict[int, set[int]] = {}
    for square in reached:
        parts.setdefault(_root(part, square), set()).add(square)
    floor.budget.spend(20 * len(reached))
    return [squares for squares in parts.values() if len(squares) > 1]


def _root(part: array[int], square: int) -> int:
    """Union-find: the square that stands for all of its part."""
    while part[square] != square:
        part[square] = part[part[square]]
        square = part[square]
    return square


def weave(floor: Floor, solutions: list[list[int]], work: int) -> list[int] | None:
    """The parts' pushes, each in its own order, in turns that let the player make them all.

    One part's boxes can still block the player's way to another's. None if they always do, or if
    finding out takes more than that much work.
    """
    position, made = Position(floor), [0] * len(solutions)
    position.set_up(floor.boxes, floor.player)
    pushes: list[int] = []
    parts: list[int] = []  # Of each push.
    seen, total = set(), sum(map(len, solutions))
    floor.budget.allow(work)
    while len(pushes) < total and floor.budget.has_work():
        position.flood()
        floor.budget.spend(position.reach + 100 * len(solutions))
        # It keeps to one part for as long as it can, which saves walking.
        for part in [parts[len(parts) - 1] if parts else 0, *range(len(solutions))]:
            push = solutions[part][made[part]] if made[part] < len(solutions[part]) else 0
            step = tuple(made), part
            if position.seen[floor.step[push]] == position.stamp and step not in seen:
                seen.add(step)
                position.move(box_of_push(push), floor.across[push])
                position.player = box_of_push(push)
                made[part] += 1
                pushes.append(push)
                parts.append(part)
                break
        else:
            if not pushes:
                return None
            made[parts.pop()] -= 1
            _take_back(floor, position, pushes)
    return pushes if len(pushes) == total else None


def _take_back(floor: Floor, position: Position, pushes: list[int]) -> None:
    push = pushes.pop()
    position.move(floor.across[push], box_of_push(push))
    position.player = floor.step[push]
