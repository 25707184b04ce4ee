import dataclasses
import re

import pytest

from gridcade._core.geometry import Point
from gridcade._games.snake.hood import event_text
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._ui.teaching.diagrams import Events, Occupancy, Ring, Slots
from gridcade._ui.teaching.hood import event_lines
from gridcade.snake import Outcome
from tests.support.mixes import PLAIN_VARIANTS
from tests.support.player import Player, snake, sokoban, title_screen
from tests.support.window import Window

RING = {"width": 5, "height": 4, "edge": "wrap", "start_length": 3, "bonus_every": 0}


def exhibit(player, kind):
    return next(each for each in player.app.frame().page.hood if isinstance(each, kind))


def test_it_holds_the_game_and_steps_it_one_move_at_a_time():
    player = snake("arcade").press("/").wait(5)
    assert (player.game.steps, player.dialog) == (0, None)
    assert player.press("up").wait(5).game.steps == 0
    assert (player.press(".", ".").game.steps, player.game.snake.head) == (2, (12, 7))
    assert player.press("p").move().game.steps == 3
    assert player.press("p").wait(5).game.steps == 3
    assert player.press("/").move().game.steps == 4


def test_the_pointers_are_the_engines_own_and_wrap():
    player, fronts = snake("arcade", rules=RING).press("/"), []
    for _ in range(25):
        body, ring = player.press(".").game.snake._body, exhibit(player, Ring)
        assert ring == (21, body.front, body.rear, body.length)
        assert f"Front {body.front}  Rear {body.rear}" in player.text
        slots = exhibit(player, Slots)
        ends = {slot.pointers: slot.cell for slot in slots.at_front + slots.at_rear}
        assert ends["R"] == "{},{}".format(*player.game.snake.head)
        fronts.append(ring.front)
    assert fronts[fronts.index(20) + 1] == 0
    assert exhibit(player, Occupancy).values is player.game._field.grid


@pytest.mark.parametrize("name", PLAIN_VARIANTS)  # Their start can be chosen.
def test_the_head_and_the_tail_are_what_changes_and_what_is_redrawn(name):
    player = snake(name, rules={"width": 16, "height": 16, "start_length": 4, "map": None})
    player.press("/", "up", ".").draw()
    tail, neck = player.game.snake.tail, player.game.snake.head
    head = player.press(".").game.snake.head
    assert exhibit(player, Occupancy).changed == {head, tail}
    redrawn = {(int(x), int(y)) for x, y in re.findall(r"\((\d+),(\d+)\)", player.rows[-2])}
    assert {head, tail} <= redrawn <= {head, tail, neck}
    assert "Moved snake=0 head={},{} vacated={},{}".format(*head, *tail) in player.text


@pytest.mark.parametrize("length", [1, 3, 4, 5, 6, 120])
def test_every_slot_of_the_queue_is_shown_or_counted_as_skipped(length):
    player = snake("arcade", rules={"width": 256, "height": 256, "start_length": length})
    slots = exhibit(player.press("/", "."), Slots)
    shown = [slot for slot in slots.at_front + slots.at_rear if slot.is_used]
    assert len(shown) + slots.skipped == length
    assert all(slot.cell in player.rows[6] for slot in shown)
    assert re.findall(r"\+(\d+)", player.rows[6]) == ([str(length - 4)] if length > 4 else [])


def test_any_event_is_shown_with_the_names_of_its_fields():
    kind = dataclasses.make_dataclass("New", ["cause", "cell", "cells", "none"])
    event = kind(Outcome.CRASHED, Point(1, 2), (Point(3, 4), Point(5, 6)), ())
    assert event_text(event) == "New cause=CRASHED cell=1,2 cells=[3,4...] none=[]"


def test_events_that_do_not_fit_are_counted():
    assert event_lines(Events(("a b", "c")), str.split) == ["a", "b", "c", "", ""]
    assert event_lines(Events(("a b", "c d", "e")), str.split) == list("abcde")
    lines = event_lines(Events(("a b", "c d", "e", "f")), str.split)
    assert lines == [*"abcd", "and 2 more events"]


@pytest.mark.parametrize("entry", ["5 poison", "6 crate", "7 open exit"])
def test_the_legend_names_a_rare_value_only_while_the_grid_holds_it(entry):
    player, window = snake("arcade").press("/"), Window(title_screen("arcade")).press("enter", "/")
    assert entry not in player.text
    for game in (player.game, window.game):
        game._field.grid[game._field.cell((12, 8))] = int(entry[0])
    window.session.draw()
    assert entry in player.text


def test_sokoban_shows_the_two_cells_the_region_and_the_dead_squares():
    player = sokoban("######\n#@ $.#\n######").press("/", "right")
    assert player.board.overlay == {(1, 1): "both", (3, 1): "first", (4, 1): "second"}
    assert ("(3,1)  a box" in player.text, "So a box moves." in player.text) == (True, True)
    assert player.press(".").dialog == "Level solved!"
    assert player.press("u", "/").board.overlay == {}


def test_it_opens_in_a_match_and_in_the_window():
    player = Player(lambda context: MatchSetup(context, seats=Seats(0, ("easy", "easy"))))
    assert player.press("enter").wait(2).press("/", ".").wait(5).game.steps == 1
    window = Window(title_screen("classic")).press("enter")
    whole = window.view.shown.width
    assert window.press("/", ".").wait(2).game.steps == 1
    assert window.view.shown.width < whole
