"""Which lines are a level's title, given the habits of its file."""

import re

from gridcade.sokoban._formats.gaps import Gap, Side, is_fact, naming_key
from gridcade.sokoban._formats.habits import Habits, lone_line
from gridcade.sokoban._formats.headings import (
    Heading,
    ends_in_title_and_facts,
    marked_heading,
    plain_heading,
    titled,
)
from gridcade.sokoban._formats.loose_moves import loose_moves, solves
from gridcade.sokoban._formats.notes import LABEL, Line, bare, has_title_key, is_remark, value_of
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import as_solution

_WORD_OF_MOVES = re.compile(r"(?:[LURD][lurd]{1,9}|[LURD]{1,10}|[lurd]{3,10})(?: [0-9]+)?")
_NUMBER = re.compile(r"; *+([0-9]++)")


def heading_in(
    lines: list[Line], habits: Habits, before: list[str] | None, after: list[Line]
) -> Heading | None:
    """`before` is the board before `lines`, if any, and `after` is the next board's text."""
    if heading := _number_above(lines, habits):
        return heading
    gap = Gap(lines)
    if not gap.paragraphs:
        return None
    is_header = before is None
    if heading := _keys_above(gap, habits, is_header):
        return heading
    if heading := _marked_title(gap, habits, is_header, after):
        return heading
    if habits.titles_follow and Gap(after).opening_title() is not None:
        return None
    if not is_header and _stays_with_the_board_before(gap, habits):
        return None
    heading = plain_heading(gap, habits.repeated) or _title_with_facts(gap, habits, is_header)
    if heading is None and _is_an_odd_title(gap, habits, before) and not has_title_key(after):
        heading = titled(gap, gap.paragraphs[-1])
    if heading and before and _is_a_solution(gap.lines[heading.start].text, before):
        return None
    return heading


def take_title_under(under: list[Line], habits: Habits, rows: list[str]) -> Line | None:
    """In a file with titles above, it has to be a remark that touches its board."""
    position = Gap(under).opening_title()
    if position is None or not (habits.titles_follow or is_remark(under[0].text)):
        return None
    if _is_a_solution(under[position].text, rows):
        return None
    line = under.pop(position)
    return Line(line.at, bare(line.text))


def _number_above(lines: list[Line], habits: Habits) -> Heading | None:
    """A short cut for the largest files, which have a blank line and "; 12" between boards."""
    if len(lines) != 2 or lines[0].text or habits.titles_follow:
        return None
    number = _NUMBER.fullmatch(lines[1].text)
    return Heading(1, Line(lines[1].at, number[1]), range(1, 2)) if number else None


def _keys_above(gap: Gap, habits: Habits, is_header: bool) -> Heading | None:
    """Some files put "Title:" and its fellows above a board, and not below as SOK has it."""
    if not habits.keys_come_first:
        return None if is_header or len(gap.paragraphs) == 1 else _second_title_key(gap)
    if (paragraph := gap.named_paragraph()) is None:
        return None
    if not is_header and not habits.keys_touch and gap.side_of(paragraph) is Side.UNDER:
        return Heading(paragraph.start) if paragraph.start else None
    texts = gap.texts(paragraph)
    named = [n for n in paragraph if naming_key(gap.lines[n].text)]
    title_keys = [n for n in named if naming_key(gap.lines[n].text) == "title"]
    names_the_collection = len(title_keys) > 1 or value_of(texts, "collection") is not None
    if names_the_collection:
        return Heading(title_keys[-1] if title_keys else named[0])
    touches_the_board_before = paragraph.start == 0 and not is_header
    if touches_the_board_before or not is_fact(texts[0]):
        return Heading(named[0])
    return Heading(paragraph.start)


def _second_title_key(gap: Gap) -> Heading | None:
    """An odd level: the board before has had its title, and another touches the next board."""
    paragraph = gap.named_paragraph()
    if (
        paragraph
        and paragraph.stop == len(gap.lines)
        and has_title_key(gap.lines[: paragraph.start])
    ):
        return Heading(paragraph.start)
    return None


def _marked_title(gap: Gap, habits: Habits, is_header: bool, after: list[Line]) -> Heading | None:
    """Where it is not the habit, such a title and its description have to touch their board."""
    last = gap.paragraphs[-1]
    if habits.titles_are_marked:
        heading = marked_heading(gap, habits.repeated)
    elif len(last) > 1 and last.stop == len(gap.lines) and (is_header or last.start > 0):
        heading = marked_heading(gap, habits.repeated)
        if habits.titles_follow or (heading and heading.start != last.start):
            return None
    else:
        return None
    return None if is_header and has_title_key(after) else heading


def _stays_with_the_board_before(gap: Gap, habits: Habits) -> bool:
    last = gap.paragraphs[-1]
    side = gap.side_of(last)
    if side is Side.ABOVE:
        return False
    if habits.titles_follow:
        return True
    return side is Side.UNDER and is_remark(gap.lines[last[-1]].text) and not habits.titles_touch


def _title_with_facts(gap: Gap, habits: Habits, is_header: bool) -> Heading | None:
    last = gap.paragraphs[-1]
    touches_its_board = not is_header and last.stop == len(gap.lines)
    if (habits.facts_follow_titles or touches_its_board) and ends_in_title_and_facts(gap):
        return titled(gap, last[:1])
    return None


def _is_an_odd_title(gap: Gap, habits: Habits, before: list[str] | None) -> bool:
    """One that looks like a key or like moves, where the file's other titles stand."""
    text = lone_line(gap, habits.repeated, is_header=before is None)
    if not text or not habits.titles_stand_alone:
        return False
    if is_fact(text):
        return not habits.has_one_level  # Before a file's only board, a key is the file's own.
    if before is None:
        return True
    label = gap.lines[gap.paragraphs[-2][-1]].text if len(gap.paragraphs) > 1 else ""
    is_a_word = _WORD_OF_MOVES.fullmatch(text) is not None
    return is_a_word and not LABEL.fullmatch(label) and not _is_a_solving_word(text, before)


def _is_a_solving_word(word: str, rows: list[str]) -> bool:
    """Capitals mark pushes, unless all the letters are of one case."""
    has_player = any("@" in row or "+" in row for row in rows)
    solution = as_solution(rows, word) if has_player else None
    return solution is not None and (solution == word or word.isupper() or word.islower())


def _is_a_solution(text: str, rows: list[str]) -> bool:
    """Such as "Best = rRR". In "Part 2: Dull" the capital shows a word, even if it solves."""
    loose = loose_moves(text)
    if loose is None or (len(loose.moves) > 1 and loose.moves.istitle() and loose.moves.isalpha()):
        return False
    if not loose.label and "," not in loose.moves:
        return False  # Such as "; R", or "L 2".
    return solves(Level(tuple(rows)), loose.moves)
