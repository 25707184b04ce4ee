"""Strips the markup round pasted levels: mail quotes, code fences, HTML and line numbers."""

import html
import io
import re
from collections.abc import Callable

from gridcade._core.files import tidy
from gridcade.sokoban._formats.notes import COMMENT_BLOCK, VERBATIM_KEY

_LOOKED_AT = 200_000  # Characters searched for signs of HTML.
# Comment blocks and keys such as "Title:" hold a user's own text, which is never stripped.
_VERBATIM = re.compile(rf"^(?:{COMMENT_BLOCK}|{VERBATIM_KEY}.*\n)", re.MULTILINE)
# Matches an HTML comment, tag or text. A tag stops at the next "<", so unclosed ones stay quick.
_MARKUP = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style|title)\b[^<>]*+>.*?(?:</\1\s*+>|\Z)"
    r"""|<(?P<tag>/?[a-z][a-z0-9]*+|[!?])(?:=\s*+"[^"<]*+"|[^<>])*+>|(?P<text>.[^<]*+)"""
)
_LONG_NUMBER = re.compile(r"&#[0-9]{10,}+;?")  # Too big for a character; `unescape` may raise.
_BREAK = re.compile(r"(?i)/?(?:br|div|li|p|pre|td|textarea|tr|h[1-6r])")
_WEB_PAGE = re.compile(r"(?i)<(?:!doctype html|html|body)\b|#[ \t]*+<(?:br|/pre|/code)\b|<pre>#")
_QUOTED_ROW = re.compile(r"^[ \t]*+>[ \t>_-]*+(?:#{3}|[0-9]+#|X{3})", re.MULTILINE)
_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_FENCE = re.compile(r"(?m)^[ \t]*+(```|~~~)(?![`~])[a-z]*+|(?<!`)```[ \t]*+$|\[/?(?i:code|pre)\]")
_ROW_NUMBER = re.compile(r"[ \t]*+([0-9]{1,7})([ ]*+[|:\t]|[.)]?[ ]|[.]?)(?=[ \t_-]*+[#*])")
_NUMBERED_ROWS = re.compile(rf"\n(?=[ \t0-9])(?:{_ROW_NUMBER.pattern}[^\n|]*+\n){{3,}}+")
_ROWS_THEN_NUMBERS = re.compile(
    r"\n(?=.*+(?<=\d))(?:[ _-]*+[#*][#@+$*. \t_-]*+(?<=\s)\d{1,7}\n){3,}+"
)


def is_web_page(text: str) -> bool:
    start = text[:_LOOKED_AT]
    if "<" in start and not start.lstrip().startswith("<"):
        start = _VERBATIM.sub("", start)
    return "<" in start and _WEB_PAGE.search(start) is not None


def unwrapped(text: str) -> str:
    """Strip the markup. Each row stays on its line, unless HTML has several rows on one line."""
    text = (_text_of_page(text) if is_web_page(text) else text) + "\n"
    if ">" in text and _QUOTED_ROW.search(_VERBATIM.sub("", text)):
        text = _QUOTE.sub("", text)
    if any(mark[0] in text and mark in text for mark in ("```", "~~~", "[/")):
        text = _outside_verbatim(text, lambda part: _FENCE.sub("", part))
    if _NUMBERED_ROWS.search(lines := f"\n{text}") or _ROWS_THEN_NUMBERS.search(lines):
        text = _outside_verbatim(text, _without_row_numbers)
    return text


def _outside_verbatim(text: str, change: Callable[[str], str]) -> str:
    parts, done = list[str](), 0
    for verbatim in _VERBATIM.finditer(text):
        parts += change(text[done : verbatim.start()]), verbatim[0]
        done = verbatim.end()
    return "".join([*parts, change(text[done:])])


def _text_of_page(page: str) -> str:
    out, is_at_line_start, wants_break = io.StringIO(), True, False
    for found in _MARKUP.finditer(page):
        if tag := found["tag"]:
            is_second = tag.lower() == "br" and wants_break and not is_at_line_start
            text = "\n\n" if is_second else ""
            wants_break = wants_break or _BREAK.fullmatch(tag) is not None
        elif text := found["text"]:
            # A tag ends a line only where the page's own text does not.
            is_broken = wants_break and not (is_at_line_start or text.startswith("\n"))
            text, wants_break = "\n" * is_broken + html.unescape(_LONG_NUMBER.sub("", text)), False
        else:
            text = "\n" * found[0].count("\n")
        if text:
            out.write(text)
            is_at_line_start = text.endswith("\n")
    return tidy(out.getvalue())


def _without_row_numbers(text: str) -> str:
    text = _NUMBERED_ROWS.sub(_without_numbers, f"\n{text}")
    return _ROWS_THEN_NUMBERS.sub(_without_last_numbers, text)[1:]


def _without_numbers(rows: re.Match[str]) -> str:
    starts = list(filter(None, map(_ROW_NUMBER.match, rows[0].strip("\n").split("\n"))))
    has_marks = all(start[2] for start in starts)
    lines = [start.string[start.end(0 if has_marks else 1) :] for start in starts]
    # In "4#", the 4 may be a run-length count. But a count is never 1, nor followed by "##".
    may_be_counts = int(starts[0][1]) > 1 and not lines[0].lstrip(" _-").startswith("##")
    if (may_be_counts and not has_marks) or not _count_up([start[1] for start in starts]):
        return rows[0]
    return "\n" + "".join(line + "\n" for line in lines)


def _without_last_numbers(rows: re.Match[str]) -> str:
    lines = [line.rsplit(maxsplit=1) for line in rows[0].strip("\n").split("\n")]
    if "###" not in rows[0] or not _count_up([number for _, number in lines]):
        return rows[0]
    return "\n" + "".join(row + "\n" for row, _ in lines)


def _count_up(numbers: list[str]) -> bool:
    """Whether the numbers rise by one, as line numbers do and run-length counts seldom do."""
    first = int(numbers[0])
    return list(map(int, numbers)) == list(range(first, first + len(numbers)))
