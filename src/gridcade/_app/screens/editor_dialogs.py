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
from gridcade._core.language import N_, _

_KEYS = {
    Action.ACCEPT: N_("Paint, or take the same thing away"),
    Action.PEN: N_("Pen down or up, to paint as you move"),
    Action.FILL: N_("Fill"),
    Action.UNDO: N_("Undo"),
    Action.TEST: N_("Test it"),
    Action.SAVE: N_("Save"),
    Action.MENU: N_("Everything else"),
}
_MENU = {
    Action.TEST: N_("Test it"),
    Action.SAVE: N_("Save"),
    "save-as": N_("Save as..."),
    Action.UNDO: N_("Undo"),
    Action.REDO: N_("Redo"),
    Action.RESIZE: N_("Resize"),
    Action.ROTATE: N_("Rotate"),
    Action.MIRROR: N_("Mirror"),
    Action.ERASE: N_("Erase"),
    "copy-level": N_("Copy"),
    "paste": N_("Paste"),
}
_FOR_LEVELS = {
    "title": N_("Title"),
    "author": N_("Author"),
    Action.NEXT: N_("Next level"),
    Action.PREVIOUS: N_("Previous level"),
    "add": N_("Add a level"),
}
_EDGES = (N_("Left"), N_("Top"), N_("Right"), N_("Bottom"))


def editor_help(context: Context) -> Help:
    text = _("A box or the player can stand on a goal. Paint a snake's start again to turn it.")
    more = ("1-6", _("Choose a brush")), (_("Click, drag"), _("Paint"))
    return Help(context, _("Editor"), text, _("Move the cursor"), _KEYS, *more)


def editor_menu(context: Context, document: Document) -> Menu:
    if not isinstance(document, SnakeMap):
        return Menu(context, _("Editor"), _MENU | _FOR_LEVELS)
    edges = (
        N_("Test with walls at the edges") if document.wraps else N_("Test with edges that wrap")
    )
    return Menu(context, _("Editor"), _MENU | {"wrap": edges})


class Resize(Form):
    """It works from the drawing as it was, so an edge that goes in and out again loses nothing."""

    def __init__(self, context: Context, easel: Easel) -> None:
        super().__init__(context)
        self._easel, self._before = easel, easel.drawing
        self._moved = dict.fromkeys(_EDGES, 0)
        self._has_changed = False

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Choice(edge, _(edge), f"{by:+}") for edge, by in self._moved.items())

    def view(self) -> Dialog:
        drawing = self._easel.drawing
        hints = (
            self.move_hint(_("change")),
            self.hint(Action.ACCEPT, _("done")),
            self.hint(Action.BACK, _("cancel")),
        )
        title = f"{_('Resize')}: {drawing.width}x{drawing.height}"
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
