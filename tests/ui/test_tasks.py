"""Every screen with slow work, where no thread can start and only plain data reaches a task."""

import threading

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.play import hints
from gridcade._games.sokoban.play.endless import EndlessMenu
from gridcade._shell import registry
from gridcade._store import saves
from gridcade._store.store import Store
from gridcade.sokoban import Level
from tests.support.player import Player, level_screen
from tests.support.puzzles import hard_level
from tests.support.worker import Worker, sent

ROOM = "########\n#      #\n#@$ .  #\n#  $ . #\n#      #\n########"
HALL = "######\n#    #\n#@$ .#\n######"


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    monkeypatch.setattr(registry, "Store", lambda folder, games, _: Store(folder, games, False))
    monkeypatch.setattr(hints, "cores", lambda: 1)

    def start(first_screen):
        worker = Worker()

        def with_worker(context):
            context.runner = worker
            return first_screen(context)

        return Player(with_worker, size=(100, 30)), worker

    return start


@pytest.mark.parametrize("value", [Level(("#",)), threading.Event, [print]])
def test_the_worker_takes_only_plain_data(value):
    with pytest.raises(AssertionError, match="not plain data"):
        sent(value)


def test_a_hint_comes_back_with_what_the_next_one_needs(start):
    player, worker = start(level_screen(ROOM))
    assert player.press("t", "y").wait(1).dialog == "Thinking..."
    worker.work()
    assert "Hint: push the marked box" in player.wait(1).text
    while not player.game.won:
        player.press("t")
    assert worker.names == ["advise"]


def test_a_search_shows_its_progress_and_is_cancelled(start):
    player, worker = start(level_screen(str(hard_level())))
    assert ", 0 positions" in player.press("c", "y").wait(1).text
    worker.work(reports=3)
    assert "positions" in player.wait(1).text
    assert ", 0 positions" not in player.text
    player.press("esc")
    worker.work()  # It would take a minute, had it not been cancelled.
    assert (player.wait(1).dialog, player.press("up").game.moves) == (None, 1)


def begin_to_shorten(start):
    player, worker = start(level_screen(HALL))
    player.press("up", "down", "up", "down", "right", "right", "r", ";", "enter")
    return player.click("Shorten it by moves").wait(1), worker


def test_a_solution_is_shortened(start):
    player, worker = begin_to_shorten(start)
    worker.work()
    assert "Shortened to 2 moves" in player.wait(1).text


def test_a_worker_that_is_ended_leaves_its_best_so_far(start):
    player, worker = begin_to_shorten(start)
    assert "Nothing shorter yet." in player.text
    worker.work(reports=1)
    assert "Best so far: 2 moves, 2 pushes." in player.wait(1).text
    player.press("esc")
    worker.work()
    assert "Shortened to 2 moves" in player.wait(1).text


@pytest.mark.parametrize(
    ("name", "rows", "says"),
    [
        ("a.sok", HALL.split("\n"), "It can be won: 2 moves"),
        ("a.sok", ["#" * 60, "#$@." + " " * 55 + "#", *["#" * 60] * 58], "can never reach a goal"),
        ("a.map", ["." * 60] * 60, "The map is ready to play."),
    ],
)
def test_the_editor_checks_a_drawing(start, write, name, rows, says):
    path = str(write(name, "\n".join(rows)))
    player, worker = start(lambda context: open_editor(context, path))
    player.wait(2)
    worker.work()
    assert (says in player.wait(1).text, worker.names) == (True, ["check_drawing"])


def test_endless_levels_are_made(start):
    player, worker = start(EndlessMenu)
    assert "Making a level..." in player.press("enter").text
    worker.work()
    player.wait(1).app.paste(player.game.level.solutions[0])
    assert player.dialog == "Level solved!"


def test_the_loop_drains_the_writer(start, home, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    player, _ = start(level_screen(HALL))
    player.press("up").app.tick()
    assert (len(saves.recent(registry.open_store(), 9)), player.app.sleep_time()) == (1, None)
    # A move that follows at once is written after a short rest, for which the loop wakes.
    player.press("down").app.tick()
    assert 0 < player.app.sleep_time() < 0.1
    now[0] += player.app.sleep_time()
    player.app.tick()
    assert player.app.sleep_time() is None
