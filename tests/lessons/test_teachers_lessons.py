"""A fault in a teacher's lesson names its file and line, and is never put down to the student."""

import pickle
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade._core.language import use_language
from gridcade.lessons._lesson import all_lessons, find_lessons, load_lesson
from tests.support.sample_lesson import ANSWER, EXERCISES, STARTER, TEXT, failure_of, write_lesson

FILES = {"en_toml": TEXT, "answer_py": ANSWER, "exercises_py": EXERCISES, "starter_py": STARTER}


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        ("en_toml", '"A move"', "A move", 7, "not valid TOML"),
        ("en_toml", "task =", "tsak =", 9, "did you mean 'task'?"),
        ("en_toml", "task =", "# task =", 5, "`task` is missing"),
        ("en_toml", 'title = "A list"', "", 1, "`title` is missing"),
        ("en_toml", '"A move"', "3", 7, "`title` must be a text"),
        ("en_toml", '["Insert."]', '"Insert."', 10, "list of texts"),
        ("en_toml", "[[steps]]", "[steps]", 5, "[[steps]]"),
        ("en_toml", 'exercise = "Move"', 'exercise = "Mvoe"', 6, "no `Exercise` class"),
        ("en_toml", 'reward = "Move"', 'reward = "Play"', 3, "no `Exercise` class"),
        ("en_toml", "{got}", "{gott}", 14, "{wanted}, {got}"),
        ("en_toml", "{got}", "{got", 14, "{wanted}, {got}"),
        ("exercises_py", '"cells", wanted', '"cels", wanted', 19, "have no `cels`"),
        ("exercises_py", "def start(self):", "def start(self)", 11, "SyntaxError"),
        ("exercises_py", "import Moved", "import Mvoed", 2, "ImportError"),
        ("exercises_py", "def scene", "def picture", 5, "lacks these methods: scene"),
        ("exercises_py", "games = 2", "games = 0", 9, "above 0"),
        ("exercises_py", "event.head", "event.haed", 17, "AttributeError"),
        ("exercises_py", "size = self", "size = slef", 22, "NameError"),
        ("exercises_py", 'variant = "square"', "", 5, "`variant` is missing"),
        ("starter_py", "step 1", "step 2", 1, "no step 2"),
        ("answer_py", "pop()", "pip()", 4, "the worked answer fails `Move`"),
        ("answer_py", "ate:", "ate", 3, "the worked answer fails `Move`"),
        ("answer_py", "insert(0, ", "append(", None, "It should be"),
    ],
)
def test_a_fault_names_its_place(tmp_path, file, old, new, line, words):
    folder = write_lesson(tmp_path / "mine", **{file: FILES[file].replace(old, new)})
    with pytest.raises(GridcadeError) as caught:
        failure_of(folder, STARTER)
    error = pickle.loads(pickle.dumps(caught.value))
    assert words in error.cause
    assert (Path(error.file).name, error.line) == (file.replace("_", "."), line)


def test_an_exercise_that_trips_on_their_values_only_fails_that_student(tmp_path):
    careless = EXERCISES.replace("        wanted =", "        self.cells[0]\n        wanted =")
    folder = write_lesson(tmp_path / "mine", exercises_py=careless)
    failure = failure_of(folder, STARTER.replace("pass", "cells.clear()"))
    assert "exercises.py, line 18: IndexError" in failure.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("return Scene", "Scene", "expected Scene"), ('Field("square', 'Field("sqare', "sqare")],
)
def test_checking_the_answer_tries_its_pictures(tmp_path, old, new, words):
    folder = write_lesson(tmp_path / "mine", exercises_py=EXERCISES.replace(old, new))
    with pytest.raises(GridcadeError, match=words):
        failure_of(folder, ANSWER)


def test_the_boards_follow_the_sizes(tmp_path):
    one_size = EXERCISES.replace(", (4, 3))\n    boards = 2", ",)")
    assert failure_of(write_lesson(tmp_path / "mine", exercises_py=one_size), ANSWER) is None


def test_a_lesson_in_one_language_is_read_in_every_language(tmp_path):
    folder = write_lesson(tmp_path / "mine", en_toml=None, pl_toml=TEXT)
    for code in ("en", "pl", "zh"):
        use_language(code)
        assert load_lesson(folder).title == "A list"


def test_what_a_translation_lacks_stays_in_english(tmp_path):
    part = 'title = "Lista"\n[[steps]]\ntitle = "Ruch"\n[words]\nlist = "Twoja lista"'
    folder = write_lesson(tmp_path / "mine", pl_toml=part)
    use_language("pl")
    lesson = load_lesson(folder)
    assert (lesson.title, lesson.about) == ("Lista", "Keep a snake in a list.")
    assert lesson.steps[0][:3] == ("Move", "Ruch", "The head is first.")
    assert lesson.words["list"] == "Twoja lista"
    assert failure_of(folder, STARTER).message.startswith("It should be")


def test_a_broken_lesson_hides_no_other(tmp_path):
    ours = all_lessons()
    write_lesson(tmp_path / "week10")
    write_lesson(tmp_path / "week9")
    write_lesson(tmp_path / "week1", en_toml="title = ")
    write_lesson(tmp_path / "week2", exercises_py=None)
    write_lesson(tmp_path / ours[0].folder.name)
    lessons, faults = find_lessons(tmp_path)
    assert [lesson.folder.name for lesson in lessons[len(ours) :]] == ["week9", "week10"]
    assert [fault.cause[:14] for fault in faults] == [
        "another lesson",
        "not valid TOML",
        "a lesson needs",
    ]
    assert all_lessons(tmp_path / "week9")[-1] == lessons[-2]
