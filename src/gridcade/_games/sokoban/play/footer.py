"""The key hints under a Sokoban level, which follow the mode that it is in."""

from gridcade._core.language import later, tr
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.play.controls import LevelPlay, Touch
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.screen import Screen
from gridcade._ui.view import Hint
from gridcade.sokoban._facade import Pulling

_AT_CURSOR = {
    Touch.SEND_BOX: later("move the box here"),
    Touch.PICK_UP: later("pick up"),
    Touch.LET_GO: later("let go"),
    Touch.JUMP: later("jump here"),
    Touch.STAY: later("close the cursor"),
    Touch.WALK: later("walk here"),
}


def footer(
    screen: Screen, play: LevelPlay | None, is_hood_open: bool, has_next: bool
) -> tuple[Hint, ...]:
    """Return the arrows, this mode's own keys, the menu and Esc. A faulty level has no `play`."""
    labels: dict[Bindable, str] = {Action.NEXT: tr("next level")} if has_next else {}
    arrows = []
    if play is None:
        labels[SokobanAction.BROWSE] = tr("levels")
    elif play.game.won:
        labels |= {Action.RESTART: tr("play again"), Action.UNDO: tr("undo")}
    else:
        arrows = [screen.move_hint(tr("point") if play.board.cursor else tr("move"))]
        labels = (_buttons if screen.context.on_touch else _mode_keys)(play, is_hood_open)
    # A controller has one button for the menu and for the cursor's click.
    is_menu_taken = screen.context.keys.on_pad and play and play.board.cursor
    menu = [] if is_menu_taken else [screen.hint(Action.MENU, tr("menu"))]
    return *arrows, *screen.bound_hints(labels), *menu, _escape(screen, play, is_hood_open)


def _mode_keys(play: LevelPlay, is_hood_open: bool) -> dict[Bindable, str]:
    undo: dict[Bindable, str] = {Action.UNDO: tr("undo")}
    if play.board.cursor:
        does = _AT_CURSOR.get(play.at_cursor)
        return {Action.ACCEPT: tr(does), **undo} if does else undo
    if play.targets is not None:
        return undo
    if play.hint:
        return {SokobanAction.HINT: tr("follow the hint"), **undo}
    if isinstance(play.game, Pulling):
        grip = tr("stop pulling") if play.game.gripping else tr("pull")
        return {**undo, SokobanAction.GRIP: grip, SokobanAction.REVERSE: tr("end reverse")}
    if is_hood_open:
        return {Action.STEP: tr("step"), **undo}
    if play.warning.kind and play.game.pushes:
        return {**undo, SokobanAction.RESCUE: tr("undo the deadlock")}
    if play.game.moves < len(play.timeline.line):
        return {**undo, Action.REDO: tr("redo"), SokobanAction.HINT: tr("hint")}
    return {**undo, Action.RESTART: tr("restart"), SokobanAction.HINT: tr("hint")}


def _buttons(play: LevelPlay, is_hood_open: bool) -> dict[Bindable, str]:
    """Return four buttons for a finger. Undo and redo are tapped often, so they stay put."""
    labels: dict[Bindable, str] = {Action.UNDO: tr("undo"), Action.REDO: tr("redo")}
    own = {a: label for a, label in _mode_keys(play, is_hood_open).items() if a not in labels}
    if is_hood_open:
        own[Action.HOOD] = tr("close")
    own = own or {SokobanAction.HINT: tr("hint")}
    return labels | ({Action.RESTART: tr("restart")} if len(own) < 2 else {}) | own


def _escape(screen: Screen, play: LevelPlay | None, is_hood_open: bool) -> Hint:
    """Esc ends one mode at a time, and only then leaves the level."""
    if play and play.targets is not None:
        label = tr("let go")
    elif play and play.board.cursor:
        label = tr("walk again")
    elif play and play.hint:
        label = tr("hide the hint")
    elif play and is_hood_open:
        label = tr("close")
    else:
        return screen.leave_hint()
    return screen.hint(Action.BACK, label)
