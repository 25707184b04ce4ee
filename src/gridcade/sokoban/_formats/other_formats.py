"""Naming the format of a file that gridcade does not read."""

import re

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr

NO_LEVEL = later("no Sokoban level found; a level is three rows or more, walled with #")
_LOOKED_AT = 200_000  # Characters searched for signs of a format.
# These are looked for before reading: they are not text, or have rows that would pass for levels.
_MISLEADING = {
    "PuzzleScript": r"(?ims)(?!.*^comment-end)(?>.*?^legend *+$)(?=.*?^[^\n] = ).*?^levels *+$",
    "SokoSolve (.ssx)": r"(?s)\s*+<.{0,2000}?(?<=<)SokobanLibrary\b",
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
    "gzip": r"\x1f\x8b\x08",
    "bzip2": r"BZh[1-9]1AY",
    "xz": r"\xfd7zXZ",
    "7-Zip": r"7z\xbc\xaf'\x1c",
    "RAR": r"Rar!\x1a",
    "PNG": r"\x89PNG",
    "GIF": r"GIF8[79]a",
    "JPEG": r"\xff\xd8\xff",
    "SQLite": r"SQLite format 3",
    "JSON": r"""\s*+(?:\[\s*+)*+(?:\{\s*+"[^"\n]*+"\s*+:|(?<=[\s\[])"[^"\n]*+"\s*+,\s*+")""",
}
# These are looked for in a file that turned out to have no level.
_OTHERS = {
    "PDDL": r"(?is)(?:\s|;[^\n]*+)*+\(define\s*+\(",
    "JSON": r"\s*+\[\s*+[\[{\"]",
    "XML": r"(?i)\s*+<(?!!doctype html|html)[?a-z][^<>]*+>\s*+<(?!!doctype html|html)",
}
_NUMBERS = later("the file seems to be a grid of numbers; gridcade reads XSB, SOK and SLC")
_PROGRAM = later("the file seems to be a program or its data; gridcade reads XSB, SOK and SLC")
_SIGNS = later("the file seems to use another sign for walls; gridcade reads XSB, SOK and SLC")
_DESCRIBED = {
    _NUMBERS: r"(?m)(?:^[ \t\[{(]*+(?:[0-9][ \t,;]*+){3,}+[\]}), \t]*+(?:\n|\Z)){3}",
    _PROGRAM: r"""(?m)^[ \t\[{(-]*+["'][ _-]*+#{3}|#{3}\\n""",
    _SIGNS: r"(?m)^([^\s#])\1{3,}+\n(?:\1[^\n]++(?<=\1)\n){1,256}?\1{4}",
}


def refuse_misleading_format(text: str) -> None:
    if cause := _named(text[:_LOOKED_AT], _MISLEADING):
        raise GridcadeError(cause)


def why_no_level(text: str) -> str:
    """Return the message for a text with no level, naming the format that it seems to have."""
    start = text[:10_000]
    described = (tr(cause) for cause, sign in _DESCRIBED.items() if re.search(sign, start))
    return _named(start, _OTHERS) or next(described, tr(NO_LEVEL))


def _named(text: str, formats: dict[str, str]) -> str | None:
    name = next((name for name, sign in formats.items() if re.match(sign, text)), None)
    return name and tr("the file seems to be {name}; gridcade reads XSB, SOK and SLC", name=name)
