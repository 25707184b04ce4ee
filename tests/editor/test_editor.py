import time
from pathlib import Path

import pytest

from gridcade import GridcadeError, Point
from gridcade._editor.drawing import Drawing, line
from gridcade._editor.opening import open_editor
from gridcade._games.snake.records.scores import SCORES
from gridcade._games.sokoban.records import best_solutions
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import new_context
from gridcade._store import saves
from gridcade._terminal.inputs import Mouse
from gridcade.snake import load_map
from gridcade.sokoban import load_collection
from tests.support.player import Player

TWO = """\
:: A line that only a splice keeps.
Collection: Mine

First

#####
#@$.#
#####
Author: Zoë

Solution
R

Second

#######
#@ $ .#
#######
Comment:
Mind the gap.
Comment-End:

Solution
rRR
"""
FILES = Path(__file__).parents[3] / "shared/sokoban/files"


def editor(file=None, number=None, **options):
    return Player(lambda context: open_editor(context, file and str(file), number), **options)


def paint(player, brush, *cells):
    player.press(brush)
    for cell in cells:
        player.app.touch(Point(*cell))
    return player


def verdict(player):
    while player.app.wait() is not None:
        time.sleep(0.002)
        player.move()
    return player.app.frame().page.notice.text


def answer(player, text):
    return player.press(*["backspace"] * 200).type(text).press("enter")


def test_a_level_is_drawn_by_keys_checked_tested_and_saved(tmp_path):
    player = editor(tmp_path / "new.sok")
    assert "no player" in player.text
    player.press("5", "space", "right", "3", "space")
    assert "1 box but 0 goals" in player.text
    player.press("right", "4", "space")
    assert verdict(player) == "It can be won: 1 move, 1 push."
    assert player.press("t", "right").dialog == "Level solved!"
    player.press("esc", "ctrl-s", "q")
    assert not player.app.running
    assert load_collection(tmp_path / "new.sok")[0].rows[4] == "#    @$. #"
    assert (saves.recent(player.store, 9), best_solutions.recent(player.store, 9)) == ([], [])


def test_a_box_or_the_player_stands_on_a_goal_and_either_comes_off(write):
    player = editor(write("a.sok", TWO), 2)
    assert paint(player, "4", (1, 1), (3, 1)).board.rows[1] == "#+ * .#"
    assert paint(player, "5", (5, 1)).board.rows[1] == "#. * +#"
    assert paint(player, "3", (3, 1)).board.rows[1] == "#. . +#"
    assert paint(player, "4", (5, 1)).board.rows[1] == "#. . @#"


def test_a_drag_paints_every_cell_on_its_way_and_is_one_undo(tmp_path):
    player = editor(tmp_path / "a.sok")
    before, (x, y) = player.board.rows, player.find("{")
    player.display.click(player.app, Mouse(x, y, dragging=False))
    player.display.click(player.app, Mouse(x - 12, y, dragging=True))
    assert player.board.rows[4] == "# ####   #"
    assert player.press("u").board.rows == before
    assert player.press("y").board.rows[4] == "# ####   #"


def test_the_pen_and_the_fill(tmp_path):
    player = editor(tmp_path / "a.sok").press("g", "right", "right", "right", "g", "down", "g")
    player.press("left", "left", "left", "down", "g", "right", "4", "f")
    assert player.board.rows[4:7] == ("#    #####", "#    #####", "#    #...#")


@pytest.mark.parametrize("end", [(5, 2), (-3, 7), (0, -4), (2, 2)])
def test_a_line_has_no_gaps(end):
    cells = [Point(0, 0), *line(Point(0, 0), Point(*end))]
    assert (cells[-1], len(cells)) == (end, 1 + abs(end[0]) + abs(end[1]))


def test_turning_a_map_turns_its_starts():
    drawing = Drawing((">.#", "..^"))
    assert (drawing.rotated().rows, drawing.mirrored().rows) == ((".v", "..", ">#"), ("#.<", "^.."))


def test_resizing_loses_nothing_until_it_is_done_and_can_be_cancelled(write):
    player = editor(write("a.sok", TWO)).press("r", "left", "left", "right", "right", "right")
    assert player.press("enter").board.rows[1] == " #@$.#"
    assert len(player.press("r", "down", "right", "right", "esc").board.rows) == 3
    assert player.press("u").board.rows[1] == "#@$.#"


