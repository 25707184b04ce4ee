from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade.sokoban import Game, Level, load_collection, parse_collection

BOARD = "#####\n#@$.#\n#####"
SHARED = Path(__file__).parents[3] / "shared" / "sokoban"


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        "#####\n#PXO#\n#####",
        "#####\n#pb.#\n#####",
        "\ufeff#####  \r\n#@$.#\r\n#####\r\n\x1a",
        "XXXXX\nX@*.X\nXXXXX",
        "#####\n#&B.#\n#####",
        "5#|#@$.#|5#",
        "5#|\n#@$.#\n2(2#)#",
        "> #####\n> #@$.#\n> #####",
        ">> >#####\n>> >#@$.#\n>> >#####",
        "```#####\n#@$.#\n#####```",
        "\xa0\xa0#####\n\xa0\xa0#@$.#\n\xa0\xa0#####",
        f"**********\n{BOARD}\n**********",
        f"Comment:\n####\n#@*#\n####\nComment_end:\n\n{BOARD}",
        f"Comment: never closed\n\n{BOARD}\nComment:\nclosed\nComment-End:",
        f"###\n# #\n###\n\n{BOARD}",
        '<!DOCTYPE SokobanLevels SYSTEM "x.dtd"><SokobanLevels><Level Id="a & b">'
        "<L>#####</L><L>#@$.#</L><L>#####</L><L/></Level></SokobanLevels>",
        "   #####\n   #@$.#\n   #####",
        "\t#####\n\t#@$.#\n\t#####",
        f"# A heading\n\n```\n{BOARD}\n```\n*****\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*a board between Comment")
def test_the_same_board_however_it_was_written(text):
    assert [str(level) for level in parse_collection(text)] == [BOARD]


def test_dashes_and_underscores_are_floor():
    assert parse_collection("--####\n###_-#\n#@$.-#\n######")[0].rows[:2] == ("  ####", "###  #")


@pytest.mark.parametrize(
    ("layout", "titles"),
    [
        ("; 1\n\n{}\n\n; 2\n\n{}", ["1", "2"]),
        ("Box\n{}\n\nX\n{}", ["Box", "X"]),
        ("Title: One\nAuthor: A\n{}\n\nTitle: Two\n\n{}", ["One", "Two"]),
        ("One\n{}\n\nTwo\n{}", ["One", "Two"]),
        ("{}\nTitle: One\nAuthor: A\n\n{}\ntitle:Two", ["One", "Two"]),
        ("{}\n; One\n\n{}\n; Two\n", ["One", "Two"]),
        ("; 1\n{}\n; 2\n{}\n", ["1", "2"]),
        ("; 1\n'One'\n{}\n\n:: hidden\n{}", ["1 'One'", ""]),
        ("Some notes\nof two lines\n\n{}\n\n-----\n{}", ["", ""]),
        ("One\n{}\nSolution\nR\n\n{}", ["One", ""]),
    ],
)
def test_titles(layout, titles):
    assert [level.title for level in parse_collection(layout.format(BOARD, BOARD))] == titles


def test_a_collection_is_named_by_its_header_or_its_file(write):
    assert load_collection(write("a.xsb", f"Collection: Mine\n\n{BOARD}")).title == "Mine"
    assert load_collection(write("a.xsb", BOARD)).title == "a"


def test_only_stored_moves_that_win_are_solutions():
    text = "######\n#@ $.#\n######\nSaved\nr\n\nWrong\nuu\n\nSolution\nR\nR"
    assert parse_collection(text)[0].solutions == ("rR",)


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("# $.#", "the level has no player"),
        ("# XO#", "the level has no player"),
        ("#@@*#", "the level has 2 players"),
        ("#@$ #", "the level has 1 box but 0 goals"),
        ("#@  #", "the level has no box that the player can reach"),
        ("#@$?#", "row 2 of the level has the unknown character '?'"),
        ("#@$." + "#" * 253, "the level is 257x3; the limit is 256x256"),
    ],
)
def test_a_bad_level_says_why_and_spoils_no_other(row, error):
    good, bad = parse_collection(f"{BOARD}\n\n#####\n{row}\n#####")
    assert (good.error, bad.error) == (None, error)
    with pytest.raises(GridcadeError) as raised:
        Game(bad)
    assert str(raised.value) == f"line 5: {error}"


def test_a_file_with_no_level_is_refused(write):
    with pytest.raises(GridcadeError, match=r"empty\.xsb: no Sokoban level found"):
        load_collection(write("empty.xsb", "just words"))


def test_a_level_takes_rows_and_not_text():
    with pytest.raises(GridcadeError, match="list of rows"):
        Level(BOARD)


@pytest.mark.skipif(not SHARED.exists(), reason="the reference collections are not here")
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("levels/microban1.txt", 155),
        ("levels/xsokoban.txt", 90),
        ("files/sasquatch9-crlf.txt", 50),
        ("files/sasquatch1-decor.xsb", 50),
        ("files/chrysalis07-large.sok", 50),
        ("files/magic7-open-level.txt", 79),
        ("files/pxo-single-level.txt", 1),
    ],
)
def test_real_collections(name, count):
    assert [level.error for level in load_collection(SHARED / name)] == [None] * count
