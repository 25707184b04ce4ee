"""Edits a Sokoban level file: changes, adds or reorders levels, and loses nothing else in it."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from gridcade._core.editing import Edit, TextFile
from gridcade._core.encoding import decode, encoding_of
from gridcade._core.errors import GridcadeError
from gridcade._core.files import tidy
from gridcade._core.language import tr
from gridcade._core.writing import rewrite_file
from gridcade.sokoban._formats.converting import converted, is_same_collection
from gridcade.sokoban._formats.reading import levels_in, read_levels
from gridcade.sokoban._formats.slc import is_slc, unknown_markup
from gridcade.sokoban._formats.slc_editing import SlcEditor
from gridcade.sokoban._formats.sok_editing import SokEditor, with_order
from gridcade.sokoban._formats.sok_reader import Parts
from gridcade.sokoban._formats.sok_writer import SokWriter
from gridcade.sokoban._formats.sources import MAX_BYTES
from gridcade.sokoban._formats.unwrapping import is_web_page
from gridcade.sokoban._level import Collection, Level, refusal

_Edit = Callable[[SokEditor | SlcEditor], str]
_DECLARATION = re.compile(r"\s*+<\?xml[^>]*+>\n?|")


class LevelFile:
    """A level file's bytes, with the levels in them. An empty file has no levels yet."""

    def __init__(
        self, data: bytes, encoding: str | None = None, read_as: str | None = None
    ) -> None:
        """`encoding` is the user's choice, and `read_as` is a guess that has been made already."""
        self.data, self.encoding = data, encoding
        self._parts: list[Parts] = []
        self._read_as = encoding or read_as or encoding_of(data)
        text = tidy(decode(data, self._read_as))
        self._is_slc, self._is_web_page = is_slc(text), is_web_page(text)
        self.levels = read_levels(text, self._parts) if text.strip() else Collection(())

    def revised(self, changed: Mapping[int, Level], added: Sequence[Level], path: str) -> LevelFile:
        levels = (*(changed.get(n, level) for n, level in enumerate(self.levels)), *added)
        wanted = dataclasses.replace(self.levels, levels=levels)
        return self._edited_to(wanted, lambda editor: editor.revised(changed, added), path)

    def rearranged(self, order: Sequence[int], path: str) -> LevelFile:
        """A copy with only the levels whose indexes are in `order`, and in that order."""
        if list(order) == list(range(len(self.levels))):
            return self
        wanted = with_order(self.levels, order)
        return self._edited_to(wanted, lambda editor: editor.rearranged(order), path)

    def described(self, title: str, author: str, notes: str, path: str) -> LevelFile:
        """A copy in which the collection has this title, author and notes."""
        wanted = dataclasses.replace(self.levels, title=title, author=author, notes=notes)
        if wanted == self.levels:
            return self
        return self._edited_to(wanted, lambda editor: editor.described(wanted), path)

    def tidied(self, path: str) -> bytes:
        """The whole file rewritten in the standard layout, as bytes to replace it with."""
        return _rewritten(TextFile(self.data, self.encoding), self.levels, path)[0]

    def _edited_to(self, wanted: Collection, edit: _Edit, path: str) -> LevelFile:
        """A copy that holds `wanted`, made by `edit`, which changes as few lines as it can."""
        if not self.levels.levels or self._is_slc != (Path(path).suffix.lower() == ".slc"):
            return written_anew(wanted, path)
        file = TextFile(self.data, self.encoding, self._read_as)
        if not self._is_web_page:
            with suppress(GridcadeError):
                old = file, self.levels
                editor = SlcEditor(*old) if self._is_slc else SokEditor(*old, self._parts)
                data, encoding = file.encode(edit(editor))
                chosen = self.encoding if encoding == file.encoding else None
                edited = LevelFile(data, chosen, encoding)
                if is_same_collection(edited.levels, wanted):
                    return edited
        # No edit reads back as `wanted`, so the file is rewritten, losing only its layout.
        data, encoding = _rewritten(file, wanted, path)
        return LevelFile(data, None, encoding)


