"""Classifying the lines between two boards, which are called a gap.

Each line gets a shape, such as a key or a number. Layouts see only the shapes, never the words.
A layout (see `layouts`) is a guess at where a file puts its titles, such as above each board.
"""

import re
from bisect import bisect
from collections import Counter
from enum import IntEnum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

from gridcade.sokoban._formats import notes
from gridcade.sokoban._formats.notes import LABEL, MOVES, Line, bare, key_of
from gridcade.sokoban._formats.rows import other_game
from gridcade.sokoban._formats.snapshots import has_solution, is_played_so, moves_in_name

LEADING_MOVES = "(moves)"  # The key of moves that stand above their board.
_FAR = 1000  # The distance to a board that is beyond other text, or is not there.
_MOST_SAMPLED = 500  # Gaps, spread evenly over a large file.
_END_LINES = 1000  # Lines at each end of a gap. Those between them are not looked at.
_MOST_REPLAYED = 50  # Lines of one gap.
_LONGEST_WORD = 12  # Moves that are longer are no title.
_LONG_LINE = 60
_UNDER_A_TITLE = ("", "author", "solution")  # Other keys after a word show that it is moves.
_KNOWN_KEY = re.compile(
    r"title|author|collection|comment|copyright|date|description|e-?mail|game|note|solver|url|view"
    r"|(best )?(solution|save|snapshot)|https?|difficulty|home|web|moves|pushes|caption"
    r"|(name|level|maze|puzzle|stage|id)$"
)
_PLAIN_WORDS = re.compile(r"([^\W\d_])(?!\1)[lurdLURD]*+[^\W\d_][\w ]*+")
_CREDIT = re.compile(r"(?i)(?:by|copyright)\s|\(c\)|©")
_RULER = re.compile(r"(?i)a ?b ?c ?d ?e|(?:0 ?)?1 ?2 ?3 ?4 ?5")  # Above a board's columns.
_NUMBER = re.compile(r"(?i)(?:level|maze|puzzle|stage|no\.?)\s*+#?[0-9]|#?[0-9]++(?:$|[.)] )")


class Kind(IntEnum):
    """What a line is, from the least like a title to the most."""

    BLANK = auto()
    RULE = auto()
    MOVES = auto()  # Or their label.
    KEY = auto()  # "Author: Ann", a key that most levels have, or a line of a comment block.
    FACT = auto()  # "Date: today" or "By Ann", which is a title only among other titles.
    DOUBTFUL = auto()  # "World: One", "Dull" or "?".
    USUAL = auto()  # Most levels have this very line.
    SENTENCE = auto()
    WORDS = auto()
    NAME = auto()  # It does not start with a small letter.
    NUMBER = auto()  # "12", "Level 12" or "12. The End".


class Mark(IntEnum):
    """How a line is set off, from the least clearly as a title to the most."""

    PLAIN = auto()
    REMARK = auto()
    QUOTED = auto()
    HEADING = auto()


class Side(IntEnum):
    """Where a line stands in relation to its board."""

    ABOVE = auto()  # The board that follows.
    UNDER = auto()  # The board before.


class Shape(NamedTuple):
    """A line without its words: its kind, how it is marked, and its key if it has one."""

    kind: Kind
    mark: Mark = Mark.PLAIN
    key: str = ""  # For moves, "solution" if the line has their label.


_BLANK, _NUMBERED_REMARK = Shape(Kind.BLANK), Shape(Kind.NUMBER, Mark.REMARK)
_NUMBERED_GAP = [_BLANK, _NUMBERED_REMARK]
_LEADING = Shape(Kind.KEY, key=LEADING_MOVES)
_MOVES, _LABELLED = Shape(Kind.MOVES), Shape(Kind.MOVES, key="solution")


