"""Whatever a student's file does, they get a plain message with their own line."""

import math
import random
import sys
import threading

import pytest

from gridcade._ui.tasks import Task
from gridcade.lessons import Code, MistakeError
from gridcade.lessons._lesson import load_lesson
from gridcade.lessons._tasks import check, play
from tests.support.sample_lesson import (
    ANSWER,
    EXERCISES,
    STARTER,
    beginning_with,
    failure_of,
    write_lesson,
)


@pytest.fixture
def folder(tmp_path):
    return write_lesson(tmp_path / "a_list")


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("if ate = True:\n    pass", 2, "write `==`"),
        ("while len(cells) = 3:\n    pass", 2, "write `==`"),
        ("if ate\n    pass", 2, "expected a `:`"),
        ("if ate:\npass", 3, "must be indented further"),
        ("x = 1\n  y = 2", 3, "indented too far"),
        ("if ate:\n    x = 1\n  y = 2", 4, "matches no line above"),
        ("if ate:\n    x = 1\nelse if x:\n    pass", 4, "`elif`"),
        ("if ate && head:\n    pass", 2, "`and`, `or` and `not`"),
        ("print(“hi”)", 2, 'plain `"`'),
        ("print\uff08ate)", 2, "plain `(`"),
        ("if ate\uff1a\n    pass", 2, "plain `:`"),
        ("x =\u00a01", 2, "odd space"),
        ("print(len(cells)", 2, "never closed"),
        ("print(cells))", 2, "matches no opening"),
        ("print('hi)", 2, "no closing one"),
        ("print ate", 2, "needs brackets"),
        ("break", 2, "outside the function or the loop"),
        ("x = = 1", 2, "cannot read this line"),
        ("print(cels)", 2, "Did you mean `cells`?"),
        ("x = true", 2, "Did you mean `True`?"),
        ("random.random()", 2, "`import random`"),
        ("cells.apend(1)", 2, "Did you mean `append`?"),
        ("cells.length", 2, "`len(...)`"),
        ("cells[len(cells)] = head", 2, "`cells` has the indexes 0 to 1, but this line asks for 2"),
        ("grid = [[0], []]\ngrid[1][0]", 3, "`grid[1]` is empty"),
        ("list(cells)[99]", 2, "past the end"),
        ("[].pop()", 2, "empty"),
        ("node = None\nnode.next", 3, "before `.next` is `None`"),
        ("node = None\nnode.next = 1", 3, "before `.next` is `None`"),
        ("count += 1", 2, "`count` is used here before"),
        ("cells.append(1)[0]", 2, "is `None`"),
        ("cells[2 / 2]", 2, "divide with `//`"),
        ("cells(0)", 2, "square brackets"),
        ("cells.pop[0]", 2, "round brackets"),
        ("head[0] = 1", 2, "cannot be changed"),
        ("cells.insert(head)", 2, "too many or too few"),
        ("x, y, z = head", 2, "names on the left"),
        ("head + 1", 2, "not of the kind"),
        ("1 % 0", 2, "divides by zero"),
        ("import randum", 2, "imports"),
        ("assert ate, 'mine'", 2, "AssertionError: mine"),
        ("raise KeyboardInterrupt", 2, "KeyboardInterrupt"),
        ("move(cells, head, ate)", 2, "keeps calling itself"),
        ("input('Way? ')", 2, "take `input()` out"),
        ("import sys\nsys.stdin.readline()", 3, "take `input()` out"),
        ("try:\n    input()\nexcept:\n    pass", 3, "take `input()` out"),
        ("exit()", 2, "use `return`"),
        ("import sys\nsys.exit(1)", 3, "use `return`"),
        ("raise SystemExit", 2, "use `return`"),
        ("import time\ntime.sleep(60)", 3, "Take `sleep` out"),
        ("from time import sleep\nsleep(60)", 3, "Take `sleep` out"),
        ("while True: pass", 2, "loop ever end"),
        ("n = 0\nwhile n < 2:\n    for m in range(9):\n        m += 1", 3, "loop ever end"),
        ("for m in range(9):\n    while m < 2:\n        pass", 3, "loop ever end"),
        ("while True:\n    try:\n        x = 1\n    except:\n        pass", 2, "loop ever end"),
        ("while True:\n    try:\n        x = 1\n    finally:\n        continue", 2, "ever end"),
        ("for cell in cells:\n    cells.append(cell)", 2, "loop ever end"),
        ("[n for n in range(10**12)]", 2, "loop ever end"),
        ("while True:\n    print(cells)", 3, "printed too much"),
        ("print('x' * 900_000)", 2, "printed too much"),
        ("while True:\n    cells += cells", 3, "grew huge"),
        ("while True:\n    cells.extend(cells)", 3, "grew huge"),
        ("s = 'x'\nwhile True:\n    s = f'{s}{s}'", 4, "grew huge"),
        ("n = 2\nwhile True:\n    n **= n", 4, "grew huge"),
        ("n = 2\nwhile True:\n    n = n * n", 4, "grew huge"),
        ("[0] * 10**11", 2, "grew huge"),
        ("[[0] * 10**6 for _ in range(10**6)]", 2, "grew huge"),
        ("9**9**9", 2, "grew huge"),
        ("list(range(10**30))", 2, "grew huge"),
    ],
)
def test_a_slip_is_explained_at_its_line(folder, lines, line, words):
    source = beginning_with(lines)
    failure = failure_of(folder, source)
    assert words in failure.message
    assert (failure.line, failure.line_text) == (line, source.split("\n")[line - 1].strip())
    assert "gridcade" not in failure.message
    assert not failure.is_unwritten
    if "ever end" not in failure.message:  # The reward's limit takes longer to reach.
        assert play(Task(), folder, source, 1, "r").failure.line == line


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("", None, "does not define it"),
        (ANSWER.replace("move", "Moev"), 1, "yours is called `Moev`"),
        (ANSWER.replace(", ate", "", 1), 1, "do not fit the game's call, `move([(1, 0), (0, 0)], "),
        ("def other():\n    def move(): pass", 2, "indent"),
        (ANSWER + "move = 3", None, "should be a function, but it is 3"),
        (ANSWER + "move([], 1)", 5, "too many or too few"),
        (ANSWER + "while True:\n    pass", 5, "loop ever end"),
        ("x = " + "-" * 100_000 + "1", None, "cannot read"),
    ],
    ids=range(8),
)
def test_a_file_without_a_fitting_function_is_explained(folder, source, line, words):
    failure = failure_of(folder, source)
    assert words in failure.message
    assert failure.line == line
    assert failure.wanted


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff" + ANSWER.replace("\n", "\r\n"),
        ANSWER.replace("    ", "\t"),
        ANSWER + "print('testing')\nmove([(0, 0)], (1, 0), False)",
        ANSWER + "if __name__ == '__main__':\n    input()",
        '"""Mine."""\nfrom __future__ import annotations\nfrom dataclasses import dataclass\n'
        "import os.path, collections.abc\nfrom random import *\n"
        "@dataclass\nclass Cell:\n    'A cell.'\n    x: int = 1 + 1\n"
        "assert Cell().x == 2 and Cell.__doc__ == 'A cell.' and os.path.sep and choice([1])\n"
        + ANSWER,
        beginning_with("match 1:\n    case 1 + 2j | -1:\n        pass\nif ate is 1: '\\d'"),
        "def move(cells, head, ate):\n    cells[:] = [head, *cells][: len(cells) + ate]",
        "move = lambda c, h, ate: (c.insert(0, h), ate or c.pop())",
    ],
    ids=range(8),
)
def test_ordinary_python_passes_and_plays(folder, source):
    assert failure_of(folder, source) is None
    assert play(Task(), folder, source, 1, "rrd").failure is None


