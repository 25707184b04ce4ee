"""Changing some lines of a text file, and leaving all else as its author saved it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridcade._core.encoding import encoding_of
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

_LINE = re.compile(r"(?!\Z)([^\r\n]*+)(\r\r\n|\r\n|\r|\n|\Z)")
_MARK = "\ufeff"
_END_OF_FILE = "\x1a"  # As DOS wrote it.
_UNREAD_BYTE = re.compile("[\udc80-\udcff]")


class Edit(NamedTuple):
    """`lines` take the place of those from `start` up to `end`, counted from 0."""

    start: int
    end: int
    lines: Sequence[str]


class TextFile:
    """Its encoding, its line endings and even bytes that are not text outlast an edit."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        self._is_guess = encoding is None
        self.encoding = encoding or encoding_of(data)
        try:
            text = data.decode(self.encoding, "surrogateescape")
        except UnicodeError:
            raise self._refusal() from None
        text = text.replace("\0", "")  # As the readers do, for UTF-16 that has no mark.
        self._start = _MARK if text.startswith(_MARK) else ""
        self._end = _END_OF_FILE if text.endswith(_END_OF_FILE) else ""
        self.text = text.removeprefix(self._start).removesuffix(self._end)
        pairs = _LINE.findall(self.text)
        self.lines: list[str] = [line for line, _ in pairs]
        self._endings: list[str] = [ending for _, ending in pairs]
        self.ending = next(filter(None, self._endings), "\n")

    def check_is_all_text(self) -> None:
        """Before it is written anew, when a byte that was not understood would be lost."""
        for number, line in enumerate(self.lines, 1):
            if _UNREAD_BYTE.search(line):
                raise self._refusal(number)

    def edited(self, edits: Iterable[Edit]) -> str:
        """The edits must not overlap. Those that start at one place keep their order."""
        parts: list[str] = []
        done = 0
        for start, end, lines in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            parts += (self.lines[n] + (self._endings[n] or self.ending) for n in range(done, start))
            parts += (line + self.ending for line in lines)
            done = max(done, end)
        parts += (self.lines[n] + self._endings[n] for n in range(done, len(self.lines)))
        return "".join(parts)

    def encode(self, text: str) -> tuple[bytes, str]:
        """With the encoding: the file's own, or UTF-8 if new letters would be misread in that."""
        text = self._start + text + self._end
        with suppress(UnicodeError):
            data = text.encode(self.encoding, "surrogateescape")
            has_new_letters = not "".join(set(text) - set(self.text + self._start)).isascii()
            if not (self._is_guess and has_new_letters):
                return data, self.encoding
            if data.decode(encoding_of(data), "surrogateescape") == text.removeprefix(_MARK):
                return data, self.encoding
        if not self.encoding.lower().startswith("utf"):
            self.check_is_all_text()
            return text.encode("utf-8", "replace"), "utf-8"
        return text.encode(self.encoding, "surrogateescape"), self.encoding

    def _refusal(self, line: int | None = None) -> GridcadeError:
        cause = tr(
            "some bytes are not text in {encoding}, and would be lost; name the right --encoding",
            encoding=self.encoding,
        )
        return GridcadeError(cause, line=line)
