"""`gridcade learn --start` and `--check`, for a student and for a teacher's folder of hand-ins."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from gridcade._cli.running.class_contest import entries
from gridcade._cli.running.hand_ins import find_students
from gridcade._ui.tasks import Task
from gridcade.lessons._lesson import all_lessons
from gridcade.lessons._tasks import live_picture, play

LESSONS = all_lessons()
FIRST = LESSONS[0]
NAME, ANSWER = FIRST.file_name, FIRST.source("answer")
WRONG = ANSWER.replace("not ate", "ate")


def lay(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for inner, text in content.items():
                    archive.writestr(inner, text)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_start_writes_each_starter_and_never_overwrites(command, tmp_path):
    mine = lay(tmp_path / "my work", {NAME: "mine"})
    ended = command("learn", "--start", mine)
    assert (ended.status, ended.out.count("Wrote"), "Kept" in ended.out) == (0, 5, True)
    assert (mine / NAME).read_text() == "mine"
    assert sorted(file.name for file in mine.iterdir()) == [each.file_name for each in LESSONS]


def test_starters_fail_and_answers_pass(command, tmp_path):
    command("learn", "--start", "work")
    ended = command("learn", "--check", "work")
    assert (ended.status, ended.err, "wrong" in ended.out) == (1, "", False)
    lay(tmp_path / "work", {each.file_name: each.source("answer") for each in LESSONS})
    ended = command("learn", "--check", "work")
    assert (ended.status, len(re.findall(r"(\d) of \1 steps", ended.out))) == (0, 6)


def test_a_mistake_is_shown_with_its_call_and_structure(command, write):
    assert WRONG != ANSWER
    ended = command("learn", "--check", write("renamed.py", WRONG))
    assert (ended.status, ended.err) == (1, "")
    assert all(words in ended.out for words in ("wrong", "move(", "It should be", "xs"))


def test_no_student_costs_another_a_result(command, tmp_path):
    files = {
        f"anna/{NAME}": ANSWER.replace("\n", "\r\n").encode("utf-8-sig"),
        f"bo/{NAME}": "import os\nos._exit(0)",
        f"cy/{NAME}": "x = 1\nwhile True:\n    print(x)",
        f"di/{NAME}": "import builtins\nbuiltins.len = None\n" + ANSWER,
        "ed/notes.txt": "",
        "flo.zip": b"PK not an archive",
        f"gus/{NAME}": bytes(range(256)) * 9,
        "Łucja.zip": {f"lessons/{NAME}": ANSWER, f"__MACOSX/._{NAME}": ""},
    }
    ended = command("learn", "--check", lay(tmp_path / "class", files), "--json")
    rows = {row["student"]: row["lessons"] for row in map(json.loads, ended.out.splitlines())}
    assert (ended.status, ended.err) == (1, "")
    assert list(rows) == ["anna", "bo", "cy", "di", "ed", "flo", "gus", "Łucja"]
    assert [rows[name][0]["passed"] for name in ("anna", "bo", "cy", "Łucja")] == [1, 0, 0, 1]
    assert (rows["ed"], rows["cy"][0]["failure"]["line"] in (2, 3)) == ([], True)
    assert "cannot be unpacked" in rows["flo"][0]["failure"]["message"]
    assert "not a text file" in rows["gus"][0]["failure"]["message"]


def test_the_table_counts_the_best_copy(command, tmp_path):
    copy = NAME.replace(".py", " (1).py")
    files = {f"anna/{NAME}": WRONG, f"anna/{copy}": ANSWER, f"bo/{NAME}": WRONG}
    ended = command("learn", "--check", lay(tmp_path / "class", files))
    assert re.search(r"anna +passed( +-){5}\nbo +\d/\d.*\nPassed +1/2 +0/2", ended.out)
    assert ("anna" in ended.out.split("Passed")[1], "bo" in ended.out.split("Passed")[1]) == (0, 1)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ([NAME, "helper.py"], ["top"]),
        ([f"anna_{NAME}", f"Bo K - {NAME}", f"{NAME[:-3]}_cy.py"], ["Bo K", "anna", "cy"]),
        ([f"3b/anna/work/{NAME}", f"3b/bo/{NAME}.txt"], ["anna", "bo"]),
        ([f"3a/anna/{NAME}", f"3a/bo/{NAME}", f"3b/anna/{NAME}"], ["3a/anna", "3a/bo", "3b"]),
        ([NAME, "lesson6_bot.py", "Lesson 1.py", f"{NAME[:-3]} (1).py", "art/a.png"], ["top"]),
        ([NAME, f"anna_{NAME}"], ["anna", "top"]),
        ([NAME, f"{NAME[:-3]} (1).py", f"{NAME[:-3]} (2).py"], ["top", "top (1)", "top (2)"]),
        ([f"Jo - {NAME}", f"Jo - {NAME[:-3]}(1).py"], ["Jo", "Jo (1)"]),
        ([f"jo_123_456_{NAME}", "jo_LATE_123_457_lesson6_bot.py"], ["jo"]),
        ([f"3a/{NAME}", f"3a/jo/{NAME}", f"3b/jo/{NAME}"], ["3a", "3a/jo", "3b"]),
        ([NAME, f"top/{NAME}"], [".", "top"]),
        ([f"anna/{NAME}", "anna/lessons/mine/exercises.py", f"bo/.venv/{NAME}"], ["anna", "bo"]),
        ([f"jo/{NAME}", "jo/exercises.py", f"bo/{NAME}"], ["bo", "jo"]),
        (
            [f"a/jo/{NAME}", f"a/jo (1)/{NAME}", f"a/bo/{NAME}", f"b/{NAME}"],
            ["a/bo", "a/jo", "a/jo (1)", "b"],
        ),
    ],
)
def test_hand_ins_are_named_after_their_students(tmp_path, files, students):
    top = lay(tmp_path / "top", dict.fromkeys(files, ""))
    assert sorted(find_students(top, LESSONS, tmp_path)) == students


def test_both_commands_name_the_students_of_a_zipped_export_alike(command, tmp_path):
    bot, moodle = "# zażółć\ndef choose(view):\n    return 'up'\n", "_assignsubmission_file"
    inner = lay(tmp_path, {"inner.zip": {"lesson6_bot.py": bot}}) / "inner.zip"
    export = {
        f"Jan K_11{moodle}/{NAME}": ANSWER,
        f"Jan K_11{moodle}/old/{NAME}": WRONG,
        f"Jan K_12{moodle}/lesson6_bot.py": bot.encode("utf-16"),
        f"王小明_13{moodle}/work.zip": inner.read_bytes(),
        f"Ola_14{moodle}/essay.docx": "",
    }
    archive = lay(tmp_path, {"export.zip": export}) / "export.zip"
    ended = command("learn", "--check", archive, "--json")
    names = [json.loads(line)["student"] for line in ended.out.splitlines()]
    assert names == ["Jan K #11", "Jan K #12", "Ola", "王小明"]
    found = entries([str(archive)], tmp_path)
    assert (found.names, found.without_bots) == (names[1::2], names[::2])
    assert [Path(file).read_text("utf-8") for file in found.bots] == [bot, bot]


def test_the_manuals_lesson_works(command, tmp_path):
    page = (Path(__file__).parents[2] / "docs/writing-lessons.md").read_text("utf-8")
    texts = re.findall(r"```(?:toml|python)\n(.*?)```", page, re.DOTALL)
    files = dict(zip(("en.toml", "starter.py", "answer.py", "exercises.py"), texts, strict=True))
    folder = lay(tmp_path / "extra/lesson7_distance", files)
    ended = command("learn", "--check", folder / "answer.py", "--lessons", "extra")
    assert (ended.status, "1 of 1 step" in ended.out) == (0, True)
    command("learn", "--start", "work", "--lessons", "extra")
    file = tmp_path / "work/lesson7_distance.py"
    assert file.read_text().startswith("# 1. Count the moves")
    file.write_text(files["answer.py"].replace("abs", ""))
    ended = command("learn", "--check", file, "--lessons", "extra")
    assert (ended.status, "away, but you returned" in ended.out) == (1, True)
    assert len(live_picture(Task(), folder, 0)) > 1
    turn = play(Task(), folder, files["answer.py"], 1, "r")
    assert (turn.failure, turn.scene.figures[0][0]) == (None, "Distance")


def test_start_names_a_folder_that_cannot_be_made(command, write):
    ended = command("learn", "--start", f"{write('file.txt', '')}/work")
    assert (ended.status, "cannot make a folder" in ended.err) == (2, True)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--check", "."], "found no lesson's file"),
        (["--check", "gone.py"], "does not exist"),
        (["--start", "a", "--check", "."], "only one of"),
        (["--start", "a", "--lessons", "."], "no lesson's folder"),
        (["--json"], "need --check"),
    ],
)
def test_bad_input_is_one_line(command, args, cause):
    ended = command("learn", *args)
    assert (ended.status, cause in ended.err, ended.err.count("\n")) == (2, True, 1)
