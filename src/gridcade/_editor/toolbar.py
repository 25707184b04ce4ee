"""What the editor shows of its tools."""

from gridcade._core.language import tr
from gridcade._editor.tools import Mode, Tools
from gridcade._ui.actions import Action
from gridcade._ui.keys import Keymap
from gridcade._ui.view import Text, Tool


def toolbar(tools: Tools) -> tuple[Tool, ...]:
    brushes = tools.document.brushes
    in_hand = None if tools.mode == Mode.SELECT else tools.brush
    bar = [
        Tool(brush, str(number), tr(brush.label), brush.chars[0], brush == in_hand)
        for number, brush in enumerate(brushes, 1)
    ]
    for mode, label in ((Mode.FILL, tr("Fill")), (Mode.SELECT, tr("Select"))):
        bar.append(Tool(mode, str(len(bar) + 1), label, "", tools.mode == mode))
    return tuple(bar)


def selecting_advice(tools: Tools, keys: Keymap) -> Text | None:
    if tools.mode != Mode.SELECT:
        return None
    selection, label = tools.selection, keys.label
    if selection is None:
        advice = tr("Drag over a block, or press {key} at its corner.", key=label(Action.ACCEPT))
    elif selection.is_carried:
        advice = tr("Move the block, and press {key} to put it down.", key=label(Action.ACCEPT))
    else:
        advice = tr(
            "Drag the block, or press {key} to pick it up. {copy} copies and {erase} erases.",
            key=label(Action.ACCEPT),
            copy=label(Action.COPY_BLOCK),
            erase=label(Action.ERASE),
        )
    return Text(advice, "quiet")
