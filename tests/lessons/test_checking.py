"""A failure is the shortest game that shows it, with pictures that are plain data."""

import pickle
from itertools import count, product

import pytest

from gridcade._core.geometry import Point
from gridcade._learn.comparison.bodies import ShiftingLists
from gridcade._ui.tasks import Task
from gridcade.lessons import Code, boxes_of, nodes_from
from gridcade.lessons._lesson import load_lesson
from gridcade.lessons._runs import Exercises, Run
from gridcade.lessons._shrinking import Case, OutOfEffortError, Result, shrink
from gridcade.lessons._tasks import live_picture, play
from tests.support.sample_lesson import ANSWER, EXERCISES, beginning_with, failure_of, write_lesson


@pytest.fixture
def folder(tmp_path):
    return write_lesson(tmp_path / "a_list")


def boxes(scene):
    return [(box.text, box.is_written) for box in scene.structures[0].holds.rows[0][1]]


@pytest.mark.parametrize(
    ("slip", "boards"),
    [
        ("ate", 1),
        ("len(cells) == 3", 1),
        ("len(cells) == 4", 1),
        ("head == (1, 0)", 1),
        ("head == (0, 0) and not ate", 1),
        ("head == (3, 1)", 2),
        ("head == (0, 2) and cells[0] == (1, 2)", 2),
    ],
)
def test_no_game_is_shorter_than_the_failure(folder, slip, boards):
    source = beginning_with(f"if {slip}:\n    return")
    exercises = Exercises(load_lesson(folder))

    def some_game_fails(length):
        cases = product(range(boards), range(2), map("".join, product("urdl", repeat=length)))
        kind = exercises.named("Move")
        return any(Run(exercises, kind, source, Case(*case), False).mistake for case in cases)

    assert len(failure_of(folder, source).moves) == next(filter(some_game_fails, count()))


def test_a_case_too_deep_to_search_still_loses_its_needless_moves():
    effort = count()

    def play_case(case):
        if next(effort) > 2000:
            raise OutOfEffortError
        lengths = range(len(case.moves) + 1)
        return Result(next((n for n in lengths if case.moves[:n].count("l") == 12), None), case)

    assert shrink(Case(0, 0, "urldd" * 12), [Case(0, 0)], play_case).moves == "l" * 12


def test_a_failure_shows_the_call_and_three_pictures(folder):
    failure = failure_of(
        folder, beginning_with("if head == (1, 1):\n    cells[1] = head\n    return")
    )
    assert failure.moves == "d"
    assert failure.call == "move([(1, 0), (0, 0)], (1, 1), False)"
    assert failure.message == "It should be [(1, 1), (1, 0)], but it is [(1, 0), (1, 1)]."
    assert boxes(failure.before) == [("1,0", False), ("0,0", False)]
    assert boxes(failure.wanted) == [("1,1", True), ("1,0", True)]
    assert boxes(failure.got) == [("1,0", False), ("1,1", True)]


@pytest.mark.parametrize(
    "junk",
    ["Mine()", "cells", "None", "'\\x1b[2J'", "(1.5, 2)", "10**5000", "(10**50, 1)", "Text()"],
)
def test_a_picture_holds_nothing_of_theirs(folder, junk):
    classes = "class Mine:\n    def __repr__(self): return 1 / 0\nclass Text(str): pass\n"
    failure = failure_of(folder, classes + beginning_with(f"cells[0] = {junk}\nreturn"))
    assert pickle.loads(pickle.dumps(failure)) == failure
    assert failure.got.field.snakes == (((0, 0),),)
    assert len(boxes(failure.got)) == 2
    assert "\\x1b[" not in repr(failure).replace("\\\\", "")


def test_their_code_is_guarded_when_the_exercise_runs_it_by_the_way(folder):
    endless = "class Cell:\n    def __eq__(self, other):\n        while True: pass\n"
    failure = failure_of(folder, endless + beginning_with("head = Cell()"))
    assert (failure.line, "loop ever end" in failure.message) == (3, True)


def test_helpers_survive_cycles_and_what_is_no_list():
    class Node:
        pass

    first, second = Node(), Node()
    first.next, second.next = second, first
    assert nodes_from(first, "next") == [first, second]
    assert boxes_of(None) == boxes_of(7) == ()


