"""Writing a collection: the overview, its details, its solutions and its unfinished levels."""

import pytest

from gridcade._editor.opening import open_editor
from gridcade._store import saves
from gridcade._ui.view import Nth
from gridcade.sokoban import load_collection
from tests.editor.test_editor import FILES, answer, editor, paint, verdict
from tests.support.window import Window

HEAD = ":: About the file.\nCollection: Mine\nAuthor: Zoë\nDate: 2020\n\n"
A = "First\n\n#####\n#@$.#\n#####\nAuthor: Ann\n\nSolution\nR\n"
B = "Faulty\n\n#####\n#@$ #\n#####\n:: The hard ones follow.\n"
C = "Third\n\n#######\n#@ $ .#\n#######\nComment:\nMind the gap.\nComment-End:\n\nSolution\nr2R\n"
OTHER = "Theirs\n\n######\n#@$ .#\n######\n"
BARE = "#######\n#@ $ .#\n#     #\n#######\n"
SLC_LEVEL = '<Level Id="{}" Stars="5"><L>#####</L><L>#@$.#</L><L>#####</L></Level>'


def sok(*levels):
    return HEAD + "\n".join(levels)


def slc(names, head="<Title>Mine</Title>", author="Zoë"):
    levels = "".join(f"\n  {SLC_LEVEL.format(name)}" for name in names)
    start = f'<SokobanLevels>{head}\n<LevelCollection Copyright="{author}"><!-- Hi -->'
    return f"{start}{levels}\n</LevelCollection></SokobanLevels>"


@pytest.fixture
def file(write):
    return write("a.sok", sok(A, B, C))


def titles(file):
    return [level.title for level in load_collection(file)]


def described(player, row, text):
    return answer(player.click(row), text)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_moved_level_takes_its_lines_along(write, ending):
    file = write("a.sok", sok(A, B, C).replace("\n", ending).encode("cp1252"))
    editor(file).press("b", ".", ".", ".", "up", ",", ",", "ctrl-s")
    assert file.read_bytes() == sok(C, B, A).replace("\n", ending).encode("cp1252")


def test_a_level_is_moved_to_a_number(file):
    player = editor(file, 3).press("b", "tab").click("Move to")
    assert "from 1 to 3" in answer(player, "4").text
    assert "1/3" in answer(player, "1").press("ctrl-s", "enter").text
    assert titles(file) == ["Third", "First", "Faulty"]


def test_deleting_asks_and_leaves_the_comments(file):
    player = editor(file, 2).press("b", "x")
    assert player.dialog == "Delete level 2?"
    assert "*" not in player.press("n").text
    player.press("x", "y", "ctrl-s", "enter")
    assert file.read_text("utf-8") == sok(A + ":: The hard ones follow.\n", C)
    assert player.board.rows[1] == "#@ $ .#"


def test_a_deleted_level_comes_back_whole_even_after_a_save(file):
    player = editor(file, 3).press("b", "x", "y", "ctrl-s")
    assert titles(file) == ["First", "Faulty"]
    assert "3/3" in player.press("ctrl-z", "ctrl-s", "enter").text
    third = load_collection(file)[2]
    assert (third.title, third.notes, third.solutions) == ("Third", "Mind the gap.", ("rRR",))


def test_the_last_level_stays(write):
    player = editor(write("a.sok", BARE)).press("b", "x")
    assert (player.dialog, "at least one level" in player.text) == (None, True)


def test_a_duplicate_has_the_notes_and_solutions_and_is_its_own_level(file):
    editor(file, 3).press("b", "c", "enter", "i", "b", "c", "ctrl-s")
    levels = load_collection(file).levels[2:]
    assert [level.title for level in levels] == ["Third", "Third (2)", "Third (3)"]
    assert [level.solutions for level in levels] == [("rRR",), ("lLL",), ("lLL",)]
    assert {level.notes for level in levels} == {"Mind the gap."}


def test_a_level_is_added_in_the_middle(file):
    player = editor(file).press("b", "i")
    assert "unfinished" in player.text
    player.press("enter").app.paste(BARE)
    player.press("ctrl-s")
    assert [level.height for level in load_collection(file)] == [3, 4, 3, 3]


def test_the_overview_by_mouse_in_the_window(file):
    window = Window(lambda context: open_editor(context, str(file)))
    window.click("menu").click(Nth(6)).click(Nth(2))
    window.click("menu").click(Nth(3)).click("save")
    assert titles(file) == ["First", "Third", "Faulty"]


def test_the_overview_gives_a_solution_in_words(file):
    player = editor(file).press("b")
    assert "Third 7x3 2 pushes" in " ".join(player.text.split())
    assert "3 moves, 2 pushes" in player.press("down", "down").text


