"""Where a file puts its titles. No keyword marks one, so each file's own habits decide.

They are judged from the whole file, so that one odd level does not change how the rest are read.
"""

import re
from collections import Counter
from typing import NamedTuple

from gridcade.sokoban._formats.gaps import Gap, Side, naming_key, number_in
from gridcade.sokoban._formats.headings import (
    ends_in_prose,
    ends_in_title_and_facts,
    marked_heading,
    plain_heading,
)
from gridcade.sokoban._formats.notes import QUOTED, Line, bare, has_title_key, is_remark, key_of

_MOST_JUDGED = 500  # Gaps, spread evenly over a large file.
_NEVER_A_TITLE = re.compile(
    r"title|author|collection|comment|copyright|date|description|e-?mail|game|note|solver|url|view"
    r"|(best )?(solution|save|snapshot)|https?|difficulty|home|web|chapter$|lesson$"
)


class Habits(NamedTuple):
    has_one_level: bool
    repeated: frozenset[str]  # Lines that most levels have.
    keys_come_first: bool  # "Title:" and its fellows stand above their board.
    keys_touch: bool  # They stand closer to the board before them.
    titles_are_marked: bool  # As headings, by underlining or by a number.
    titles_follow: bool  # They stand under their board.
    titles_touch: bool  # They stand above their board, but touch the one before.
    titles_stand_alone: bool
    facts_follow_titles: bool


class _Sample(NamedTuple):
    """The gaps that a file is judged by."""

    header: Gap
    inner: list[Gap]
    trailer: Gap
    half: float  # Of the levels.
    repeated: frozenset[str]

    def before_boards(self) -> list[Gap]:
        return [gap for gap in (self.header, *self.inner) if gap.paragraphs]


def habits_of(texts: list[list[Line]]) -> Habits:
    """`texts` has the lines before the first board, and then those after each board."""
    sample = _sample(texts)
    key_sides = Counter(gap.side_of(p) for gap in sample.inner if (p := gap.named_paragraph()))
    keys_come_first = _do_keys_come_first(sample, key_sides)
    are_marked = _are_titles_marked(sample)
    titles_follow = not (keys_come_first or are_marked) and _do_titles_follow(sample)
    with_facts = list(filter(ends_in_title_and_facts, sample.before_boards()))
    return Habits(
        has_one_level=not sample.inner,
        repeated=sample.repeated,
        keys_come_first=keys_come_first,
        keys_touch=key_sides[Side.UNDER] > key_sides[Side.ABOVE],
        titles_are_marked=are_marked,
        titles_follow=titles_follow,
        titles_touch=not titles_follow and _do_titles_touch(sample),
        titles_stand_alone=_do_titles_stand_alone(sample),
        facts_follow_titles=len(with_facts) > max(1, sample.half),
    )


def lone_line(gap: Gap, repeated: frozenset[str], is_header: bool) -> str:
    """The gap's last line, if it stands by itself as a title would."""
    last = gap.paragraphs[-1]
    text = gap.lines[last[0]].text
    if len(last) > 1 or text[0] == QUOTED or text in repeated:
        return ""
    if pair := key_of(text):
        is_apart = is_header or last.start > 0
        return text if is_apart and not _NEVER_A_TITLE.match(pair[0]) else ""
    return text if bare(text) else ""


def _sample(texts: list[list[Line]]) -> _Sample:
    step = 1 + len(texts) // _MOST_JUDGED
    inner = [Gap(lines) for lines in texts[1:-1:step]]
    half = (len(inner) + 1) / 2
    counts = Counter(line.text for gap in inner for line in set(gap.lines))
    repeated = frozenset(text for text, count in counts.items() if count > max(1, half))
    return _Sample(Gap(texts[0]), inner, Gap(texts[-1]), half, repeated)


def _do_keys_come_first(sample: _Sample, sides: Counter[Side]) -> bool:
    header = sample.header
    above, under = header.named_paragraph(), sample.trailer.named_paragraph()
    if not sample.inner:
        keys = set(map(naming_key, header.texts(above))) if above else set()
        return under is None and bool(keys - {None, "title", "name"})
    if sides.total() * 2 < len(sample.inner) or (under and not above):
        return False
    if above and not under:
        # Or the header names the collection, and only the last level has no key.
        touches_its_board = above.stop == len(header.lines)
        return touches_its_board or sides[Side.UNDER] <= sides[Side.ABOVE]
    # With nothing else to go by, only "Title:" has a place that SOK gives it.
    if any(has_title_key(gap.lines) for gap in sample.inner):
        return sides[Side.ABOVE] > sides[Side.UNDER] + sides[Side.EITHER]
    return sides[Side.ABOVE] + sides[Side.EITHER] > sides[Side.UNDER]


def _are_titles_marked(sample: _Sample) -> bool:
    first = marked_heading(sample.header, sample.repeated)
    if not sample.inner:
        return first is not None and ends_in_prose(sample.header)
    headings = filter(None, (marked_heading(gap, sample.repeated) for gap in sample.inner))
    if first:
        return 1 + len(list(headings)) > sample.half
    # One that touches the board before it may well be that board's.
    return len([heading for heading in headings if heading.start > 0]) > sample.half


def _do_titles_touch(sample: _Sample) -> bool:
    sides = Counter(gap.side_of(gap.paragraphs[-1]) for gap in sample.inner if gap.paragraphs)
    return sides[Side.UNDER] * 2 > len(sample.inner)


def _do_titles_stand_alone(sample: _Sample) -> bool:
    gaps = sample.before_boards()
    alone = [gap for gap in gaps if lone_line(gap, sample.repeated, gap is sample.header)]
    if len(alone) == sample.half:
        return plain_heading(sample.header, sample.repeated) is not None
    return len(alone) > sample.half


def _do_titles_follow(sample: _Sample) -> bool:
    gaps = [*sample.inner, sample.trailer]
    openings = [gap.lines[n].text for gap in gaps if (n := gap.opening_title()) is not None]
    keyed = [gap for gap in gaps if has_title_key(gap.lines)]
    if len(openings) < sample.half or len(keyed) > sample.half:
        return False
    if len(openings) < 2 and not _are_mostly_remarks(openings):
        return False
    sides = Counter(_side_of_title(gap, sample.repeated) for gap in sample.inner)
    if sides[Side.ABOVE] >= max(1, sides[Side.UNDER] + sides[Side.EITHER]):
        return False
    return _do_the_ends_agree(sample, openings, sides[Side.UNDER] > sides[Side.EITHER])


def _do_the_ends_agree(sample: _Sample, openings: list[str], keep_close: bool) -> bool:
    """Where titles follow, the last board has one under it, and the first has none above it."""
    last = sample.trailer.opening_title()
    first = plain_heading(sample.header, sample.repeated)
    if first is None or first.title is None:
        return last is not None or keep_close
    # The header's last line is either the first level's title, or a remark on them all.
    if (number := number_in(first.title.text)) is not None:
        return number_in(openings[0]) == number
    is_on_them_all = _are_mostly_remarks(openings) and sample.header.lines[-1].text == ""
    if keep_close:
        return last is not None or is_on_them_all
    return last == 0 and is_on_them_all


def _side_of_title(gap: Gap, repeated: frozenset[str]) -> Side | None:
    if plain_heading(gap, repeated):
        return gap.side_of(gap.paragraphs[-1])
    return None if gap.opening_title() is None else gap.side_of(gap.paragraphs[0])


def _are_mostly_remarks(texts: list[str]) -> bool:
    return len(list(filter(is_remark, texts))) * 2 > len(texts)