def test_problems_are_marked_and_the_solver_says_when_it_cannot_be_won(write):
    player = editor(write("a.sok", "######\n#@$$ #\n# .. #\n######\n"))
    assert (verdict(player), player.board.faults) == (
        "A marked box can never reach a goal.",
        {(2, 1), (3, 1)},
    )
    assert verdict(editor(write("b.sok", "######\n# $@.#\n######\n"))) == "It cannot be won."
    assert "gap" in paint(editor(write("c.sok", TWO)), "2", (2, 0)).text


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("cp1252", "\r\n")])
def test_saving_changes_only_the_board_that_was_edited(write, encoding, ending):
    file = write("a.sok", TWO.replace("\n", ending).encode(encoding))
    paint(paint(editor(file, 2), "5", (2, 1)).press("i", "i"), "1", (1, 1)).press("ctrl-s")
    wanted = TWO.replace("#@ $ .#", "##@$ .#")
    assert file.read_bytes() == wanted.replace("\n", ending).encode(encoding)


@pytest.mark.skipif(not FILES.exists(), reason="needs the real collections")
@pytest.mark.parametrize("file", sorted(FILES.glob("*-*")), ids=lambda file: file.name)
def test_real_collections_keep_all_else_through_an_edit(write, file):
    copy, before = write(file.name, file.read_bytes()), load_collection(file)
    player = editor(copy).press("o", "ctrl-s")
    after = load_collection(copy)
    assert (player.dialog, len(after), after[0].width) == (None, len(before), before[0].height)

    def facts(level):
        return level.title, level.author, level.notes, len(level.snapshots)

    assert list(map(facts, after)) == list(map(facts, before))
    assert [(lv.rows, lv.solutions) for lv in after][1:] == [
        (lv.rows, lv.solutions) for lv in before
    ][1:]


def test_a_level_is_added_and_titled(write):
    file = write("a.sok", TWO)
    player = editor(file).press("tab").click("The collection").click("Add a level")
    player.app.paste("######\n#.$ @#\n######")
    answer(player.press("tab").click("This level").click("Title"), "Third").press("ctrl-s")
    levels = load_collection(file)
    assert [level.title for level in levels] == ["First", "Second", "Third"]
    assert (levels[1].notes, levels[1].solutions) == ("Mind the gap.", ("rRR",))


def test_a_level_that_was_added_and_left_blank_does_not_stop_a_save(write):
    file = write("a.sok", TWO)
    player = (
        editor(file)
        .press("i", "tab")
        .click("The collection")
        .click("Add a level")
        .press("tab")
        .click("The collection")
        .click("Add a level")
    )
    assert (player.press("ctrl-s").dialog, "3/3" in player.text) == (None, True)
    assert [level.rows[1] for level in load_collection(file)] == ["#.$@#", "#@ $ .#"]
    player.press("5", "space", "ctrl-s")
    assert len(load_collection(file)) == 3


def test_what_could_not_be_read_back_is_not_saved(write):
    file = write("a.sok", TWO)
    player = editor(file).press("1", "f", "left", "f", "right", "right", "f", "ctrl-s")
    assert (player.dialog, file.read_text("utf-8")) == ("Not saved", TWO)


def test_quitting_asks_first(write):
    file = write("a.sok", TWO)
    player = editor(file).press("i", "esc")
    assert player.dialog == "Save your changes?"
    assert player.press("esc").app.running
    assert not player.press("esc").click("Discard").app.running
    assert (file.read_text("utf-8"), saves.recent(player.store, 9)) == (TWO, [])
    assert not editor(file).press("i", "esc", "enter").app.running
    assert load_collection(file)[0].rows[1] == "#.$@#"


def test_unsaved_work_comes_back_though_the_file_has_gained_a_level(write):
    file = write("a.sok", TWO)
    editor(file, 2).press("i").quit()
    file.write_text(TWO.replace("First\n", "####\n#@*#\n####\n\nFirst\n"), "utf-8")
    player = editor(file)
    assert (player.board.rows[1], "3/3" in player.text) == ("#. $ @#", True)
    player.press("ctrl-s")
    assert [level.rows[1] for level in load_collection(file)] == ["#@*#", "#@$.#", "#. $ @#"]


def test_a_drawing_with_no_file_is_continued_from_home_and_saved_by_name(tmp_path):
    editor().press("down", "enter", "space").quit()
    player = Player(HomeScreen).press("enter", "ctrl-s")
    answer(player, str(tmp_path / "yard.map"))
    assert load_map(tmp_path / "yard.map").obstacles == {(12, 9)}


def test_a_kill_loses_no_work(terminal, write):
    file = write("a.sok", TWO)
    running = terminal("edit", file)
    running.wait("Wall")
    running.send("i")
    running.wait("a.sok *")
    store, end = new_context().store, time.monotonic() + 20
    while not saves.recent(store, 1) and time.monotonic() < end:
        time.sleep(0.05)
    running.process.kill()
    assert editor(file).board.rows[1] == "#.$@#"


def test_no_file_is_overwritten_unasked(write):
    file, other = write("a.sok", TWO), write("b.sok", "precious")
    player = editor(file).press("i", "tab").click("Save as")
    assert answer(player, str(other)).dialog == "Overwrite it?"
    file.write_text(TWO + "Changed: yes\n", "utf-8")
    assert player.press("n", "ctrl-s").dialog == "Overwrite it?"
    assert player.press("y").dialog is None
    assert (other.read_text(), load_collection(file)[0].rows[1]) == ("precious", "#.$@#")


