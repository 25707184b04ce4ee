"""A lesson's text: paragraphs with `code` in backticks, and blocks of code, wrapped for a page."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gridcade._core.text import printable

_WIDE = "\u2e80-\U0003ffff"  # Chinese, whose lines break between any two characters.
_NEVER_FIRST = "，。、；：！？）”》…,.;:!?)"
_NEVER_LAST = "（“《("
# A cell, such as (2, 1), counts as one word.
_WORD = re.compile(rf" +|[{_WIDE}]|(?:\(-?\w+, -?\w+\)|[^ {_WIDE}])+")
_ITEM = re.compile(r"(?:[-*]|\d+\.) ")
_JOINT = re.compile(rf"(?<=[{_WIDE}])\n|\n(?=[{_WIDE}])")


class Run(NamedTuple):
    """A stretch of a paragraph that is all code or all words."""

    text: str
    is_code: bool = False


class Paragraph(NamedTuple):
    """Words and code that flow together. `is_item` keeps it close under the one before."""

    runs: tuple[Run, ...]
    tone: str = "plain"
    is_item: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class CodeLines(NamedTuple):
    """Lines of code or of output, whose spaces matter."""

    lines: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "CodeLines":
        return cls(tuple(printable(line.expandtabs(4)) for line in text.splitlines()))


def paragraph_of(text: str, tone: str = "plain", is_item: bool = False) -> Paragraph:
    """A paragraph whose code is in backticks. A backtick with no partner stays as it is."""
    parts = re.split(r"`([^`]+)`", printable(_JOINT.sub("", text.strip())))
    runs = (Run(part, number % 2 == 1) for number, part in enumerate(parts) if part)
    return Paragraph(tuple(runs), tone, is_item)


def read_prose(text: str, tone: str = "plain") -> Iterator[Paragraph | CodeLines]:
    """Split a text at its blank lines, its lists' items and its lines of three backticks."""
    for number, part in enumerate(re.split(r"^ *```.*\n?", text, flags=re.MULTILINE)):
        if number % 2 == 1:
            yield CodeLines.of(part)
            continue
        for block in filter(str.strip, re.split(r"\n\s*\n", part)):
            for place, item in enumerate(re.split(rf"\n(?={_ITEM.pattern})", block.strip())):
                yield paragraph_of(item, tone, is_item=place > 0)


def wrapped(paragraph: Paragraph, width: int, measure: Callable[[Run], int]) -> list[list[Run]]:
    """Break a paragraph into lines of at most `width`, as `measure` counts it."""
    lines: list[list[Run]] = [[]]
    for word in _words(paragraph, width, measure):
        if lines[-1] and sum(map(measure, _joined(_trimmed(lines[-1] + word)))) > width:
            lines.append([])
        lines[-1] += word
    return [_joined(_trimmed(line)) for line in lines]


def _words(paragraph: Paragraph, width: int, measure: Callable[[Run], int]) -> Iterator[list[Run]]:
    """Yield the pieces between which a line may break, each with the spaces that follow it."""
    words: list[list[Run]] = []
    for run in paragraph.runs:
        is_kept_whole = run.is_code and measure(run) <= width * 2 // 3
        for text in [run.text] if is_kept_whole else _WORD.findall(run.text):
            if not words or _may_break(words[-1][-1].text[-1], text[0]):
                words.append([])
            words[-1].append(Run(text, run.is_code))
    for word in words:
        if sum(map(measure, _trimmed(word))) <= width:
            yield word
        else:  # Such as a long path.
            yield from ([Run(char, run.is_code)] for run in word for char in run.text)


def _may_break(before: str, after: str) -> bool:
    if before == " " or after == " ":
        return after != " "
    return (
        max(before, after) >= _WIDE[0] and after not in _NEVER_FIRST and before not in _NEVER_LAST
    )


def _trimmed(line: list[Run]) -> list[Run]:
    return line[:-1] if line and line[-1].text.isspace() else line


def _joined(line: list[Run]) -> list[Run]:
    runs: list[Run] = []
    for run in line:
        if runs and runs[-1].is_code == run.is_code:
            runs[-1] = Run(runs[-1].text + run.text, run.is_code)
        else:
            runs.append(run)
    return runs
