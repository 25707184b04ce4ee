"""Connects a page's `CodeBox` to the code editor, which `site/page/editor.js` lays over it."""

from gridcade._browser.bridge import Bridge
from gridcade._core.colours import resolve
from gridcade._core.language import tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.menus import notice_box
from gridcade._ui.actions import Action
from gridcade._ui.app import App
from gridcade._ui.screen import Screen
from gridcade._ui.view import CodeBox, Frame, StepPage

_COLOURS = ("surface", "raised", "plain", "quiet", "accent", "good", "bad", "box", "berry")


class Editor:
    """Tells the page where the editor goes and what it holds, and passes on what is typed."""

    def __init__(self, app: App, bridge: Bridge) -> None:
        self._app, self._bridge = app, bridge
        self._screen: Screen | None = None  # The one whose text the editor has.
        self._loaded: tuple[str, int] | None = None  # That text's name and edition.
        self._editions = 0  # Of all screens. What was typed into an earlier one is dropped.
        self._sent: object = None
        app.context.edits_code = True
        bridge.on("code-typed", self._retype)
        bridge.on("code-focus", self._note_focus)
        bridge.on("code-check", self._check)
        bridge.on("code-too-long", self._refuse)
        bridge.on("code-missing", self._miss)

    def show(self, frame: Frame, canvas: Canvas) -> None:
        """Follow a frame that has just been drawn."""
        state, page, rect = None, frame.page, canvas.code_box
        if isinstance(page, StepPage) and page.code and rect:
            self._load(page.code)
            if frame.notice and (notice := notice_box(canvas, frame.notice)[0]).overlaps(rect):
                top = min(notice.bottom + canvas.px(4), rect.bottom)  # The editor would hide it.
                rect = rect._replace(y=top, height=rect.bottom - top)
            state = {
                "edition": self._editions,
                "name": page.code.name,
                "place": [a / b for a, b in zip(rect, canvas.rect.size * 2, strict=True)],
                "wrongLine": page.code.wrong_line,
                "startLine": page.code.start_line,
                "takesFocus": not self._app.context.on_touch,  # A keyboard would hide the page.
                "colours": {role: resolve(role) for role in _COLOURS},
                "words": _words(page.code),
            }
        if state != self._sent:
            self._sent = state
            self._bridge.send("code-box", state)

    def _load(self, box: CodeBox) -> None:
        screen = self._app.screens[-1]
        if screen is not self._screen or (box.name, box.edition) != self._loaded:
            self._screen, self._loaded = screen, (box.name, box.edition)
            self._editions += 1
            self._bridge.send("code-text", box.text)

    def _retype(self, edition: int, text: str) -> None:
        """A dialog may have opened since the text was typed, so its screen need not be on top."""
        if edition == self._editions and self._screen and self._screen in self._app.screens:
            self._screen.retype(text.encode(errors="replace").decode())  # No half characters.

    def _note_focus(self, has_focus: bool) -> None:
        self._app.context.is_in_editor = has_focus

    def _check(self) -> None:
        if self._app.screens[-1] is self._screen:
            self._app.click(Action.ACCEPT)

    def _refuse(self, limit: int) -> None:
        self._app.context.tell(tr("A lesson's file may have {limit} characters.", limit=limit))

    def _miss(self) -> None:
        self._app.context.tell(tr("The editor could not be loaded. Check the connection."))


def _words(box: CodeBox) -> dict[str, str]:
    """What the editor says to a screen reader. The last two are named as CodeMirror names them."""
    return {
        "label": tr("Your code in {name}", name=box.name),
        "help": tr("Ctrl-Enter checks it. To leave the editor, press Esc and then Tab."),
        "Control character": tr("Invisible character"),
        "Selection deleted": tr("Selection deleted"),
    }
