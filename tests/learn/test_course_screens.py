"""The Learn page and a step's screen, as a student meets them installed and on the web site."""

import random
import shutil
import zipfile
from pathlib import Path

import pytest

from gridcade._learn import course as course_module
from gridcade._learn.step import StepAction
from gridcade._ui.actions import Action
from gridcade._ui.files import Files
from gridcade._ui.screen import Pop
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.tasks import Task
from gridcade._ui.teaching.step_view import Figure
from gridcade._ui.view import Nth
from gridcade.lessons._lesson import all_lessons
from gridcade.lessons._tasks import Failure, Report
from gridcade.lessons._workbook import starter_text
from tests.support.course import course, run_at_once, submit
from tests.support.player import Player

LESSON = all_lessons()[0]
ANSWER, STEPS = LESSON.source("answer"), len(LESSON.steps)
WRONG_END = ANSWER.replace("insert(0, ", "insert(1, ")  # Fails the second step.


class Runner:
    """Notes each text that is checked."""

    def __init__(self):
        self.checked = []

    def __call__(self, name, arguments):
        if name.endswith(":check"):
            self.checked.append(arguments[1])
        return run_at_once(name, arguments)


class Chooser(Files):
    """Answers every request for a file at once, as the browser's download does."""

    path = ""

    def pick(self, wanted, take):
        screen = Message(self.context, wanted.title, "")
        screen.opened = lambda: take(wanted.new_name or self.path) or Pop()
        return screen


def in_lesson(edits_code=False, runner=run_at_once):
    player = Player(course(None if edits_code else Path("work"), edits_code, runner=runner))
    player.app.context.files = Chooser(player.app.context)
    return player.press("enter").wait(0.5)


def page(player):
    return player.app.frame().page


def tones(player):
    return [tick.tone for tick in page(player).ticks]


def figures(player):
    return [passage for passage in page(player).passages if isinstance(passage, Figure)]


def from_menu(player, id):
    player.app.click(StepAction.FILE)
    player.app.click(id)
    return player


def test_nothing_is_written_until_a_folder_is_chosen_and_then_it_is_remembered():
    suggested = Path(course_module.SUGGESTED_FOLDER)
    player = Player(course()).press("enter")
    assert player.message == str(suggested)
    assert not player.press("esc").dialog
    assert not suggested.exists()
    player.press("enter", "enter").wait(1)
    assert [path.name for path in suggested.iterdir()] == [LESSON.file_name]
    player.quit()
    moved = Player(course(Path("elsewhere"))).press("enter")
    submit(moved, ANSWER).quit()
    assert f"{STEPS} of {STEPS} pass" in Player(course()).wait(1).text


def test_the_current_folder_is_used_if_it_has_a_lessons_file_which_is_left_alone():
    Path(LESSON.file_name).write_text(WRONG_END)
    player = Player(course()).wait(1)
    assert "Continue: " in player.rows[3]
    assert "step 2" in player.rows[3]
    assert "2. " + LESSON.steps[1].title in player.press("enter").wait(1).text
    assert Path(LESSON.file_name).read_text() == WRONG_END


def test_a_folder_that_cannot_be_made_and_a_faulty_lesson_are_explained():
    Path("taken").write_text("")
    Path("added/mine").mkdir(parents=True)
    Path("added/mine/en.toml").write_text("title = ")
    player = Player(course(Path("taken/work"), lessons=Path("added")))
    assert "mine" in player.app.frame().notice
    assert player.press("enter").dialog == "Not saved"


def test_a_teachers_lesson_in_the_students_folder_is_listed():
    shutil.copytree(LESSON.folder, "work/lessons/mine")
    assert Player(course(Path("work"))).text.count(f". {LESSON.title}") == 2


def test_a_verdict_shows_the_call_the_pictures_and_the_output():
    player = submit(in_lesson(), 'print("hello")\n' + WRONG_END)
    assert tones(player)[:2] == ["good", "bad"]
    assert "The game called move(" in player.text
    assert [figure.caption for figure in figures(player)] == ["Before", "It should be", "It is"]
    assert player.find("Before")[1] == player.find("It is  ")[1]
    assert "hello" in player.text


def test_an_unwritten_step_or_a_typo_marks_no_step_as_failed():
    player = submit(in_lesson(), starter_text(LESSON) + "\n")
    assert "not written yet" in player.text
    assert set(tones(player)) == {"plain"}
    for typo in ("def (\n" + ANSWER, "oops\n" + starter_text(LESSON)):
        assert "Line 1 of your file" in submit(player, typo).text
        assert (set(tones(player)), figures(player)) == ({"plain"}, [])


def test_an_earlier_step_that_breaks_is_shown_and_all_passing_leads_to_the_game():
    player = submit(in_lesson(), ANSWER)
    player.app.click(Nth(STEPS - 1))
    assert "Step 2 does not pass yet." in submit(player, WRONG_END).text
    assert "Step 2 does not pass. Mend it first." in player.press("right").text
    assert "Enter play" in submit(player, ANSWER).text
    assert player.press("enter").wait(1).board is not None


