"""The Python side of the site's code editor. The test plays the part of `editor.js`."""

import os

import pytest

from gridcade._learn import open_course
from gridcade._store import backup_file
from gridcade._ui.actions import Action
from gridcade._ui.screens.opening import open_dropped
from tests.support.tab import Reader


class LessonTab(Reader):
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


def test_the_footer_names_only_the_keys_that_work_where_the_focus_is():
    def keys():
        return [hint.key for hint in tab.app.frame().page.hints if hint.key]

    tab = LessonTab().send("code-focus", True)
    assert keys() == ["Ctrl-Enter", "Esc"]
    assert tab.button("back").rect  # For the mouse.
    tab.send("code-focus", False)
    assert keys() == ["Arrows", "Ctrl-Enter", "T", "?", "Esc"]


def test_a_reload_comes_back_to_the_lesson_and_its_text():
    tab = LessonTab().write("mine = 1")
    [[link]] = tab.sent("link")
    assert link == "#lesson=lesson1_two_lists"
    again = Reader().send("address", "https://example.org/", link)
    assert (again.sent("code-text"), again.sent("depth")[-1]) == ([["mine = 1"]], [2])
    assert again.press("esc").texts("h1") == ["Learn"]
    assert again.sent("link") == [[""]]


@pytest.mark.parametrize("name", ["", "nonesuch", "../settings", "%ff"])
def test_the_address_of_an_unknown_lesson_opens_the_list(name):
    assert Reader().send("address", "", f"#lesson={name}").texts("h1") == ["Learn"]


def test_the_last_verdict_is_not_shown_while_a_check_runs():
    tab = LessonTab().activate("Result")
    assert "Your task" in tab.texts("h2")
    tab.write("x = 1").send("code-check")
    assert [passage.text for passage in tab.app.frame().page.passages] == ["Checking..."]


def test_a_block_of_code_is_drawn_in_a_font_of_fixed_width():
    calls = [call for frame in LessonTab().worker.frames for call in frame if call[0] == "text"]
    assert [call[3] for call in calls if call[5] == "code"] == ["xs = [2, 1, 1]", "ys = [1, 1, 0]"]