def test_saving_leaves_the_overview_open_so_that_enter_does_not_paint(file):
    player = editor(file).press("i", "b")
    assert "1*" in player.text
    assert "Saved as" in player.press("ctrl-s").text
    assert "1*" not in player.text
    assert player.press("enter").board.rows == load_collection(file)[0].rows
    assert "a.sok *" not in player.text


def test_a_new_title_and_author_change_only_their_lines(file):
    player = described(editor(file).press("b", "t"), "Title", "Ours")
    described(player, "Author", "").press("esc", "ctrl-s")
    assert file.read_text("utf-8") == sok(A, B, C).replace("Mine\nAuthor: Zoë", "Ours")


def test_notes_are_added_changed_and_deleted_whatever_they_look_like(file):
    player = editor(file).press("tab").click("The collection").click("Collection details")
    for line in ("Title: not one", "#####", "Go", "For Ann"):
        described(player, "Add a line", line)
    described(described(player, "Go", ""), "Date", "Date: 2021").press("esc", "ctrl-s")
    assert load_collection(file).notes == "Date: 2021\nTitle: not one\n#####\nFor Ann"
    text = file.read_text("utf-8")
    assert (text.startswith(":: About"), text.endswith("\n".join([A, B, C]))) == (True, True)
    assert "a.sok *" not in player.text


@pytest.mark.parametrize("name", ["new.sok", "new.slc"])
def test_a_new_collection_gets_its_details(tmp_path, name):
    player = editor(tmp_path / name)
    player.app.paste(BARE)
    described(described(player.press("b", "t"), "Title", "A & B"), "Author", "Zoë")
    described(player, "Add a line", "For Ann").press("esc", "ctrl-s")
    levels = load_collection(tmp_path / name)
    assert (levels.title, levels.author, levels.notes) == ("A & B", "Zoë", "For Ann")


def test_an_slc_file_is_rearranged_and_described_in_place(write):
    file = write("a.slc", slc("abc"))
    player = editor(file).press("b", "x", "y", ".", "t")
    described(described(player, "Title", "A & B"), "Author", "Ann")
    described(player, "Add a line", "Hello").press("esc", "ctrl-s")
    head = "<Title>A &amp; B</Title>\n  <Description>Hello</Description>"
    assert file.read_text("utf-8") == slc("cb", head, "Ann")


@pytest.mark.skipif(not FILES.exists(), reason="needs the real collections")
@pytest.mark.parametrize("real", sorted(FILES.glob("*-*")), ids=lambda file: file.name)
def test_real_collections_keep_all_else_when_rearranged(write, real):
    file, before = write(real.name, real.read_bytes()), load_collection(real)
    player = editor(file).press("b", "c", ".", "up", "up", "x", "y", "t")
    assert described(player, "Author", "Zed").press("esc", "ctrl-s").dialog is None
    after = load_collection(file)

    def facts(levels):
        return sorted((lv.rows, lv.author, lv.notes, len(lv.snapshots)) for lv in levels)

    assert (facts(after), after.author, after.notes) == (facts(before), "Zed", before.notes)


def test_what_another_program_did_outlasts_a_rearranging(file):
    player = editor(file).press("b", "x", "y", ".", "t")
    described(player, "Add a line", "Mine: yes").press("esc")
    theirs = sok(A, B, OTHER, C + "\nSolution\nrRlrR\n").replace("Zoë", "Bo\nTheirs: yes")
    file.write_text(theirs, "utf-8")
    player.press("ctrl-s", "y")
    levels = load_collection(file)
    assert (titles(file), len(levels[0].solutions)) == (["Third", "Faulty", "Theirs"], 2)
    assert (levels.author, levels.notes) == ("Bo", "Date: 2020\nMine: yes\nTheirs: yes")


def test_another_programs_order_and_deletions_stand(file):
    player = editor(file, 3).press("i", "p")
    file.write_text(sok(C, A), "utf-8")
    assert "2/2" in player.press("ctrl-s", "y").text
    assert [level.rows[1] for level in load_collection(file)] == ["#. $ @#", "#@$.#"]


def test_a_level_that_both_have_redrawn_is_kept_twice(file):
    player = editor(file).press("i")
    file.write_text(sok(A.replace("#@$.#", "#@$.##"), B, C), "utf-8")
    player.press("ctrl-s", "y")
    assert {level.rows[1] for level in load_collection(file).levels[:2]} == {"#.$@#", "#@$.##"}


def test_a_file_that_has_gone_is_written_again(file):
    player = editor(file).press("i")
    file.unlink()
    player.press("ctrl-s")
    assert (titles(file), load_collection(file).title) == (["First", "Faulty", "Third"], "Mine")


