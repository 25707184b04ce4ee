"""Sokoban's menu and help, which have the commands that the footer leaves out."""

from collections.abc import Callable

from gridcade._core.language import later, tr
from gridcade._games.sokoban.actions import MenuCommand, SokobanAction
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.listing import Menu

_Command = Bindable | MenuCommand
_Labels = dict[_Command, str]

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
    Action.BACK: later("Leave"),
}
_LEVELS: _Labels = {
    SokobanAction.BROWSE: later("Browse levels"),
    Action.NEXT: later("Next level"),
    Action.PREVIOUS: later("Previous level"),
}
_SOLUTIONS: _Labels = {
    SokobanAction.SOLUTIONS: later("Solutions and snapshots"),
    SokobanAction.SNAPSHOT: later("Take a snapshot"),
}
_HELP: _Labels = {Action.HELP: later("Rules and controls")}
_HINTS: _Labels = {
    SokobanAction.HINT: later("Give me a hint"),
    SokobanAction.CHECK: later("Can this still be won?"),
    SokobanAction.SOLUTION: later("Show me the solution"),
}
_HISTORY: _Labels = {
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.RESTART: later("Restart (can be undone)"),
    SokobanAction.UNDO_PUSH: later("Undo a push"),
    SokobanAction.RESCUE: later("Undo to before the deadlock"),
    Action.GO_TO_START: later("Go to the start"),
    Action.GO_TO_END: later("Go to the end: redo all"),
    SokobanAction.OTHER_LINE: later("Back to the line that I left"),
}
_VIEW: _Labels = {
    Action.ROTATE: later("Rotate the view"),
    Action.MIRROR: later("Mirror the view"),
    Action.HOOD: later("See how it works"),
}
_COPY: _Labels = {
    MenuCommand.COPY_LEVEL: later("Copy the level"),
    MenuCommand.COPY_LINK: later("Copy a link to the level"),
    MenuCommand.COPY_MOVES: later("Copy the moves"),
}
_PASTE: _Labels = {MenuCommand.PASTE: later("Paste a level or moves")}


def sokoban_help(context: Context) -> Help:
    mouse = (tr("Click, drag"), tr("Walk there, or move a box")), (tr("Right button"), tr("Undo"))
    more = *mouse, *context.zoom_keys
    move = tr("Walk and push")
    gestures = (
        (tr("Swipe"), move),
        (tr("Tap"), tr("Walk there, or pick a box")),
        (tr("Drag a box"), tr("Push it there")),
        (tr("Two fingers"), tr("Zoom and scroll")),
    )
    return Help(context, tr("Sokoban"), tr(_RULES), move, _KEYS, *more, gestures=gestures)


def sokoban_menu(
    context: Context, play: LevelPlay | None, answer: Callable[[_Command], Request]
) -> Screen:
    """Return the menu of the commands that apply now. A faulty level has no `play`."""
    if play is None:
        return Menu(context, tr("Sokoban"), _LEVELS | _HELP | _PASTE, answer)
    groups = {
        later("Hints"): _HINTS if play.game is play.forward else {},
        later("Undo and redo"): _HISTORY,
        later("Ways to play"): _ways_to_play(play),
        later("View"): _VIEW,
        later("Copy and paste"): _COPY | _PASTE,
    }
    return Menu(context, tr("Sokoban"), _LEVELS | _SOLUTIONS | _HELP, answer, groups)


def _ways_to_play(play: LevelPlay) -> _Labels:
    labels: _Labels = {MenuCommand.CURSOR: later("Point with a cursor")}
    if play.game is play.forward:
        labels[SokobanAction.REVERSE] = later("Play in reverse, by pulling")
    else:
        labels[SokobanAction.REVERSE] = later("End reverse mode")
        labels[SokobanAction.GRIP] = later("In reverse mode: pull or let go")
    off, on = later("Turn deadlock warnings off"), later("Turn deadlock warnings on")
    return labels | {MenuCommand.WARNINGS: off if play.warns else on}
