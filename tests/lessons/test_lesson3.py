"""Lesson 3, the linked list: what its check accepts, what it says, and its game."""

import pytest

from gridcade.lessons._tasks import play
from tests.lessons.solutions import Solutions, game_of

LESSON = Solutions("lesson3_linked_list")
OTHER_WAYS = """
from dataclasses import dataclass
@dataclass
class Node:
    cell: tuple
    ahead: object = None
    behind: object = None
class Snake:
    def __init__(self, cell):
        self.head = self.tail = Node(cell)
    def __iter__(self):
        node = self.head
        while node:
            yield node
            node = node.behind
def node_number(snake, number):
    return dict(enumerate(snake)).get(number)
def node_on(snake, cell):
    node = snake.tail
    while node and node.cell != cell:
        node = node.ahead
    return node
def move(snake, cell):
    for node in snake:
        node.cell, cell = cell, node.cell
def add_node(snake, cell):
    snake.tail.behind = snake.tail = Node(cell, snake.tail)
def remove_last(snake):
    old = snake.tail
    if old.ahead:
        snake.tail, old.ahead.behind, old.ahead = old.ahead, None, None
    return int(old is not snake.tail)
"""
WITH_A_COUNT = LESSON.edited(
    "self.tail = self.head", "self.tail = self.head\n        self.added = 0",
    "    snake.tail = node\n", "    snake.tail = node\n    snake.added += 1\n",
)  # fmt: skip
SHIFT = """node = snake.tail
    while node.ahead is not None:
        node.cell = node.ahead.cell
        node = node.ahead"""
FROM_THE_HEAD = SHIFT.replace("tail", "head").replace("ahead", "behind")
FROM_THE_HEAD = FROM_THE_HEAD.replace(
    "node.cell = node.behind.cell", "node.behind.cell = node.cell"
)
HEAD = "snake.head.cell = cell"
AHEAD, BEHIND, TAIL = "node.ahead = snake.tail", "snake.tail.behind = node", "snake.tail = node"
TAIL_FIRST = (TAIL, "pass", AHEAD, f"{TAIL}\n    {AHEAD}")
RIGHT = [LESSON.answer, OTHER_WAYS, WITH_A_COUNT]
MISTAKES = [
    (1, "but it returned", ("count = 0", "count = 1")),
    (1, "returned its cell", ("+ 1\n    return node", "+ 1\n    return node and node.cell")),
    (1, "should return None", ("node is not None and", "node.behind is not None and")),
    (1, "changed the snake", ("count = count + 1", "count = count + 1; snake.head = node")),
    (2, "before it has looked at the last node", ("while node is not None:", "while node.behind:")),
    (2, "returned True", ("            return node", "            return True")),
    (2, "returned None", ("node.cell == cell", "node == cell")),
    (2, "returned None", ("node.cell == cell", "node.cell is cell")),
    (3, "wrong end", (SHIFT, FROM_THE_HEAD)),
    (3, "wrong end", (HEAD, "pass", SHIFT, f"{HEAD}\n    {SHIFT}")),
    (3, "they are on", (HEAD, "pass")),
    (3, "they are on", ("node.cell = node.ahead.cell", "node.cell = node.ahead")),
    (3, "changed a link", (HEAD, "snake.head = Node(cell)")),
    (3, "changed a link", (HEAD, "snake.head = cell")),
    (4, "A link is lost. The `ahead`", (AHEAD, "pass")),
    (4, "A link is lost. The `behind`", (BEHIND, "pass")),
    (4, "`snake.tail` should be", (TAIL, "pass")),
    (4, "make a cycle", TAIL_FIRST),
    (4, "make a cycle", (TAIL, TAIL + "\n    node.behind = snake.head")),
    (4, "nothing in the snake leads to one", (TAIL, "pass", BEHIND, "pass")),
    (4, "should be a node", (BEHIND, "snake.tail.behind = cell", TAIL, "snake.tail = cell")),
    (4, "they are on", ("node = Node(cell)", "node = Node(snake.tail.cell)")),
    (5, "only one node", ("return False", "snake.head = snake.tail = None\n        return True")),
    (5, "still leads to the old tail", ("snake.tail.behind = None", "pass")),
    (5, "`snake.tail` should be", ("tail = snake.tail.ahead", "tail.ahead.behind = None")),
    (5, "`snake.tail` should be", ("snake.tail is snake.head", "snake.tail.ahead is snake.head")),
    (5, "returned nothing", ("    return True\n", "")),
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
    assert len(failure.moves) <= 10
    assert failure.got


@pytest.mark.long
def test_every_mutant_is_caught():
    assert list(LESSON.survivors()) == ["return None"]  # Python does so anyway.


@pytest.mark.parametrize(
    ("changes", "mark", "nexts", "previous"),
    [
        ((BEHIND, "pass"), "lost link", (1, None, None), (None, 0, 1)),
        ((AHEAD, "pass"), "lost link", (1, 2, None), (None, 0, None)),
        (TAIL_FIRST, "cycle", (1, None, 2), (None, 0, 2)),
    ],
)
def test_a_wrong_link_is_drawn_and_named(changes, mark, nexts, previous):
    chain = LESSON.failure(4, LESSON.edited(*changes)).got.structures[0].holds
    assert (chain.nexts, chain.previous) == (nexts, previous)
    assert (mark, 2) in chain.pointers


def test_the_reward_is_wrap():
    game, moves = game_of("wrap", 300)
    turn = play(None, LESSON.folder, OTHER_WAYS, game.seed, moves)
    assert turn.scene.field.snakes == (tuple(game.snake.cells),)
    assert len(game.snake) > 5


def test_after_a_crash_the_snake_is_taken_apart():
    turns = [play(None, LESSON.folder, LESSON.answer, 1, "uld" + "d" * n) for n in range(6)]
    assert [len(turn.scene.field.snakes[0]) for turn in turns] == [5, 4, 3, 2, 1, 1]
    assert [turn.over for turn in turns] == [False] * 5 + [True]
    assert not turns[-1].failure


@pytest.mark.parametrize("name", ["node_number", "node_on", "move", "add_node", "remove_last"])
def test_the_reward_runs_every_function(name):
    broken = LESSON.answer + f"\ndef {name}(*arguments):\n    1 / 0\n"
    assert play(None, LESSON.folder, broken, 1, "uldd").failure
