"""Real files, archives, encodings, limits, writing, and the commands for them."""

import csv
import io
import json
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridcade import GridcadeError
from gridcade.sokoban import (
    Collection,
    Level,
    Snapshot,
    load_collection,
    parse_collection,
    save_collection,
)

BOARD = "######\n#@ $.#\n######"
FILES = Path(__file__).parents[3] / "shared" / "sokoban" / "files"
SOME = Collection(load_collection().levels[:10])
STORED_SOLUTIONS = {
    "original-extra-solutions.sok": 193,
    "jsoko-parsing-rle-tabs.sok": 9,
    "novoban-inline-solutions.xsb": 15,  # Two have their counts after their letters.
}


def manifest():
    lines = (FILES / "MANIFEST.tsv").read_text("utf-8").splitlines() if FILES.exists() else []
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def details(collection):
    levels = [(lv.rows, lv.title, lv.author, lv.notes, lv.solutions) for lv in collection]
    return collection.title, collection.author, collection.notes, levels


@pytest.mark.parametrize("row", manifest(), ids=lambda row: row["file"])
def test_real_files_read_as_the_manifest_says_and_survive_writing(row, tmp_path):
    levels = load_collection(FILES / row["file"])
    titles = [
        row[key].split(" (line")[0].replace("(none)", "") for key in ("first_title", "last_title")
    ]
    assert [len(levels), levels[0].title, levels[-1].title] == [int(row["levels"]), *titles]
    assert sum(len(level.solutions) for level in levels) == STORED_SOLUTIONS.get(row["file"], 0)
    assert sum(level.error is not None for level in levels) == (
        "deliberately invalid" in row["habit"]
    )
    save_collection(levels, tmp_path / "a.sok")
    assert details(load_collection(tmp_path / "a.sok")) == details(levels)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Déjà vu", "latin-1"),
        ("Å", "latin-1"),
        ("Первый уровень", "cp1251"),
        ("仓库里的箱子", "gbk"),
        ("はじめての倉庫", "shift-jis"),
        ("Żółć 箱", "utf-16"),
    ],
)
def test_encodings_are_recognised(write, title, encoding):
    assert load_collection(write("a", f"{title}\r\n{BOARD}".encode(encoding)))[0].title == title


def test_an_encoding_can_be_given(write):
    path = write("a", f"Żółć\n{BOARD}".encode("cp1250"))
    assert load_collection(path, encoding="cp1250")[0].title == "Żółć"
    with pytest.raises(GridcadeError, match="unknown encoding 'klingon'"):
        load_collection(path, encoding="klingon")


def test_stored_moves_in_every_habit():
    text = f"{BOARD}\nSolution: RR\nSolution: 2-1d\n\nBest\n1(r)\n1\n(r)"
    text += "\n\nSaveGame\nr*R\n\nBack\n[r]L\nmine"
    (level,) = parse_collection(text)
    assert level.solutions == ("rR", "rR")
    assert [s.title for s in level.snapshots] == ["Solution", "Best", "SaveGame", "Back"]
    assert level.snapshots[-1] == Snapshot("[r]L", "Back", "mine")


def test_empty_rows_inside_a_board_and_facts_before_it():
    (level,) = parse_collection(f"*****\nMaze: 7\nSize: 6\n\n  #\n-\n{BOARD}\n---")
    assert (level.title, level.notes.split("\n")[0], level.rows[:2], level.height) == (
        "Maze: 7",
        "Size: 6",
        ("  #", ""),
        5,
    )


@pytest.mark.filterwarnings("ignore:all.zip. it may hold levels")
def test_folders_archives_and_standard_input(write, tmp_path, monkeypatch):
    names = ["level10.txt", "level2.txt", "readme.txt", ".hidden.txt"]
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.write(write(name, "words" if name == "readme.txt" else BOARD), name)
    for source in (tmp_path, tmp_path / "all.zip"):
        assert [level.title for level in load_collection(source)] == ["level2", "level10"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BOARD.encode())))
    assert str(load_collection("-")[0]) == BOARD


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("999999(999999(#@$.))#|3#", "expands to more than the limit"),
        ("(" * 30 + "#@" + ")" * 30, "nest deeper than the limit"),
        ("2(#@|3#", "brackets do not match"),
        (f"{BOARD}\nGame: Hexoban", "Hexoban, not Sokoban"),
    ],
)
def test_a_bad_level_has_its_line_and_the_rest_load(bad, cause):
    first, second, third = parse_collection(f"{BOARD}\n\n{bad}\n\n{BOARD}")
    assert (first.error, second.line, third.error) == (None, 5, None)
    assert cause in second.error


