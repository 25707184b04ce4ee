"""A check on a slow machine, whose runner stops a task that is silent for too long."""

from itertools import pairwise
from types import SimpleNamespace

from gridcade._ui.tasks.apart import SILENT_SECONDS
from gridcade.lessons import _tasks
from gridcade.lessons._lesson import all_lessons

FIRST, BOT = all_lessons()[0], all_lessons()[5]


class SlowMachine:
    """A channel, and a clock on which each move takes `seconds`."""

    def __init__(self, monkeypatch, seconds):
        self.now, self.heard_at, self._seconds = 0.0, [0.0], seconds
        monkeypatch.setattr(_tasks, "time", SimpleNamespace(monotonic=self._tick))

    def _tick(self):
        self.now += self._seconds
        return self.now

    def report(self, _progress):
        self.heard_at.append(self.now)

    def is_set(self):
        return False

    @property
    def longest_silence(self):
        return max(later - earlier for earlier, later in pairwise(self.heard_at))


def test_a_right_bot_is_never_silent_for_long_though_its_games_are_slow(monkeypatch):
    machine = SlowMachine(monkeypatch, 0.02)
    report = _tasks.check(machine, BOT.folder, BOT.source("answer"), 4)
    assert report.failures == (None,) * 5
    assert machine.now > 100
    assert machine.longest_silence < SILENT_SECONDS


def test_code_that_takes_long_over_few_lines_is_left_to_be_stopped(monkeypatch):
    machine = SlowMachine(monkeypatch, 2)
    _tasks.check(machine, FIRST.folder, FIRST.source("answer"))
    assert machine.longest_silence > SILENT_SECONDS


def test_a_student_at_an_early_step_does_not_wait_for_the_contest(monkeypatch):
    source = BOT.source("starter").replace('"right"', '(*view.safe_turns, "up")[0]')
    report = _tasks.check(SlowMachine(monkeypatch, 0), BOT.folder, source, 0)
    assert [failure is None for failure in report.failures] == [True, False, False, False]
