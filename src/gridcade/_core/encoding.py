"""Text encodings: guessing a file's when the user names none, and writing in the terminal's."""

import codecs
import io
import locale
import os
import re
import sys
from itertools import chain, islice

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr

_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "koi8-r", "cp866", "gb18030", "big5", "cp932", "cp949"),
)
# Zip archives mostly have the names of their files as DOS had them.
DOS_ENCODINGS = (
    *("utf-8", "cp437", "cp850", "cp852", "cp866", "cp1251"),
    *("gb18030", "big5", "cp932", "cp949"),
)
_DECLARATION = re.compile(rb"\s*+<\?xml[^>]*+>")
_FOREIGN_WORD = re.compile(rb"(?<!\S)[^\s\x80-\xff]*+\S++")
_MOST_WORDS = 2000
# ASCII substitutes for punctuation. Each is one character, so that columns stay in line.
_PLAIN_MARKS = str.maketrans("—–−…«»„“”‘’×·\xa0", "---." + '"' * 5 + "''x. ")
PLAINLY = "gridcade-plainly"  # The `errors` for encoding text that is only to be read.


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode bytes as text. Bad bytes are replaced, not refused, as the boards are ASCII."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding, "replace")
    except (LookupError, ValueError):
        cause = tr(
            "unknown encoding {encoding}; try utf-8, latin-1, cp1251, gbk or shift-jis",
            encoding=quote(encoding),
        )
        raise GridcadeError(cause) from None


def encoding_of(data: bytes, candidates: tuple[str, ...] = _CANDIDATES) -> str:
    if data.isascii():
        return "utf-8"
    import chardet  # Imported late to keep start-up quick.

    wanted = None if _DECLARATION.match(data) else candidates  # XML may name any encoding.
    return chardet.detect(_sample(data), include_encodings=wanted)["encoding"] or "utf-8"


def is_assumed(encoding: str, data: bytes) -> bool:
    """Whether `encoding` is only a guess, and not ASCII, Unicode or declared in XML."""
    declaration = _DECLARATION.match(data)
    is_declared = declaration is not None and b"encoding" in declaration[0]
    return not (is_declared or data.isascii() or encoding.lower().startswith("utf"))


def _sample(data: bytes) -> bytes:
    """Pick the non-ASCII words to detect the encoding by, as other text would outweigh them."""
    if b"\0" in data:
        return data  # Wide characters cannot be cut at single bytes.
    parts = chain(_DECLARATION.finditer(data, 0, 200), _FOREIGN_WORD.finditer(data))
    return b"/".join(part[0] for part in islice(parts, _MOST_WORDS))


def terminal_encoding() -> str:
    """Return the locale's encoding, which Python's streams hide in UTF-8 mode (on from 3.15)."""
    encoding = codecs.lookup(locale.getencoding()).name
    # ASCII means that no locale is set. Windows' code page is not its console's, and lacks most
    # scripts.
    return "utf-8" if encoding == "ascii" or sys.platform == "win32" else encoding


def set_up_output() -> None:
    """Make stdout and stderr use the terminal's encoding, with ASCII for what it lacks."""
    encoding = None if os.environ.get("PYTHONIOENCODING") else terminal_encoding()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=PLAINLY)


def _write_plainly(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN_MARKS).encode("ascii", "replace"), error.end


codecs.register_error(PLAINLY, _write_plainly)