def test_a_map_is_drawn_tested_and_saved_with_its_comments(write):
    file = write("yard.txt", "; My yard.\n" + "........\n" * 5)
    player = paint(paint(editor(file), "3", (2, 1), (2, 1)), "5", (0, 0))
    assert "second end" in player.text
    assert player.press("ctrl-s").dialog == "Not saved"
    paint(paint(player.press("esc"), "5", (7, 4)), "4", (5, 3)).press("t", "down").wait(30)
    assert (player.dialog, SCORES.table_keys(player.store)) == ("Game over", [])
    player.press("n", "ctrl-s")
    assert file.read_text() == "; My yard.\n0.......\n..v.....\n........\n.....*..\n.......0\n"


@pytest.mark.parametrize(
    ("content", "number", "cause"),
    [
        ("..1..\n.....\n", None, "portal 1"),
        ("hello", None, "no Sokoban level"),
        (TWO, 3, "no level 3"),
    ],
)
def test_a_file_that_cannot_be_edited_says_why(write, content, number, cause):
    with pytest.raises(GridcadeError, match=cause):
        editor(write("a.txt", content), number)


@pytest.mark.parametrize("keys", ["o", "i", "ooo", "oi", "oouo"])
def test_stored_moves_turn_with_their_level(write, keys):
    file = write("a.sok", TWO.replace("rRR", "r2R\n\nSaveGame\n[r]L") + "Date: Rull\n")
    player = editor(file, 2).press(*keys, "ctrl-s")
    assert len(load_collection(file)[1].solutions) == 1
    player.press("o").quit()
    editor(file).press("ctrl-s")
    first, second = load_collection(file)
    assert (len(first.solutions), len(second.solutions), len(second.snapshots)) == (1, 1, 2)
    assert ":: A line that only a splice keeps." in file.read_text("utf-8")
    assert "Date: Rull" in file.read_text("utf-8")


@pytest.mark.parametrize("add", [False, True])
def test_a_kill_just_after_a_save_brings_nothing_back_twice(write, home, add):
    file = write("a.sok", TWO)
    player = editor(file).press("i")
    if add:
        player.press("tab").click("The collection").click("Add a level").app.paste(
            "######\n#.$ @#\n######"
        )
    player.store.writer.flush(5)
    database = (home / "gridcade.sqlite3").read_bytes()
    player.press("ctrl-s").quit()
    saved = file.read_bytes()
    (home / "gridcade.sqlite3").write_bytes(database)  # As if the kill came before it was told.
    draft = write(".a.sok.12345.tmp", "half a file")
    player = editor(file)
    assert ("is back" in player.text, draft.exists()) == (False, False)
    player.press("ctrl-s")
    assert (file.read_bytes(), saves.recent(player.store, 9)) == (saved, [])


def test_what_another_program_added_meanwhile_is_kept(write):
    file = write("a.sok", TWO)
    player = editor(file, 2).press("i")
    changed = TWO.replace("First\n", "####\n#@*#\n####\n\nFirst\n")
    write("a.sok", changed)
    assert "3/3" in player.press("ctrl-s", "y").text
    assert file.read_text("utf-8") == changed.replace("#@ $ .#", "#. $ @#").replace("rRR", "lLL")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_new_title_changes_one_line(write, encoding):
    file = write("a.sok", TWO.encode(encoding))
    player = editor(file, 2).press("tab").click("This level").click("Title")
    answer(player, "箱").press("ctrl-s")
    wanted = TWO.replace("Second", "箱")
    assert file.read_bytes() == wanted.encode(encoding)


def test_an_slc_file_keeps_what_gridcade_does_not_know(write):
    level = '<Level Id="a" Stars="5"><L>#####</L><L>#@$.#</L><L>#####</L></Level>'
    text = f"<SokobanLevels><!-- {level} -->\n{level}\n</SokobanLevels>"
    editor(file := write("a.slc", text)).press("i", "ctrl-s")
    assert file.read_text() == "#.$@#".join(text.rsplit("#@$.#", 1))


def test_a_map_keeps_its_comments_where_they_are(write):
    text = "; top\r\n......\r\n; middle\r\n......\r\n......\r\n; end\r\n"
    paint(editor(file := write("a.map", text)), "1", (0, 1)).press("ctrl-s")
    assert file.read_bytes().decode() == text.replace("middle\r\n.", "middle\r\n#")


def test_a_file_that_is_spoilt_while_its_game_is_chosen_says_why(write):
    player = editor(write("new.txt", ""))
    write("new.txt", "Not a level.")
    assert player.click("A new Sokoban level").dialog == "Cannot open this file"
