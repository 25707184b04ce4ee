"""Opening, dropping and downloading files on the web site, and what it says about storage."""

import io
import zipfile
from base64 import b64decode, b64encode

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.library.collections import Collections
from gridcade._shell.settings import SettingsScreen
from gridcade._ui.actions import Action
from tests.support.databases import NAME, ask
from tests.support.player import level_screen
from tests.support.tab import Tab

LEVELS = b"#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n"
LEVEL = "######\n#@ $.#\n######"


@pytest.fixture(autouse=True)
def scratch_here(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def give(tab, how, name, contents):
    for inner, data in (contents if isinstance(contents, dict) else {".": contents}).items():
        for piece in (data[:7], data[7:]):
            tab.send("file-piece", inner, b64encode(piece).decode())
    return tab.send(f"file-{how}", name)


def choose(tab, *ids):
    for id in ids:
        tab.app.click(id)
    return tab.wait(0)


def downloads(tab):
    return {name: b"".join(map(b64decode, pieces)) for name, pieces in tab.sent("download")}


def shown(tab):
    return repr(tab.app.frame())


def kept(home):
    return sorted(path.name for path in (home / "files").glob("*"))


def test_a_chosen_collection_stays_in_levels_and_shows_no_folder(home):
    tab = choose(Tab(Collections), "open")
    assert tab.sent("choose-file") == [[False, "Levels", "Choose a file...", "Cancel"]]
    give(tab, "chosen", "mine.sok", LEVELS).send("save-now")
    page = Tab(Collections).app
    row = next(row for row in page.frame().page.rows if "mine.sok" in row.cells)
    page.point_at(row.id)
    assert page.frame().page.note == "mine.sok"


def test_a_file_of_the_same_name_replaces_nothing_and_a_refused_one_is_not_kept(home):
    tab = Tab()
    for data in (LEVELS, LEVELS + b"\n", LEVELS, LEVELS + b"\n"):
        give(tab, "dropped", "mine.sok", data)
    give(tab, "dropped", "pack", {"a.sok": LEVELS, "more/b.sok": LEVELS})
    assert tab.app.frame().dialog is None
    give(tab, "dropped", "notes.txt", b"No level here")
    assert tab.app.frame().dialog.widgets[0].text.startswith("notes.txt")
    tab = give(choose(Tab(Collections), "open"), "chosen", "notes.txt", b"No level here")
    assert tab.app.frame().dialog.widgets[0].text.startswith("notes.txt")
    assert kept(home) == ["mine-1.sok", "mine.sok", "pack"]


def test_a_kept_file_can_be_opened_again_and_deleted(home):
    give(Tab(), "dropped", "mine.sok", LEVELS).send("save-now")
    tab = choose(Tab(Collections), "open")
    tab.app.point_at(home / "files" / "mine.sok")
    choose(tab, Action.DELETE, Action.YES, Action.BACK)
    assert (kept(home), "mine.sok" in shown(tab)) == ([], False)


def test_solutions_are_downloaded_and_an_import_is_not_kept(home):
    tab = give(Tab(), "dropped", "mine.sok", LEVELS).press("right")
    tab.app.open(Collections(tab.app.context))
    choose(tab, "export", "file")
    assert tab.app.frame().notice == "Wrote the solutions of 1 level to solutions.sok"
    exported = downloads(tab)["solutions.sok"]
    assert b"\nR\n" in exported
    give(choose(tab, "import"), "chosen", "solutions.sok", exported)
    assert "Nothing in it is new" in tab.app.frame().notice
    assert kept(home) == ["mine.sok"]


def test_an_export_that_fails_says_why_and_downloads_nothing():
    tab = choose(Tab(Collections), "export", "file")
    assert ("no solutions" in shown(tab), downloads(tab)) == (True, {})


def test_a_drawing_is_downloaded_and_kept_whatever_path_is_typed(home):
    tab = choose(Tab(lambda context: open_editor(context, None)), "sokoban")
    tab.app.paste(LEVEL)
    tab.app.press("ctrl-s")
    for _ in range(20):
        tab.app.press("backspace")
    tab.app.paste("/elsewhere/../mine.sok")
    tab.press("enter")
    assert LEVEL.encode() in downloads(tab)["mine.sok"]
    assert kept(home) == ["mine.sok"]


def test_a_downloaded_backup_restores_in_another_browser(home, monkeypatch):
    tab = give(Tab(), "dropped", "pack", {"a.sok": LEVELS, "more/b.sok": LEVELS})
    tab.app.open(SettingsScreen(tab.app.context))
    (backup,) = downloads(choose(tab, "backup")).values()
    assert "files/1/pack/more/b.sok" in zipfile.ZipFile(io.BytesIO(backup)).namelist()
    home.rename(home.with_name("gone"))
    tab = choose(
        give(choose(Tab(SettingsScreen), "restore"), "chosen", "b.zip", backup), Action.YES
    )
    assert tab.app.frame().notice == "The backup is restored. New: 1 recent file."
    assert (kept(home), (home / "files/pack/more/b.sok").read_bytes()) == (["pack"], LEVELS)


def test_the_players_move_is_written_as_soon_as_it_is_drawn(home):
    Tab(level_screen(LEVEL)).press("right")
    assert ask(home / NAME, "SELECT moves FROM saves") == [("r",)]


def test_a_change_is_written_when_the_tab_is_hidden_and_a_result_at_once(home):
    tab = Tab(level_screen(LEVEL))
    tab.app.press("right")  # Not from the page, so the write waits.
    tab.send("save-now")
    assert (ask(home / NAME, "SELECT moves FROM saves"), tab.sent("persist")) == ([("r",)], [])
    tab.press("right")
    assert ask(home / NAME, "SELECT moves FROM snapshots") == [("rR",)]
    assert ask(home / NAME, "SELECT finished FROM saves") == [(1,)]
    assert tab.sent("persist")


def test_full_storage_is_said_once_and_play_goes_on():
    tab = Tab(level_screen(LEVEL)).send("storage-failed", True).send("storage-failed", True)
    assert tab.app.frame().notice.count("storage is full") == 1
    assert tab.press("right", "right").app.frame().page.board.game.won


def test_a_tab_that_is_overtaken_saves_and_then_plays_no_more(home):
    tab = Tab(level_screen(LEVEL)).press("right").send("other-tab")
    assert ask(home / NAME, "SELECT moves FROM saves") == [("r",)]
    give(tab.press("esc", "right"), "dropped", "mine.sok", LEVELS)
    assert tab.app.frame().dialog.title == "gridcade is open in another tab"
    assert "backup" not in shown(tab)
    assert len(downloads(choose(tab.send("storage-failed", False), "backup"))) == 1
    assert choose(tab, "here").sent("reload") == [[]]


def test_files_that_do_not_fit_are_told_of_once_and_so_is_progress_that_then_does_not():
    tab = Tab(level_screen(LEVEL)).send("files-do-not-fit").send("files-do-not-fit")
    assert tab.app.frame().notice.count("It keeps your progress") == 1
    assert "progress is not being saved" in tab.send("storage-failed", True).app.frame().notice
