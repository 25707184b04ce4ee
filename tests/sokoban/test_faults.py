"""Habits of real files that are easy to misread. The files in faults/ are model-made."""

import gzip
import io
import random
import re
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade.sokoban import Collection, Level, load_collection, parse_collection, save_collection

FAULTS = Path(__file__).with_name("faults")
A = "#######\n#@ $ .#\n#     #\n#######"
B = "######\n#  . #\n#  $ #\n#@   #\n######"
C = "######\n#.$ @#\n# ## #\n######"
NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elm"]
BOARDS = [A, B, C, A, B]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("title-after-shifted.txt", ["Alder", "Birch", "Cedar"]),
        ("title-after-lost.txt", ["Alder", "Birch"]),
        ("title-hash-brackets.sok", ["#7 (2)", "#8 (2)"]),
        ("title-like-key-or-moves.sok", ["Alder", "Chapter 2: The Maze", "Dull"]),
        ("title-emacs-author.levels", ["LEVEL 1", "LEVEL 2"]),
        ("title-id-key.txt", ["1", "2"]),
        ("screens", ["screen.1", "screen.2", "screen.10"]),
        ("polish-cp1250.txt", ["Żółta łódź", "Ciężka skrzynia, mały kąt"]),
        ("solution-colons-in-label.txt", ["Alder", "Birch"]),
        ("solution-in-title-line.txt", ["alder", "birch"]),
        ("markdown-solutions.md", ["Alder", "Birch"]),
        ("one-level-a-line.txt", ["", "", ""]),
        ("numbered-rows.txt", [""]),
        ("pre-tag-on-row.html", ["Alder", "Birch"]),
    ],
)
def test_titles_boards_and_solutions_also_after_converting(command, name, titles):
    err = command("convert", FAULTS / name, "out.sok").err
    assert "assumed to be in Windows-1250" in err if "cp1250" in name else err == ""
    solutions = [("rRR",), ("rrU",)] if "solution" in name else [()] * 3
    for levels in map(load_collection, [FAULTS / name, "out.sok"]):
        found = [(level.title, str(level), level.solutions) for level in levels]
        assert found == list(zip(titles, BOARDS, solutions, strict=False))


@pytest.mark.parametrize("name", ["open-left.sok", "openlevel.slc"])
@pytest.mark.parametrize("target", ["out.sok", "out.slc"])
def test_a_row_with_no_wall_at_its_left(command, name, target):
    levels = load_collection(FAULTS / name)
    assert [level.error for level in levels] == [None, None]
    assert levels[0].height == (7 if name.endswith("sok") else 3)
    command("convert", FAULTS / name, target)
    assert load_collection(target).levels == levels.levels


@pytest.mark.parametrize(
    ("name", "format"), [("puzzlescript.txt", "PuzzleScript"), ("sokosolve.ssx", "SokoSolve")]
)
def test_another_format_is_named(command, name, format):
    run = command("levels", FAULTS / name)
    assert (run.status, run.out, run.err.count("\n"), format in run.err) == (2, "", 1, True)


def test_the_levels_after_bad_xml_are_read():
    levels = load_collection(FAULTS / "broken.slc")
    assert [(level.title, level.line, bool(level.error)) for level in levels] == [
        ("a", 3, False),
        ("b < c", 4, True),
        ("d", 5, False),
    ]


