"""A failure points to the line that most likely explains it, and never to a line that is right."""

import pytest

from gridcade.lessons._clues import _slip_in
from gridcade.lessons._code import definitions
from gridcade.lessons._lesson import all_lessons
from tests.lessons.solutions import Solutions

LESSONS = {int(each.folder.name[6]): Solutions(each.folder.name) for each in all_lessons()}
BITE = "ys[n] == y:\n            return True"
FOOD = "while contains(queue, cell):\n        cell = random_cell()\n    return "


@pytest.mark.parametrize(
    ("lesson", "step", "old", "new", "words"),
    [
        (1, 1, "x = x + 1", "x + 1", "does not keep it"),
        (1, 1, "x = x - 1", "x == x - 1", "only compares"),
        (1, 2, "xs.pop()", "xs.pop", "`xs.pop` is not called"),
        (1, 2, "if not ate:", "if ate == 'False':", "In quotes, `False`"),
        (1, 3, BITE, BITE + "\n        return False", "first round"),
        (1, 3, BITE, BITE + "\n        else:\n            return False", "first round"),
        (1, 1, 'direction == "left":', 'direction == "left" or "l":', "`direction == 'l'`"),
        (1, 4, "screen.clear()", "screen.clear", "`screen.clear` is not called"),
        (2, 2, "length(queue) == queue.size", "length == queue.size", "`length` is not called"),
        (2, 4, "slot = (slot + 1) % queue.size", "(slot + 1) % queue.size", "does not keep it"),
        (2, 5, FOOD + "cell", FOOD + "random_cell", "`random_cell` is not called"),
        (2, 6, "game.is_wall(cell)", "game.is_wall", "`game.is_wall` is not called"),
        (2, 6, "queue.front = (queue.front + 1)", "(queue.front + 1)", "does not keep it"),
        (2, 6, "contains(game.queue, cell)", "contains(game, cell)", "inside a call"),
        (2, 6, "game.random_cell)", "game.random_cell())", "inside a call"),
    ],
)
def test_a_clue_has_the_line_that_was_spoilt(lesson, step, old, new, words):
    source = LESSONS[lesson].edited(old, new)
    clue = LESSONS[lesson].failure(step, source).clue
    assert words in clue.message
    assert new.split("\n")[-1].strip() in clue.line_text
    assert source.split("\n")[clue.line - 1].strip() == clue.line_text


@pytest.mark.parametrize(
    "line",
    [
        "length = 1\n    if length == 2: pass",  # Their own name for a number.
        "sorted([], key=length)",
        "for n in []:\n        if n: continue\n        return 1",
        "queue.rear == 0 or False",
    ],
)
def test_code_that_is_right_gets_no_clue(line):
    source = LESSONS[2].edited(
        "def enqueue(queue, cell):", f"def enqueue(queue, cell):\n    {line}"
    )
    assert LESSONS[2].failure(2, source.replace("queue.size - 1", "99")).clue is None


def test_a_slip_in_another_steps_function_is_not_blamed():
    source = LESSONS[1].edited("xs.pop()", "xs.pop", "x >= width", "x > width")
    assert LESSONS[1].failure(3, source).clue is None


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_worked_answer_has_a_slip(lesson):
    answer = LESSONS[lesson].answer
    assert not any(_slip_in(name, answer, answer) for name in definitions(answer))


@pytest.mark.parametrize(
    ("lesson", "step", "old", "new", "words"),
    [
        (2, 2, "slots[queue.rear]", "slots[rear]", "Did you mean `queue.rear`?"),
        (5, 1, "self.x = ", "column = ", "only once `self.x = ...` has run"),
        (6, 3, "view.me.head", "view.head", "Did you mean `.me.head`?"),
    ],
)
def test_a_missing_name_is_looked_for_in_the_objects_at_hand(lesson, step, old, new, words):
    assert words in LESSONS[lesson].failure(step, LESSONS[lesson].edited(old, new)).message
