"""Copying and pasting in the editor: a whole drawing, or a block of one."""

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade._core.language import tr, trn
from gridcade._editor.drawing import Drawing, text_of_rows
from gridcade._editor.tools import Tools
from gridcade._ui.context import Context
from gridcade._ui.view import Text


class Clipboard:
    """Copies and pastes for the editor. Each method returns what to tell the player, if anything.

    It keeps the last block itself, since a terminal does not let its clipboard be read.
    """

    def __init__(self, context: Context, tools: Tools) -> None:
        self._context, self._tools = context, tools
        self._block: tuple[str, ...] = ()
        self._sent_block: str | None = None  # The block's text, as put on the system clipboard.

    def copy(self) -> Text:
        """Copy the selected block, or else the whole drawing."""
        tools, selection = self._tools, self._tools.selection
        self._block = selection.rows if selection else tools.drawing.rows
        text = text_of_rows(self._block) if selection else tools.document.as_text(tools.drawing)
        self._sent_block = text.rstrip() if selection else None
        self._context.copy(text)
        return Text(tr("Copied."), "quiet")

    def paste_block(self) -> Text | None:
        if not self._block:
            return Text(tr("Select a block and copy it first."), "quiet")
        self._tools.paste_block(self._block)
        return None

    def paste(self, text: str) -> Text | None:
        """Paste text: one drawing replaces the current one, and several are added after it.

        A blank drawing takes the first of several. Text copied here as a block is pasted as one.
        """
        if "\n".join(split_lines(text)).rstrip() == self._sent_block:
            return self.paste_block()
        tools, document = self._tools, self._tools.document
        try:
            drawings = document.pasted(text)
        except GridcadeError as error:
            return Text(tr("Not pasted: {error}.", error=error), "bad")
        count = len(drawings)
        if count == 1:
            self._replace_with(drawings[0])
            return None
        if document.is_blank(tools.sheet):
            self._replace_with(drawings[0])
            document.add_drawings(tools.place + 1, drawings[1:])
        else:
            tools.open_sheet(document.add_drawings(tools.place + 1, drawings)[0])
        return Text(trn("Pasted {count} level.", "Pasted {count} levels.", count), "good")

    def _replace_with(self, pasted: Drawing) -> None:
        """Replace the current drawing, keeping its title and author if `pasted` has neither."""
        now = self._tools.drawing
        named = pasted if pasted.title or pasted.author else now
        solved = pasted if pasted.solution else now
        self._tools.change(
            solved._replace(rows=pasted.rows, title=named.title, author=named.author, turn=now.turn)
        )
