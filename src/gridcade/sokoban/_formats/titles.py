"""Which lines are titles. No keyword marks one, so each file's own habits decide.

They are judged from the whole file, so that one odd level does not change how the rest are read.
"""

import re
from collections import Counter
from typing import NamedTuple

from gridcade.sokoban._formats.gaps import (
    Gap,
    Side,
    could_be_title,
    is_fact,
    naming_key,
    number_in,
)
from gridcade.sokoban._formats.notes import LABEL, QUOTED, Line, bare, key_of, value_of
from gridcade.sokoban._moves import as_solution

_MOST_JUDGED = 500  # Gaps, spread evenly over a large file.
_WORD_OF_MOVES = re.compile(r"(?:[LURD][lurd]{1,9}|[LURD]{1,10}|[lurd]{3,10})(?: [0-9]+)?")
_NEVER_A_TITLE = re.compile(
    r"title|author|collection|comment|copyright|date|description|e-?mail|game|note|solver|url|view"
    r"|(best )?(solution|save|snapshot)|https?|difficulty|home|web|chapter$|lesson$"
)


class Heading(NamedTuple):
    """The end of a gap that belongs to the board after it."""

    start: int
    title: Line | None = None
    title_lines: range = range(0)


class Habits:
    def __init__(self, texts: list[list[Line]]) -> None:
        """`texts` has the lines before the first board, and then those after each board."""
        self._header, self._trailer = Gap(texts[0]), Gap(texts[-1])
        self._inner = list(map(Gap, texts[1 : -1 : 1 + len(texts) // _MOST_JUDGED]))
        self._half = (len(self._inner) + 1) / 2
        counts = Counter(line.text for gap in self._inner for line in set(gap.lines))
        self._repeated = {text for text, count in counts.items() if count > max(1, self._half)}
        self._keys_come_first = self._do_keys_come_first()
        self.titles_follow = not self._keys_come_first and self._do_titles_follow()
        before_boards = [gap for gap in (self._header, *self._inner) if gap.paragraphs]
        sides = Counter(gap.side_of(gap.paragraphs[-1]) for gap in self._inner if gap.paragraphs)
        # Whether a title usually touches the board before its own, with a blank line after it.
        self._titles_touch = not self.titles_follow and sides[Side.UNDER] * 2 > len(self._inner)
        alone = sum(1 for gap in before_boards if self._lone_line(gap))
        self._titles_stand_alone = alone > self._half or (
            alone == self._half and self._heading_of(self._header) is not None
        )
        self._facts_follow_titles = sum(map(_ends_in_title_and_facts, before_boards)) > max(
            1, self._half
        )

    def heading(self, gap: Gap, before: list[str] | None, after: list[Line]) -> Heading | None:
        """`before` is the board before the gap, if any, and `after` is the next board's text."""
        if not gap.paragraphs:
            return None
        if heading := self._keys_above(gap, is_header=before is None):
            return heading
        if self.titles_follow and Gap(after).opening_title() is not None:
            return None
        last = gap.paragraphs[-1]
        text = gap.lines[last[-1]].text
        if before is not None and gap.side_of(last) is not Side.ABOVE:
            is_left = text[0] == ";" and gap.side_of(last) is Side.UNDER and not self._titles_touch
            if self.titles_follow or is_left:
                return None
        if heading := self._heading_of(gap):
            return heading
        if _ends_in_title_and_facts(gap) and (
            self._facts_follow_titles or (before is not None and last.stop == len(gap.lines))
        ):
            return _titled(gap, last[:1])
        if self._is_an_odd_title(gap, before) and value_of(_texts(after), "title") is None:
            return _titled(gap, last)
        return None

    def _heading_of(self, gap: Gap) -> Heading | None:
        """By the rules that hold in any file."""
        if not gap.paragraphs:
            return None
        last = gap.paragraphs[-1]
        text = gap.lines[last[-1]].text
        if len(last) == 1:
            return _titled(gap, last) if could_be_title(text) else None
        if text[0] == "'" and could_be_title(text):
            before = gap.lines[last[-2]].text
            return _titled(gap, last[-2:] if re.fullmatch(r";\s*[0-9]+", before) else last[-1:])
        comments = []
        for position in reversed(last):
            if gap.lines[position].text[0] != ";":
                break
            comments.append((position, gap.lines[position].text))
        numbered = (n for n, text in comments if number_in(text) is not None)
        named = (n for n, text in comments if could_be_title(text) and text not in self._repeated)
        found = next(numbered, next(named, None))
        return None if found is None else _titled(gap, range(found, found + 1))

    def _keys_above(self, gap: Gap, is_header: bool) -> Heading | None:
        """Some files put "Title:" and its fellows above a board, and not below as SOK has it."""
        if not (self._keys_come_first or len(gap.paragraphs) > 1):
            return None
        if (paragraph := gap.named_paragraph()) is None:
            return None
        keys = [naming_key(line.text) for line in gap.lines]
        if not self._keys_come_first:
            # An odd level: the board before has had its title, and here is another.
            is_odd = not is_header and "title" in keys[: paragraph.start]
            return Heading(paragraph.start) if is_odd and paragraph.stop == len(keys) else None
        if not is_header and not self._keys_touch and gap.side_of(paragraph) is Side.UNDER:
            return Heading(paragraph.start) if paragraph.start else None
        own, texts = keys[paragraph.start : paragraph.stop], gap.texts(paragraph)
        is_shared = own.count("title") > 1 or value_of(texts, "collection") is not None
        if is_shared or (paragraph.start == 0 and not is_header) or not is_fact(texts[0]):
            named = [n for n in paragraph if keys[n]]
            titled = [n for n in named if keys[n] == "title"]
            return Heading(titled[-1] if is_shared and titled else named[0])
        return Heading(paragraph.start)

    def _do_keys_come_first(self) -> bool:
        sides = Counter(gap.side_of(p) for gap in self._inner if (p := gap.named_paragraph()))
        self._keys_touch = sides[Side.UNDER] > sides[Side.ABOVE]
        above, under = self._header.named_paragraph(), self._trailer.named_paragraph()
        if not self._inner:
            texts = self._header.texts(above) if above else []
            return under is None and bool(set(map(naming_key, texts)) - {None, "title", "name"})
        if sides.total() * 2 < len(self._inner) or (under and not above):
            return False
        if above and not under:
            # Or the header names the collection, and only the last level has no key.
            is_near = above == self._header.paragraphs[-1]
            return not self._keys_touch or (is_near and above.stop == len(self._header.lines))
        # With nothing else to go by, only "Title:" has a place that SOK gives it.
        has_titles = any(value_of(_texts(gap.lines), "title") for gap in self._inner)
        undecided = sides[Side.EITHER] if has_titles else -sides[Side.EITHER]
        return sides[Side.ABOVE] > sides[Side.UNDER] + undecided

    def _do_titles_follow(self) -> bool:
        gaps = [*self._inner, self._trailer]
        openings = [gap.lines[n].text for gap in gaps if (n := gap.opening_title()) is not None]
        keyed = sum(1 for gap in gaps if value_of(_texts(gap.lines), "title") is not None)
        if len(openings) < self._half or keyed > self._half:
            return False
        are_comments = sum(1 for text in openings if text[0] == ";") * 2 > len(openings)
        if not are_comments and len(openings) < 2:
            return False
        sides = Counter(map(self._side_of_title, self._inner))
        if sides[Side.ABOVE] >= max(1, sides[Side.UNDER] + sides[Side.EITHER]):
            return False
        has_last = self._trailer.opening_title() is not None
        first = self._heading_of(self._header)
        if first is None or first.title is None:
            return has_last or sides[Side.UNDER] > sides[Side.EITHER]
        # The header's last line is either the first level's title, or a remark on them all.
        if (number := number_in(first.title.text)) is not None:
            return number_in(openings[0]) == number
        if sides[Side.UNDER] > sides[Side.EITHER]:
            return has_last or (are_comments and self._header.lines[-1].text == "")
        touches = self._trailer.opening_title() == 0
        return are_comments and touches and self._header.lines[-1].text == ""

    def _side_of_title(self, gap: Gap) -> Side | None:
        if self._heading_of(gap):
            return gap.side_of(gap.paragraphs[-1])
        return None if gap.opening_title() is None else gap.side_of(gap.paragraphs[0])

    def _lone_line(self, gap: Gap) -> str:
        last = gap.paragraphs[-1]
        text = gap.lines[last[0]].text
        if len(last) > 1 or text[0] == QUOTED or text in self._repeated:
            return ""
        if pair := key_of(text):
            is_apart = gap is self._header or last.start > 0
            return text if is_apart and not _NEVER_A_TITLE.match(pair[0]) else ""
        return text if bare(text) else ""

    def _is_an_odd_title(self, gap: Gap, before: list[str] | None) -> bool:
        """One that looks like a key or like moves, where the file's other titles stand."""
        text = self._lone_line(self._header if before is None else gap)
        if not text or not self._titles_stand_alone:
            return False
        if is_fact(text):
            return bool(self._inner)  # Before a file's only board, a key is the file's own.
        if before is None:
            return True
        label = gap.lines[gap.paragraphs[-2][-1]].text if len(gap.paragraphs) > 1 else ""
        is_a_word = _WORD_OF_MOVES.fullmatch(text) is not None
        return is_a_word and not LABEL.fullmatch(label) and not _solves(before, text)


def _solves(rows: list[str], moves: str) -> bool:
    """Capitals mark pushes, unless all the letters are of one case."""
    has_player = any("@" in row or "+" in row for row in rows)
    solution = as_solution(rows, moves) if has_player else None
    return solution is not None and (solution == moves or moves.isupper() or moves.islower())


def _ends_in_title_and_facts(gap: Gap) -> bool:
    first, *rest = gap.texts(gap.paragraphs[-1])
    is_title = could_be_title(first) and not LABEL.fullmatch(first)
    return is_title and bool(rest) and all(map(is_fact, rest))


def _titled(gap: Gap, lines: range) -> Heading:
    first = gap.lines[lines[0]]
    title = " ".join([bare(first.text), *gap.texts(lines[1:])])
    return Heading(lines.start, Line(first.at, title), lines)


def _texts(lines: list[Line]) -> list[str]:
    return [line.text for line in lines]
