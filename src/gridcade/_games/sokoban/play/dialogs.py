"""What is shown after a Sokoban level or a chapter is won."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.sokoban.actions import IN_SOKOBAN, SokobanAction
from gridcade._games.sokoban.library.chapters import Chapter
from gridcade._games.sokoban.library.level_facts import matches_par
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._games.sokoban.records.shortening import shorten_the_win
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.form import Form, Question
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Cover, Dialog, Hint, Id, Text, Widget
from gridcade.sokoban._facade import counts

# The keys that close the dialog after a win, and then do what they do in the level.
_PASSED_ON = (
    Action.BACK,
    Action.UNDO,
    Action.RESTART,
    Action.NEXT,
    Action.PREVIOUS,
    SokobanAction.BROWSE,
    SokobanAction.SOLUTIONS,
)


def _against_par(replay: SokobanReplay, par: tuple[int, int] | None) -> list[Text]:
    """Compare a win with the level's par, which players see as its target."""
    if par is None:
        return []
    (moves, pushes), target = par, counts(*par)
    made = len(replay.moves), replay.pushes
    if not matches_par(par, *made):
        return [Text(tr("The target is {counts}.", counts=target), "quiet")]
    if made[0] > moves:
        target = trn("{count} push", "{count} pushes", pushes)
    elif made[1] > pushes:
        target = trn("{count} move", "{count} moves", moves)
    elif made != par:
        return [Text(tr("You beat the target of {counts}!", counts=target), "good")]
    return [Text(tr("You met the target of {counts}!", counts=target), "good")]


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
    right_button = Action.UNDO

    def __init__(
        self,
        context: Context,
        replay: SokobanReplay,
        is_last: bool,
        chapter: Chapter | None,
        answer: Callable[[Bindable], Request],
        opened: OpenLevel,
        leave: Hint,
    ) -> None:
        """Build the dialog. `answer` passes an action, such as undo, on to the play screen."""
        super().__init__(context)
        self._replay, self._answer = replay, answer
        self._opened, self._leave = opened, leave
        last = tr("That was the last level.") if is_last else ""
        self._widgets = (
            Text(paragraph(f"{replay.result()}.", last)),
            *([Text(tr("Made with help."), "quiet")] if replay.assisted else []),
            *_against_par(replay, opened.par),
            *_progress(chapter),
            Button(Action.BACK, tr("Done")) if is_last else Button(Action.NEXT, tr("Next level")),
            Button(Action.RESTART, tr("Play it again")),
            Button("watch", tr("Watch the replay")),
            *([Button("shorten", tr("Shorten"))] if opened.slot else []),
        )
        self._at_first = self._widgets

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.ACCEPT, tr("choose")),
            self.hint(Action.UNDO, tr("undo")),
            self.hint(Action.BACK, self._leave.label),
        )
        title = tr("Level solved!")
        return Dialog(title, self._widgets, self.focus, hints, "good", is_about_board=True)

    def act(self, action: Bindable) -> Request:
        if action in _PASSED_ON:
            return Pop(partial(self._answer, action))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "shorten":
            return shorten_the_win(self.context, self._opened, self._show_shortened)
        return Push(ReplayViewer(self.context, self._replay))

    def _show_shortened(self, outcome: str) -> None:
        result, *rest = self._at_first
        self._widgets = result, Text(outcome, "accent"), *rest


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
            lines.append(Text(tr("Targets met: {count}.", count=chapter.at_par), "good"))
        if chapter.next_name:
            lines.append(Text(tr("Next comes {chapter}.", chapter=chapter.next_name), "quiet"))
        return *lines, Button("go on", tr("Go on"))

    def view(self) -> Cover:
        hints = self.hint(Action.ACCEPT, tr("go on")), self.hint(Action.BACK, tr("back"))
        return Cover(tr("Well done"), self._board, self.widgets(), self.focus, hints, "good")

    def choose(self, id: Id) -> Request:
        return Pop(self._go_on)
