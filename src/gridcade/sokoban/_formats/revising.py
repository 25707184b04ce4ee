"""A file of levels to be written back with some changed, added or moved, and nothing lost."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gridcade._core.editing import TextFile
from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.files import tidy
from gridcade.sokoban._formats.converting import converted, is_same_header, is_same_level, rewritten
from gridcade.sokoban._formats.header_editing import described_slc, described_sok
from gridcade.sokoban._formats.reading import read_levels
from gridcade.sokoban._formats.rearranging import rearranged, rearranged_slc, rearranged_sok
from gridcade.sokoban._formats.slc import is_slc
from gridcade.sokoban._formats.slc_editing import edited_slc
from gridcade.sokoban._formats.sok_editing import edited_sok
from gridcade.sokoban._formats.sok_reader import Layout
from gridcade.sokoban._formats.unwrapping import is_web_page
from gridcade.sokoban._level import Collection, Level


class LevelFile:
    """Its bytes, and what they hold. An empty file is one that has no levels yet."""

    def __init__(
        self, data: bytes, encoding: str | None = None, read_as: str | None = None
    ) -> None:
        """`encoding` is the user's choice, and `read_as` is a guess that has been made already."""
        self.data, self.encoding = data, encoding
        self._layouts: list[Layout] = []
        text = tidy(decode(data, encoding or read_as))
        self._is_slc, self._is_web_page = is_slc(text), is_web_page(text)
        self.levels = read_levels(text, self._layouts) if text.strip() else Collection(())

    def revised(
        self, changed: Mapping[int, Level], added: Sequence[Level], path: str
    ) -> "LevelFile":
        def edit(file: TextFile) -> str:
            if self._is_slc:
                return edited_slc(file, self.levels, changed, added)
            return edited_sok(file, self.levels, self._layouts, changed, added)

        levels = (*(changed.get(n, level) for n, level in enumerate(self.levels)), *added)
        return self._become(dataclasses.replace(self.levels, levels=levels), edit, path)

    def rearranged(self, order: Sequence[int], path: str) -> "LevelFile":
        """With only the levels whose indexes are in `order`, and in that order."""

        def edit(file: TextFile) -> str:
            if self._is_slc:
                return rearranged_slc(file.text, len(self.levels), order)
            return rearranged_sok(file, self._layouts, order)

        if list(order) == list(range(len(self.levels))):
            return self
        return self._become(rearranged(self.levels, order), edit, path)

    def described(self, title: str, author: str, notes: str, path: str) -> "LevelFile":
        """With these as the collection's own."""
        wanted = dataclasses.replace(self.levels, title=title, author=author, notes=notes)

        def edit(file: TextFile) -> str:
            if self._is_slc:
                return described_slc(file, self.levels, wanted)
            return described_sok(file, self._layouts[0].start, self.levels, wanted)

        return self if wanted == self.levels else self._become(wanted, edit, path)

    def tidied(self, path: str) -> bytes:
        """All written anew, to take its own place."""
        return rewritten(TextFile(self.data, self.encoding), self.levels, path)

    def _become(
        self, wanted: Collection, edit: Callable[[TextFile], str], path: str
    ) -> "LevelFile":
        """`edit` changes only the lines that it must, and serves if the file then reads as wanted.

        Otherwise the file is written anew, which keeps all that it says but not its layout.
        """
        if not self.levels.levels or self._is_slc != (Path(path).suffix.lower() == ".slc"):
            return written_anew(wanted, path)
        file = TextFile(self.data, self.encoding)
        if not self._is_web_page:
            with suppress(GridcadeError):
                data, encoding = file.encode(edit(file))
                chosen = self.encoding if encoding == file.encoding else None
                edited = LevelFile(data, chosen, encoding)
                if _is_same_collection(edited.levels, wanted):
                    return edited
        return LevelFile(rewritten(file, wanted, path), None, "utf-8")


def written_anew(collection: Collection, path: str) -> LevelFile:
    """For levels that are in no file yet, or whose own file stays as it is."""
    data, _, losses = converted(collection, path)
    if losses:
        raise losses[0]
    return LevelFile(data, None, "utf-8")


def _is_same_collection(one: Collection, other: Collection) -> bool:
    if not is_same_header(one, other):
        return False
    return len(one) == len(other) and all(map(is_same_level, one, other))