def _rewritten(file: TextFile, collection: Collection, path: str) -> tuple[bytes, str]:
    """Return bytes to replace `file` with, and their encoding. Raises if anything is lost."""
    file.check_is_all_text()
    text = tidy(file.text)
    data, _, losses = converted(collection, path)
    if loss := next(chain(_unkept_markup(text), losses), None):
        cause = tr("left as it is, since part would be lost: {cause}", cause=loss.cause)
        raise GridcadeError(cause, line=loss.line)
    # The encoding stays unless the user named it, since a wrong guess must not become permanent.
    if not file.is_guess:
        return data.replace(b"\n", file.ending.encode()), "utf-8"
    new = data.decode()
    if is_slc(new) and not file.encoding.lower().startswith("utf-8"):
        new = _DECLARATION.findall(text[:1000])[0] + _DECLARATION.sub("", new, count=1)
        new = new.encode(file.encoding, "xmlcharrefreplace").decode(file.encoding)
    return file.encode(new.replace("\n", file.ending))


def _unkept_markup(text: str) -> Iterator[GridcadeError]:
    if is_slc(text):
        old = levels_in(text)
        yield from (refusal(level) for level in old if level._fault)
        if names := ", ".join(unknown_markup(text)[:5]):
            yield GridcadeError(tr("it has XML that gridcade does not keep: {names}", names=names))
        yield from old._warnings
    elif is_web_page(text):
        yield GridcadeError(tr("it is a web page, of which only the text is read"))


def written_anew(collection: Collection, path: str) -> LevelFile:
    """A new file for `collection`, in `path`'s format. Raises if anything would be lost."""
    data, _, losses = converted(dataclasses.replace(collection, _assumed=()), path)
    if losses:
        raise losses[0]
    return LevelFile(data, None, "utf-8")


class SolutionFile:
    """A level file that the batch solver adds solutions to, while other programs may edit it."""

    def __init__(self, path: str, encoding: str | None) -> None:
        self.added = 0
        self.path = path
        self._file = LevelFile(b"", encoding)

    def add(self, solved: Sequence[Level]) -> None:
        """Store each level's new solution, its last snapshot, with the same level in the file."""
        new, count = self._file, 0

        def change(data: bytes) -> bytes:
            nonlocal new, count
            if data != self._file.data:
                self._file = LevelFile(data, self._file.encoding)
            changed, missing = _gains(self._file, solved)
            count = sum(len(level.snapshots) for level in changed.values()) + len(missing)
            count -= sum(len(self._file.levels[index].snapshots) for index in changed)
            new = self._file.revised(changed, missing, self.path) if count else self._file
            return new.data

        rewrite_file(self.path, change, MAX_BYTES)
        self._file = new
        self.added += count


def append_levels(path: str, levels: Sequence[Level]) -> None:
    lines = "".join(map(SokWriter().level, levels)).split("\n")[:-1]

    def change(data: bytes) -> bytes:
        file = TextFile(data)
        end = len(file.lines)
        return file.encode(file.edited([Edit(end, end, lines)]))[0]

    rewrite_file(path, change, MAX_BYTES)


def _gains(file: LevelFile, solved: Sequence[Level]) -> tuple[dict[int, Level], list[Level]]:
    """Return the file's levels that gain a solution, by index, and the solved levels it lacks."""
    indexes: dict[Level, list[int]] = {}  # A faulty level differs from a playable one.
    for index, level in enumerate(file.levels):
        indexes.setdefault(level, []).append(index)
    changed: dict[int, Level] = {}
    for level in solved:
        solution = level.snapshots[-1]
        # Among duplicates, take the first that lacks the solution, preferring the same title.
        same = indexes.get(level, [])
        for index in [n for n in same if file.levels[n].title == level.title] or same:
            old = changed.get(index, file.levels[index])
            if solution.moves.lower() not in map(str.lower, old.solutions):
                changed[index] = dataclasses.replace(old, snapshots=(*old.snapshots, solution))
                break
    # A level that is no longer in the file is put back at the end, as its solution needs it.
    return changed, [level for level in solved if level not in indexes]
