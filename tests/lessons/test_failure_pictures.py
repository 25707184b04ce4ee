"""A failure's pictures show the call that it names, and nothing else of that move."""

import pytest

from gridcade.lessons._lesson import all_lessons
from gridcade.lessons._pictures import boxes_in, without_marks
from tests.lessons.solutions import Solutions

NAMES = {number: lesson.folder.name for number, lesson in enumerate(all_lessons(), 1)}


def failure_of(lesson, step, *changes):
    solutions = Solutions(NAMES[lesson])
    return solutions.failure(step, solutions.edited(*changes))


def pointers(scene):
    return dict(pointer[:2] for pointer in scene.structures[0].holds.pointers)


@pytest.mark.parametrize(
    ("lesson", "step", "old", "new"),
    [
        (1, 1, "y = y + 1", "y = y - 1"),
        (1, 3, "x >= width", "x > width"),
        (2, 1, "(queue.rear - queue.front) % queue.size", "queue.rear - queue.front"),
        (2, 4, "slot = queue.front", "return cell in queue.slots"),
        (4, 2, "(x + dx) % width", "x + dx"),
        (4, 3, " or grid[y][x] == BODY", ""),
        (5, 2, "beyond in (FLOOR, GOAL)", "beyond != WALL"),
        (5, 5, "!= BOX", "== GOAL"),
        (6, 2, "abs(a[0] - b[0])", "(a[0] - b[0])"),
        (6, 4, "return len(found)", "return 1"),
    ],
)
def test_a_call_that_must_change_nothing_is_not_shown_to_change_anything(lesson, step, old, new):
    failure = failure_of(lesson, step, old, new)
    assert failure.before is None
    assert without_marks(failure.wanted[:2]) == without_marks(failure.got[:2])
    assert failure.wanted.figures != failure.got.figures


@pytest.mark.parametrize(("step", "moves", "stays"), [(2, "rear", "front"), (3, "front", "rear")])
def test_only_one_pointer_of_the_queue_moves(step, moves, stays):
    failure = failure_of(2, step, f"(queue.{moves} + 1) % queue.size", f"queue.{moves} + 1")
    before, wanted = pointers(failure.before), pointers(failure.wanted)
    assert (before[moves], wanted[moves], wanted[stays]) == (3, 0, before[stays])


@pytest.mark.parametrize("obstacles", ["[]", "obstacles[:4]"])
def test_a_new_grid_has_no_snake_and_no_mouse(obstacles):
    failure = failure_of(4, 1, "in obstacles:", f"in {obstacles}:")
    assert bool(failure.moves) == (obstacles != "[]")
    assert failure.before is None
    assert (failure.wanted.field.snakes, failure.wanted.field.foods) == (((),), ())
    assert {box.text for box in boxes_in(failure.wanted)} == {".", "#"}


def test_a_new_level_is_not_set_beside_the_last_one():
    failure = failure_of(5, 1, "self.x = x", "self.x = y")
    assert failure.moves
    assert failure.before is None


def test_a_picture_is_shown_once_if_the_mistake_cannot_be_seen_in_it():
    failure = failure_of(3, 5, "    return True", "    return")
    assert (bool(failure.before), failure.wanted, bool(failure.got)) == (True, None, True)


def test_a_bots_game_is_not_set_beside_a_different_game_of_ours():
    failure = failure_of(6, 3, "goal) < distance", "goal) > distance")
    assert (failure.before, failure.wanted, bool(failure.got)) == (None, None, True)