def test_an_unsaved_arrangement_comes_back_to_a_file_that_has_changed(file):
    player = editor(file).press("b", "c", "down", "x", "y", ",", ",", "t")
    described(player, "Title", "Ours").quit()
    file.write_text(sok(OTHER, A, B, C), "utf-8")
    editor(file).press("ctrl-s")
    assert titles(file) == ["Theirs", "Third", "First", "First (2)"]
    assert load_collection(file).title == "Ours"


def test_a_kill_just_after_a_rearranged_save_changes_nothing_twice(file, home):
    player = editor(file).press("b", "c", "down", "x", "y", ",", ",")
    player.store.writer.flush(5)
    database = (home / "gridcade.sqlite3").read_bytes()
    player.press("ctrl-s").quit()
    (home / "gridcade.sqlite3").write_bytes(database)
    assert "is back" not in editor(file).text


def test_drawings_that_an_earlier_release_kept_come_back(file):
    player = editor(file)
    old = {"rows": ["#####", "#@$.#", "#####"], "title": "First", "author": "Ann", "turn": "urdl"}
    sheets = [
        {"index": 0, "saved": old, "now": old | {"title": "Renamed"}},
        {"index": 3, "saved": None, "now": old | {"title": "Added"}},
    ]
    state = {"game": "editor", "of": "sokoban", "file": str(file), "sheets": sheets}
    saves.SaveSlot(player.store, f"editor:{str(file)!a}").save("Unsaved", lambda: (state, ""))
    player.quit()
    editor(file).press("ctrl-s")
    assert titles(file) == ["Renamed", "Faulty", "Third", "Added"]


def test_unfinished_levels_wait_while_the_rest_is_saved(file):
    player = paint(editor(file), "1", (1, 1), (2, 1), (3, 1)).press("b", "i", "enter", "space")
    player.press("n", "n", "i", "ctrl-s")
    assert "2 unfinished levels are kept only in the editor: 1, 2." in player.text
    assert [level.rows[1] for level in load_collection(file)] == ["#@$.#", "#@$ #", "#. $ @#"]
    assert player.press("esc", "enter").dialog == "Quit?"
    assert not player.press("y").app.running
    player.quit()
    player = editor(file, 2)
    assert ("2/4" in player.text, player.board.rows[4]) == (True, "#    #   #")
    assert player.press("p").board.rows[1] == "#####"


def test_a_save_of_nothing_but_an_unfinished_level_is_not_taken_for_anothers(file):
    player = editor(file).press("b", "i", "enter", "space", "ctrl-s")
    assert player.dialog == "Not saved"
    assert player.press("esc", "n", "i", "ctrl-s").dialog is None


def test_the_checks_solution_is_saved_with_a_redrawn_level_and_turns_with_it(write):
    file = write("a.sok", BARE)
    player = paint(editor(file), "1", (1, 2))
    verdict(player)
    assert "Solution 3 moves, 2 pushes" in player.text
    player.press("o", "ctrl-s")
    verdict(player)
    player.press("ctrl-s")
    assert [each.moves for each in load_collection(file)[0].snapshots] == ["dDD"]


def test_a_level_that_was_only_looked_at_keeps_the_solution_when_asked(write):
    player = editor(file := write("a.sok", BARE))
    verdict(player)
    player.press("ctrl-s")
    assert file.read_text() == BARE
    player.press("tab").click("This level").click("Keep the solver's").press("ctrl-s")
    assert load_collection(file)[0].solutions == ("rRR",)


def test_a_play_tests_solution_is_kept_if_it_is_the_best_and_outlasts_a_kill(write):
    player = editor(file := write("a.sok", BARE))
    player.press("t", *"swddd", "esc")
    assert "will be saved" in player.text
    player.quit()
    player = editor(file).press("ctrl-s", "t", *"swswddd", "esc")
    assert "as good" in player.text
    player.press("t", *"ddd", "esc", "ctrl-s")
    assert load_collection(file)[0].solutions == ("durRR", "rRR")


def test_a_solution_that_no_longer_fits_is_not_saved(write):
    player = editor(file := write("a.sok", BARE)).press("t", *"ddd", "esc")
    paint(player, "5", (1, 2)).press("ctrl-s")
    assert load_collection(file)[0].snapshots == ()


def test_an_slc_file_says_that_it_cannot_keep_a_solution(write):
    player = editor(file := write("a.slc", slc("a"))).press("t", "right", "esc")
    assert "SLC has no place" in player.text
    verdict(player.press("i"))
    assert (player.press("ctrl-s").dialog, load_collection(file)[0].rows[1]) == (None, "#.$@#")


def test_old_bindings_do_not_clash_with_the_overviews_keys(home, file):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nundo = ["x"]\nsave = ["."]\nfill = ["b"]\n')
    assert list(editor(file).store.notices) == []