class Gap:
    """The shapes between two boards, or those of the header or of the end of the file."""

    def __init__(self, shapes: tuple[Shape, ...], is_header: bool, is_last: bool) -> None:
        self.shapes, self.is_header, self.is_last = shapes, is_header, is_last
        runs = groupby(range(len(shapes)), lambda n: shapes[n].kind > Kind.RULE)
        texts = (list(run) for is_text, run in runs if is_text)
        self.paragraphs = [range(text[0], text[-1] + 1) for text in texts]
        moves = [n for n, shape in enumerate(shapes) if shape.kind is Kind.MOVES]
        # Moves belong to the board before them, and so does all that stands between.
        self.after_moves = moves[-1] + 1 if moves else 0
        self.keys: dict[str, list[int]] = {}
        for position, shape in enumerate(shapes):
            if shape.key:
                self.keys.setdefault(shape.key, []).append(position)

    def paragraph(self, position: int) -> range:
        return self.paragraphs[bisect(self.paragraphs, position, key=lambda p: p.start) - 1]

    def from_the_end(self, count: int) -> range:
        """The last paragraph, or one before it, without what belongs to the board before."""
        lines = self.paragraphs[-count] if count <= len(self.paragraphs) else range(0)
        is_taken = count > 1 and lines.start == 0 and not self.is_header
        return range(0) if is_taken else range(max(lines.start, self.after_moves), lines.stop)

    def marked(self, lines: range, mark: Mark, least: Kind = Kind.FACT) -> list[int]:
        return [n for n in lines if self.shapes[n].mark is mark and self.shapes[n].kind >= least]

    def likeliest(self, lines: range, mark: Mark) -> list[int]:
        """The lines with `mark` that are most like titles, or else the first doubtful one."""
        tiers = (self.marked(lines, mark, least) for least in (Kind.SENTENCE, Kind.USUAL))
        return next(filter(None, tiers), self.marked(lines, mark)[:1])

    def last_key(self, key: str) -> int | None:
        """The last line with that key, unless it belongs to the board before or to the file."""
        at = self.keys.get(key, [-1])[-1]
        if at < self.after_moves:
            return None
        is_the_files = self.is_header and self.keys.get("collection", [-1])[0] in self.paragraph(at)
        return None if is_the_files and self.distance(at, Side.ABOVE) > 0 else at

    def is_sure(self, at: int) -> bool:
        return self.shapes[at].kind not in (Kind.FACT, Kind.DOUBTFUL)

    def is_underlined(self, at: int) -> bool:
        is_ruled = self.shapes[at + 1 : at + 2] == (Shape(Kind.RULE),)
        return is_ruled and bool(self.marked(range(at, at + 1), Mark.PLAIN))

    def distance(self, at: int, side: Side) -> int:
        """Count the empty lines and rules between a line's paragraph and the board at `side`."""
        lines = self.paragraph(at)
        if side is Side.UNDER:
            return _FAR if self.is_header or lines != self.paragraphs[0] else lines.start
        is_far = self.is_last or lines != self.paragraphs[-1]
        return _FAR if is_far else len(self.shapes) - lines.stop - self.is_underlined(lines[-1])

    def leaning(self, at: int) -> Side | None:
        """Return whether a line stands nearer above the next board or under the last."""
        above, under = self.distance(at, Side.ABOVE), self.distance(at, Side.UNDER)
        if self.paragraph(at).start < self.after_moves and above > 0:
            return Side.UNDER
        if above == under or (above == _FAR and under > 0):
            return None
        return Side.ABOVE if above < under else Side.UNDER


def shape_of(text: str) -> Shape:
    """What a line is, judged without the rest of its file."""
    if text.startswith(notes.IN_BLOCK):
        return Shape(Kind.KEY, key="comment")
    if _PLAIN_WORDS.fullmatch(text):  # As most titles are, which saves the questions below.
        return Shape(_kind_of_words(text, Mark.PLAIN))
    if MOVES.fullmatch(text.strip("`")):
        is_a_word = len(text) <= _LONGEST_WORD and set(text).isdisjoint("`*[")
        return Shape(Kind.DOUBTFUL if is_a_word else Kind.MOVES)
    if notes.is_rule(text):
        return Shape(Kind.RULE)
    if notes.labelled_moves(text):
        return _LABELLED
    words, mark = bare(text), Mark.REMARK
    if not text.startswith(notes.REMARKS):
        mark = Mark.PLAIN if words == text else Mark.HEADING if text[0] == "#" else Mark.QUOTED
    pair = key_of(text)
    # "Chapter 2: The Maze" and "## World: One" have no key.
    is_a_title = pair and (pair[0][-1].isdigit() or mark is Mark.HEADING)
    if pair and (not is_a_title or LABEL.match(pair[0]) or _KNOWN_KEY.fullmatch(pair[0])):
        if set(text).isdisjoint(":：="):  # Such as "; COMMENT SORTIR", unless most levels have it.
            return Shape(Kind.NAME if text.isupper() else Kind.FACT, mark, pair[0].upper())
        if pair[0] in ("title", "author", "collection") or other_game(pair[1]):
            return Shape(Kind.KEY, mark, pair[0])
        return Shape(Kind.FACT if _KNOWN_KEY.match(pair[0]) else Kind.DOUBTFUL, mark, pair[0])
    return Shape(_kind_of_words(words, mark), mark)


def _kind_of_words(words: str, mark: Mark) -> Kind:
    if mark is Mark.PLAIN and _RULER.match(words):
        return Kind.FACT
    if _NUMBER.match(words):
        return Kind.NUMBER
    is_long = words.count(" ") > 1
    if mark <= Mark.REMARK and (_CREDIT.match(words) or (is_long and words.endswith(":"))):
        return Kind.FACT
    if mark == Mark.PLAIN and not any(map(str.isalnum, words)):
        return Kind.DOUBTFUL
    if len(words) > _LONG_LINE or (is_long and words[-1] in ".!?") or words.endswith("。"):
        return Kind.SENTENCE
    return Kind.WORDS if words[:1].islower() else Kind.NAME


