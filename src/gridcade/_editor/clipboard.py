"""Copying and pasting in the editor: a whole drawing, or a block of one."""

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade._core.language import tr
from gridcade._editor.tools import Tools
from gridcade._ui.context import Context
from gridcade._ui.view import Text


class Clipboard:
    """It keeps the last block itself, since a terminal does not let its clipboard be read.

    Each method returns what to tell the player, if anything.
    """

    def __init__(self, context: Context, tools: Tools) -> None:
        self._context, self._tools = context, tools
        self._block: tuple[str, ...] = ()
        self._sent_block: str | None = None  # While the system's clipboard may have it.

    def copy(self) -> Text:
        """The selected block, or else the whole drawing."""
        selection = self._tools.selection
        self._block = selection.rows if selection else self._tools.drawing.rows
        text = "".join(f"{row.rstrip()}\n" for row in self._block)
        self._sent_block = text.rstrip() if selection else None
        self._context.copy(text)
        return Text(tr("Copied."), "quiet")

    def paste_block(self) -> Text | None:
        if not self._block:
            return Text(tr("Select a block and copy it first."), "quiet")
        self._tools.paste_block(self._block)
        return None

    def paste(self, text: str) -> Text | None:
        """Text takes the whole drawing's place, unless it is the block that was copied here."""
        if "\n".join(split_lines(text)).rstrip() == self._sent_block:
            return self.paste_block()
        tools = self._tools
        try:
            tools.change(tools.drawing._replace(rows=tools.document.pasted(text)))
        except GridcadeError as error:
            return Text(tr("Not pasted: {error}.", error=error), "bad")
        return None