def test_bombs_are_refused(write, tmp_path):
    with pytest.raises(GridcadeError, match="entities"):
        parse_collection('<!DOCTYPE a [<!ENTITY b "c">]><SokobanLevels>&b;</SokobanLevels>')
    with pytest.raises(GridcadeError, match="expand past the limit"):
        parse_collection("250(#@250$#|)\n\n" * 400)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", BOARD)
        archive.filelist[0].file_size = 10**9
    with pytest.raises(GridcadeError, match="200 MB"):
        load_collection(tmp_path / "a.zip")
    assert parse_collection(f"{BOARD}\n999999(999999(r))")[0].solutions == ()


def test_broken_xml_keeps_the_levels_before_the_break(tmp_path):
    save_collection(SOME, tmp_path / "a.slc")
    *good, broken = parse_collection((tmp_path / "a.slc").read_text()[:-100])
    assert (len(good), "XML breaks off" in broken.error) == (9, True)


AWKWARD = [
    "DULL",
    "12",
    "#####",
    "; x",
    "'q'",
    "a: b",
    "Title: x",
    "Solution: rr",
    ":: x",
    '<&>"',
    "箱 é",
    "> a",
    "* * *",
]
TEXT = st.one_of(
    st.just(""), st.sampled_from(AWKWARD), st.text("ab #:;-lR1", max_size=9).map(str.strip)
)
NOTES = st.lists(TEXT, max_size=4).map(lambda lines: "\n".join(lines).strip())


@st.composite
def levels(draw):
    level = draw(st.sampled_from(SOME.levels))
    moves = st.sampled_from([level.solutions[0], "l", "[]rL"])
    snapshots = draw(
        st.lists(st.builds(Snapshot, moves, st.sampled_from(["", "Best 1/1"]), NOTES), max_size=2)
    )
    return Level(
        level.rows,
        title=draw(TEXT),
        author=draw(TEXT),
        notes=draw(NOTES),
        snapshots=tuple(snapshots),
    )


@given(
    st.builds(
        Collection,
        st.lists(levels(), min_size=1, max_size=3).map(tuple),
        title=TEXT.filter(bool),
        author=TEXT,
        notes=NOTES,
    )
)
def test_what_is_written_reads_back(tmp_path_factory, collection):
    folder = tmp_path_factory.getbasetemp()
    save_collection(collection, folder / "a.sok")
    again = load_collection(folder / "a.sok")
    assert details(again) == details(collection)
    assert [level.snapshots for level in again] == [level.snapshots for level in collection]
    save_collection(collection, folder / "a.slc")
    again = load_collection(folder / "a.slc")
    assert details(again)[:3] == details(collection)[:3]
    assert [each[:3] for each in details(again)[3]] == [each[:3] for each in details(collection)[3]]


def test_the_levels_command(command, write):
    path = write("a.sok", f"One\n{BOARD}\nrr\n\n####\n#$.#\n####\n\n######\n#.$ @#\n######")
    rows = [json.loads(line) for line in command("levels", path, "--json").out.splitlines()]
    assert rows[0] == {
        "number": 1,
        "title": "One",
        "board": BOARD.split("\n"),
        "solutions": ["rR"],
        "error": None,
    }
    assert rows[1]["error"] == "line 7: the level has no player"
    assert "[same as 1]" in command("levels", path).out
    assert "140 levels" in command("levels").out


def test_convert_does_not_overwrite_unless_forced(command, write):
    source, target = write("a.xsb", BOARD), write("b.slc", "mine")
    assert (command("convert", source, target).status, target.read_text()) == (2, "mine")
    assert command("convert", source, target, "--force").status == 0
    assert str(load_collection(target)[0]) == BOARD
    assert ".sok or .slc" in command("convert", source, target.with_suffix(".pdf")).err


@pytest.mark.parametrize(
    ("moves", "status", "words"),
    [
        ("2r", 0, "Solved: 2 moves, 1 push"),
        ("r", 1, "1 off a goal"),
        ("ru", 1, "move 2"),
        ("rx", 2, "'x'"),
    ],
)
def test_verify(command, write, moves, status, words):
    result = command("verify", write("a", BOARD), "--level", 1, moves)
    assert (result.status, words in result.out + result.err) == (status, True)


def test_levels_from_standard_input_can_be_played(terminal, write):
    script = f'exec "$0" -m gridcade sokoban - < {write("a", BOARD)}'
    game = terminal(command=("/bin/sh", "-c", script, sys.executable)).wait("Moves 0")
    assert "2 moves" in game.send("dd").wait("Level solved").text