def test_a_later_failure_that_only_moves_down_the_file_is_no_news():
    broken = ANSWER.replace("screen.clear()", "screen.claer()")
    player = submit(in_lesson(), broken.replace("return x, y", "pass"))
    assert "Step 1 passes." in submit(player, "\n" + broken).text
    assert "Step 1 passes." in submit(player, "\n\n" + broken).text


def test_a_clue_and_the_output_are_in_sight_above_the_pictures():
    source = ANSWER.replace("xs.pop()", "xs.pop; print('again\\n' * 1000)")
    text = submit(submit(in_lesson(), ANSWER).press("left", "left", "left"), source).text
    assert "xs.pop is not called on this line." in text
    assert "Line 19 of your file:" in text
    assert [row.strip() for row in text.split("\n")].count("again") == 3
    assert text.partition("What your code printed")[2].split()[:4] == [*["again"] * 3, "..."]


def test_the_list_of_lessons_shows_no_marks_of_code():
    player = Player(course())
    assert not any("`" in player.press("down").text for _ in all_lessons())


def test_saves_by_rename_and_in_pieces_are_checked_once_and_whole():
    player = in_lesson(runner=(runner := Runner()))
    file = Path("work", LESSON.file_name)
    file.rename("backup")
    assert "The file has gone" in player.wait(1).text
    for length in (0, 50, 100, len(ANSWER)):
        file.write_text(ANSWER[:length])
        player.move()
    assert "Every step passes" in player.wait(1).text
    Path("draft").write_text(WRONG_END)
    Path("draft").replace(file)
    player.wait(5)
    assert runner.checked == [ANSWER, WRONG_END]


def test_a_check_that_never_answers_keeps_no_screen_waiting():
    tasks = []
    player = in_lesson(runner=lambda *_: tasks.append(Task()) or tasks[-1])
    assert "Checking..." in submit(player, ANSWER).text
    tasks[-1].report(Report((None,)))
    tasks[-1].fail("It was stopped.")
    assert "It was stopped." in player.wait(1).text
    assert tones(player)[:3] == ["good", "bad", "plain"]


def test_hints_come_one_at_a_time_and_into_sight():
    player, total = in_lesson(), len(LESSON.steps[0].hints)
    for number in range(1, total + 1):
        assert f"Hint {number} of" not in repr(page(player).passages)
        assert f"Hint {number} of {total}" in player.press("t").text


def test_the_picture_plays_pauses_and_steps_and_is_still_with_reduced_motion():
    def move():
        return int(figures(player)[0].caption.split()[1])

    player = in_lesson().wait(4)
    assert move() == 2
    player.press("p").wait(4)
    assert move() == 2
    player.press(".", ".", "u")
    assert (move(), figures(player)[0].call[:10]) == (3, "next_head(")
    player.app.context.settings.change("reduced_motion", True)
    player.press("right").wait(4)
    assert move() == 0


def test_typing_is_kept_at_once_and_runs_only_on_check(home):
    player = in_lesson(edits_code=True, runner=(runner := Runner()))
    player.app.screens[-1].retype("x = (\n")
    assert (home / "lessons" / LESSON.file_name).read_text() == "x = (\n"
    assert (player.wait(5) and runner.checked, page(player).code.edition) == ([], 0)
    player.app.click(Action.ACCEPT)
    assert page(player.wait(1)).code.wrong_line == 1


def test_an_opened_file_does_not_run_until_check_even_after_a_reload():
    player = submit(in_lesson(edits_code=True), WRONG_END)
    Path("other.py").write_text(ANSWER)
    player.app.context.files.path = "other.py"
    assert page(from_menu(player, "open").press("n")).code.text == WRONG_END
    assert page(from_menu(player, "open").press("y")).code[1:3] == (ANSWER, 1)
    player.wait(5).quit()
    player = in_lesson(edits_code=True, runner=(runner := Runner())).wait(5)
    assert runner.checked == []
    assert set(tones(player.press("enter").wait(1))) == {"good"}


def test_no_text_is_lost_however_it_is_replaced():
    player, rng, typed = in_lesson(edits_code=True), random.Random(1), set()
    work = player.app.screens[-1].work
    for number in range(40):
        if rng.random() < 0.5:
            typed.discard(work.text)
            player.app.screens[-1].retype(f"x = {number}\n")
            typed.add(work.text)
        else:
            from_menu(player, rng.choice(["afresh", *work.earlier_files()[:2]])).press("y")
        assert typed <= {path.read_text() for path in (work.path, *work.earlier_files())}
        assert page(player).code.text == work.path.read_text()
    assert len(work.earlier_files()) > 5


