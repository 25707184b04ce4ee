"""Lesson 2, the circular queue: what its check accepts, what it says, and its game."""

import pytest

from gridcade.lessons._tasks import play
from tests.lessons.solutions import Solutions, game_of

LESSON = Solutions("lesson2_circular_queue")
OTHER_WAYS = """
class Queue:
    def __init__(self, size):
        self.size, self.slots, self.front, self.rear, self.name = size, [0] * size, 0, 0, "snake"
    def after(self, slot):
        return 0 if slot == len(self.slots) - 1 else slot + 1
def length(q):
    return q.rear - q.front + (len(q.slots) if q.rear < q.front else 0)
def enqueue(q, cell):
    if q.after(q.rear) == q.front:
        return 0
    q.slots[q.rear], q.rear = cell, q.after(q.rear)
    return 1
def dequeue(q):
    if q.front != q.rear:
        cell, q.slots[q.front] = q.slots[q.front], None
        q.front = q.after(q.front)
        return cell
def contains(q, cell):
    return any(q.slots[(q.front + n) % q.size] == cell for n in range(length(q)))
def new_food(q, draw):
    cell = draw()
    return new_food(q, draw) if contains(q, cell) else cell
def step(game, cell):
    q = game.queue
    if contains(q, cell) or game.is_wall(cell):
        return False
    ate = cell == game.food
    if not ate:
        dequeue(q)
    enqueue(q, cell)
    if length(q) == game.area:
        game.food = None
    elif ate:
        game.food = new_food(q, game.random_cell)
    return game.food is not None
"""
LENGTH = "(queue.rear - queue.front) % queue.size"
REAR, FRONT = "(queue.rear + 1) % queue.size", "(queue.front + 1) % queue.size"
FULL, WRITE = "length(queue) == queue.size - 1", "    queue.slots[queue.rear] = cell\n"
READ, WALK = "    cell = queue.slots[queue.front]\n", "    slot = queue.front\n"
DRAW = "cell = random_cell()\n    while contains(queue, cell):\n        cell = random_cell()"
FOOD, PUT = (
    "    game.food = new_food(game.queue, game.random_cell)\n",
    "    enqueue(game.queue, cell)\n",
)
UNTIL_FREE = (
    "while True:\n        cell = random_cell()\n        if not contains(queue, cell): break"
)
FOOD_FIRST = "    ate = cell == game.food\n    if ate:\n    " + FOOD + PUT
RIGHT = [LESSON.answer, OTHER_WAYS, LESSON.edited(DRAW, UNTIL_FREE)]
MISTAKES = [
    (1, "gone round the ring", (LENGTH, "queue.rear - queue.front")),
    (1, "gone round the ring", (LENGTH, "abs(queue.rear - queue.front)")),
    (1, "the length is 2, but you returned 3", (LENGTH, LENGTH + " + 1")),
    (1, "the queue is empty", (LENGTH, LENGTH + " or queue.size")),
    (1, "what is in the slots", (LENGTH, "queue.size - queue.slots.count(None)")),
    (1, "Put the class back", ("self.rear = 0", "self.rear = -1")),
    (2, "off by one at the wrap", (REAR, "queue.rear + 1")),
    (2, "off by one at the wrap", (REAR, "(queue.rear + 1) % (queue.size - 1)")),
    (2, "off by one at the wrap", (REAR, "queue.rear + 1 % queue.size")),
    (2, "taken for an empty one", (FULL, "length(queue) == queue.size")),
    (2, "taken for an empty one", (FULL, "queue.rear + 1 == queue.front")),
    (2, "taken for an empty one", (FULL, "queue.rear == queue.front")),
    (2, "has room", (FULL, "length(queue) == queue.size - 2")),
    (2, "Write it first", (WRITE, "", REAR + "\n", REAR + "\n" + WRITE)),
    (2, "has not moved", ("queue.rear = (", "rear = (")),
    (2, "do not add or remove", (WRITE, "    queue.slots.append(cell)\n")),
    (2, "should stay a list", (WRITE, "    queue.slots = cell\n")),
    (2, "but it is 'end'", (REAR, "'end'")),
    (2, "returned nothing", (REAR + "\n    return True", REAR)),
    (3, "off by one at the wrap", (FRONT, "queue.front + 1")),
    (3, "before you move `front`", (READ, "", FRONT + "\n", FRONT + "\n" + READ)),
    (3, "was empty", ("length(queue) == 0", "False")),
    (3, "is not empty", ("length(queue) == 0", "length(queue) <= 1")),
    (3, "do not add or remove", (READ, "    cell = queue.slots.pop(0)\n")),
    (4, "only lies in the free slot", (WALK, "    return cell in queue.slots\n")),
    (4, "to slot 0", (WALK, "    return cell in queue.slots[queue.front:queue.rear]\n")),
    (4, "which is in use", (WALK, "    slot = (queue.front + 1) % queue.size\n")),
    (4, "which is in use", ("] == cell", "] is cell")),
    (4, "changed the queue", (WALK, "    return dequeue(queue) == cell\n")),
    (5, "the snake is on", ("while contains", "if contains")),
    (5, "the snake is on", (DRAW, DRAW.replace("queue, cell", "queue, random_cell()"))),
    (5, "that `random_cell()` gave", (DRAW, "cell = random_cell")),
    (5, "returned nothing", (DRAW + "\n    return cell", DRAW)),
    (6, "is a wall", ("game.is_wall(cell) or ", "")),
    (6, "The tail counts too", (" or contains(game.queue, cell)", "")),
    (6, "should be dequeued", ("dequeue(game.queue)", "pass")),
    (6, "tail should stay", (FOOD, FOOD + "    dequeue(game.queue)\n")),
    (6, "has not changed", ("game.food = new", "food = new")),
    (6, "food should stay", ("dequeue(game.queue)\n", "dequeue(game.queue)\n    " + FOOD)),
    (6, "under the new head", (FOOD, "", PUT, FOOD_FIRST, "cell != game.food", "not ate")),
    (6, "fills the field", ("length(game.queue) == game.area", "False")),
    (6, "returned nothing", (FOOD + "    return True\n", FOOD)),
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
    assert len(failure.moves) <= 20
    assert failure.got


@pytest.mark.long
def test_every_mutant_is_caught():
    assert list(LESSON.survivors()) == []


@pytest.mark.parametrize("step", [1, 2, 3, 4, 6])
def test_the_checked_games_reach_the_wrap_and_the_full_queue(step):
    states = [each.state for each in LESSON.checked_moves(step)]
    assert any(state.rear < state.front for state in states)
    assert any(state.is_full and state.front for state in states)


def test_the_reward_is_classic_even_when_the_ring_has_gone_round():
    game, moves = game_of("classic", 1800)
    turn = play(None, LESSON.folder, OTHER_WAYS, game.seed, moves)
    assert not turn.over
    assert turn.scene.field.snakes == (tuple(game.snake.cells),)
    assert turn.scene.field.foods == game.foods
    assert ("Length", str(len(game.snake))) in turn.scene.figures


def test_a_crash_ends_the_reward():
    turn = play(None, LESSON.folder, LESSON.answer, 1, "u" * 11)
    assert (turn.over, turn.won, turn.failure) == (True, False, None)


@pytest.mark.parametrize("name", ["length", "enqueue", "dequeue", "contains", "new_food", "step"])
def test_the_reward_runs_every_function(name):
    broken = LESSON.answer + f"\ndef {name}(*arguments):\n    1 / 0\n"
    assert play(None, LESSON.folder, broken, 1, game_of("classic", 100)[1]).failure
