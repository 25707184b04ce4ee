"""Runs `gridcade learn --check`: checks hand-ins on every core, and prints who has passed what."""

import json
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click
from wcwidth import ljust, width, wrap

from gridcade._cli.common import say
from gridcade._cli.running.hand_ins import HandIn, find_students
from gridcade._cli.running.workers import progress_bar
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.machine import cores, in_order
from gridcade._core.text import printable, sentence
from gridcade._learn.verdict import mistake
from gridcade._terminal.pages.step import as_plain_text
from gridcade._ui.tasks import Task, name_of
from gridcade._ui.tasks.apart import ProcessRunner
from gridcade._ui.teaching.prose import paragraph_of
from gridcade.lessons._lesson import Lesson
from gridcade.lessons._tasks import Failure, Report, check


class Mark(NamedTuple):
    """How one file did in its lesson."""

    hand_in: HandIn
    report: Report

    @property
    def passed(self) -> int:
        return self.report.failures.count(None)

    @property
    def first_failure(self) -> tuple[int, Failure] | None:
        """The number of the first step that fails, from 1, and why it does."""
        steps = enumerate(self.report.failures, 1)
        return next(((number, failure) for number, failure in steps if failure), None)


def run_check(path: Path, lessons: list[Lesson], as_json: bool, jobs: int | None) -> None:
    with TemporaryDirectory(prefix="gridcade-", ignore_cleanup_errors=True) as scratch:
        found = find_students(path, lessons, Path(scratch))
    files = [each for hand_ins in found.values() for each in hand_ins]
    if not any(each.lesson and (path.is_dir() or not each.fault) for each in files):
        cause = tr("found no lesson's file; `gridcade learn --start FOLDER` writes them")
        raise GridcadeError(files[0].fault if files and path.is_file() else cause, str(path))
    all_marks = _marks(list(found.values()), jobs or cores())
    students = {name: _best(marks, lessons) for name, marks in zip(found, all_marks, strict=True)}
    if as_json:
        for name, marks in students.items():
            click.echo(json.dumps({"student": name, "lessons": list(map(_fields, marks))}))
    elif len(students) > 1:
        say(*_class_lines(students, lessons))
    else:
        say(*_student_lines(*students.values()))
    has_failed = any(mark.first_failure for marks in students.values() for mark in marks)
    click.get_current_context().exit(int(has_failed))


def _marks(students: list[list[HandIn]], jobs: int) -> Iterator[list[Mark]]:
    # They are all made first, so that Ctrl-C also cancels those that have not begun.
    tasks = {each.file: Task[Report]() for hand_ins in students for each in hand_ins}

    def mark_all(hand_ins: list[HandIn]) -> list[Mark]:
        runner = ProcessRunner()  # One for each student, so that none can upset another's check.
        try:
            return [_mark(each, runner, tasks[each.file]) for each in hand_ins]
        finally:
            runner.stop()

    with ThreadPoolExecutor(jobs) as pool, progress_bar(len(students)) as advance:
        try:
            for marks in in_order(pool, mark_all, students, jobs):
                yield marks
                advance(None)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for task in tasks.values():
                task.cancel()


def _mark(hand_in: HandIn, runner: ProcessRunner, task: Task[Report]) -> Mark:
    if hand_in.fault or not hand_in.lesson:
        return Mark(hand_in, Report((Failure(sentence(hand_in.fault)),)))
    if task.is_cancelled:
        return Mark(hand_in, Report(()))
    runner.run(task, name_of(check), (hand_in.lesson.folder, hand_in.source))
    if report := task.answer():
        return Mark(hand_in, report)
    so_far = task.progress or Report(())
    return Mark(hand_in, so_far._replace(failures=(*so_far.failures, Failure(task.failure))))


def _best(marks: list[Mark], lessons: list[Lesson]) -> list[Mark]:
    """In the course's order. Of several copies of one lesson, the one that passes most counts."""
    best = []
    for lesson in [*lessons, None]:
        if copies := [mark for mark in marks if mark.hand_in.lesson is lesson]:
            best.append(max(copies, key=lambda mark: mark.passed))
    return best


def _fields(mark: Mark) -> dict[str, Any]:
    lesson, first = mark.hand_in.lesson, mark.first_failure
    fields: dict[str, Any] = {
        "lesson": lesson and lesson.folder.name,
        "file": mark.hand_in.file,
        "passed": first is None,
        "steps": len(lesson.steps) if lesson else 0,
        "steps_passed": mark.passed,
        "failure": None,
    }
    if first:
        step, failure = first
        fields["failure"] = {
            "step": step,
            "written": not failure.is_unwritten,
            "line": failure.line,
            "call": failure.call,
            "message": failure.message,
        }
    return fields


def _student_lines(marks: list[Mark]) -> Iterator[str]:
    """Each lesson's steps, with the whole story of the first that is wrong."""
    for place, mark in enumerate(marks):
        lesson, first = mark.hand_in.lesson, mark.first_failure
        steps = lesson.steps if lesson else ()
        if place:
            yield ""
        yield f"{mark.hand_in.file}: " + trn(
            "{passed} of {count} step passed",
            "{passed} of {count} steps passed",
            len(steps),
            passed=mark.passed,
        )
        if first is None or (first[1].is_unwritten and not mark.passed):
            continue
        words = [tr("passed"), tr("not written"), tr("wrong")]
        for number, step, failure in zip(count(1), steps, mark.report.failures, strict=False):
            word = words[0 if failure is None else 1 if failure.is_unwritten else 2]
            yield f"  {ljust(word, max(map(width, words)))}  {number}. {step.title}"
        wrong = next(
            (each for each in mark.report.failures if each and not each.is_unwritten), None
        )
        if wrong:
            lines = as_plain_text(list(mistake(wrong)), _columns() - 2)
            yield from (f"  {line}".rstrip() for line in lines)


def _class_lines(students: dict[str, list[Mark]], lessons: list[Lesson]) -> Iterator[str]:
    """A table of the steps that each student has passed, and then what went wrong for whom."""
    table = [[tr("Student"), *(str(number + 1) for number in range(len(lessons)))]]
    for name, marks in students.items():
        cells = dict.fromkeys((each.folder for each in lessons), "-")
        for mark in marks:
            if lesson := mark.hand_in.lesson:
                share = f"{mark.passed}/{len(lesson.steps)}"
                cells[lesson.folder] = share if mark.first_failure else tr("passed")
        table.append([printable(name), *cells.values()])
    columns = list(zip(*table[1:], strict=True))[1:]
    table.append([tr("Passed"), *(f"{each.count(tr('passed'))}/{len(each)}" for each in columns)])
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    yield from ("  ".join(map(ljust, row, widths)).rstrip() for row in table)
    yield ""
    yield from (f"{number}  {lesson.title}" for number, lesson in enumerate(lessons, 1))
    yield tr("2/5 means that 2 of 5 steps pass, and - that there is no file.")
    for marks in students.values():
        for mark in marks:
            if (first := mark.first_failure) and not first[1].is_unwritten:
                step, failure = first
                file = mark.hand_in.file
                place = GridcadeError(tr("step {step}", step=step), file, failure.line)
                yield from ("", printable(file if mark.hand_in.fault else str(place)))
                yield from (
                    f"  {line}" for line in wrap(paragraph_of(failure.message).text, _columns() - 2)
                )


def _columns() -> int:
    return min(100, max(40, shutil.get_terminal_size().columns))