def test_the_zip_unpacks_to_a_students_folder():
    player = submit(in_lesson(edits_code=True), ANSWER)
    from_menu(from_menu(player, "download"), "zip")
    assert Path(LESSON.file_name).read_text() == ANSWER
    zipfile.ZipFile("gridcade-lessons.zip").extractall("unpacked")
    folder = Path("unpacked/gridcade-lessons")
    assert f"{STEPS} of {STEPS} pass" in Player(course(folder)).wait(1).text


@pytest.mark.parametrize("size", [(80, 24), (30, 10), (200, 60)])
def test_every_step_can_be_read_to_its_end_in_a_terminal(size):
    def in_sight():
        rows = player.display.draw(player.app.frame(), *size).rows
        return "".join(char.strip() for row in rows[:-2] for char, _ in row)

    player = Player(course(Path("work")), size=size)
    for number, lesson in enumerate(all_lessons()):
        player.app.click(Nth(number))
        for _ in lesson.steps:
            player.wait(0.2)
            assert figures(player)
            presses = 0
            while lesson.file_name not in in_sight() and (presses := presses + 1) < 30:
                player.press("pgdn")
            assert lesson.file_name in in_sight()
            player.press(*["pgdn"] * 30)
            assert "more" not in player.rows[-2]
            player.press("right")
        player.press("esc")


def test_passing_a_step_never_leads_past_unwritten_ones_to_a_step_that_shares_its_code():
    unwritten = Failure("", is_unwritten=True)
    report = Report((None, *[unwritten] * (STEPS - 2), Failure("Your bot lost.")))

    def runner(name, arguments):
        if not name.endswith(":check"):
            return run_at_once(name, arguments)
        task = Task()
        task.finish(report)
        return task

    player = submit(in_lesson(edits_code=True, runner=runner), "x = 1")
    assert page(player).status.text == "Step 1 passes."


@pytest.mark.parametrize("edits_code", [False, True])
def test_a_finished_lesson_leads_to_the_next(edits_code):
    player = submit(in_lesson(edits_code), WRONG_END)
    assert page(player.press("c")).title == LESSON.title
    assert "Next lesson" in [button.label for button in page(submit(player, ANSWER)).buttons]
    assert page(player.press("c").wait(1)).title == all_lessons()[1].title
    assert "Three ways to keep a snake" in player.press("esc").text


def test_the_games_result_leads_to_the_next_lesson_too():
    player = submit(in_lesson(), ANSWER).press("enter").wait(1).press("up").wait(20)
    assert player.press("y").wait(1).press("up").wait(20).dialog == "Game over"
    assert page(player.press("down", "enter").wait(1)).title == all_lessons()[1].title
    assert "Three ways to keep a snake" in player.press("esc").text


def test_the_last_lesson_offers_no_next():
    last = all_lessons()[-1]
    Path(last.file_name).write_text("x = 1")
    runner = SlowRunner()
    player = Player(course(Path(), runner=runner))
    player.app.click(Nth(len(all_lessons()) - 1))
    runner.checks[0].finish(Report((None,) * len(last.steps)))
    assert [button.label for button in page(player.wait(1)).buttons] == ["Play"]


class SlowRunner:
    """Leaves each check for the test to answer."""

    def __init__(self):
        self.checks = []

    def __call__(self, name, arguments):
        if not name.endswith(":check"):
            return run_at_once(name, arguments)
        self.checks.append(Task())
        return self.checks[-1]


@pytest.mark.parametrize("waits", [True, False])
def test_continue_waits_for_just_the_checks_that_tell_where_to_go_on(waits):
    for lesson in all_lessons()[:3]:
        Path(lesson.file_name).write_text("x = 1")
    player = Player(course(Path(), runner=(runner := SlowRunner()))).wait(1)
    assert LESSON.title not in player.rows[3]
    assert "Opening your lesson..." in player.press("enter").text
    if not waits:
        player.press("down")
    runner.checks[0].finish(Report((None,) * STEPS))
    player.wait(1)
    runner.checks[1].finish(Report((None, Failure("Wrong."))))
    second = all_lessons()[1]
    if waits:
        assert "2. " + second.steps[1].title in player.wait(1).text
    else:
        assert "Continue: " + second.title in player.wait(1).text


@pytest.mark.parametrize("edits_code", [False, True])
def test_a_long_check_says_which_step_it_has_reached(edits_code):
    player = submit(in_lesson(edits_code, runner := SlowRunner()), ANSWER)
    for passed, step in ((0, 1), (2, 3), (STEPS, STEPS)):
        runner.checks[0].report(Report((None,) * passed))
        assert page(player.wait(1)).status.text == f"Checking step {step} of {STEPS}..."


def test_the_task_is_in_sight_in_a_terminal_and_the_picture_beside_our_editor():
    player = in_lesson()
    assert "Write next_head" in player.text
    assert isinstance(page(in_lesson(edits_code=True)).passages[1], Figure)
