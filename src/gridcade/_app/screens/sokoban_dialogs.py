"""What opens over a Sokoban level: its help, its menu and its win."""

from gridcade._app.actions import IN_SOKOBAN, Action
from gridcade._app.context import Context
from gridcade._app.form import Question
from gridcade._app.level_facts import par
from gridcade._app.replay_text import result
from gridcade._app.screen import Pop, Push, Request
from gridcade._app.screens.dialogs import Help
from gridcade._app.screens.listing import Menu
from gridcade._app.screens.replay import ReplayViewer
from gridcade._app.view import Button, Dialog, Text, Widget
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph
from gridcade._store.replays import SokobanReplay
from gridcade.sokoban._moves import counts

_RULES = later("Push every box onto a goal. You can push one box at a time, and never pull.")
_KEYS = {
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.RESTART: later("Restart (can be undone)"),
    Action.HINT: later("A hint"),
    Action.NEXT: later("Next level"),
    Action.PREVIOUS: later("Previous level"),
    Action.ACCEPT: later("A cursor, to do what a click does"),
    Action.HOOD: later("Look under the hood"),
    Action.MENU: later("Everything else"),
    Action.BACK: later("Quit"),
}
_MENU = {
    Action.BROWSE: later("Browse levels"),
    "cursor": later("Point with a cursor"),
    Action.HINT: later("Give me a hint"),
    Action.CHECK: later("Can this still be won?"),
    Action.SOLUTION: later("Show me the solution"),
    Action.UNDO_PUSH: later("Undo a push"),
    Action.RESCUE: later("Undo to before the deadlock"),
    Action.REVERSE: later("Reverse mode, on or off"),
    Action.GRIP: later("In reverse mode: pull or let go"),
    Action.ROTATE: later("Rotate the view"),
    Action.MIRROR: later("Mirror the view"),
    Action.HOOD: later("Look under the hood"),
    "warnings": later("Deadlock warnings, on or off"),
    "copy-level": later("Copy the level"),
    "copy-moves": later("Copy the moves"),
    "paste": later("Paste a level or moves"),
}


def sokoban_help(context: Context) -> Help:
    more = (tr("Click, drag"), tr("Walk there, or move a box")), *context.zoom_keys
    return Help(context, tr("Sokoban"), tr(_RULES), tr("Walk and push"), _KEYS, *more)


def sokoban_menu(context: Context) -> Menu:
    return Menu(context, tr("Sokoban"), _MENU)


def _against_par(replay: SokobanReplay) -> list[Text]:
    if (best := par(replay.level)) is None:
        return []
    text = tr("Par: {counts}.", counts=counts(*best))
    if replay.pushes <= best[1] or len(replay.moves) <= best[0]:
        return [Text(paragraph(text, tr("You made it!")), "good")]
    return [Text(text, "quiet")]


class Solved(Question):
    listens = IN_SOKOBAN

    def __init__(self, context: Context, replay: SokobanReplay, is_last: bool) -> None:
        super().__init__(context)
        self._replay = replay
        self._widgets: tuple[Widget, ...] = (
            Text(paragraph(f"{result(replay)}.", tr("That was the last level.") * is_last)),
            *_against_par(replay),
            Button("leave", tr("Done")) if is_last else Button(Action.NEXT, tr("Next level")),
            Button(Action.RESTART, tr("Play it again")),
            Button("watch", tr("Replay")),
        )

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.ACCEPT, tr("choose")),
            self.hint(Action.UNDO, tr("undo")),
            self.hint(Action.BACK, tr("quit")),
        )
        return Dialog(tr("Level solved!"), self._widgets, self.focus, hints, "good")

    def act(self, action: str) -> Request:
        if action == "watch":
            return Push(ReplayViewer(self.context, self._replay))
        if action in (Action.BACK, "leave"):
            return Pop(Action.BACK)
        if action in (Action.UNDO, Action.RESTART, Action.NEXT, Action.PREVIOUS):
            return Pop(action)
        return super().act(action)