HABITS = [
    "; {title}\n{board}\n\n",
    "; {title}\n\n{board}\n\n",
    "; {title}\n{board}\n",
    "; {title}\n; Copyright: nobody\n{board}\n\n",
    "; {title}\n; by nobody\n\n{board}\n\n",
    ";{title}\n;AUTHOR nobody\n{board}\n",
    "{board}\n; {title}\n\n",
    "{board}\n; {title}\n",
    "{board}\n\n; {title}\n\n",
    "{board}\n; {title}\n; a remark\n\n",
    "{board}\n{title}\n\n",
    "{board}\n'{title}'\n\n",
    "{title}\n\n{board}\n\n",
    "{title}\n{board}\nAuthor: nobody\n\n",
    "{title}\nAuthor: nobody\n{board}\n\n",
    "{title}\nAuthor: nobody\n\n{board}\n\n",
    "{board}\nTitle: {title}\n\n",
    "{board}\n\nTitle: {title}\nAuthor: nobody\n\n",
    "Title: {title}\n{board}\n\n",
    "Title: {title}\n{board}\n",
    "Author: nobody\nTitle: {title}\n\n{board}\n\n",
    "Name: {title}\n{board}\n\n",
    "Level: {title}\n\n{board}\n\n",
    "### {title}\n{board}\n\n",
    "# {title}\n{board}\n",
    "<h3>{title}</h3><pre>{board}</pre>\n",
    "// {title}\n{board}\n\n",
    "{board}\n// {title}\n\n",
    "// {title}\n// Author: nobody\n{board}\n\n",
    "{title}\n---\n{board}\n\n",
    "{title}\n=====\n\n{board}\n\n",
    "=====\n{title}\n=====\nA nice one\n{board}\n\n",
    "## {title}\n\nA nice one.\n\n```text\n{board}\n```\n\n",
    "## {title} ##\nNice, this {title}\n\n{board}\n\n",
    "{title}\n[code]{board}[/code]\n\n",
]


def written(habit, odd=None, oddly=""):
    pairs = enumerate(zip(NAMES, BOARDS, strict=True))
    return "".join((oddly if n == odd else habit).format(title=t, board=b) for n, (t, b) in pairs)


@pytest.mark.parametrize("habit", HABITS)
def test_every_habit_of_titles(habit):
    levels = parse_collection(written(habit))
    assert [(level.title, str(level)) for level in levels] == list(zip(NAMES, BOARDS, strict=True))
    if "author" in habit.lower():
        assert {level.author for level in levels} == {"nobody"}


@pytest.mark.parametrize("habit", [habit for habit in HABITS if habit.endswith("\n\n")])
@pytest.mark.parametrize("odd", range(5))
def test_one_untitled_level_changes_no_other(habit, odd):
    titles = [level.title for level in parse_collection(written(habit, odd, "{board}\n\n"))]
    if habit == "{board}\n\n; {title}\n\n" and odd == 4:
        assert titles == ["", *NAMES[:4]]  # Such a file is the same as one with titles above.
    elif habit.startswith("Author") and odd == 0:
        assert titles == [*NAMES[1:], ""]  # And this is the same as one with its keys below.
    else:
        assert titles == ["" if n == odd else name for n, name in enumerate(NAMES)]


@pytest.mark.parametrize("odd", range(5))
@pytest.mark.parametrize(
    ("habit", "oddly"),
    [
        ("{board}\n; {title}\n\n", "; {title}\n{board}\n\n"),
        ("; {title}\n{board}\n\n", "{board}\n; {title}\n\n"),
        ("; {title}\n{board}\n\n", "; {title}\n{board}\n; a remark\n\n"),
        ("Title: {title}\n{board}\n\n", "{board}\nTitle: {title}\n\n"),
    ],
)
def test_one_level_with_the_other_habit_keeps_its_title(habit, oddly, odd):
    assert [level.title for level in parse_collection(written(habit, odd, oddly))] == NAMES


def test_a_header_is_not_the_first_title_where_titles_follow():
    levels = parse_collection("; My own\n\n" + written("{board}\n; {title}\n\n"))
    assert ([level.title for level in levels], levels.notes) == (NAMES, "; My own")


@pytest.mark.parametrize(
    "title", ["Dull", "LULL", "Part 1: Up", "World: One", "#3", "#2 (1)", "12"]
)
@pytest.mark.parametrize("odd", range(5))
def test_a_title_that_looks_like_something_else(title, odd):
    levels = parse_collection(written("{title}\n\n{board}\n\n", odd, title + "\n\n{board}\n\n"))
    assert [(level.title, level.snapshots) for level in levels] == [
        (title if n == odd else name, ()) for n, name in enumerate(NAMES)
    ]


