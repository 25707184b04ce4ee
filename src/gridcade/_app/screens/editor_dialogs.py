"""What opens over the editor: its help, its menu and its resizing."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.editing.document import Document
from gridcade._app.editing.easel import Easel
from gridcade._app.editing.maps import SnakeMap
from gridcade._app.form import Form
from gridcade._app.screen import Pop, Request
from gridcade._app.screens.dialogs import Help
from gridcade._app.screens.listing import Menu
from gridcade._app.view import Choice, Dialog, Widget
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import later, tr

_KEYS = {
    Action.ACCEPT: later("Paint, or take the same thing away"),
    Action.PEN: later("Pen down or up, to paint as you move"),
    Action.FILL: later("Fill"),
    Action.UNDO: later("Undo"),
    Action.TEST: later("Test it"),
    Action.SAVE: later("Save"),
    Action.MENU: later("Everything else"),
}
_MENU = {
    Action.TEST: later("Test it"),
    Action.SAVE: later("Save"),
    "save-as": later("Save as..."),
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.RESIZE: later("Resize"),
    Action.ROTATE: later("Rotate"),
    Action.MIRROR: later("Mirror"),
    Action.ERASE: later("Erase"),
    "copy-level": later("Copy"),
    "paste": later("Paste"),
}
_FOR_LEVELS = {
    "title": later("Title"),
    "author": later("Author"),
    Action.NEXT: later("Next level"),
    Action.PREVIOUS: later("Previous level"),
    "add": later("Add a level"),
}
_EDGES = (later("Left"), later("Top"), later("Right"), later("Bottom"))


def editor_help(context: Context) -> Help:
    text = tr("A box or the player can stand on a goal. Paint a snake's start again to turn it.")
    more = ("1-6", tr("Choose a brush")), (tr("Click, drag"), tr("Paint"))
    return Help(context, tr("Editor"), text, tr("Move the cursor"), _KEYS, *more)


def editor_menu(context: Context, document: Document) -> Menu:
    if not isinstance(document, SnakeMap):
        return Menu(context, tr("Editor"), _MENU | _FOR_LEVELS)
    edges = (
        later("Test with walls at the edges")
        if document.wraps
        else later("Test with edges that wrap")
    )
    return Menu(context, tr("Editor"), _MENU | {"wrap": edges})


class Resize(Form):
    """It works from the drawing as it was, so an edge that goes in and out again loses nothing."""

    def __init__(self, context: Context, easel: Easel) -> None:
        super().__init__(context)
        self._easel, self._before = easel, easel.drawing
        self._moved = dict.fromkeys(_EDGES, 0)
        self._has_changed = False

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Choice(edge, tr(edge), f"{by:+}") for edge, by in self._moved.items())

    def view(self) -> Dialog:
        drawing = self._easel.drawing
        hints = (
            self.move_hint(tr("change")),
            self.hint(Action.ACCEPT, tr("done")),
            self.hint(Action.BACK, tr("cancel")),
        )
        title = f"{tr('Resize')}: {drawing.width}x{drawing.height}"
        return Dialog(title, self.widgets(), self.focus, hints)

    def act(self, action: str) -> Request:
        if action == Action.BACK and self._has_changed:
            self._easel.undo()
        return super().act(action)

    def accept(self) -> Request:
        return Pop()

    def adjust(self, id: str, by: int) -> None:
        moved = self._moved | {id: self._moved[id] + by}
        left, top, right, bottom = moved.values()
        sides = self._before.width + left + right, self._before.height + top + bottom
        if max(sides) <= MAX_SIDE and (by > 0 or min(sides) >= 2):
            drawing = self._before.resized(left, top, right, bottom, self._easel.document.blank)
            self._has_changed |= self._easel.sheet.change(drawing, amends=self._has_changed)
            self._moved = moved
