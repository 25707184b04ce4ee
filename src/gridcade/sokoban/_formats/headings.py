"""The ways in which a title stands above its board, in any file."""

import re
from typing import NamedTuple

from gridcade.sokoban._formats.gaps import Gap, could_be_title, is_fact, naming_key, number_in
from gridcade.sokoban._formats.notes import LABEL, MOVES, Line, bare, is_remark, moves_on_the_line

_MARKDOWN = re.compile(r"#{1,6} ")
_RULE = re.compile(r"-{2,}+|={2,}+")
_NUMBERED = re.compile(r"(?i)(?:level|maze|puzzle|stage|no\.?)\s*+#?[0-9]|#?[0-9]++(?:$|[.)] )")
_LEAD_IN = re.compile(r"(?:\S++\s++){2,}+\S*:")  # Such as "On Monday Ann wrote:".


class Heading(NamedTuple):
    """The end of a gap that belongs to the board after it."""

    start: int
    title: Line | None = None
    title_lines: range = range(0)


def titled(gap: Gap, lines: range) -> Heading:
    first = gap.lines[lines.start]
    title = " ".join([bare(first.text), *gap.texts(lines[1:])])
    return Heading(lines.start, Line(first.at, title), lines)


def plain_heading(gap: Gap, repeated: frozenset[str]) -> Heading | None:
    """The gap's last line, or one of its last remarks. A `repeated` remark is no title."""
    if not gap.paragraphs:
        return None
    last = gap.paragraphs[-1]
    text = gap.lines[last[-1]].text
    if len(last) == 1:
        return titled(gap, last) if could_be_title(text) else None
    above = gap.lines[last[-2]].text
    if text[0] == "'" and could_be_title(text):
        is_numbered = is_remark(above) and bare(above).isdigit()
        return titled(gap, last[-2:] if is_numbered else last[-1:])
    if is_remark(text):
        return _among_remarks(gap, last, repeated)
    is_led_in = _LEAD_IN.fullmatch(above) and not LABEL.fullmatch(above)
    return titled(gap, last[-1:]) if is_led_in and could_be_title(text) else None


def marked_heading(gap: Gap, repeated: frozenset[str]) -> Heading | None:
    """A title that shows itself as one, so that a description can follow it."""
    for paragraph in reversed(gap.paragraphs):
        if any(map(_ends_a_description, gap.texts(paragraph))):
            return None
        heading = _marked(gap, paragraph)
        if heading and gap.lines[heading.title_lines.start].text not in repeated:
            return heading
    return None


def ends_in_title_and_facts(gap: Gap) -> bool:
    first, *rest = gap.texts(gap.paragraphs[-1])
    return bool(rest) and _is_a_name(first) and all(map(is_fact, rest))


def ends_in_prose(gap: Gap) -> bool:
    last = gap.texts(gap.paragraphs[-1])
    return len(last) > 1 or last[0].endswith((".", "!", "?", ":"))


def _among_remarks(gap: Gap, paragraph: range, repeated: frozenset[str]) -> Heading | None:
    """The last one that is a number, or else the last that could be a title."""
    remarks = []
    for position in reversed(paragraph):
        if not is_remark(text := gap.lines[position].text):
            break
        remarks.append((position, text))
    numbered = (n for n, text in remarks if number_in(text) is not None)
    named = (n for n, text in remarks if could_be_title(text) and text not in repeated)
    found = next(numbered, next(named, None))
    return None if found is None else titled(gap, range(found, found + 1))


def _marked(gap: Gap, paragraph: range) -> Heading | None:
    """A paragraph that starts with an underlined line, a Markdown heading or a number."""
    start = paragraph.start
    if len(paragraph) > 2 and _RULE.fullmatch(gap.lines[start].text):
        paragraph = paragraph[1:]  # A rule above the title too.
    first, *rest = gap.texts(paragraph)
    if not _is_a_name(first):
        return None
    if rest and _RULE.fullmatch(rest[0]):
        lines = paragraph[:2]
    elif _MARKDOWN.match(first) or (_NUMBERED.match(first) and ends_in_prose(gap)):
        lines = paragraph[:1]
    else:
        return None
    return Heading(start, Line(gap.lines[lines.start].at, bare(first)), lines)


def _is_a_name(text: str) -> bool:
    return could_be_title(text) and not LABEL.fullmatch(bare(text))


def _ends_a_description(text: str) -> bool:
    """Moves belong to the board before, and a remark or a key may be the title itself."""
    if is_remark(text) or text[0] == "'" or naming_key(text) == "title":
        return True
    return bool(moves_on_the_line(text) or MOVES.fullmatch(text))