@pytest.mark.parametrize("seed", range(300))
def test_no_row_is_left_out_in_silence(command, write, seed):
    dice, rows = random.Random(seed), B.split("\n")
    y, x = dice.randrange(len(rows)), dice.randrange(6)
    rows[y] = dice.choice(
        [
            rows[y][:x] + dice.choice("?!xé,~ ") + rows[y][x + 1 :],
            rows[y] + dice.choice(["  ; start", " 3", "  the top", ";"]),
            dice.choice(["\n", "page 2\n", "; remark\n"]) * bool(y) + rows[y],
        ]
    )
    text = "One\n\n{}\n\nTwo\n\n{}\n\nThree\n\n{}\n".format(A, "\n".join(rows), C)
    run = command("levels", write("a.sok", text))
    assert run.err or "cannot be played" in run.out or " 6x5 " in run.out.split("\n")[2], text


@pytest.mark.parametrize(
    "text", ["#####\n#@$.#", "#@$.#", "#####\n\n#@$.#\n\n#####", f"Comment:\n{B}\nComment-End:"]
)
def test_no_board_is_left_out_in_silence(command, write, text):
    file = write("a.sok", f"{A}\n\n{text}\n\n{C}\n")
    assert "a.sok, line " in command("levels", file).err
    with pytest.warns(UserWarning, match="read as (a note|notes)"):
        assert len(load_collection(file)) == 2


def test_a_file_of_a_folder_is_not_left_out_in_silence(command, write, tmp_path):
    write("a.sok", A), write("b.dat", B), write("c.png", b"\x89PNG")
    assert command("levels", tmp_path).err.startswith("gridcade: b.dat: it may hold levels")


def test_banners_and_rules_are_neither_levels_nor_warnings():
    banner = "##########\n# My set #\n##########"
    assert list(map(str, parse_collection(f"{banner}\n\n{A}\n\n#########\n\n{B}"))) == [A, B]


@pytest.mark.parametrize(
    "encoding", ["utf-16", "utf-16-be", "utf-16-le", "cp437", "big5", "utf-32"]
)
def test_boards_load_in_any_encoding_and_it_can_be_named(write, encoding):
    title = "箱子" if encoding == "big5" else "Café"
    file = write("a.txt", f"{title}\n{A}\n\n{title}\n{B}\n".encode(encoding))
    assert list(map(str, load_collection(file))) == [A, B]
    assert load_collection(file, encoding=encoding)[1].title == title


def test_xml_is_read_in_the_encoding_that_it_declares(write):
    rows = "".join(f"<L>{row}</L>" for row in A.split("\n"))
    text = f'<?xml version="1.0" encoding="ISO-8859-2"?><SokobanLevels><Level Id="Kąt">{rows}'
    file = write("a.slc", f"{text}</Level></SokobanLevels>".encode("iso-8859-2"))
    assert load_collection(file)[0].title == "Kąt"


def test_a_small_file_needs_little_memory(write):
    file = write("a.sok", "#####\n#@$.#\n#####\n")
    tracemalloc.start()
    try:
        load_collection(file)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_a_walls_only_file_has_no_level():
    with pytest.raises(GridcadeError, match="no Sokoban level"):
        parse_collection("###\n# #\n###")


def read(text):
    return [(level.title, str(level)) for level in parse_collection(text)]


@pytest.mark.parametrize("habit", ["{}\n{}\n\n", "{}\n{}\n", "{1}\n{0}\n\n"])
@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("*** {} ***", "*** {} ***"),
        ("# {} #", "{}"),
        ("### {} ###", "{}"),
        ("# Bob", "Bob"),
        ("BBB", "BBB"),
    ],
)
def test_a_title_that_could_be_a_row(habit, line, title):
    text = "".join(habit.format(line.format(n), board) for n, board in enumerate([A, B, C], 1))
    assert read(text) == [(title.format(n), board) for n, board in enumerate([A, B, C], 1)]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("*** 1 ***\n7#\n#@-$-.#\n#5-#\n7#", A),
        ("# 1 #\n#####\n#pb.#\n#####", "#####\n#@$.#\n#####"),
        ("# 1 #\n#####\n#@$ #\n#####", "#####\n#@$ #\n#####"),
        ("7#\n#@ $ .#\n#     #\n#######", A),
        (f"* * *\n{A}", f"* * *\n{A}"),
        ("BBB\n#####\n#pb.#\n#####", "***\n#####\n#@$.#\n#####"),
        ("1#######\n2#@ $ .#\n3#     #\n4#######", A),
        ("8  ####\n9###  #\n10#@$. #\n11######", "  ####\n###  #\n#@$. #\n######"),
        ("####### 1\n#@ $ .# 2\n#     # 3\n####### 4", A),
        ("3#\n4#@$.#\n5#", "###\n####@$.#\n#####"),
    ],
)
def test_what_is_a_row_and_what_is_not(text, board):
    assert [rows for _, rows in read(text)] == [board]


