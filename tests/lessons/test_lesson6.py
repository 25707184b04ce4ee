"""Lesson 6, a bot: what its check accepts, what it says, and the game against the bot."""

import pytest

from gridcade.lessons._tasks import live_picture, play
from gridcade.snake import play_game
from tests.lessons.solutions import Solutions

LESSON = Solutions("lesson6_bot")
PARTS = range(1, 5)  # The last step plays whole games, and so is slow.
NO_BONUS = "if view.bonus:", "if False:"
NO_ROOM = "if room(view, view.beside(view.me.head, turn), 10) >= 10:", "if True:"
LAST_OF_A_TIE = ") < distance", ") <= distance"
DEAD_END = '    if not view.safe_turns:\n        return "up"\n'
GO = "return towards(view, turns, goal)"
GREEDY = LESSON.edited(*NO_BONUS, *NO_ROOM)
TERSE = """
import random
from gridcade import Direction
from gridcade.snake import Cell
def distance(a, b):
    return sum(abs(p - q) for p, q in zip(a, b))
def nearest(cell, cells):
    return sorted(cells, key=lambda other: distance(cell, other))[0]
def towards(view, turns, goal):
    turns = random.sample(list(turns), len(turns))
    return min(turns, key=lambda turn: distance(view.beside(view.me.head, turn), goal)).value
def room(view, cell, enough, seen=None):
    seen = seen or {cell}
    for near in [view.beside(cell, way) for way in Direction]:
        if len(seen) < enough and near not in seen and view.at(near) in (Cell.GROUND, Cell.FOOD):
            seen.add(near)
            room(view, near, enough, seen)
    return len(seen)
def choose(view):
    head = view.me.head
    roomy = [turn for turn in view.safe_turns if room(view, view.beside(head, turn), 10) >= 10]
    goal = view.bonus.cell if view.bonus else nearest(head, view.foods)
    return towards(view, roomy or view.safe_turns or list(Direction), goal)
"""


@pytest.mark.parametrize(
    "source", [LESSON.answer, TERSE, LESSON.edited(*LAST_OF_A_TIE, source=GREEDY)]
)
def test_right_parts_pass(source):
    assert LESSON.first_failure(source, PARTS) is None


def test_the_starter_fails_every_part():
    assert all(LESSON.failure(step, LESSON.starter) for step in PARTS)


def test_the_answer_beats_easy():
    assert LESSON.failure(5, LESSON.answer) is None


@pytest.mark.long
def test_a_greedy_bot_is_shown_a_game_that_it_lost():
    failure = LESSON.failure(5, GREEDY)
    assert "by 160 points" in failure.message
    mine, easys, move = (int(value) for _, value in failure.got.figures)
    assert mine < easys
    assert move >= 840


@pytest.mark.parametrize(
    ("step", "words", "changes"),
    [
        (1, "not one of them", (GO, "return view.me.heading")),
        (1, "one direction", (GO, "return view.safe_turns")),
        (1, "one direction", (GO, "return 'UP'")),
        (1, "", (DEAD_END, "    return view.safe_turns[0]\n")),
        (2, "Use `abs`", ("abs(a[0] - b[0]) + abs(a[1] - b[1])", "a[0] - b[0] + a[1] - b[1]")),
        (2, "the distance is", (") + abs(", " + ")),
        (2, "The nearest cell is", ("best = other", "pass")),
        (2, "The nearest cell is", ("best = other", "return other")),
        (2, "one of the cells", ("other\n    return best", "other\n    return 3")),
        (3, "from the goal", ("best = turn\n", "pass\n")),
        (3, "from the goal", ("    head = view", "    goal = view.foods[0]\n    head = view")),
        (3, "one of `turns`", ("    head = view", "    turns = view.safe_turns\n    head = view")),
        (3, "Does `choose` go", (GO, "return view.safe_turns[0]")),
        (3, "Does `choose` go", (GO, "import random; return random.choice(view.safe_turns)")),
        (4, "The room at", ('["ground", "food"]', '["ground"]')),
        (4, "The room at", ('in ["ground", "food"]', '!= "obstacle"')),
        (4, "The room at", ("near not in found and ", "")),
        (4, "The room at", ("return len(found)", "return len(found) - 1")),
        (4, "The room at", ("return len(found)", "return enough")),
        (4, "The room at", ("in found:  #", "in [cell]:  #")),
        (4, "Stop as soon", ("break", "pass")),
    ],
)  # fmt: skip
def test_a_mistake_is_named_at_its_step(step, words, changes):
    failure = LESSON.failure(step, LESSON.edited(*changes, source=GREEDY))
    assert words in failure.message
    assert len(failure.moves) <= 12
    assert failure.got


def test_every_step_has_a_live_picture():
    assert all(len(live_picture(None, LESSON.folder, step - 1)) > 10 for step in LESSON.steps)


def test_the_files_are_bots_for_the_contest():
    bots = [LESSON.folder / "answer.py", LESSON.folder / "starter.py"]
    result = play_game("arcade", bots, 1, move_limit=0)
    assert (result.winner, result.errors) == (0, (None, None))


def test_the_reward_is_a_game_against_the_students_bot():
    turn = play(None, LESSON.folder, LESSON.answer, 1, "urdl" * 270)
    (_, mine), (_, bots), _ = turn.scene.figures
    assert turn.over
    assert not turn.won
    assert int(mine) < int(bots)
