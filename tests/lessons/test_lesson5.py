"""Lesson 5, pushing boxes: what its check accepts, what it says, and its game."""

import pytest

from gridcade.lessons._tasks import live_picture, play
from gridcade.lessons._workbook import starter_text
from gridcade.sokoban import load_collection
from tests.lessons.solutions import Solutions

LESSON = Solutions("lesson5_pushing_boxes")
LEAVE = "if (self.x, self.y) in self.goals:"
BEYOND = "return beyond in (FLOOR, GOAL)"
PUSH = "        if self.board[self.y][self.x] == BOX:\n"
WON = "        for x, y in self.goals:\n"
UNDER = "        self.under = self.board[self.y][self.x]\n"  # It forgets a goal under a box.
NO_GOAL_SHOWS = "        return all(GOAL not in row for row in self.board)\n"
ONE_ARRAY = LESSON.edited(LEAVE, "if False:")
SECOND_ARRAY = LESSON.edited(
    *("self.goals = []", "self.goals = []; self.ground = [list(row) for row in rows]"),
    *(LEAVE, "if self.ground[self.y][self.x] == GOAL:"),
)
SETS = """
class Level:
    def __init__(self, rows):
        self.rows = rows
        cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
        self.walls, self.boxes, self.goals, [(self.x, self.y)] = (
            {cell for cell in cells if cells[cell] == mark} for mark in "#XOP"
        )
        self.draw()
    def draw(self):
        self.board = [[" "] * len(row) for row in self.rows]
        for mark, cells in zip("#OXP", (self.walls, self.goals, self.boxes, [(self.x, self.y)])):
            for x, y in cells:
                self.board[y][x] = mark
    def can_move(self, dx, dy):
        far = 2 if (self.x + dx, self.y + dy) in self.boxes else 1
        return int((self.x + far * dx, self.y + far * dy) not in self.walls | self.boxes)
    def move(self, dx, dy):
        if self.can_move(dx, dy):
            self.x, self.y = here = self.x + dx, self.y + dy
            self.boxes = {(b[0] + dx, b[1] + dy) if b == here else b for b in self.boxes}
            self.draw()
    def is_won(self):
        return self.boxes == self.goals
"""


@pytest.mark.parametrize("source", [LESSON.answer, SECOND_ARRAY, SETS])
def test_right_solutions_pass(source):
    assert LESSON.first_failure(source) is None


def test_the_starter_fails_every_step():
    assert all(LESSON.failure(step, LESSON.starter) for step in LESSON.steps)


def test_the_starter_has_each_task_inside_the_class():
    text = starter_text(LESSON.lesson)
    assert all(f"\n    # {step}. " in text for step in LESSON.steps)


def test_one_array_passes_until_its_own_goal_vanishes():
    step, failure = LESSON.first_failure(ONE_ARRAY)
    assert (step, len(failure.moves)) == (4, 2)
    assert "has vanished" in failure.message
    assert "." in failure.wanted.field.rows[1]
    assert "." not in failure.got.field.rows[1]


@pytest.mark.parametrize(
    ("step", "words", "changes"),
    [
        (1, "yours are strings", ("list(rows[y])", "rows[y]")),
        (1, "list of 3 rows", ("list(rows[y])", "[rows[y]]")),
        (1, "list of 3 rows", ("list(rows[y])", "self.board")),
        (1, "x is the column", ("self.x = x", "self.x = y", "self.y = y", "self.y = x")),
        (1, "`x`", ("self.x = x", "pass")),
        (2, "two boxes cannot", (BEYOND, "return beyond != WALL")),
        (2, "wall beyond the box", (BEYOND, "return beyond != BOX")),
        (2, "can be pushed", (BEYOND, "return beyond == FLOOR")),
        (2, "can be pushed", (BEYOND, "return beyond == GOAL")),
        (2, "can walk", ("ahead != WALL", "ahead == FLOOR")),
        (2, "is a wall", ("ahead != WALL", "True")),
        (2, "returned nothing", ("return ahead != WALL", "pass")),
        (2, "should only look", ("return ahead != WALL", "self.x += dx; return ahead != WALL")),
        (3, "Nothing should move", ("not self.can_move(dx, dy)", "False")),
        (3, "is unchanged", ("not self.can_move(dx, dy)", "True")),
        (3, "The player is not on", ("self.board[self.y][self.x] = FLOOR", "pass")),
        (3, "should be a box", (PUSH, "        self.board[self.y][self.x] = PLAYER\n" + PUSH)),
        (3, "should be 'P'", ("[self.x] = PLAYER", "[self.x] = None")),
        (4, "has vanished", (LEAVE, "if (self.y, self.x) in self.goals[1:]:")),
        (4, "has vanished", (LEAVE, "if (self.x, self.y) in self.goals[:1]:")),
        (4, "has vanished", (LEAVE, "if vars(self).get('under') == GOAL:", PUSH, UNDER + PUSH)),
        (4, "plain floor", (LEAVE, "if self.goals:")),
        (5, "hidden by the player", (WON, NO_GOAL_SHOWS + WON)),
        (5, "has no box", ("        return True", "            return True")),
        (5, "has no box", (WON, WON.replace("goals", "goals[1:] or self.goals"))),
        (5, "returned nothing", ("        return True", "")),
        (5, "Every goal has a box", ("return True", "return False")),
    ],
)  # fmt: skip
def test_a_mistake_is_named_at_its_step(step, words, changes):
    found, failure = LESSON.first_failure(LESSON.edited(*changes))
    assert found == step
    assert words in failure.message
    assert len(failure.moves) <= 8
    assert failure.got


def test_every_step_has_a_live_picture():
    assert all(len(live_picture(None, LESSON.folder, step - 1)) > 5 for step in LESSON.steps)


def test_the_reward_goes_through_the_campaign():
    levels = [level for level in load_collection() if not set("*+") & set(str(level))][:10]
    moves = "u".join(level.solutions[0].lower() for level in levels)
    assert not play(None, LESSON.folder, SETS, 1, moves[:-1]).over
    assert play(None, LESSON.folder, SETS, 1, moves).won


def test_a_stuck_level_starts_again():
    start = play(None, LESSON.folder, LESSON.answer, 1, "").scene.field
    stuck = play(None, LESSON.folder, LESSON.answer, 1, "drru").scene
    assert stuck.figures[-1][0] == "Stuck"
    assert play(None, LESSON.folder, LESSON.answer, 1, "drrul").scene.field == start