@pytest.mark.parametrize("floor", " -")
@pytest.mark.parametrize(
    "habit",
    [
        *("{title}: {board}\n", "{title} {board}\n", "{title}\t{board}\n", "{title}|{board}\n"),
        *("{board} ; {title}\n", "{board} {title}\n", "{board} // {title}\n", "{title}\n{board}\n"),
        *('{title} = "{board}"\n', "| {title} | `{board}` |\n", "{title}: {board} ; a note\n"),
    ],
)
def test_one_level_a_line_with_its_title(habit, floor):
    lines = [board.replace("\n", "|").replace(" ", floor) for board in BOARDS]
    pairs = zip(NAMES, lines, strict=True)
    text = "".join(habit.format(title=title, board=line) for title, line in pairs)
    assert read(text) == list(zip(NAMES, BOARDS, strict=True))


def test_one_level_a_line_with_a_number_a_solution_or_a_fault():
    text = "1. 7#|#@-$-.#|#5-#|7# rRR\n2 #####|#@$?#|#####\nLevel 3   5#|#@$.#|5#"
    assert [(level.title, level.solutions, level.height) for level in parse_collection(text)] == [
        ("1", ("rRR",), 4),
        ("2", (), 3),
        ("Level 3", (), 3),
    ]


@pytest.mark.parametrize(
    ("row", "wrong"),
    [("#     # ; Oak top", ";"), ("#  #  <- box", "<"), ("#-p-?-#", "?"), ("#     # mop", "m")],
)
def test_a_doubtful_line_stays_as_it_is(command, write, row, wrong):
    file = write("a.sok", text := A.replace("#     #", row))
    command("convert", file, file, "--force")
    assert text in file.read_text()
    assert f"unknown character '{wrong}'" in load_collection(file)[0].error


@pytest.mark.parametrize("place", range(1, 5))
def test_a_comment_between_two_rows(command, write, place):
    rows = B.split("\n")
    rows.insert(place, ":: mid")
    file = write("a.sok", "\n".join([A, ":: next", *rows]))
    assert list(map(str, load_collection(file))) == [A, B]
    command("convert", file, file, "--force")
    assert f"{B}\n:: mid" in file.read_text()


def test_a_description_under_a_numbered_title_is_a_note():
    levels = parse_collection(f"Level 1\nAn easy start\n{A}\n\nLevel 2\nGo round\n{B}")
    assert [(level.title, level.notes) for level in levels] == [
        ("Level 1", "An easy start"),
        ("Level 2", "Go round"),
    ]


def test_the_first_title_of_a_mail():
    quoted = "".join(f"> {line}\n" for line in f"Oak\n\n{A}\n\nPine\n\n{B}".split("\n"))
    assert read(f"Hi,\n\nOn Monday Ann wrote:\n{quoted}") == [("Oak", A), ("Pine", B)]


@pytest.mark.parametrize(
    "line",
    [
        *("Best (3/2) = rRR", "Lösung: r R R", "Solution: rRR (3 moves)", 'Solution: "rRR"'),
        *("Moves: r,r,r", "- solution: *rRR*", "**Mine:** `rRR`", "; Best = r2R", "Solution rRR"),
        *("Solution: rRR 3/2", "Moves: r\nRR", "Solution:\n'r, R, R'", "// Solution: rRR"),
    ],
)
def test_a_labelled_solution_is_found_and_loses_no_word(command, write, line):
    file = write("a.sok", f"{A}\n{line}\n\n{B}\n")
    for _ in range(2):
        levels = load_collection(file)
        assert [(level.title, level.solutions) for level in levels] == [("", ("rRR",)), ("", ())]
        assert command("convert", file, file, "--force").status == 0
    words = re.findall(r"3/2|3 moves|Best|Lösung|Moves|Mine|olution", line)
    assert all(word in file.read_text("utf-8") for word in words)


