"""The game that rewards a lesson, played through its screens on the worked answers."""

from random import Random

import pytest

from gridcade._core.geometry import LETTERS, Direction
from gridcade._games.snake.spec import FORGIVE_REVERSE
from gridcade._learn.reward import RewardScreen
from gridcade._shell.home import HomeScreen
from gridcade.lessons._lesson import all_lessons
from gridcade.sokoban import Level, solve
from tests.support.player import Player
from tests.support.worker import Worker

LESSONS = {int(lesson.folder.name[6]): lesson for lesson in all_lessons()}


class Student(Player):
    """Their code answers only while they `wait`, so a test can make it as slow as it likes."""

    def __init__(self, number, added=""):
        self.worker, self.moves, lesson = Worker(), [], LESSONS[number]
        super().__init__(HomeScreen)
        self.app.context.apart_runner = self.run_apart
        self.app.open(RewardScreen(self.app.context, lesson, lesson.source("answer") + added))
        self.wait(0.02)

    def run_apart(self, name, arguments):
        self.moves.append(arguments[-1])
        return self.worker(name, arguments)

    def wait(self, seconds):
        for _ in range(round(seconds * 100)):
            self.worker.work()
            super().wait(0.01)
        return self

    def hang(self, seconds):
        return super().wait(seconds)


@pytest.mark.parametrize("number", LESSONS)
def test_every_reward_waits_for_a_key_and_then_moves_on_the_students_code(number):
    student = Student(number)
    assert "not ranked" in student.wait(1).text
    assert student.moves == [""]
    start = student.board.focus
    for way in Direction if number == 5 else [student.game.snake.heading]:
        student.press(way.value).wait(0.05)
        if student.board.focus != start:
            break
    assert student.board.focus == start.step(way)
    assert "(ours " in student.text
    assert "your data" in student.text
    assert "This move" in student.press("/").text


def test_quick_turns_are_queued_and_the_pace_is_the_designs_own():
    student = Student(2).press("right").wait(0.02).press("up", "left").wait(0.95)
    assert student.moves[-1] == "rul" + "l" * 7


def test_a_slow_answer_holds_the_game_but_never_the_screen():
    student = Student(2).press("right", "up").hang(1)
    assert student.moves == ["", "r"]
    assert "Waiting for your code." in student.text
    assert student.press("p").dialog == "Paused"
    student.wait(1).press("p").wait(0.15)
    assert student.moves[-1] in ("ru", "ruu")  # And not a burst of the moves that were missed.


def test_the_first_key_cannot_end_the_game_and_the_reverse_key_can_be_forgiven():
    student = Student(2).press("left").wait(0.3)
    assert set(student.moves[-1]) == {"r"}
    student.app.context.settings.change(FORGIVE_REVERSE.name, True)
    assert student.press("left").wait(0.3).dialog is None
    student.app.context.settings.change(FORGIVE_REVERSE.name, False)
    assert student.press("left").wait(0.3).dialog == "Game over"


def test_the_end_shows_the_costs_and_stores_nothing_and_offers_another_game():
    student = Student(1)
    student.press("up").wait(3)
    assert student.dialog == "Game over"
    assert "Crashed into the wall." in student.text
    assert "Shifts" in student.text
    assert student.text.count("Stamps") == 0  # It is one move's figure, and no total.
    assert "not ranked or" in student.text
    assert student.press("enter").wait(0.05).dialog is None
    assert student.moves[-1] == ""
    student.press("esc")
    assert len(student.app.screens) == 1
    student.quit()
    assert not list(student.store.folder.glob("*"))


def test_a_linked_snake_is_taken_apart_after_a_crash_with_no_more_keys():
    student = Student(3).press("up", "left", "down").wait(2)
    assert student.dialog == "Game over"


def test_a_failure_in_mid_game_shows_the_line():
    added = """
fine = move
def move(xs, ys, x, y, ate):
    1 / (y - 17)
    fine(xs, ys, x, y, ate)
"""
    student = Student(1, added).press("up").wait(1)
    assert student.moves[-1] == "uuu"
    assert student.dialog == "Your code stopped the game"
    assert "1 / (y - 17)" in student.text
    assert len(student.press("enter").app.screens) == 1


def test_code_that_cannot_start_or_is_killed_gets_a_message():
    assert Student(1, "\ndef broken(:\n").dialog == "Your code stopped the game"
    student = Student(1)
    student.app.context.apart_runner = lambda *order: tasks.append(task := Worker()(*order)) or task
    tasks = []
    student.press("up")
    tasks[0].fail("It ran for too long.")
    assert student.hang(0.1).message == "It ran for too long."


def test_a_moulting_snake_waits_after_a_hit():
    student = Student(4).press("right")
    walls, snake = student.game.extras.walls, student.game.snake
    while snake.head.x not in {x for x, _ in walls}:
        assert student.wait(0.01).now < 10
    student.press("up").wait(4)
    assert "Ouch" in student.text
    sent, head = len(student.moves), snake.head
    assert len(student.wait(1).press("up").wait(1).moves) == sent
    way = next(way for way in Direction if snake.is_safe(way))
    assert student.press(way.value).wait(0.03).board.focus == student.game.beside(head, way)


def test_sokoban_loses_no_key_and_undoes_and_restarts_within_a_level():
    student = Student(5)
    first = student.game.rows
    names = {letter: way.value for way, letter in LETTERS.items()}
    route = solve(Level(tuple(first))).solution.lower()
    student.press(*(names[letter] for letter in route)).wait(1)
    assert student.game.won
    second = student.press("up").wait(0.1).game.rows
    assert second != first
    student.press("up", "left", "down", "right", "right", "r").wait(0.3)
    assert student.game.rows == second
    student.press(*"u" * (len(route) + 8)).wait(1)
    assert student.game.rows == first


def test_a_duel_goes_on_while_the_player_waits_to_come_back():
    student = Student(6).press("up")
    while student.game.snake.on_field:
        assert student.wait(0.01).now < 10
    student.press("/", "left").wait(5)
    assert "to go on" not in student.text
    assert len(student.moves[-1]) > 30


@pytest.mark.parametrize("number", LESSONS)
def test_any_keys_at_any_time_leave_a_screen_that_draws_and_one_task_at_most(number):
    keys = [*[way.value for way in Direction] * 4, "p", "space", "enter", "/", ".", "u", "r", "?"]
    dice, student = Random(number), Student(number)
    for count in range(150):
        student.press(dice.choice(keys))
        sent = len(student.moves)
        student.hang(0.3)
        assert len(student.moves) <= sent + 1
        student.wait(dice.choice([0, 0.01, 0.05]))
        if count % 10 == 0:
            student.draw()
        if len(student.app.screens) == 1:
            student = Student(number)
