"""The screen on which a student reads a lesson's steps, writes them, and sees each verdict."""

from collections.abc import Callable, Iterator

from gridcade._core.errors import shown_path
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph
from gridcade._learn.file_menu import FileMenu
from gridcade._learn.live_picture import LivePicture
from gridcade._learn.reward import RewardScreen
from gridcade._learn.verdict import STATE_NAMES, checking, summary, verdict
from gridcade._learn.work import TASK_TIME, WATCH_TIME, State, Work
from gridcade._ui.actions import EVERYWHERE, Action, Bindable, DefaultKeys
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Help, menu_gestures
from gridcade._ui.teaching.diagrams import Heading
from gridcade._ui.teaching.prose import CodeLines, paragraph_of, read_prose
from gridcade._ui.teaching.step_view import Anchor, Passage, Reader, Tick
from gridcade._ui.view import Button, CodeBox, Hint, Id, Nth, StepPage, Text
from gridcade.lessons._tasks import Failure

LESSON, RESULT, CODE = "lesson", "result", "code"
_TONES = {State.PASSED: "good", State.FAILED: "bad"}
_SCROLL = 3  # A terminal's rows for one press.


class StepAction(Bindable):
    """The commands that only this screen has. Their keys are not among the settings."""

    HINT = DefaultKeys("t", pad=("pad-y",))  # As in Sokoban.
    TAB = DefaultKeys("r", pad=("pad-x",))
    GO_ON = DefaultKeys("n")
    FILE = DefaultKeys("f")
    NEXT_LESSON = DefaultKeys("c")


