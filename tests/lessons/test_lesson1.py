"""Lesson 1, two lists: what its check accepts, what it says, and its game."""

import pytest

from gridcade.lessons._tasks import play
from tests.lessons.solutions import Solutions, game_of

LESSON = Solutions("lesson1_two_lists")
TERSE = """
WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
def next_head(xs, ys, direction):
    return [xs[0] + WAYS[direction][0], ys[0] + WAYS[direction][1]]
def move(xs, ys, x, y, ate):
    end = None if ate else -1
    xs[:], ys[:] = [x] + xs[:end], [y] + ys[:end]
def crashes(xs, ys, x, y, width, height):
    return int(x not in range(width) or y not in range(height) or (x, y) in zip(xs, ys))
def draw_all(screen, xs, ys):
    screen.clear()
    for x, y in reversed(list(zip(xs, ys))):
        screen.stamp(x, y)
def draw_move(screen, xs, ys, old_x, old_y, ate):
    ate or screen.erase(old_x, old_y)
    screen.stamp(x=xs[0], y=ys[0])
"""
INSERT = "xs.insert(0, x)\n    ys.insert(0, y)"
MOVE = INSERT + "\n    if not ate:\n        xs.pop()\n        ys.pop()"
SHIFT = """if ate:
        xs.append(0)
        ys.append(0)
    for n in range(len(xs) - 1, 0, -1):
        xs[n], ys[n] = xs[n - 1], ys[n - 1]
    xs[0], ys[0] = x, y"""
BITE = "xs[n] == x and ys[n] == y"
STAMP, ERASE = "screen.stamp(xs[0], ys[0])", "screen.erase(old_x, old_y)"
RIGHT = [LESSON.answer, TERSE, LESSON.edited(MOVE, SHIFT)]
MISTAKES = [
    (1, "grows downwards", ('"down"', '"up"')),
    (1, "from the tail", ("x = xs[0]", "x = xs[-1]", "y = ys[0]", "y = ys[-1]")),
    (1, "where the head already is", ("x = x + 1", "x + 1")),
    (1, "returned nothing", ("return x, y", "print(x, y)")),
    (1, "you returned 'x, y'", ("return x, y", "return 'x, y'")),
    (1, "changed them", ("x = x + 1", "x = xs[0] = x + 1")),
    (2, "makes a new list", (INSERT, "xs = [x] + xs\n    ys = [y] + ys")),
    (2, "wrong end", (MOVE, "xs.append(x)\n    ys.append(y)\n    del xs[0], ys[0]")),
    (2, "`append` followed by `pop`", (INSERT, "xs.append(x)\n    ys.append(y)")),
    (2, "lengths differ", ("        ys.pop()\n", "")),
    (2, "tail should go", ("if not ate:\n        xs", "if ate:\n        xs")),
    (2, "tail should stay", ("if not ate:\n        xs", "if True:\n        xs")),
    (2, "start from the tail", (MOVE, SHIFT.replace("len(xs) - 1, 0, -1", "1, len(xs)"))),
    (2, "should be", ("xs.insert(0, x)", "xs.insert(0, xs)")),
    (3, "off the field", ("x >= width", "x > width")),
    (3, "off the field", ("y >= height", "y > height")),
    (3, "off the field", ("y < 0 or ", "")),
    (3, "on the field and free", ("x < 0", "x <= 0")),
    (3, "same segment", (BITE, "x in xs and y in ys")),
    (3, "Segment 1 is on", ("    return False\n", "        return False\n")),
    (3, "Segment 1 is on", ("range(len(xs)):\n        if", "range(len(xs) - 1):\n        if")),
    (3, "returned nothing", ("    return False\n", "")),
    (4, "still on the screen", ("screen.clear()", "pass")),
    (4, "no block there", ("screen.stamp(xs[n]", "screen.clear(); screen.stamp(xs[n]")),
    (4, "you stamped a block there", ("stamp(xs[n], ys[n])", "stamp(ys[n], xs[n])")),
    (4, "two whole numbers", ("stamp(xs[n], ys[n])", "stamp(xs, ys)")),
    (4, "two whole numbers", ("stamp(xs[n], ys[n])", "stamp((xs[n], ys[n]))")),
    (5, "where the tail is now", (ERASE, "screen.erase(xs[-1], ys[-1])")),
    (5, "The snake ate", ("if not ate:\n        screen", "if True:\n        screen")),
    (5, "still on the screen", (ERASE, "pass")),
    (5, "are enough", (STAMP, "draw_all(screen, xs, ys)")),
    (5, "are enough", (STAMP, "for x, y in zip(xs, ys): screen.stamp(x, y)")),
]  # fmt: skip


@pytest.mark.parametrize("source", RIGHT, ids=range(len(RIGHT)))
def test_right_solutions_pass(source):
    assert LESSON.first_failure(source) is None


def test_the_starter_fails_every_step():
    assert all(LESSON.failure(step, LESSON.starter) for step in LESSON.steps)


@pytest.mark.parametrize(("step", "words", "changes"), MISTAKES)
def test_a_mistake_is_named_at_its_step(step, words, changes):
    failure = LESSON.failure(step, LESSON.edited(*changes))
    assert words in failure.message
    assert len(failure.moves) <= 12
    assert failure.got


@pytest.mark.long
def test_every_mutant_is_caught():
    assert list(LESSON.survivors()) == []


def test_the_reward_is_square_drawn_by_their_stamps():
    game, moves = game_of("square", 300)
    turn = play(None, LESSON.folder, TERSE, game.seed, moves)
    assert turn.scene.field.snakes == (tuple(game.snake.cells),)
    assert len(game.snake) > 10
    smearing = play(None, LESSON.folder, LESSON.edited(ERASE, "pass"), 1, "u")
    assert len(smearing.scene.field.snakes[0]) == 11


@pytest.mark.parametrize("name", ["next_head", "move", "crashes", "draw_all", "draw_move"])
def test_the_reward_runs_every_function(name):
    broken = LESSON.answer + f"\ndef {name}(*arguments):\n    1 / 0\n"
    assert play(None, LESSON.folder, broken, 1, "uu").failure
