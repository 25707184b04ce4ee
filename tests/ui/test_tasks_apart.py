"""Tasks that run a student's code, in a real process."""

import pickle
import sys
import time
from pathlib import Path

import psutil
import pytest

from gridcade import Direction, GridcadeError, Point
from gridcade._ui.tasks import Task, apart
from gridcade._ui.tasks.apart import ProcessRunner
from gridcade._ui.tasks.plain_data import unpack_plain


@pytest.fixture
def runner(tmp_path, monkeypatch):
    (tmp_path / "doer.py").write_text(
        "def do(channel, code):\n    names = {'channel': channel}\n"
        "    exec(code, names)\n    return names.get('answer')\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    runner = ProcessRunner()
    yield runner
    runner.stop()


def done(runner, code):
    runner.run(task := Task(), "doer:do", (code,))
    return task


def until(condition):
    while not condition():
        time.sleep(0.01)


PID = "import os; answer = os.getpid()"


def test_tasks_take_turns_in_one_process(runner):
    tasks = [runner("doer:do", (f"import sys; sys.n = answer = {n}",)) for n in range(20)]
    until(lambda: all(task.is_done for task in tasks))
    assert [task.answer() for task in tasks] == list(range(20))
    assert done(runner, "import sys; answer = sys.n").answer() == 19


def test_a_silent_task_is_killed_and_keeps_its_progress(runner, monkeypatch):
    first = done(runner, PID).answer()
    with monkeypatch.context() as patch:
        patch.setattr(apart, "SILENT_SECONDS", 2)
        task = done(runner, "channel.report('half')\nwhile True: print('x' * 1000)")
    assert (task.progress, task.answer(), "too long" in task.failure) == ("half", None, True)
    assert not psutil.pid_exists(first)
    assert done(runner, PID).answer() not in (first, None)


def test_a_cancelled_task_makes_way(runner):
    stuck = runner("doer:do", ("channel.report(1)\nwhile True: pass",))
    until(lambda: stuck.progress)
    stuck.cancel()
    after = runner("doer:do", ("answer = 2",))
    until(lambda: after.is_done)
    assert (stuck.is_done, stuck.failure, after.answer()) == (True, "", 2)


def test_a_crash_fails_only_its_task(runner):
    assert "brought Python down" in done(runner, "import os; os._exit(3)").failure
    assert done(runner, "answer = 1").answer() == 1


def test_files_that_it_writes_land_in_a_folder_that_is_removed(runner):
    code = "import os; open('mine.py', 'w').close(); answer = os.getcwd()"
    folder = Path(done(runner, code).answer())
    assert (folder / "mine.py").exists()
    runner.stop()
    assert not folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the limit")
def test_memory_is_limited(runner):
    with pytest.raises(RuntimeError, match="MemoryError"):
        done(runner, "answer = len(bytes(3 << 30))").answer()


def test_bad_input_keeps_its_place(runner):
    code = "from gridcade import GridcadeError; raise GridcadeError('no', 'en.toml', 3)"
    with pytest.raises(GridcadeError, match=r"en\.toml, line 3: no"):
        done(runner, code).answer()


def test_only_plain_data_is_let_in():
    plain = {"a": (Point(1, 2), Direction.UP, frozenset({1.5}), b"x", None)}
    assert unpack_plain(pickle.dumps(plain)) == plain
    for other in (Path("x"), print, ProcessRunner, unpack_plain):
        with pytest.raises(pickle.UnpicklingError):
            unpack_plain(pickle.dumps(other))
