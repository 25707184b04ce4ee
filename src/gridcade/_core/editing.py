"""Editing lines of a text file while keeping its encoding, line endings and other lines."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridcade._core.encoding import encoding_of, is_assumed
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

_ENDING = re.compile(r"\r\r\n|\r\n|\r|\n")
_BOM = "\ufeff"
_END_OF_FILE = "\x1a"  # As DOS wrote it.
_UNREAD_BYTE = re.compile("[\udc80-\udcff]")
# Readers take this for a space, but in another encoding its byte is a letter.
_SPACE_IN_A_WORD = re.compile(r"\w\xa0|\xa0\w")


class Edit(NamedTuple):
    """A change to a file: `lines` replace those from `start` up to `end`, counted from 0."""

    start: int
    end: int
    lines: Sequence[str]


class TextFile:
    """A text file that can be edited by lines. It keeps its encoding and its line endings."""

    def __init__(self, data: bytes, encoding: str | None = None, guess: str | None = None) -> None:
        """Decode `data` in the user's `encoding`, or else an earlier `guess`, or a new guess."""
        self.is_guess = encoding is None
        self.encoding = encoding or guess or encoding_of(data)
        self._is_assumed = self.is_guess and is_assumed(self.encoding, data)
        try:
            text = data.decode(self.encoding, "surrogateescape")
        except UnicodeError:
            raise self._refusal() from None
        if self._is_assumed and text.encode(self.encoding, "surrogateescape") != data:
            raise self._refusal()  # Some encodings have two ways to write one letter.
        text = text.replace("\0", "")  # As the readers do, for UTF-16 with no byte order mark.
        self._start = _BOM if text.startswith(_BOM) else ""
        self._end = _END_OF_FILE if text.endswith(_END_OF_FILE) else ""
        self.text = text.removeprefix(self._start).removesuffix(self._end)
        self.lines = _ENDING.split(self.text)
        self._endings = [*(sys.intern(found[0]) for found in _ENDING.finditer(self.text)), ""]
        if not self.lines[-1]:
            self.lines.pop()
        self.ending = next(filter(None, self._endings), "\n")

    def check_is_all_text(self) -> None:
        """Raise if some bytes were not understood, since re-encoding would lose them."""
        for number, line in enumerate(self.lines, 1):
            if _UNREAD_BYTE.search(line) or (self._is_assumed and _SPACE_IN_A_WORD.search(line)):
                raise self._refusal(number)

    def edited(self, edits: Iterable[Edit]) -> str:
        """Return the text after `edits`, which must not overlap. Ties keep their order."""
        out, done = io.StringIO(newline=""), 0
        for start, end, lines in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            kept = range(done, start)
            out.writelines(self.lines[n] + (self._endings[n] or self.ending) for n in kept)
            out.writelines(line + self.ending for line in lines)
            done = max(done, end)
        out.writelines(self.lines[n] + self._endings[n] for n in range(done, len(self.lines)))
        return out.getvalue()

    def encode(self, text: str) -> tuple[bytes, str]:
        """Return the text's bytes and their encoding: the file's own, or UTF-8 if need be."""
        text = self._start + text + self._end
        try:
            return text.encode(self.encoding, "surrogateescape"), self.encoding
        except UnicodeEncodeError as error:
            if self._is_assumed:  # To write it all as UTF-8 would make a wrong guess permanent.
                cause = tr(
                    "the file seems to be in {encoding}, which has no {letter!r}; "
                    "name its --encoding, or save it as UTF-8 first",
                    encoding=self.encoding,
                    letter=text[error.start],
                )
                raise GridcadeError(cause) from None
        self.check_is_all_text()
        return text.encode("utf-8", "replace"), "utf-8"

    def _refusal(self, line: int | None = None) -> GridcadeError:
        cause = tr(
            "some bytes are not text in {encoding}, and would be lost; name the right --encoding",
            encoding=self.encoding,
        )
        return GridcadeError(cause, line=line)
