"""The browser's runner of tasks. The test plays the page's part, and runs the worker's Python."""

import shutil

import pytest

from gridcade._browser import task_worker
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, use_language
from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.play.endless import EndlessMenu
from gridcade.lessons._lesson import BUNDLED
from gridcade.lessons._tasks import Report
from tests.support.player import level_screen
from tests.support.tab import Tab

HALL = "######\n#    #\n#@$ .#\n######"


class TaskTab(Tab):
    """A tab whose second worker runs the last task that it was sent, when the test says so."""

    def start(self, function, *arguments):
        return self.app.context.start(function, *arguments)

    def work(self, must_stop=False):
        def post(kind, *data):
            if kind != "task-began":
                self.send(kind, *data)

        task_worker.run(self.sent("task-run")[-1][0], post, lambda: must_stop)
        return self

    def shown(self):
        return repr(self.wait(1.5).app.frame())


def echo(channel, value):
    channel.report(value)
    return value


def refuse(channel):
    raise GridcadeError(tr("it was cancelled"), "a.sok", 3)


def exhaust(channel):
    raise MemoryError


def read(channel, path):
    return (path / "in" / "a.sok").read_bytes()


def test_plain_data_crosses_whole_and_as_it_was_at_the_start():
    def data():
        return [(1, 2.5, None), {frozenset({(0, 1)}): b"\0\xff"}, {"墙"}, 2**70]

    tab, sent = TaskTab(), data()
    tab.start(echo, 0)
    task = tab.start(echo, sent)
    sent.clear()
    tab.work().work()
    assert repr(task.answer()) == repr(task.progress) == repr(data())


def test_an_error_comes_back_in_the_players_language():
    tab = TaskTab()
    use_language("pl")
    task, polish = tab.start(refuse), tr("it was cancelled")
    use_language("en")
    tab.work()
    with pytest.raises(GridcadeError) as caught:
        task.answer()
    assert (caught.value.cause, caught.value.line) == (polish, 3)
    assert polish != "it was cancelled"
    assert "in refuse" in caught.value.__notes__[0]


def test_a_path_takes_its_files_along_and_they_do_not_stay(tmp_path):
    file = tmp_path / "levels" / "in" / "a.sok"
    file.parent.mkdir(parents=True)
    file.write_bytes(b"#@$.#")
    tab = TaskTab()
    task = tab.start(read, tmp_path / "levels")
    shutil.rmtree(tmp_path / "levels")
    tab.work()
    assert (task.answer(), file.exists()) == (b"#@$.#", False)


def test_cancelled_tasks_are_dropped_and_cost_no_worker():
    tab = TaskTab()
    tasks = [tab.start(echo, number) for number in range(20)]
    for task in tasks[:-1]:
        task.cancel()
    tab.work(must_stop=True).work()
    assert [task.answer() for task in tasks if task.is_done] == [None] * 19 + [19]
    counts = [len(tab.sent(kind)) for kind in ("task-run", "task-cancel", "task-end-worker")]
    assert counts == [2, 1, 0]


def test_an_older_task_gives_way_and_then_starts_again():
    tab = TaskTab()
    old, new = tab.start(echo, "old"), tab.start(echo, "new")
    assert tab.sent("task-give-way")
    tab.work(must_stop=True).work()
    assert (new.answer(), old.is_done) == ("new", False)
    tab.work()
    assert old.answer() == "old"


def test_a_task_that_will_not_stop_keeps_its_best_and_the_next_still_runs():
    tab = TaskTab()
    stubborn, later = tab.start(echo, 0), tab.start(echo, 1)
    tab.send("task-progress", task_worker.pack("best"))
    stubborn.cancel()
    tab.send("task-worker-lost", "ended").work()
    assert (stubborn.is_done, stubborn.failure, stubborn.progress) == (True, "", "best")
    assert later.answer() == 1


def test_a_worker_is_replaced_after_a_long_search():
    tab = TaskTab()
    tab.start(echo, 0)
    assert tab.wait(30).work().sent("task-end-worker")


def test_running_out_of_memory_fails_only_that_task():
    tab = TaskTab()
    greedy, modest = tab.start(exhaust), tab.start(echo, 1)
    tab.work().work()
    assert ("ran out of memory" in greedy.failure, modest.answer()) == (True, 1)


@pytest.mark.parametrize(
    ("screen", "keys"),
    [
        (lambda context, path: level_screen(HALL)(context), ["t", "y"]),
        (lambda context, path: EndlessMenu(context), ["enter"]),
        (open_editor, []),
    ],
)
def test_a_screen_says_that_the_worker_did_not_start(write, screen, keys):
    path = str(write("a.sok", HALL))
    tab = TaskTab(lambda context: screen(context, path)).press(*keys).wait(1)
    assert "The solver could not be loaded." in tab.send("task-worker-lost", "start").shown()
    assert len(tab.wait(5).sent("task-run")) == 1


def test_a_worker_that_did_not_start_is_tried_again_later():
    tab = TaskTab(EndlessMenu).press("enter").send("task-worker-lost", "start").wait(15)
    tab.work()
    assert "solver" not in tab.shown()
    assert "SokobanBoard" in tab.shown()


def test_the_students_runner_takes_only_plain_data_and_copies_none_of_our_lessons():
    tab = Tab()
    forged, silent, good = (tab.app.context.start_apart(echo, BUNDLED) for _ in range(3))
    assert task_worker.unpack(tab.sent("apart-run")[0][0]).files == {}
    tab.send("apart-progress", task_worker.pack(print)).send("apart-progress", "no pickle")
    tab.send("apart-done", task_worker.pack((print, None)))
    assert (forged.progress, forged.answer(), "Your code" in forged.failure) == (None, None, True)
    assert tab.sent("apart-end-worker")
    tab.send("apart-done", task_worker.pack((Report(()), None)))
    assert good.answer() == Report(())
    tab.send("apart-progress", task_worker.pack("so far")).send("apart-worker-lost", "silence")
    assert (silent.progress, "too long" in silent.failure) == ("so far", True)
    assert (len(tab.sent("apart-start-worker")), tab.sent("task-run")) == (2, [])
