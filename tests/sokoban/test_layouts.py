"""Generated files that cross layouts, separators and awkward titles, and files that we write."""

import dataclasses
import os
import random

import pytest

from gridcade.sokoban import Collection, Level, Snapshot, parse_collection
from gridcade.sokoban._facade import LevelFile, converted
from tests.sokoban.test_faults import A, B, C

pytestmark = pytest.mark.filterwarnings("error")

ROUNDS = int(os.environ.get("GRIDCADE_FUZZ", 40))
SOLVED = {A: "rRR", B: "rrU", C: "lL", "  ####\n###  #\n#@$ .#\n######": "RR"}
NAMES = ["Alder", "Birch", "Cedar tree", "Damson", "Elm 2", "Fir", "小河", "Груша", "Hazel"]
AWKWARD = [
    *("+.", "?", "???", "L1", "R2", "Dull", "LULL", "12", "#7 (2)", "Level 9", "small one"),
    *("Chapter 2: The Maze", "World: One", "Date: Tonight", "COMMENT SORTIR", "AUTHOR UNKNOWN"),
    *("By the river", "Copyright trap", "Save the Queen", "Solution", "What is this?", "Box"),
    *("a = b", "1+1", "E = mc2", "Note to self", "(untitled)", "50%", "第一关：小河", ":-)"),
]
LAYOUTS = [
    "{title}\n\n{board}\n",
    "{title}\n{board}\n",
    "; {title}\n{board}\n",
    "; {title}\n\n{board}\n",
    "// {title}\n{board}\n",
    "'{title}'\n{board}\n",
    "## {title}\n\n{note}\n\n{board}\n",
    "{board}\n; {title}\n",
    "{board}\n{title}\n",
    "{board}\n'{title}'\n",
    "{board}\n; {title}\n; Author: {author}\n",
    "{board}\nTitle: {title}\nAuthor: {author}\n",
    "{board}\nAuthor：{author}\nTitle：{title}\nSolution：{moves}\n",
    "{board}\nTitre : {title}\nAuteur : {author}\nSolution : {moves}\n",
    "标题：{title}\n作者：{author}\n{board}\n答案：{moves}\n",
    "Author: {author}\nTitle: {title}\n{board}\n",
    "Title: {title}\n{board}\nAuthor: {author}\n",
    ";Author: {author}\n;Title: {title}\n{board}\n",
    "; Author: {author}\n; {title}\n{board}\n",
    "; {title}\n; Author: {author}\n{board}\n",
    "{title}\nAuthor: {author}\n{board}\n",
    "Author: {author}\n{title}\n{board}\n",
    "; {note}\n'{title}'\n{board}\n",
    "; {title}\n; {note}\n{board}\n",
    "{title}\n{note}\n{board}\n",
    "; {title}\n{board}\n; {note}\n",
    "{title}\n\n{board}\nAuthor: {author}\n\nSolution\n{moves}\n",
    "; {title}\n{board}\nSolution: {moves}\n",
    "; {title}\nSolution: {moves}\n{board}\n",
    "{moves}\n\n{board}\nTitle: {title}\n",
    "{board}\n",
    "{board}\nAuthor: {author}\n{title}\n",
    "{board}\nSolution: {moves}\n{title}\n",
    "{board}\nSolution: {moves}\n; {title}\n",
    "# Title: {title}\n# Author: {author}\n{board}\n",
    "{board}\n% Title: {title}\n% Author: {author}\n",
    "Author: {author}\n{board}\nTitle: {title}\n",
    "{title}\nAuthor: {author}\n\n{board}\n",
    "{title}\nSolution:\n{moves}\n\n{board}\n",
    "{title}\n{board}\nSolution - {moves}\n",
    "{title}\n{board}\nSolution: {moves} ; best\n",
    "{title}\n{board}\nSolution: {moves} by hand\n",
]
RULES = ["---", "-" * 30, "=====", "*****", "*" * 20, "~~~~~~", "____", "#" * 12, "+" * 9, "....."]
RULES += ["-=-=-=-=-", "- - - -", "; ------", "%%%", "xxxxxxxx", "$$$$$$$$$", "@@@@", "────────"]
RULES += ["* * *", "#-#-#-#-#"]
SEPARATORS = ["\n", "\n\n\n", "{}\n", "\n{}\n\n", "\n{}\n", "{}\n\n"]
HEADERS = ["", "", "Collection: Orchard\nAuthor: Nobody\n\n", "Orchard\n\nSome rooms for you.\n\n"]


