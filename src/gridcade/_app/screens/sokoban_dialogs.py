"""What opens over a Sokoban level: its help, its menu and its win."""

from gridcade._app.actions import IN_SOKOBAN, Action
from gridcade._app.campaign import par
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.replay_text import result
from gridcade._app.screen import Pop, Push, Request
from gridcade._app.screens.dialogs import Help
from gridcade._app.screens.listing import Menu
from gridcade._app.screens.replay import ReplayViewer
from gridcade._app.view import Button, Dialog, Text, Widget
from gridcade._core.language import _
from gridcade._store.replays import SokobanReplay
from gridcade.sokoban._moves import counts

_RULES = "Push every box onto a goal. You can push one box at a time, and never pull."
_KEYS = {
    Action.UNDO: "Undo",
    Action.REDO: "Redo",
    Action.RESTART: "Restart (can be undone)",
    Action.HINT: "A hint",
    Action.NEXT: "Next level",
    Action.PREVIOUS: "Previous level",
    Action.ACCEPT: "A cursor, to do what a click does",
    Action.MENU: "Everything else",
    Action.BACK: "Quit",
}
_MENU = {
    Action.BROWSE: "Browse levels",
    "cursor": "Point with a cursor",
    Action.HINT: "Give me a hint",
    Action.CHECK: "Can this still be won?",
    Action.SOLUTION: "Show me the solution",
    Action.UNDO_PUSH: "Undo a push",
    Action.RESCUE: "Undo to before the deadlock",
    Action.REVERSE: "Reverse mode, on or off",
    Action.GRIP: "In reverse mode: pull or let go",
    Action.ROTATE: "Rotate the view",
    Action.MIRROR: "Mirror the view",
    "warnings": "Deadlock warnings, on or off",
    "copy-level": "Copy the level",
    "copy-moves": "Copy the moves",
    "paste": "Paste a level or moves",
}


def sokoban_help(context: Context) -> Help:
    more = ("Click, drag", "Walk there, or move a box"), *context.zoom_keys
    return Help(context, "Sokoban", _RULES, "Walk and push", _KEYS, *more)


def sokoban_menu(context: Context) -> Menu:
    return Menu(context, "Sokoban", _MENU)


def _against_par(replay: SokobanReplay) -> list[Text]:
    if (best := par(replay.level)) is None:
        return []
    text = _("Par: {counts}.").format(counts=counts(*best))
    if replay.pushes <= best[1] or len(replay.moves) <= best[0]:
        return [Text(f"{text} {_('You made it!')}", "good")]
    return [Text(text, "quiet")]


class Solved(Form):
    listens = IN_SOKOBAN

    def __init__(self, context: Context, replay: SokobanReplay, is_last: bool) -> None:
        super().__init__(context)
        self._replay = replay
        self._widgets: tuple[Widget, ...] = (
            Text(f"{result(replay)}." + " That was the last level." * is_last),
            *_against_par(replay),
            Button("leave", "Done") if is_last else Button(Action.NEXT, "Next level"),
            Button(Action.RESTART, "Play it again"),
            Button("watch", "Replay"),
        )

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.ACCEPT, "choose"),
            self.hint(Action.UNDO, "undo"),
            self.hint(Action.BACK, "quit"),
        )
        return Dialog("Level solved!", self._widgets, self.focus, hints, "good")

    def act(self, action: str) -> Request:
        if action == "watch":
            return Push(ReplayViewer(self.context, self._replay))
        if action in (Action.BACK, "leave"):
            return Pop(Action.BACK)
        if action in (Action.UNDO, Action.RESTART, Action.NEXT, Action.PREVIOUS):
            return Pop(action)
        return super().act(action)

    def sideways(self, by: int) -> None:
        self.move_focus(by)
