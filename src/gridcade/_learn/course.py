"""The Learn page, which lists the lessons and knows the folder in which the student works."""

import os
from functools import partial
from pathlib import Path

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr
from gridcade._learn.step import StepScreen
from gridcade._learn.verdict import checking
from gridcade._learn.work import TASK_TIME, WATCH_TIME, State, Work
from gridcade._store.backup_file import LESSONS
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Help, Message, menu_gestures
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry, typed_path
from gridcade._ui.view import Id, Listing, Nth, Row
from gridcade.lessons._lesson import all_lessons, find_lessons
from gridcade.lessons._workbook import Workbook

_NEXT, _COMPARISON, _FOLDER = "next", "comparison", "folder"
SUGGESTED_FOLDER = "~/gridcade-lessons"
_LAST_FOLDER = "lessons folder"  # The key in the choices.


class CoursePage(ListScreen):
    """Lists the lessons with how much of each passes, under the next thing to do."""

    def __init__(self, context: Context, folder: Path | None, lessons: Path | None) -> None:
        super().__init__(context)
        self._added = lessons
        self._last: Work | None = None  # The lesson that was last opened.
        self._is_next_wanted = False  # The top row was chosen before its lesson was known.
        self._use(folder or _usual_folder(context))

    def rows(self) -> tuple[Row, ...]:
        rows = []
        work = self._next_work()
        if work and work.is_unknown:
            words = tr("Opening your lesson...") if self._is_next_wanted else tr("Continue")
            rows.append(Row(_NEXT, (words, tr("Checking..."))))
        elif work:
            is_begun = any(State.PASSED in each.states for each in self.works)
            words = tr("Continue: {title}") if is_begun else tr("Start: {title}")
            step = tr("step {number}", number=(work.next_step or 0) + 1)
            rows.append(Row(_NEXT, (words.format(title=work.lesson.title), step)))
        for number, work in enumerate(self.works):
            passed, total = work.states.count(State.PASSED), len(work.states)
            progress = tr("{passed} of {total} pass", passed=passed, total=total)
            if work.is_unknown:
                progress = checking(work)
            rows.append(
                Row(Nth(number), (f"{number + 1}. {work.lesson.title}", progress), passed / total)
            )
        rows.append(Row(_COMPARISON, (tr("Three ways to keep a snake"), "")))
        if not self.context.edits_code:
            rows.append(Row(_FOLDER, (tr("Choose the folder for your files..."), "")))
        return tuple(rows)

    def view(self) -> Listing:
        hints = (
            self.move_hint(tr("choose")),
            self.hint(Action.ACCEPT, tr("open")),
            self.hint(Action.HELP, tr("help")),
            self.leave_hint(),
        )
        return Listing(tr("Learn"), (), self.rows(), self.focus, hints, note=self._note())

    def act(self, action: Bindable) -> Request:
        if action != Action.HELP:
            return super().act(action)
        text = tr(
            "In each lesson you write the core of a game in Python, a small step at a time. "
            "You need to know lists, functions and a little of classes."
        )
        keys: dict[Bindable, str] = {
            Action.ACCEPT: tr("Open what is chosen"),
            Action.BACK: tr("Go back"),
        }
        return Push(
            Help(self.context, tr("Learn"), text, tr("Choose"), keys, gestures=menu_gestures())
        )

    def choose(self, id: Id) -> Request:
        work = self._work_of(id)
        self._is_next_wanted = id == _NEXT and work is not None and work.is_unknown
        if self._is_next_wanted:
            return None
        if id == _COMPARISON:
            from gridcade._learn.comparison.screen import LearnScreen

            return Push(LearnScreen(self.context))
        if work is None or not self._has_folder:
            return Push(self._ask_for_folder(id))
        try:
            work.begin()
        except GridcadeError as error:
            return Push(Message(self.context, tr("Not saved"), str(error)))
        except OSError as error:
            cause = tr("cannot write the file: {cause}", cause=error.strerror)
            return Push(Message(self.context, tr("Not saved"), f"{shown_path(work.path)}: {cause}"))
        self._last = work
        if not self.context.edits_code:
            self.context.choices.set(_LAST_FOLDER, str(self._folder))
        following, open_next = self.works.index(work) + 1, None
        if following < len(self.works):
            open_next = partial(self.choose, Nth(following))
        return Push(StepScreen(self.context, work, open_next))

    def row_of(self, name: str) -> Id:
        """The row of the lesson whose file has this name before its .py, if there is one."""
        return next((Nth(n) for n, work in enumerate(self.works) if work.path.stem == name), "")

    def resume(self) -> None:
        for work in self.works:
            work.take_restored()
        self._is_next_wanted = False
        self._follow_checks()

    def tick(self) -> Request:
        self._follow_checks()
        self._is_next_wanted &= self.focus == _NEXT
        return self.choose(_NEXT) if self._is_next_wanted else None

    def _follow_checks(self) -> None:
        """Check one lesson at a time, so that one which is opened does not wait for them all."""
        is_watching = self._has_folder and not self.context.edits_code
        for work in self.works if is_watching else ():
            work.watch()
        for work in self.works:
            work.poll()
            if work.is_checking:
                self.deadline = self.context.clock() + TASK_TIME
                return
        self.deadline = self.context.clock() + 2 * WATCH_TIME if is_watching else None

    def _use(self, folder: Path | None) -> None:
        """Read the student's folder. With none, look in the one that will be suggested."""
        folder_or_usual = (folder or Path(typed_path(SUGGESTED_FOLDER))).absolute()
        lessons, faults = find_lessons(self._added or folder_or_usual / "lessons")
        self.context.warn(faults)
        self._folder, self._last = folder_or_usual, None
        self.works = [Work(self.context, lesson, Workbook(self._folder)) for lesson in lessons]
        self._has_folder = folder is not None or any(work.text for work in self.works)

    def _ask_for_folder(self, then: Id) -> TextEntry:
        def done(text: str) -> Request:
            folder = Path(typed_path(text))
            if os.path.isfile(folder):  # noqa: PTH113 - never raises
                raise GridcadeError(tr("this is a file, not a folder"))
            self._use(folder)
            self.context.choices.set(_LAST_FOLDER, str(folder))
            return Pop(None if then == _FOLDER else lambda: self.choose(then))

        return TextEntry(self.context, tr("The folder for your files"), str(self._folder), done)

    def _next_work(self) -> Work | None:
        """The lesson that the student is in the middle of, or else the first that is not done.

        While that depends on a check, it is the lesson whose check is awaited.
        """
        left = [work for work in self.works if work.next_step is not None]
        begun = (work for work in left if State.PASSED in work.states or work.is_unknown)
        return self._last if self._last in left else next(begun, next(iter(left), None))

    def _work_of(self, id: Id) -> Work | None:
        if isinstance(id, Nth):
            return self.works[id.number]
        return (self._next_work() or self.works[0]) if id == _NEXT else None

    def _note(self) -> str:
        if work := self._work_of(self.focus):
            if self.focus == _NEXT and work.is_unknown:
                return tr("Your files are being checked, to find where you left off.")
            return work.lesson.about.replace("`", "")
        if self.focus == _COMPARISON:
            return tr("See how a snake is kept in memory, one move at a time.")
        if self._has_folder:
            return tr("Your files are in {folder}", folder=shown_path(self._folder))
        return tr("No file is written until you have chosen a folder.")


def _usual_folder(context: Context) -> Path | None:
    """The current folder if it has lessons' files, or else the last one used if it is there."""
    if context.edits_code:
        return context.store.folder / LESSONS
    if any(os.path.isfile(lesson.file_name) for lesson in all_lessons()):  # noqa: PTH113
        return Path()
    last = context.choices.get(_LAST_FOLDER)
    return Path(last) if isinstance(last, str) and os.path.isdir(last) else None  # noqa: PTH112