def gaps_of(texts: list[list[Line]], boards: list[list[str]]) -> list[Gap]:
    """Classify the header and the lines after each board. Equal gaps share one object."""
    classifier, gap = _Classifier(texts, boards), cache(Gap)
    return [gap(classifier.shapes(n), n == 0, n == len(boards)) for n in range(len(texts))]


def sampled(count: int) -> range:
    """Return the indexes of an even sample of the gaps that lie between two boards."""
    return range(1, count - 1, 1 + count // _MOST_SAMPLED)


class _Classifier:
    """Gives lines their shapes, in the light of the rest of their file."""

    def __init__(self, texts: list[list[Line]], boards: list[list[str]]) -> None:
        self._texts, self._boards = texts, boards
        ends = (texts[n][:_END_LINES] + texts[n][-_END_LINES:] for n in sampled(len(texts)))
        sample = [{line.text for line in lines if line.text} for lines in ends]
        half = max(1, (len(sample) + 1) / 2)  # What is in more gaps than this is "usual".
        keys = Counter(key for gap in sample for key in {shape_of(text).key for text in gap})
        self._usual_keys = {key for key, count in keys.items() if key and count > half}
        lines = Counter(text for gap in sample for text in gap)
        self._usual = {text: _usual_shape(text) for text, count in lines.items() if count > half}
        self._usual[""] = _BLANK
        ends_in_moves = len(boards) > 1 and has_solution(texts[-1][:_END_LINES], boards[-1])
        self._moves_lead = not ends_in_moves and has_solution(texts[0], boards[0])

    def shapes(self, number: int) -> tuple[Shape, ...]:
        lines = self._texts[number]
        if len(lines) > 2 * _END_LINES:
            skipped = [notes.EMPTY_LINE] * (len(lines) - 2 * _END_LINES)
            lines = lines[:_END_LINES] + skipped + lines[-_END_LINES:]
        shapes = [self._usual.get(text) or self._shape(text) for _, text in lines]
        if shapes != _NUMBERED_GAP:  # The largest files have nothing else.
            self._mark_moves(number, shapes)
        return tuple(shapes)

    def _shape(self, text: str) -> Shape:
        if text[0] == ";" and text[1:].lstrip().isdigit():
            return _NUMBERED_REMARK
        shape = shape_of(text)
        if shape.key in self._usual_keys and (shape.kind is Kind.FACT or shape.key.isupper()):
            return Shape(Kind.KEY, shape.mark, shape.key.lower())
        return shape

    def _mark_moves(self, number: int, shapes: list[Shape]) -> None:
        """Decide which doubtful lines are moves, by their neighbours and by playing them."""
        lines, last, replays = self._texts[number], None, 0
        boards = self._boards[max(number - 1, 0) : number + self._moves_lead]
        for position, (_, text) in enumerate(lines):
            shape = shapes[position]
            if shape.kind <= Kind.RULE:
                continue
            is_word = shape == (Kind.DOUBTFUL, Mark.PLAIN, "") and MOVES.fullmatch(text)
            is_noted = any(n.key not in _UNDER_A_TITLE for n in shapes[position + 1 : position + 2])
            is_bare = is_word or shape == _MOVES
            # A word is likely to be moves under their name, under other moves or under a full line.
            above = position - 1
            goes_on = last == above and (not shapes[last].key or len(lines[last].text) > _LONG_LINE)
            label = "" if last is None or shapes[last] == _LABELLED else lines[last].text
            if is_bare and last is not None and LABEL.fullmatch(label.strip(";/#* ")):
                shapes[last], shapes[position] = _LABELLED, _MOVES
            elif is_word and not lines[-1].text and (is_noted or goes_on):
                shapes[position] = _MOVES
            elif shape.kind > Kind.MOVES and (moves := moves_in_name(text)):
                replays += 1
                if replays <= _MOST_REPLAYED and any(is_played_so(b, moves) for b in boards):
                    shapes[position] = _MOVES if is_word else _LABELLED
            last = position
            is_a_name = shape.mark is Mark.QUOTED and position > 0
            if is_a_name and notes.NUMBER_AND_NAME.match(f"{lines[above].text}\n{text}"):
                shapes[position] = Shape(Kind.KEY)  # It is a part of the line before.
        if self._moves_lead:  # Moves above their board are placed as a key is.
            shapes[:] = (_LEADING if shape.kind is Kind.MOVES else shape for shape in shapes)


def _usual_shape(text: str) -> Shape:
    """The shape of a line that most gaps have, which makes it less likely to be a title."""
    shape = shape_of(text)
    if not any(map(str.isalnum, text)) and shape.kind is not Kind.KEY:
        return Shape(Kind.RULE)
    if shape.kind is Kind.FACT or (shape.key and shape.kind is not Kind.MOVES):
        return Shape(Kind.KEY, shape.mark, shape.key.lower())
    return shape._replace(kind=Kind.USUAL) if shape.kind > Kind.USUAL else shape
