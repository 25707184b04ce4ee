"""Habits of real files that are easy to misread. The files in faults/ are model-made."""

import random
import tracemalloc
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade.sokoban import load_collection, parse_collection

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
    assert command("convert", FAULTS / name, "out.sok").err == ""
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
