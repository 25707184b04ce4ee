"""Taking levels out of what they came in: a mail, a chat, a web page or a numbered listing."""

import re

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

# Each has rows that would pass for broken levels, or none that could be found.
_OTHER_FORMATS = {
    "PuzzleScript": re.compile(r"(?ims)\A(?>.*?^legend[ \t]*$)(?=.*?^[^\n] = ).*?^levels[ \t]*$"),
    "SokoSolve (.ssx)": re.compile(r"(?s)\s*<.{0,2000}?(?<=<)SokobanLibrary\b"),
    "RTF": re.compile(r"\{\\rtf"),
    "PDF": re.compile(r"%PDF-"),
}
_LOOKED_AT = 200_000  # Characters in which a format has to show itself.
_WEB_PAGE = re.compile(r"(?i)<(?:!doctype html|html|body)\b|#[ \t]*<(?:br|/pre|/code)\b|<pre>#")
_QUOTED_ROW = re.compile(r"^[ \t]*+>[ \t>_-]*+(?:#{3}|[0-9]+#|X{3})", re.MULTILINE)
_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[a-z]*+|```[ \t]*$|\[/?(?i:code|pre)\]", re.MULTILINE)
_ROW_NUMBER = re.compile(r"[ \t]*+([0-9]{1,7})([ ]*+[|:\t]|[.)]?[ ]|[.]?)(?=[ \t_-]*+[#*])")
_NUMBERED_ROWS = re.compile(rf"\n(?:{_ROW_NUMBER.pattern}[^\n|]*+\n){{3,}}+")
_ROWS_THEN_NUMBERS = re.compile(r"\n(?:[ _-]*+[#*][#@+$*. \t_-]*+(?<=\s)[0-9]{1,7}\n){3,}+")


def refuse_other_formats(text: str) -> None:
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.match(text[:_LOOKED_AT]):
            raise GridcadeError(
                tr("this is a {name} file; gridcade reads XSB, SOK and SLC", name=name)
            )


def is_web_page(text: str) -> bool:
    return "<" in text and _WEB_PAGE.search(text[:_LOOKED_AT]) is not None


def unwrapped(text: str) -> str:
    """No line goes, so line numbers stay true, unless a web page has several rows on one."""
    if is_web_page(text):
        from gridcade.sokoban._formats.web_pages import text_of  # Late, to keep start-up quick.

        text = text_of(text)
    if ">" in text and _QUOTED_ROW.search(text):
        text = _QUOTE.sub("", text)
    if "```" in text or "~~~" in text or "[/" in text:
        text = _FENCE.sub("", text)
    text = _NUMBERED_ROWS.sub(_without_numbers, f"\n{text}\n")
    return _ROWS_THEN_NUMBERS.sub(_without_last_numbers, text)[1:]


def _without_numbers(rows: re.Match[str]) -> str:
    starts = list(filter(None, map(_ROW_NUMBER.match, rows[0].strip("\n").split("\n"))))
    if not _count_up([start[1] for start in starts]):
        return rows[0]
    if all(start[2] for start in starts):
        return "\n" + "".join(start.string[start.end() :] + "\n" for start in starts)
    # Numbers that touch a wall may be counts, but no count is 1 or is followed by a run of walls.
    lines = [start.string[start.end(1) :] for start in starts]
    if int(starts[0][1]) > 1 and not lines[0].lstrip(" _-").startswith("##"):
        return rows[0]
    return "\n" + "".join(line + "\n" for line in lines)


def _without_last_numbers(rows: re.Match[str]) -> str:
    lines = [line.rsplit(maxsplit=1) for line in rows[0].strip("\n").split("\n")]
    if "###" not in rows[0] or not _count_up([number for _, number in lines]):
        return rows[0]
    return "\n" + "".join(row + "\n" for row, _ in lines)


def _count_up(numbers: list[str]) -> bool:
    """By one, which the counts of run-length encoding seldom do."""
    first = int(numbers[0])
    return list(map(int, numbers)) == list(range(first, first + len(numbers)))
