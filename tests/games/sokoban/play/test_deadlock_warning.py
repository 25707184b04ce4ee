"""The warnings that come from the solver's tests, and undoing to before them."""

import random

import pytest

from gridcade._games.sokoban.actions import WARNINGS
from tests.support.player import Player, level_screen
from tests.support.puzzles import DEADLOCKS, position_graph, random_levels, winnable
from tests.support.worker import Worker

KEYS = {"u": "up", "d": "down", "l": "left", "r": "right"}
WORDS = {
    "corral": "an area is shut off",
    "goals": "a goal can get no box",
    "boxes": "too few goals for these boxes",
}
WALL, *_ = DEADLOCKS["two boxes share a wall with one goal"]


class Session(Player):
    """A player whose tasks run only when the test says so."""

    def __init__(self, text, warns=True):
        self.worker = Worker()

        def first_screen(context):
            context.runner = self.worker
            context.settings.change(WARNINGS.name, warns)
            return level_screen(text)(context)

        super().__init__(first_screen)

    def walk(self, lurd):
        return self.press(*(KEYS[letter] for letter in lurd.lower()))

    def pause(self):
        for _ in range(3):
            self.wait(0.2).worker.work()
        return self.wait(0.2)


@pytest.mark.parametrize("name", DEADLOCKS)
def test_each_kind_has_its_words_and_marks_and_is_undone(name):
    text, moves, kind, marks = DEADLOCKS[name]
    player = Session(text).walk(moves)
    assert (player.worker.names, "Deadlock" in player.text) == ([], False)  # No move waited.
    assert (WORDS[kind] in player.pause().text, set(player.board.marks)) == (True, marks)
    assert player.press("f").game.lurd == moves[:-1]
    assert ("Deadlock" in player.pause().text, player.board.marks) == (False, {})


@pytest.mark.parametrize("warns", [True, False])
@pytest.mark.parametrize("more", ["", "R", "ldRR", "RR"])
def test_undoing_goes_back_to_the_first_deadlock_though_none_was_seen_yet(more, warns):
    player = Session(WALL, warns).walk("dduU" + more).press("f").pause()
    assert (player.game.lurd, player.board.marks) == ("du", {})


def test_a_move_ends_the_undoing():
    player = Session(WALL).walk("U").press("f", "left").pause()
    assert (player.game.lurd, WORDS["boxes"] in player.text) == ("Ul", True)


def test_the_warning_stays_through_later_pushes_and_goes_at_once_when_undone():
    player = Session(WALL).walk("U").pause().walk("R")
    assert WORDS["boxes"] in player.text
    assert "Deadlock" not in player.press("x", "x").text


def test_a_late_answer_is_not_shown_for_another_position():
    player = Session(WALL).walk("U").wait(0.2)
    player.worker.work()
    assert "Deadlock" not in player.press("x").walk("r").pause().text


def test_with_warnings_off_or_in_reverse_nothing_is_shown():
    player = Session(WALL, warns=False).walk("U").pause()
    assert (player.worker.names, player.board.marks) == ([], {})
    assert "lost" not in Session(WALL).walk("U").pause().press("v").board.marks.values()


def test_whatever_is_pressed_and_whenever_tasks_end_a_warning_is_right():
    dice, warned = random.Random(3), 0
    for level in random_levels(25, seed=11):
        alive, player = set(winnable(level, position_graph(level))), Session(str(level))
        game = player.game
        for key in dice.choices([*KEYS.values()] * 5 + [*"xzyfrv", "home", "end"], k=150):
            player.press("x" if player.dialog else key).wait(dice.choice([0, 0.05, 0.1]))
            if dice.random() < 0.6:
                player.worker.work()
            if "lost" in player.board.marks.values():
                assert (game.player, game.boxes & level.floor) not in alive, (str(level), game.lurd)
                warned += not game.is_deadlocked()
    assert warned > 20