def test_the_starter_is_known_whatever_its_comments(folder):
    assert failure_of(folder, STARTER.replace("# step 1", "# 1. A move")).is_unwritten


def test_what_the_failing_game_printed_is_kept_and_goes_nowhere_else(folder, capsys):
    source = "import sys, pprint\n" + STARTER.replace(
        "pass", "print('\\x1b', head, file=sys.stderr)\n    pprint.pprint(ate)"
    )
    streams = sys.stdout, sys.stderr
    report = check(Task(), folder, source)
    assert report.printed == report.failures[0].printed
    assert report.printed in (
        f"  {head}\n{ate}\n" for head in ((2, 0), (1, 1)) for ate in (True, False)
    )
    assert capsys.readouterr() == ("", "")
    assert (sys.stdout, sys.stderr) == streams


def test_another_thread_still_prints_while_their_code_runs(folder, capsys):
    def elsewhere():
        thread = threading.Thread(target=print, args=["ours"])
        thread.start()
        thread.join()

    code = Code("def run(wait):\n    wait()\n    print('theirs')", load_lesson(folder))
    code.load()
    code.call("run", elsewhere)
    assert (code.printed, capsys.readouterr().out) == ("theirs\n", "ours\n")


def test_a_verdict_repeats_and_nothing_leaks(folder):
    vandal = "import math, random\nmath.pi = 3\nrandom.seed()\nrandom.random = None\n" + ANSWER
    lucky = "import random\n" + beginning_with("assert random.random() < 0.8, random.random()")
    state, first = random.getstate(), failure_of(folder, lucky)
    assert failure_of(folder, vandal) is None
    assert "AssertionError: 0." in first.message
    assert failure_of(folder, lucky) == first
    assert (random.getstate(), math.pi > 3) == (state, True)


def test_slow_code_is_stopped_over_the_whole_step(tmp_path):
    tight = EXERCISES.replace("games = 2", "lines_per_check = 9000")
    folder = write_lesson(tmp_path / "tight", exercises_py=tight)
    assert failure_of(folder, ANSWER) is None
    assert "too slow" in failure_of(folder, beginning_with("for _ in range(999): pass")).message


def test_methods_and_fields_are_reached_under_the_same_guard(folder):
    source = "class Queue:\n    def __init__(self):\n        self.raer = 0\n"
    source += "    def spin(self, n):\n        while n: pass\n    def peek(self):\n        raer\n"
    code = Code(source, load_lesson(folder))
    code.load()
    queue = code.call("Queue")
    with pytest.raises(MistakeError, match="loop ever end"):
        code.call_method(queue, "spin", 1)
    assert code.last_call == "queue.spin(1)"
    with pytest.raises(MistakeError, match=r"Did you mean `self\.raer`"):
        code.call_method(queue, "peek")
    with pytest.raises(MistakeError, match="Did you mean `raer`"):
        code.field(queue, "rear")