def test_a_key_that_solves_nothing_stays_a_note():
    level = parse_collection(f"{A}\nMood: dull\nMoves: rRR\nAuthor: RRR")[0]
    assert (level.notes, level.author, level.solutions) == ("Mood: dull", "RRR", ("rRR",))


def slc(old="", new=""):
    """Three levels, with a change in the second."""
    rows = ["".join(f"<L>{row}</L>\n" for row in board.split("\n")) for board in (A, B, C)]
    one, two, three = (f'<Level Id="{NAMES[n]}">\n{rows[n]}</Level>\n' for n in range(3))
    levels = one + two.replace(old, new) + three
    return f"<SokobanLevels><LevelCollection>\n{levels}</LevelCollection></SokobanLevels>"


@pytest.mark.parametrize(("old", "new"), [("L>", "l>"), ("Level", "level"), ("Id", "ID")])
def test_xml_in_any_case(old, new):
    assert read(slc(old, new)) == list(zip(NAMES, [A, B, C], strict=False))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("</Level>", ""), ("<Level", "Level"), ("</Level>", "</Level"), ('">', '"')),
        *(("<L>#@   #</L>", "#@   #"), ("<L>#@", "#@"), ("@   #</L>", "@   #")),
    ],
)
def test_bad_xml_spoils_its_own_level_and_is_not_rewritten(command, write, old, new):
    file = write("a.slc", text := slc(old, new))
    found = [(level.title, bool(level.error)) for level in load_collection(file)]
    assert found == [("Alder", False), ("Birch", True), ("Cedar", False)]
    assert (command("convert", file, file, "--force").status, file.read_text()) == (2, text)


@pytest.mark.parametrize(
    "new", ["mine</Level>", "</Level>mine", "<Title>mine</Title></Level>", "</Level></Level>"]
)
def test_what_has_no_place_in_slc_is_named_and_not_rewritten(command, write, new):
    file = write("a.slc", text := slc("</Level>", new))
    with pytest.warns(UserWarning, match="mine|mismatched"):
        assert [level.error for level in load_collection(file)] == [None] * 3
    assert (command("convert", file, file, "--force").status, file.read_text()) == (2, text)


MORE = FAULTS / "more"
ORCHARD = ["Quince", "Medlar", "Damson"]