class StepScreen(Screen):
    """One lesson, a step at a time: its text and picture, its task and hints, and the verdict."""

    listens = (
        *(*EVERYWHERE, Action.ACCEPT, Action.FORWARD, Action.REWIND, StepAction.HINT),
        *(StepAction.TAB, Action.PAUSE, Action.STEP, Action.UNDO),
    )

    def __init__(
        self, context: Context, work: Work, open_next: Callable[[], Request] | None = None
    ) -> None:
        """`open_next` opens the next lesson, if there is one, once this screen has closed."""
        super().__init__(context)
        self._leave_for_next = Pop(open_next) if open_next else None
        self.work, self.lesson = work, work.lesson
        # A key that the player has given to another of this screen's actions keeps that meaning.
        taken = context.keys.of(self.listens)
        self.shortcuts = {
            key: action for action in StepAction for key in action.value.keys if key not in taken
        }
        self._reader = Reader()
        self._pictures: dict[int, LivePicture] = {}
        self._hints_shown = [0] * len(self.lesson.steps)
        self._edition = 0
        self._start_line = 1
        self._checks, self._report = work.checks, work.report
        # Until the student does something, the first check only finds the step to begin at.
        self._is_arriving = work.is_checking
        self._go_to_next()

    def view(self) -> StepPage:
        tabs = [Button(LESSON, tr("Lesson")), Button(RESULT, tr("Result"))]
        if self.context.edits_code:
            tabs.append(Button(CODE, tr("Code")))
        passages = self._verdict if self._tab == RESULT else tuple(self._lesson_passages())
        if self._tab == RESULT and self.context.edits_code and self.work.is_checking:
            passages = (paragraph_of(checking(self.work), "quiet"),)  # The last verdict is stale.
        return StepPage(
            self.lesson.title,
            tuple(self._ticks()),
            tuple(tabs),
            self._tab,
            passages,
            self._status(),
            tuple(self._buttons()),
            self._hints(),
            self._reader,
            self._code_box(),
        )

    def act(self, action: Bindable) -> Request:
        self._is_arriving = False
        request = None
        match action:
            case Action.BACK:
                return Pop()
            case Action.HELP:
                return Push(self._help())
            case StepAction.FILE if self.context.edits_code:
                return Push(FileMenu(self.context, self.work, self._replace_text))
            case StepAction.NEXT_LESSON if action in self._commands():
                return self._leave_for_next
            case Action.ACCEPT if self.context.edits_code:
                self.work.check(self.step)
            case Action.ACCEPT | StepAction.GO_ON if self._has_passed():
                request = self._go_on()
            case Action.ACCEPT | StepAction.TAB:
                self._open_tab(self._next_tab())
            case StepAction.HINT:
                self._give_hint()
            case Action.LEFT | Action.RIGHT:
                step = self.step + (1 if action == Action.RIGHT else -1)
                if 0 <= step < len(self.lesson.steps):
                    self._go_to(step)
            case _:
                self._look(action)
        self._set_deadline()
        return request

    def choose(self, id: Id) -> Request:
        self._is_arriving = False
        if isinstance(id, Nth):
            self._go_to(id.number)
        elif id in (LESSON, RESULT, CODE):
            self._open_tab(str(id))
        self._set_deadline()
        return None

    def wheel(self, notches: int) -> Bindable:
        return Action.UP if notches > 0 else Action.DOWN

    def retype(self, text: str) -> None:
        self._is_arriving = False
        self.work.keep(text)

    def resume(self) -> None:
        self._edition += self.work.take_restored()
        self.work.poll()
        self._set_deadline()

    def tick(self) -> Request:
        if not self.context.edits_code:
            self.work.watch()
        self.work.poll()
        if self.work.checks != self._checks:
            self._take_report()
        if self._shows_lesson():
            self._picture.tick()
        self._set_deadline()
        return None

    def _replace_text(self, text: str) -> None:
        self.work.replace(text)
        self._edition, self._report = self._edition + 1, self.work.report
        self._go_to(0, CODE)
        self._set_deadline()

    def _set_deadline(self) -> None:
        now = self.context.clock()
        times = [self._picture.deadline if self._shows_lesson() else None]
        if not self.context.edits_code:
            times.append(now + WATCH_TIME)
        elif self.work.is_checking or self.work.checks != self._checks:
            times.append(now + TASK_TIME)
        self.deadline = min((time for time in times if time is not None), default=None)

    def _take_report(self) -> None:
        self._checks = self.work.checks
        if self._is_arriving:
            self._go_to_next()
        else:
            self._go_to(self._step_with_news(), RESULT)
        self._is_arriving = False
        if not self.work.does_not_run:
            self._report = self.work.report

    def _step_with_news(self) -> int:
        """This step, unless an earlier one has just broken or the student has written another."""
        states = self.work.states
        before, now = (
            tuple(map(_gist, each.failures)) for each in (self._report, self.work.report)
        )
        changed = [
            step
            for step, state in enumerate(states)
            if state in (State.PASSED, State.FAILED) and before[step : step + 1] != (now[step],)
        ]
        if self.step in changed and State.UNWRITTEN in states[self.step :]:
            # A step beyond an unwritten one has changed only because it shares this one's code.
            changed = [step for step in changed if step < states.index(State.UNWRITTEN, self.step)]
        broken = [step for step in changed if before[step : step + 1] == (None,)]
        if broken and broken[0] < self.step:
            return broken[0]
        earlier = self._report.failures[self.step : self.step + 1]
        if any(failure and not failure.is_unwritten for failure in earlier):
            return self.step  # They were mending it, which may change how later steps fail.
        failed = (step for step in (self.step, *changed) if states[step] == State.FAILED)
        return next(failed, changed[-1] if changed and self.step not in changed else self.step)

    def _go_to_next(self) -> None:
        step = self.work.next_step
        if step is None:
            self._go_to(len(self.lesson.steps) - 1, RESULT)
        else:
            self._go_to(step, RESULT if self.work.does_not_run else LESSON)

    def _go_to(self, step: int, tab: str = LESSON) -> None:
        if step not in self._pictures:
            self._pictures[step] = LivePicture(self.context, self.lesson, step)
        if tab != RESULT:  # A verdict leaves the editor's cursor where it is.
            lines, mark = enumerate((self.work.text or "").splitlines(), 1), f"# {step + 1}. "
            self._start_line = next((n for n, line in lines if line.lstrip().startswith(mark)), 1)
        self.step, self._picture, self._tab = step, self._pictures[step], tab
        self._verdict = tuple(verdict(self.work, step))
        if not self._has_passed():
            self._verdict += Heading(tr("Your task")), *read_prose(self.lesson.steps[step].task)
        self._reader.turn_to(None)

    def _go_on(self) -> Request:
        if self.work.next_step is not None:
            self._go_to_next()
            return None
        source = self.work.checked_text or ""
        return Push(RewardScreen(self.context, self.lesson, source, self._leave_for_next))

    def _open_tab(self, tab: str) -> None:
        """Change the tab. Coming back from the editor, the student wants the task."""
        wants_task = tab == LESSON and self._tab == CODE and self._reader.has_code_tab
        self._tab = tab
        self._reader.turn_to(Anchor(tr("Your task")) if wants_task else None)

    def _next_tab(self) -> str:
        if self._tab == RESULT:
            return CODE if self._reader.has_code_tab else LESSON
        return RESULT if self._shows_lesson() else LESSON

    def _shows_lesson(self) -> bool:
        return self._tab == LESSON or (self._tab == CODE and not self._reader.has_code_tab)

    def _has_passed(self) -> bool:
        return self.work.states[self.step] == State.PASSED

    def _give_hint(self) -> None:
        count = min(self._hints_shown[self.step] + 1, len(self.lesson.steps[self.step].hints))
        if count:
            self._hints_shown[self.step], self._tab = count, LESSON
            self._reader.turn_to(self._hint_heading(count))

    def _look(self, action: Bindable) -> None:
        """Scroll a terminal's page, or work the live picture."""
        page = max(1, self._reader.room - 1)
        rows: dict[Bindable, int] = {
            Action.UP: -_SCROLL,
            Action.DOWN: _SCROLL,
            Action.REWIND: -page,
            Action.FORWARD: page,
        }
        if action in rows:
            self._reader.scroll(rows[action])
        elif action == Action.PAUSE:
            self._picture.is_playing = not self._picture.is_playing
        elif action in (Action.STEP, Action.UNDO):
            self._picture.step(1 if action == Action.STEP else -1)

    def _lesson_passages(self) -> Iterator[Passage]:
        step = self.lesson.steps[self.step]
        yield Heading(f"{self.step + 1}. {step.title}")
        text = tuple(read_prose(step.text))
        # Beside our editor the picture is in sight at once, and in a terminal the task is.
        if self.context.edits_code:
            yield from (self._live_figure(), *text, *self._task_passages())
        else:
            yield from (*text, *self._task_passages(), self._live_figure())

    def _live_figure(self) -> Passage:
        key = self.context.keys.label
        pause = (tr("pause"), "pause") if self._picture.is_playing else (tr("resume"), "play")
        controls = (
            Button(Action.UNDO, tr("step back"), key(Action.UNDO), icon="left"),
            Button(Action.PAUSE, pause[0], key(Action.PAUSE), icon=pause[1]),
            Button(Action.STEP, tr("step"), key(Action.STEP), icon="right"),
        )
        return self._picture.passage(controls)

    def _task_passages(self) -> Iterator[Passage]:
        step = self.lesson.steps[self.step]
        yield Anchor(tr("Your task"))
        yield from read_prose(step.task)
        if not self.context.edits_code:
            where = tr("Open this file in your own editor. Each time you save it, it is checked.")
            yield paragraph_of(where, "quiet")
            yield CodeLines.of(shown_path(self.work.path))
        for number, hint in enumerate(step.hints[: self._hints_shown[self.step]], 1):
            yield self._hint_heading(number)
            yield from read_prose(hint)

    def _hint_heading(self, number: int) -> Anchor:
        total = len(self.lesson.steps[self.step].hints)
        return Anchor(tr("Hint {number} of {total}", number=number, total=total))

    def _ticks(self) -> Iterator[Tick]:
        for number, (step, state) in enumerate(
            zip(self.lesson.steps, self.work.states, strict=True)
        ):
            label, tone = f"{number + 1}. {step.title}", _TONES.get(state, "plain")
            yield Tick(Nth(number), label, tr(STATE_NAMES[state]), tone, number == self.step)

    def _status(self) -> Text:
        work = self.work
        if work.fault:
            return Text(work.fault, "bad")
        if work.is_checking:
            return Text(checking(work), "quiet")
        if work.text == work.checked_text and (words := summary(work, self.step)):
            return words
        if self.context.edits_code:
            return Text(tr("Your text is kept as you type. Press Check to try it."), "quiet")
        return Text(tr("Waiting for you to save {name}", name=work.path.name), "quiet")

    def _commands(self) -> dict[Bindable, str]:
        """What the student can do now, with the next thing first."""
        work, commands = self.work, dict[Bindable, str]()
        go_on = tr("play") if work.next_step is None else tr("next step")
        if not self.context.edits_code:
            if self._has_passed():
                commands[Action.ACCEPT] = go_on
        else:
            if self._has_passed() and work.text == work.checked_text:
                commands[StepAction.GO_ON] = go_on
            commands[Action.ACCEPT] = tr("check")
        if self._leave_for_next and work.next_step is None:
            commands[StepAction.NEXT_LESSON] = tr("next lesson")
        if self.lesson.steps[self.step].hints and not self._has_passed():
            commands[StepAction.HINT] = tr("hint")
        if self.context.edits_code:
            commands[StepAction.FILE] = tr("file")
        return commands

    def _buttons(self) -> Iterator[Button]:
        for action, label in self._commands().items():
            yield Button(action, label[:1].upper() + label[1:])

    def _hints(self) -> tuple[Hint, ...]:
        commands = self._commands()
        if self.context.edits_code:
            commands.pop(StepAction.FILE)
        else:
            other = tr("lesson") if self._tab == RESULT else tr("result")
            commands[StepAction.TAB if self._has_passed() else Action.ACCEPT] = other
        hints = [Hint(self._key(action), label, action) for action, label in commands.items()]
        last = self.hint(Action.HELP, tr("help")), self.leave_hint()
        if self.context.is_in_editor:  # It takes all other keys until it is left.
            check = (hint for hint in hints if hint.id == Action.ACCEPT)
            leave = Hint("Esc", tr("leave the editor"))
            return *check, leave, *(hint._replace(key="") for hint in last)
        return self.move_hint(tr("scroll, steps")), *(hint for hint in hints if hint.key), *last

    def _key(self, action: Bindable) -> str:
        keys = self.context.keys
        if action == Action.ACCEPT and self.context.edits_code and not keys.on_pad:
            return "Ctrl-Enter"  # Enter does too, but not in the editor.
        own = (key.upper() for key, each in self.shortcuts.items() if each == action)
        return next(iter(keys.labels(action)), "") or ("" if keys.on_pad else next(own, ""))

    def _code_box(self) -> CodeBox | None:
        work = self.work
        if not self.context.edits_code:
            return None
        failure = work.failure(self.step) if work.text == work.checked_text else None
        wrong_line = None
        if failure and work.states[self.step] != State.UNWRITTEN:
            wrong_line = failure.line or (failure.clue.line if failure.clue else None)
        return CodeBox(work.path.name, work.text or "", self._edition, wrong_line, self._start_line)

    def _help(self) -> Help:
        if self.context.edits_code:
            how = tr("Read the step, write its code, and press Check.")
        else:
            how = tr("Read the step, write its code in your own editor, and save the file.")
        then = tr("Once every step passes, you can play the game on your own code.")
        keys: dict[Bindable, str] = {
            StepAction.HINT: later("Show one more hint"),
            StepAction.TAB: later("Change the tab"),
            StepAction.GO_ON: later("Go on from a step that passes"),
            StepAction.NEXT_LESSON: later("Go on from a finished lesson to the next"),
            Action.PAUSE: later("Pause or play the picture"),
            Action.STEP: later("Step forwards"),
            Action.UNDO: later("Step back"),
        }
        if self.context.edits_code:
            keys[Action.ACCEPT] = later("Check your code")
            keys[StepAction.FILE] = later("Download, open a file or start afresh")
        keys[Action.BACK] = later("Leave")
        # Only each action's first key is named, as Enter is also a key for pausing elsewhere.
        rows = [(self._key(action), does) for action, does in keys.items()]
        move = tr("Up and down scroll; left and right change the step")
        title, text = self.lesson.title, paragraph(how, then)
        return Help(self.context, title, text, move, {}, *rows, gestures=menu_gestures())


def _gist(failure: Failure | None) -> tuple[str, str, str] | None:
    """A failure without its lines' numbers, which change with every line added above them."""
    return (failure.call, failure.message, failure.line_text) if failure else None