def test_a_step_can_be_judged_over_whole_games(tmp_path):
    judge = """
    def judge(self, games):
        meals = self.code.get("MEALS")
        self.expect(meals == len(games), "cells", wanted=len(games), got=meals)
"""
    folder = write_lesson(
        tmp_path / "j", exercises_py=EXERCISES + judge, answer_py=ANSWER + "MEALS = 4"
    )
    assert failure_of(folder, ANSWER + "MEALS = 4") is None
    assert failure_of(folder, ANSWER + "MEALS = 1").message == "It should be 4, but it is 1."


def test_a_live_picture_marks_what_each_move_changed(folder):
    first, second, *_ = live_picture(Task(), folder, 0)
    assert not any(is_written for _, is_written in boxes(first.scene))
    assert all(is_written for _, is_written in boxes(second.scene))
    assert second.call.startswith("move([(1, 0), (0, 0)], ")


def test_a_game_played_move_by_move_is_the_game_played_at_once(folder, monkeypatch):
    moves, made = "rrddrruu", []
    at_once = [play(Task(), folder, ANSWER + "#" * n, 1, moves[:n]) for n in range(9)]
    move = Run._move
    monkeypatch.setattr(Run, "_move", lambda run, way: (made.append(way), move(run, way)))
    assert [play(Task(), folder, ANSWER, 1, moves[:n]) for n in range(9)] == at_once
    assert len(made) == 2 * len(moves)
    assert play(Task(), folder, ANSWER, 1, moves[:3]) == at_once[3]


def test_a_mistake_ends_the_game_with_its_pictures(folder):
    source = "made = []\n" + beginning_with("made.append(1)\ncells[len(made) // 3 * 99]")
    turn = play(Task(), folder, source, 1, "rrrrr")
    assert (turn.over, turn.won, turn.failure.moves, turn.failure.line) == (True, False, "rrr", 4)
    assert turn.failure.before is None  # The call changed nothing, so `got` shows that too.
    assert turn.failure.got.field != turn.failure.wanted.field


def test_their_costs_stand_beside_ours(folder):
    turn = play(Task(), folder, beginning_with("cells.append(0)\ncells.pop()"), 1, "rr")
    length = len(turn.scene.field.snakes[0])
    assert [each.last for each in turn.ours] == [3, length + 1, length, 0]
    assert [each.last for each in turn.theirs] == [5, length + 2, length, 0]
    assert turn.theirs[0].total == 10


SHIFTING = """\
for n in range(4, 0, -1):
    xs[n] = xs[n - 1]
    ys[n] = ys[n - 1]
xs[0], ys[0] = 5, 0"""
AS_LEARN_COUNTS = ShiftingLists([Point(x, 0) for x in range(5)], 9, 1).counted_move(
    Point(5, 0), False
)


@pytest.mark.parametrize(
    ("lines", "cost"),
    [
        (SHIFTING, AS_LEARN_COUNTS),
        ("xs.insert(0, 1)", (6, 5, 0)),
        ("xs.insert(-1, 1)", (2, 1, 0)),
        ("xs.insert(99, 1)", (1, 0, 0)),
        ("xs.append(1); xs.pop()", (1, 0, 0)),
        ("xs.pop(0)", (4, 4, 0)),
        ("del xs[1]", (3, 3, 0)),
        ("del xs[-2:]", (0, 0, 0)),
        ("xs.remove(3)", (1, 1, 0)),
        ("xs[:0] = [1]", (6, 5, 0)),
        ("xs[1:] = xs[:-1]", (4, 4, 0)),
        ("xs[0] += 1", (1, 0, 0)),
        ("a, b = Node(1), Node(2); a.cell = b.cell; a.next = b.next", (6, 1, 2)),
    ],
)
def test_costs_are_counted_in_plain_lists_and_objects(folder, lines, cost):
    source = (
        "class Node:\n    def __init__(self, cell):\n        self.cell, self.next = cell, None\n"
    )
    source += "xs, ys = list(range(5)), [0] * 5\n" + lines
    code = Code(source, load_lesson(folder), counts_costs=True)
    code.load()
    assert code.take_cost() == cost