@pytest.mark.parametrize(
    ("name", "field", "wanted"),
    [
        ("dashes-between-boards.txt", "rows", [tuple(each.split("\n")) for each in (A, B, C)]),
        ("capital-b-is-a-box.txt", "rows", [tuple(A.split("\n"))]),
        ("count-after-letter.xsb", "solutions", [("rRR",), ("rrU",)]),
        ("solution-above-board.txt", "solutions", [("rRR",)]),
        ("author-above-title.txt", "title", ORCHARD),
        ("author-above-title.txt", "author", ["Maker One", "Maker Two", "Maker Three"]),
        ("notes-above-title.txt", "title", ORCHARD),
        (
            "notes-above-title.txt",
            "notes",
            ["Level 1\n; two pushes", "Level 2\n; push it up", "Level 3\n; one step"],
        ),
        ("title-touches-last-board.xsb", "title", ["1", "2", "3", "4"]),
        ("title-only-punctuation.txt", "title", ["Quince", "?", "Damson", "+."]),
        ("title-like-a-move.sok", "title", ["L1", "L2", "L3"]),
        (
            "title-like-a-move.sok",
            "snapshots",
            [((m, "Solution", ""),) for m in ("R", "rR", "rrR")],
        ),
        ("title-starts-with-a-key.txt", "title", ["PREMIER PAS", "COMMENT SORTIR", "LE DERNIER"]),
        ("fullwidth-colon.txt", "title", ["小河", "高山"]),
        ("fullwidth-colon.txt", "solutions", [("rrRR",), ("llU",)]),
        ("encoding-cp866.txt", "title", ["Первый шаг", "Тесный склад"]),
        ("zip-names-gbk.zip", "title", ["1 小河", "2 高山"]),
        ("sokomaze.zip", "error", [None, None]),
        ("hexoban-unmarked.sok", "error", [None, "the level is for Hexoban, not Sokoban"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_more_habits_also_after_converting(command, name, field, wanted):
    assert command("convert", MORE / name, "out.sok").status == 0
    for levels in map(load_collection, [MORE / name, "out.sok"]):
        assert [getattr(level, field) for level in levels] == wanted


@pytest.mark.parametrize("rule", ["-", "%", "#####", "#######", "***", "+++", "XXXXX", "......"])
def test_a_rule_round_every_board(rule):
    assert read(f"{rule}\n{A}\n{rule}\n{B}\n{rule}\n{C}\n{rule}") == [("", A), ("", B), ("", C)]


@pytest.mark.parametrize("row", ["*****", "#" * 12])
def test_a_row_that_looks_like_a_rule_is_written_so_that_it_stays(tmp_path, row):
    levels = Collection((Level([row, *A.split("\n"), row]),))
    save_collection(levels, tmp_path / "a.sok")
    assert load_collection(tmp_path / "a.sok").levels == levels.levels


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.sok", f"Game = Trioban\n\n{A}"), ("a.sok", f"{A}\nGame：Trioban"), ("a.tsb", A)],
)
def test_another_grid_is_named_also_in_a_copy(command, write, name, text):
    command("convert", write(name, text), "b.sok")
    assert all("for Trioban" in load_collection(file)[0].error for file in (name, "b.sok"))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ((MORE / "json-with-solutions.json").read_bytes(), "JSON"),
        ((MORE / "other-format-unnamed.txt").read_bytes(), "a grid of numbers"),
        ("1,1,1,1\n1,2,3,1\n1,1,1,1", "a grid of numbers"),
        ('LEVEL = [\n  "#####",\n  "#@$.#",\n  "#####",\n]', "a program"),
        ("WWWWW\nWPBGW\nWWWWW", "another sign for walls"),
        ("<map><row>5</row></map>", "XML"),
        *((gzip.compress(A.encode(), mtime=7**n), "gzip") for n in range(12)),
    ],
    ids=range(18),
)
def test_what_a_file_seems_to_be_is_said(command, write, data, words):
    run = command("levels", write("a.txt", data))
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert words in run.err
    assert "reads XSB, SOK and SLC" in run.err


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp866", "Тесный склад"), ("big5", "倉庫番"), ("cp932", "はじめて"), ("cp437", "Größe Café")],
)
def test_names_in_an_archive_have_their_makers_encoding(write, encoding, title):
    name = title.encode(encoding)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("Q" * len(name) + ".any", A)
    file = write("a.zip", data.getvalue().replace(b"Q" * len(name), name))
    assert load_collection(file)[0].title == title


@pytest.mark.parametrize("opening", ["<a ", "<!--", "<script>", '<a b="', "&#1", "<"])
def test_a_page_of_unclosed_markup(opening):
    assert read(f"<html><pre>{A}</pre>\n\n{opening * 20_000}") == [("", A)]


@pytest.mark.parametrize("line", ["\n", " \n", "\r\n"])
def test_empty_lines_need_no_object_each(line):
    text = f"{A}{line * 1_000_000}{B}"
    tracemalloc.start()
    try:
        assert [level.line for level in parse_collection(text)] == [1, 1_000_004]
        assert tracemalloc.get_traced_memory()[1] < 5 * len(text)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "line"), [("", "a\n"), ("", "##\n"), ("<SokobanLevels>", "<Level/>")]
)
def test_too_many_lines_or_tags_are_refused(start, line):
    with pytest.raises(GridcadeError, match=r"limit of (2,000,000 lines|1,000,000 tags)"):
        parse_collection(start + line * 2_000_001)
