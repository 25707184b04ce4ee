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
]
RULES = ["---", "-" * 30, "=====", "*****", "*" * 20, "~~~~~~", "____", "#" * 12, "+" * 9, "....."]
RULES += ["-=-=-=-=-", "- - - -", "; ------", "%%%", "xxxxxxxx", "$$$$$$$$$", "@@@@", "────────"]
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
    notes = [line.strip("; ") for line in level.notes.split("\n") if line.strip("# ")]
    texts = {"title": level.title, "author": level.author, "note": "".join(notes)}
    return texts | {"board": str(level), "moves": "".join(level.solutions)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_level_gets_its_own_title_author_note_and_moves(layout):
    dice = random.Random(layout)
    for _ in range(ROUNDS):
        text, wanted = generated(layout, dice)
        assert list(map(facts, parse_collection(text))) == wanted, text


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
