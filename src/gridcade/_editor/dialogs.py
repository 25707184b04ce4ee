"""The editor's help, menu and resize dialogs."""

from collections.abc import Callable
from enum import Enum, auto

from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import later, tr
from gridcade._editor.document import Document
from gridcade._editor.tools import Tools
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.form import Form
from gridcade._ui.screens.listing import Menu
from gridcade._ui.view import Choice, Dialog, Id, Widget


class Command(Enum):
    """The commands of the editor's menu that have no key."""

    SAVE_AS = auto()
    PASTE = auto()
    TITLE = auto()
    AUTHOR = auto()
    ADD = auto()
    OPTION = auto()
    TRIM = auto()
    DETAILS = auto()
    KEEP = auto()
    LINK = auto()


SHORTCUTS: dict[str, Bindable] = {"ctrl-z": Action.UNDO, "ctrl-y": Action.REDO}
_KEYS: dict[Bindable, str] = {
    Action.ACCEPT: later("Paint, or take the same thing away"),
    Action.PEN: later("Pen down or up, to paint as you move"),
    Action.FILL: later("Fill"),
    Action.UNDO: later("Undo"),
    Action.TEST: later("Test it"),
    Action.SAVE: later("Save"),
    Action.MENU: later("Everything else"),
}
_MENU: dict[Bindable | Command, str] = {
    Action.TEST: later("Test it"),
    Action.SAVE: later("Save"),
    Command.SAVE_AS: later("Save as..."),
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.HELP: later("Help"),
}
_SHAPE: dict[Bindable | Command, str] = {
    Action.RESIZE: later("Resize"),
    Action.ROTATE: later("Rotate"),
    Action.MIRROR: later("Mirror"),
}
_TOOLS: dict[Bindable | Command, str] = {
    Action.PEN: later("Pen down or up, to paint as you move"),
    Action.ERASE: later("Erase"),
    Action.COPY_BLOCK: later("Copy"),
    Action.PASTE_BLOCK: later("Paste block"),
    Command.PASTE: later("Paste"),
}
_LEVEL: dict[Bindable | Command, str] = {
    Command.TITLE: later("Title"),
    Command.AUTHOR: later("Author"),
    Command.KEEP: later("Keep the solver's solution"),
    Command.LINK: later("Copy a link to the level"),
}
_COLLECTION: dict[Bindable | Command, str] = {
    Command.ADD: later("Add a level"),
    Action.NEXT: later("Next level"),
    Action.PREVIOUS: later("Previous level"),
    Command.DETAILS: later("Collection details"),
}
_EDGES = (later("Left edge"), later("Top edge"), later("Right edge"), later("Bottom edge"))


def editor_help(context: Context) -> Help:
    text = tr("A box or the player can stand on a goal. Paint a snake's start again to turn it.")
    more = (
        ("1-6", tr("Choose a brush")),
        ("7", tr("Select a block, to move or copy it")),
        (tr("Click, drag"), tr("Paint")),
        (tr("Right button"), tr("Erase")),
        ("Ctrl-Z, Ctrl-Y", tr("Undo, redo")),
    )
    gestures = (tr("Tap, drag"), tr("Paint")), (tr("Two fingers"), tr("Zoom and scroll"))
    return Help(context, tr("Editor"), text, tr("Move the cursor"), _KEYS, *more, gestures=gestures)


def editor_menu(
    context: Context, document: Document, answer: Callable[[Bindable | Command], Request]
) -> Screen:
    labels, shape = _MENU.copy(), _SHAPE.copy()
    groups = {later("Size and shape"): shape, later("Tools"): _TOOLS}
    if document.can_trim:
        shape[Command.TRIM] = later("Trim surplus walls")
    if document.holds_many:
        labels[Action.OVERVIEW] = later("Overview")
        groups |= {later("This level"): _LEVEL, later("The collection"): _COLLECTION}
    if option := document.option_label():
        labels[Command.OPTION] = option
    return Menu(context, tr("Editor"), labels, answer, groups)


class Resize(Form):
    """The dialog that moves each edge of the drawing in or out.

    It works from the drawing as it was, so an edge that goes in and out again loses nothing.
    """

    def __init__(self, context: Context, tools: Tools, changed: Callable[[], None]) -> None:
        super().__init__(context)
        self._changed = changed
        self._tools, self._before = tools, tools.drawing
        self._moved: dict[Id, int] = dict.fromkeys(_EDGES, 0)

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Choice(edge, tr(edge), f"{self._moved[edge]:+}") for edge in _EDGES)

    def view(self) -> Dialog:
        drawing = self._tools.drawing
        hints = (
            self.move_hint(tr("change")),
            self.hint(Action.ACCEPT, tr("done")),
            self.hint(Action.BACK, tr("cancel")),
        )
        title = f"{tr('Resize')}: {drawing.width}x{drawing.height}"
        return Dialog(title, self.widgets(), self.focus, hints, is_about_board=True)

    def act(self, action: Bindable) -> Request:
        if action == Action.BACK and self._tools.drawing != self._before:
            self._tools.undo()
        return super().act(action)

    def accept(self) -> Request:
        return Pop()

    def adjust(self, id: Id, by: int) -> None:
        moved = self._moved | {id: self._moved[id] + by}
        left, top, right, bottom = moved.values()
        sides = self._before.width + left + right, self._before.height + top + bottom
        if max(sides) <= MAX_SIDE and (by > 0 or min(sides) >= 2):
            drawing = self._before.resized(left, top, right, bottom, self._tools.document.blank)
            self._tools.history.change(drawing, gesture=self)
            self._moved = moved
            self._changed()
