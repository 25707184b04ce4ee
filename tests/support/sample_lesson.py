"""A teacher's lesson of one step, on which the lessons' kit is tested."""

from textwrap import dedent, indent

from gridcade._ui.tasks import Task
from gridcade.lessons._tasks import check

TEXT = """\
title = "A list"
about = "Keep a snake in a list."
reward = "Move"

[[steps]]
exercise = "Move"
title = "A move"
text = "The head is first."
task = "Write `move`."
hints = ["Insert."]

[words]
list = "Your list"
cells = "It should be {wanted}, but it is {got}."
"""
STARTER = "# step 1\ndef move(cells, head, ate):\n    pass\n"
ANSWER = """\
def move(cells, head, ate):
    cells.insert(0, head)
    if not ate:
        cells.pop()
"""
EXERCISES = """\
from gridcade.lessons import Arrays, Scene, SnakeExercise, SnakeField, Structure, boxes_of, shown
from gridcade.snake import Moved


class Move(SnakeExercise):
    variant = "square"
    sizes = ((3, 2), (4, 3))
    boards = 2
    games = 2

    def start(self):
        self.cells = [tuple(cell) for cell in self.game.snake.cells]

    def move(self, way):
        for event in self.game.step(way):
            if isinstance(event, Moved):
                self.code.call("move", self.cells, tuple(event.head), event.vacated is None)
        wanted = list(self.game.snake.cells)
        self.expect(self.cells == wanted, "cells", wanted=shown(wanted), got=shown(self.cells))

    def scene(self):
        size = self.game.rules.width, self.game.rules.height
        row = Arrays([("cells", boxes_of(self.cells))])
        field = SnakeField("square", size, [self.cells], self.game.foods)
        return Scene(field, [Structure(self.code.say("list"), row)], [("head", self.cells[:1])])
"""


def write_lesson(folder, **changed):
    """`changed` has files' names with `_` for the dot. None leaves a file out."""
    files = {"en_toml": TEXT, "starter_py": STARTER, "answer_py": ANSWER, "exercises_py": EXERCISES}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (files | changed).items():
        if text is not None:
            (folder / name.replace("_", ".")).write_text(text, "utf-8")
    return folder


def beginning_with(lines):
    """The answer, with these lines first in its function. They start at line 2."""
    first, rest = ANSWER.split("\n", 1)
    return f"{first}\n{indent(dedent(lines), '    ')}\n{rest}"


def failure_of(folder, source):
    return check(Task(), folder, source).failures[0]
