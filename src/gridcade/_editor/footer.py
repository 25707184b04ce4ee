"""The key hints under the editor's drawing, which follow the tool that is in use."""

from gridcade._core.language import tr
from gridcade._editor.tools import Mode, Tools
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.screen import Screen
from gridcade._ui.view import Hint


def footer(screen: Screen, tools: Tools) -> tuple[Hint, ...]:
    """Return the hints for the present tool. Esc puts the pen or a selection away, or leaves."""
    if screen.context.on_touch and not tools.is_pen_down:
        return _buttons(screen, tools)
    labels: dict[Bindable, str]
    selection, escape = tools.selection, tr("stop selecting")
    if tools.is_pen_down:
        labels, escape = {Action.UNDO: tr("undo")}, tr("lift the pen")
        stroke = tr("erase") if tools.lifts else tr("paint")
        arrows = stroke if tools.brush.spreads else tr("move")
    elif tools.mode != Mode.SELECT:
        labels = {
            Action.ACCEPT: _brush_does(tools),
            Action.UNDO: tr("undo"),
            Action.TEST: tr("test"),
            Action.SAVE: tr("save"),
            Action.MENU: tr("menu"),
        }
        return *screen.bound_hints(labels), screen.leave_hint()
    elif selection is None:
        arrows, labels = tr("move"), {Action.ACCEPT: tr("start a block")}
    elif selection.is_carried:
        arrows, labels = tr("move the block"), {Action.ACCEPT: tr("put down")}
    else:
        arrows = tr("stretch")
        labels = {Action.ACCEPT: tr("pick up"), Action.COPY_BLOCK: tr("copy")}
    labels |= {Action.MENU: tr("menu"), Action.BACK: escape}
    return screen.move_hint(arrows), *screen.bound_hints(labels)


def _buttons(screen: Screen, tools: Tools) -> tuple[Hint, ...]:
    """Return the buttons for a finger, which paints and drags by itself and needs no cursor."""
    labels: dict[Bindable, str] = {Action.UNDO: tr("undo")}
    if tools.selection:
        labels |= {Action.COPY_BLOCK: tr("copy"), Action.ERASE: tr("erase")}
    else:
        labels |= {Action.REDO: tr("redo"), Action.TEST: tr("test"), Action.SAVE: tr("save")}
    labels[Action.MENU] = tr("menu")
    stop = screen.hint(Action.BACK, tr("stop selecting"))
    return *screen.bound_hints(labels), stop if tools.mode == Mode.SELECT else screen.leave_hint()


def _brush_does(tools: Tools) -> str:
    """Say what the brush would do at the cursor. It takes away or turns what it has painted."""
    drawing, cursor, brush = tools.drawing, tools.board.cursor, tools.brush
    if tools.mode == Mode.FILL:
        return tr("fill")
    before = drawing.at(cursor)
    if before not in brush.chars:
        return tr("paint")
    after = tools.document.paint(drawing, [cursor], brush, True).at(cursor)
    if after == before:
        return tr("paint")
    return tr("turn it") if after in brush.chars else tr("erase")