def generated(layout, dice):
    """A file, and the facts of each of its levels."""
    count = dice.randint(4, 8)
    titles = dice.sample(NAMES, count)
    for index in dice.sample(range(count), count // 3):
        titles[index] = dice.choice(AWKWARD[layout.startswith("#") :])  # "## +." is a row.
    levels = [
        {"title": title, "board": board, "moves": SOLVED[board]}
        | {"author": f"Maker {n}", "note": f"It takes about {n} minutes."}
        for n, title in enumerate(titles)
        for board in [dice.choice(list(SOLVED))]
    ]
    separator = dice.choice(SEPARATORS).format(dice.choice(RULES))
    header = dice.choice(HEADERS if "{title}" in layout else HEADERS[:3])
    text = header + separator.join(layout.format(**level) for level in levels)
    return text, [{k: v if f"{{{k}}}" in layout else "" for k, v in n.items()} for n in levels]


def facts(level):
    notes = [line.strip("; ") for line in level.notes.split("\n") if line.strip("#- ")]
    texts = {"title": level.title, "author": level.author, "note": "".join(notes)}
    return texts | {"board": str(level), "moves": "".join(level.solutions)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_level_gets_its_own_title_author_note_and_moves(layout):
    dice = random.Random(layout)
    for _ in range(ROUNDS):
        text, wanted = generated(layout, dice)
        assert list(map(facts, parse_collection(text))) == wanted, text


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("layout", [each for each in LAYOUTS if "{note}" not in each])
def test_a_short_file_keeps_its_titles_and_moves(layout, count):
    levels = [
        {"title": title, "author": f"By{title}", "board": board, "moves": SOLVED[board]}
        for title, board in zip(NAMES[:count], SOLVED, strict=False)
    ]
    read = parse_collection("\n".join(layout.format(**level) for level in levels))
    for key in ("title", "moves", "author"):
        wanted = [level[key] if f"{{{key}}}" in layout else "" for level in levels]
        # The author of a file's only level may be given as the file's.
        spare = read.author if key == "author" and count == 1 else ""
        assert [facts(level)[key] or spare for level in read] == wanted


@pytest.mark.parametrize("odd", ["Dull", "!!!", "World: One", "L1"])
@pytest.mark.parametrize("step", [1, -1])
def test_one_odd_title_under_two_boards_loses_neither(odd, step):
    titles = [odd, "Old Mill"][::step]
    levels = parse_collection(f"{A}\n{titles[0]}\n\n{B}\n{titles[1]}\n")
    assert [level.title for level in levels] == titles


@pytest.mark.parametrize("rule", ["...", "***"])
def test_a_rule_in_place_of_one_title_does_not_lose_the_other(rule):
    assert parse_collection(f"{A}\n{rule}\n\n{B}\nOld Mill\n")[1].title == "Old Mill"


@pytest.mark.parametrize("board", SOLVED)
def test_a_space_between_all_squares_is_dropped(board):
    spaced = "\n".join(" ".join(row) for row in board.split("\n"))
    assert list(map(str, parse_collection(f"{spaced}\n\n{spaced}"))) == [board, board]


@pytest.mark.parametrize(
    "boards",
    [
        [f"{A}\n* * *"],
        [f"{A}\n* * *", B, C],
        [f"{A}\n# # # #", f"{A}\n# # # #"],
        [A, f"{B}\n* * *"],
    ],
)
def test_decoration_is_not_taken_for_a_separator(boards):
    assert list(map(str, parse_collection("\n\n".join(boards)))) == boards


def test_decoration_that_looks_like_a_separator_reads_back():
    levels = Collection((Level(f"{A}\n* * *".split("\n")), Level(B.split("\n"))))
    assert said(LevelFile(converted(levels, "a.sok").data).levels) == said(levels)


def test_titles_are_found_round_very_long_notes():
    note = "\n".join(f"Line {n} of the story." for n in range(3000))
    levels = parse_collection("".join(f"; {name}\n{A}\n{note}\n\n" for name in NAMES[:3]))
    assert [(level.title, level.notes) for level in levels] == [(n, note) for n in NAMES[:3]]


TEXTS = [
    *(*NAMES, *AWKWARD, *RULES, "x | rR", "x | rRR", "rRR", "lL", "r, R, R", "Best = rRR", "r3"),
    *("Title: x", "Author: y", "Solution: rRR", "Solution (3): rRR", "Caption: z", "ID: 4", "; x"),
    *("Comment:", "Comment-End:", "comment_end", "\\Comment: x", ":: x", "// x", "'q'", '"q"'),
    *("#####|#@$.#|#####", "5#|#@$.#|5#", "#####", "#@ #", "> ###", "> a", "```", "[code]x[/code]"),
    *("<html>", "#<br>", "<SokobanLevels>", "&amp;", '<&>"', "Id='x'", "1 ###", "2 #@#", "3 ###"),
    *("# x", "**b**", "Titre : x", "Date: 2001", "Email: a@b", "Url: x", "Level: 3", "{\\rtf"),
    *('{"a": 1}', "%PDF-1", "legend", "levels", "a\tb", "Solver: me", "Size: 3", "-", "*", "[]rL"),
]


def text(dice):
    pieces = dice.choices("ab #:;-lR1|*.@=(')", k=dice.randint(1, 7))
    return dice.choice(["", dice.choice(TEXTS), dice.choice(TEXTS), "".join(pieces).strip()])


def notes(dice):
    return "\n".join(text(dice) for _ in range(dice.choice([0, 0, 1, 4]))).strip()


def snapshot(dice):
    return Snapshot(dice.choice([*SOLVED.values(), "l", "[]rL", "r*R"]), text(dice), notes(dice))


def level(dice, is_slc):
    made = Level(dice.choice(list(SOLVED)).split("\n"), title=text(dice), author=text(dice))
    snapshots = tuple(snapshot(dice) for _ in range(dice.choice([0, 0, 1, 2])))
    return made if is_slc else dataclasses.replace(made, notes=notes(dice), snapshots=snapshots)


def said(levels):
    header = levels.title, levels.author, sorted(filter(None, levels.notes.split("\n")))
    return header, [(lv.rows, lv.title, lv.author, lv.notes, lv.snapshots) for lv in levels]


@pytest.mark.parametrize("name", ["a.sok", "a.slc"])
@pytest.mark.parametrize("seed", range(10))
def test_what_is_written_or_edited_reads_back(name, seed):
    dice, is_slc = random.Random(seed), name == "a.slc"
    for _ in range(ROUNDS):
        levels = [level(dice, is_slc) for _ in range(dice.randint(1, 4))]
        whole = Collection(tuple(levels), title=text(dice), author=text(dice), notes=notes(dice))
        data, _, losses = converted(whole, name)
        file = LevelFile(data)
        assert (said(file.levels), losses) == (said(whole), []), data.decode()

        index = dice.randrange(len(levels))
        more = (*levels[index].snapshots, *([] if is_slc else [snapshot(dice)]))
        changes = {"title": text(dice), "author": text(dice), "snapshots": more}
        levels[index] = dataclasses.replace(levels[index], **changes)
        levels.append(level(dice, is_slc))
        order = dice.sample(range(len(levels)), len(levels))[dice.randrange(2) :]
        header = {"title": text(dice), "author": text(dice), "notes": notes(dice)}
        file = file.revised({index: levels[index]}, levels[-1:], name).rearranged(order, name)
        data = file.described(**header, path=name).data
        wanted = Collection(tuple(levels[n] for n in order), **header)
        assert said(LevelFile(data).levels) == said(wanted), data.decode()
