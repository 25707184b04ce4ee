"""Sokoban's help and menu, and what is shown after a level or a chapter is won."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import later, tr, trn
from gridcade._core.text import paragraph
from gridcade._games.sokoban.actions import IN_SOKOBAN, MenuCommand, SokobanAction
from gridcade._games.sokoban.library.chapters import Chapter
from gridcade._games.sokoban.library.level_facts import matches_par, par
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.form import Form, Question
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Cover, Dialog, Id, Text, Widget
from gridcade.sokoban._facade import counts

_RULES = later("Push every box onto a goal. You can push one box at a time, and never pull.")
_KEYS: dict[Bindable, str] = {
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.RESTART: later("Restart (can be undone)"),
    SokobanAction.HINT: later("A hint"),
    Action.NEXT: later("Next level"),
    Action.PREVIOUS: later("Previous level"),
    Action.ACCEPT: later("A cursor, to do what a click does"),
    Action.HOOD: later("See how it works"),
    Action.MENU: later("Everything else"),
    Action.BACK: later("Quit"),
}
MENU_LABELS: dict[Bindable | MenuCommand, str] = {
    SokobanAction.BROWSE: later("Browse levels"),
    SokobanAction.SOLUTIONS: later("Solutions and snapshots"),
    MenuCommand.CURSOR: later("Point with a cursor"),
    SokobanAction.HINT: later("Give me a hint"),
    SokobanAction.CHECK: later("Can this still be won?"),
    SokobanAction.SOLUTION: later("Show me the solution"),
    SokobanAction.UNDO_PUSH: later("Undo a push"),
    SokobanAction.RESCUE: later("Undo to before the deadlock"),
    SokobanAction.GO_TO_START: later("Go to the start"),
    SokobanAction.GO_TO_END: later("Go to the end: redo all"),
    SokobanAction.OTHER_LINE: later("Back to the line that I left"),
    SokobanAction.REVERSE: later("Reverse mode, on or off"),
    SokobanAction.GRIP: later("In reverse mode: pull or let go"),
    Action.ROTATE: later("Rotate the view"),
    Action.MIRROR: later("Mirror the view"),
    Action.HOOD: later("See how it works"),
    MenuCommand.WARNINGS: later("Deadlock warnings, on or off"),
    MenuCommand.COPY_LEVEL: later("Copy the level"),
    MenuCommand.COPY_MOVES: later("Copy the moves"),
    MenuCommand.PASTE: later("Paste a level or moves"),
}


def sokoban_help(context: Context) -> Help:
    more = (tr("Click, drag"), tr("Walk there, or move a box")), *context.zoom_keys
    return Help(context, tr("Sokoban"), tr(_RULES), tr("Walk and push"), _KEYS, *more)


def _against_par(replay: SokobanReplay) -> list[Text]:
    if (best := par(replay.level)) is None:
        return []
    text = tr("Par: {counts}.", counts=counts(*best))
    if matches_par(replay.level, len(replay.moves), replay.pushes):
        return [Text(paragraph(text, tr("You made it!")), "good")]
    return [Text(text, "quiet")]


def _progress(chapter: Chapter | None) -> list[Text]:
    if chapter is None:
        return []
    text = trn(
        "{solved} of {count} level solved",
        "{solved} of {count} levels solved",
        chapter.levels,
        solved=chapter.solved,
    )
    tone = "good" if chapter.solved == chapter.levels else "quiet"
    return [Text(f"{chapter.name}: {text}." if chapter.name else f"{text}.", tone)]


class Solved(Question):
    """The dialog for a win: the counts, the par, and what to do next."""

    listens = IN_SOKOBAN

    def __init__(
        self,
        context: Context,
        replay: SokobanReplay,
        is_last: bool,
        chapter: Chapter | None,
        answer: Callable[[Bindable], Request],
    ) -> None:
        """Build the dialog. `answer` passes an action, such as undo, on to the play screen."""
        super().__init__(context)
        self._replay, self._answer = replay, answer
        last = tr("That was the last level.") if is_last else ""
        self._widgets = (
            Text(paragraph(f"{replay.result()}.", last)),
            *([Text(tr("Made with help."), "quiet")] if replay.assisted else []),
            *_against_par(replay),
            *_progress(chapter),
            Button(Action.BACK, tr("Done")) if is_last else Button(Action.NEXT, tr("Next level")),
            Button(Action.RESTART, tr("Play it again")),
            Button("watch", tr("Replay")),
        )

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.ACCEPT, tr("choose")),
            self.hint(Action.UNDO, tr("undo")),
            self.hint(Action.BACK, tr("quit")),
        )
        return Dialog(tr("Level solved!"), self._widgets, self.focus, hints, "good")

    def act(self, action: Bindable) -> Request:
        if action in (Action.BACK, Action.UNDO, Action.RESTART, Action.NEXT, Action.PREVIOUS):
            return Pop(partial(self._answer, action))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        return Push(ReplayViewer(self.context, self._replay))


class ChapterEnd(Form):
    """The page for the win that completes a chapter."""

    def __init__(
        self, context: Context, chapter: Chapter, board: Board, go_on: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._chapter, self._board, self._go_on = chapter, board, go_on

    def widgets(self) -> tuple[Widget, ...]:
        chapter = self._chapter
        done = trn(
            "You have solved its {count} level.",
            "You have solved all {count} levels.",
            chapter.levels,
        )
        lines = [Text(chapter.name, "accent"), Text(done)] if chapter.name else [Text(done)]
        if chapter.at_par:
            lines.append(Text(tr("At par: {count}.", count=chapter.at_par), "good"))
        if chapter.next_name:
            lines.append(Text(tr("Next comes {chapter}.", chapter=chapter.next_name), "quiet"))
        return *lines, Button("go on", tr("Go on"))

    def view(self) -> Cover:
        hints = self.hint(Action.ACCEPT, tr("go on")), self.hint(Action.BACK, tr("back"))
        return Cover(tr("Well done"), self._board, self.widgets(), self.focus, hints, "good")

    def choose(self, id: Id) -> Request:
        return Pop(self._go_on)
