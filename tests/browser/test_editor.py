"""The Python side of the site's code editor. The test plays the part of `editor.js`."""

import os

from gridcade._learn import open_course
from gridcade._store import backup_file
from gridcade._ui.actions import Action
from gridcade._ui.screens.opening import open_dropped
from tests.support.tab import Tab


class LessonTab(Tab):
    """A tab with the first lesson open."""

    def __init__(self):
        super().__init__(open_course)
        self.press("enter")
        self.file = self.app.screens[-1].work.path

    @property
    def box(self):
        return self.sent("code-box")[-1][0]

    def write(self, text):
        return self.send("code-typed", self.box["edition"], text)


def test_typing_is_stored_and_never_echoed_or_run_until_it_is_checked():
    tab = LessonTab()
    assert tab.sent("apart-start-worker")
    tab.write("x = '\ud83d'")
    assert (tab.file.read_text(), len(tab.sent("code-text"))) == ("x = '?'", 1)
    work = tab.app.screens[-1].work
    assert not work.is_checking
    tab.send("code-check")
    assert work.is_checking


def test_what_is_typed_as_another_tab_takes_over_is_kept():
    tab = LessonTab()
    edition = tab.box["edition"]
    tab.send("other-tab").send("code-typed", edition, "last = 1")
    assert (tab.box, tab.file.read_text()) == (None, "last = 1")


def test_a_backup_fills_an_open_lesson_that_was_only_looked_at(tmp_path):
    tab, backup = LessonTab(), str(tmp_path / "backup.zip")
    tab.write("mine = 1")
    os.utime(tab.file, (1000, 1000))
    backup_file.write(tab.app.context.store, backup)
    tab.file.unlink()
    tab = LessonTab()
    before = tab.box["edition"]
    tab.app.open(open_dropped(tab.app.context, backup))
    tab.app.click(Action.YES)
    tab.send("repaint").send("code-typed", before, "typed into the starter")
    assert (tab.sent("code-text")[-1], tab.file.read_text()) == (["mine = 1"], "mine = 1")


def test_the_editor_makes_room_for_a_notice():
    tab = LessonTab()
    top = tab.box["place"][1]
    assert tab.send("storage-failed", True).box["place"][1] > top
    assert tab.wait(10).box["place"][1] == top
