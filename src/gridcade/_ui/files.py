"""`Files`, the service through which screens ask the player for a file, or give them one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gridcade._core.language import later

if TYPE_CHECKING:
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Request, Screen


class Wanted(NamedTuple):
    """What kind of file a screen asks for."""

    title: str
    suffixes: tuple[str, ...] = ("",)  # Of the files to list. "" matches every name.
    takes_folders: bool = False
    new_name: str = ""  # For a file that is to be written: the name to suggest.
    is_read_once: bool = False  # Whether it is never needed again, as after an import.


class Files:
    """The player's files on this computer's disk. A front end that has no disk puts in its own."""

    export_label = later("Choose the file...")  # For the button that asks for a new file.

    def __init__(self, context: Context) -> None:
        self.context = context

    def pick(self, wanted: Wanted, take: Callable[[str], Request]) -> Screen:
        """Return a screen that asks for a file, or for the place of a new one.

        `take` gets the path, and says what becomes of that screen. Any error from it is shown.
        """
        from gridcade._ui.screens.file_picker import FilePicker  # Late, as screens need this file.

        return FilePicker(self.context, wanted, take)

    def path_for(self, typed: str) -> str:
        """Return the full path for the name that the player has typed for a new file."""
        from gridcade._ui.screens.text_entry import typed_path

        return typed_path(typed)

    def hand_over(self, path: str) -> None:
        """Give the player a file that has just been written. On a disk, they have it already."""
