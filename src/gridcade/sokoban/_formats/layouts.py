"""Works out where a level file puts its titles and its "Key: value" lines.

No keyword marks a title, or tells whether a line belongs to the board before it or to the next.
So each place where titles can stand is tried on the whole file, and the best is used for every
level, whatever the words in it. Each key is put above or under its board in the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from gridcade.sokoban._formats.gaps import LEADING_MOVES, Gap, Kind, Mark, Shape, Side, sampled
from gridcade.sokoban._formats.notes import NAMING_KEYS

# Scores for a line as a title: by its kind, and by whether it is nearer its own board or another.
_WORTH = {Kind.NUMBER: 1.2, Kind.NAME: 1.0, Kind.WORDS: 0.9, Kind.SENTENCE: 0.6, Kind.KEY: 1.0}
_LEAST_WORTH, _BONUS, _PENALTY = 0.4, 0.2, -0.9


class Place(NamedTuple):
    """Where a file may put its titles."""

    side: Side
    find: Callable[[Gap], int | None]
    weight: float = 1.0
    is_rare: bool = False  # It counts only if most levels have a title there.


def _lone_line(least: Kind, gap: Gap) -> int | None:
    """Find a single plain line above the board, SOK's title. If it touches, keys may adjoin."""
    lines = gap.from_the_end(1)
    found = gap.marked(lines, Mark.PLAIN, least) or gap.likeliest(lines, Mark.PLAIN)
    if len(found) != 1:
        return None
    title, paragraph = found[0], gap.paragraphs[-1]
    others = {gap.shapes[n] for n in paragraph if n != title}
    if title == paragraph[-1] and others <= {(Kind.FACT, Mark.PLAIN, "")}:
        return title  # Alone, or led in as by "On Monday Ann wrote:".
    return title if paragraph.stop == len(gap.shapes) else None


def _last_line(mark: Mark, gap: Gap) -> int | None:
    found = gap.likeliest(gap.from_the_end(1), mark)
    return max(found, key=lambda n: (gap.shapes[n].kind is Kind.NUMBER, n), default=None)


def _nth_line(mark: Mark, index: int, paragraph: int, gap: Gap) -> int | None:
    found = gap.marked(gap.from_the_end(paragraph), mark)
    is_on_moves = found and gap.after_moves and gap.leaning(found[0]) is Side.UNDER
    return found[max(index, -len(found))] if found and not is_on_moves else None


def _heading(is_one: Callable[[Gap, int], bool], gap: Gap) -> int | None:
    """The last heading that starts a paragraph. Any description may follow it."""
    paragraphs = (gap.from_the_end(n + 1) for n in range(len(gap.paragraphs)))
    return next((lines[0] for lines in paragraphs if lines and is_one(gap, lines[0])), None)


def _is_markdown(gap: Gap, at: int) -> bool:
    return bool(gap.marked(range(at, at + 1), Mark.HEADING)) and gap.shapes[at].kind != Kind.USUAL


def _is_underlined(gap: Gap, at: int) -> bool:
    return gap.is_underlined(at) and gap.distance(at, Side.UNDER) > 0


def _first_under(mark: Mark, gap: Gap) -> int | None:
    """The first line under a board that is not a key, moves, or the name of the moves below it."""
    lines = gap.paragraphs[0] if gap.paragraphs else range(0)
    found = gap.marked(lines, mark)
    at = next((n for n in found if not gap.shapes[n].key), found[0] if found else None)
    if at is None or mark is Mark.REMARK:
        return at
    is_in_place = lines.start == 0 or (len(lines) == 1 and len(gap.paragraphs) == 1)
    is_a_label = gap.shapes[at + 1 : at + 2] == (Shape(Kind.MOVES),)
    return at if is_in_place and not is_a_label else None


_REMARK_UNDER = Place(Side.UNDER, partial(_first_under, Mark.REMARK))
# These also serve for an unusual level, which has nothing in its file's own place.
_COMMON = (
    Place(Side.ABOVE, partial(_last_line, Mark.QUOTED), 1.3),
    Place(Side.ABOVE, partial(_last_line, Mark.HEADING), 1.3),
    Place(Side.ABOVE, partial(_last_line, Mark.REMARK)),
    Place(Side.ABOVE, partial(_lone_line, Kind.SENTENCE)),
    Place(Side.ABOVE, partial(_lone_line, Kind.WORDS), 0.7),
)
# Of two places that explain a file equally well, the earlier is chosen.
_PLACES = (
    *_COMMON,
    Place(Side.ABOVE, partial(_heading, _is_markdown), 1.3),
    Place(Side.ABOVE, partial(_heading, _is_underlined), 1.25),
    Place(Side.ABOVE, partial(_heading, lambda gap, at: gap.shapes[at].kind is Kind.NUMBER), 0.95),
    *(
        Place(Side.ABOVE, partial(_nth_line, mark, index, paragraph), weight, is_rare=True)
        for mark, weight in ((Mark.REMARK, 0.97), (Mark.PLAIN, 0.85))
        for index, paragraph in ((-2, 1), (0, 1), (-1, 1), (0, 2))
    ),
    _REMARK_UNDER,
    Place(Side.UNDER, partial(_first_under, Mark.QUOTED), 1.3),
    Place(Side.UNDER, partial(_first_under, Mark.HEADING), 1.3),
    Place(Side.UNDER, partial(_first_under, Mark.PLAIN), is_rare=True),
)


class _Fit(NamedTuple):
    """How well a place explains a file."""

    score: float
    found: float  # The share of the levels that have any line there.
    sure: float  # The share whose line there could only be a title.
    has_end: bool  # The first level has it above, or the last has it under.
    leans_away: bool  # The lines are usually nearer to the other board.


class Division(NamedTuple):
    """Where a level starts in the gap before it, and its title line in that gap or the next."""

    start: int
    title_above: int | None
    title_under: int | None


class Layout:
    """Where one file puts its titles and its keys."""

    def __init__(self, gaps: list[Gap]) -> None:
        self._gaps = gaps
        self._inner = Counter(gaps[n] for n in sampled(len(gaps)))
        self._levels = self._inner.total() + 1
        counts = Counter(key for gap in self._inner.elements() for key in gap.keys)
        usual = {key for key, count in counts.items() if count * 2 >= self._levels - 1}
        self._keys_above: dict[str, _Fit] = {}
        self._keys_under: set[str] = set()
        for key in sorted(usual if self._inner else NAMING_KEYS, key=lambda key: key != "title"):
            self._place_key(key)
        # Where keys give the titles, other lines need no explaining.
        self._names_above = self._keys_above.keys() & set(NAMING_KEYS) - {"id"}
        places = _COMMON if self._names_above or counts["title"] * 2 > self._levels else _PLACES
        fits = {place: self._fit(place) for place in places}
        self._place, self._best_fit = max(fits.items(), key=lambda pair: round(pair[1].score, 6))

    def divisions(self) -> Iterator[Division]:
        """Yield, for each level, where it starts and which line is its title."""
        divide, taken = cache(self._divide), None
        for before, after in zip(self._gaps, self._gaps[1:], strict=False):
            yield (division := divide(before, after, taken))
            taken = division.title_under

    def _fit(self, place: Place) -> _Fit:
        score, found, sure, near, away, distances = 0.0, 0, 0, 0, 0, Counter({0: 0})
        best = Kind.BLANK  # The kind of the line there that is most like a title.
        for gap, count in self._inner.items():
            if (at := place.find(gap)) is not None:
                best = max(best, gap.shapes[at].kind)
                score += count * _worth(place, gap, at)
                found, sure = found + count, sure + count * gap.is_sure(at)
                near += count * (gap.leaning(at) is place.side)
                away += count * (gap.leaning(at) not in (place.side, None))
                distances[gap.distance(at, place.side)] += count
        nearness = _BONUS * near + _PENALTY * away
        end = self._gaps[0 if place.side is Side.ABOVE else -1]
        if (at := place.find(end)) is not None:
            is_usual = end.distance(at, place.side) == distances.most_common(1)[0][0]
            score += _worth(place, end, at) * (1 if is_usual else 0.85)
            found, sure = found + 1, sure + end.is_sure(at)
            # A remark at the top may be on the whole file, but a number or a name starts a series.
            kind, mark, _ = end.shapes[at]
            best = max(best, kind)
            is_a_name = kind > Kind.FACT and mark is not Mark.REMARK and len(end.paragraph(at)) == 1
            is_a_start = is_a_name or kind is Kind.NUMBER
            is_unrivalled = all(shape.kind <= Kind.KEY for shape in self._gaps[-1].shapes)
            if is_unrivalled and is_usual and is_a_start and found == self._levels:
                nearness = _BONUS * (near + away) - 0.01 * bool(away)
        # One name is enough if all levels have some line there, or half do and the last is one.
        is_at_the_end = at is not None and end.leaning(at) is Side.UNDER
        least = self._levels / 2 if is_at_the_end else self._levels
        is_shown = found * 2 > self._levels if sure > 1 else best >= Kind.NAME and found >= least
        is_believed = is_shown or not place.is_rare
        score = score + nearness if is_believed and (sure or end.is_header) else 0
        leans_away = away > max(near, sure / 2)
        return _Fit(score, found / self._levels, sure / self._levels, at is not None, leans_away)

    def _place_key(self, key: str) -> None:
        """Decide if a key stands above or under its board. Under is the default, as in SOK."""
        above = self._fit(Place(Side.ABOVE, lambda gap: gap.last_key(key)))
        under = self._fit(Place(Side.UNDER, lambda gap: gap.keys.get(key, [None])[0]))
        lead, header = round(above.score - under.score, 6), self._gaps[0]
        first = header.last_key(key)
        if not self._inner:  # Apart from a file's only board, these name the file.
            is_the_files = key in ("title", "name") and "collection" not in header.keys
            is_apart = first is None or (is_the_files and header.distance(first, Side.ABOVE) > 0)
            is_above = not (is_apart or under.has_end)
        elif key in NAMING_KEYS:
            is_above = lead > 0 or (lead == 0 and key != "title" and not self._keys_under)
        else:
            is_beside = first in header.from_the_end(1) and "title" not in self._keys_under
            is_regular = above.found == 1 and (self._levels > 2 or not above.leans_away)
            is_above = lead > 0 and (is_beside or is_regular)
        if is_above:
            self._keys_above[key] = above
        elif lead < 0 or key in NAMING_KEYS:
            self._keys_under.add(key)

    def _divide(self, before: Gap, after: Gap, taken: int | None) -> Division:
        """Find one level's start and title. Line `taken` of `before` is the last level's title."""
        names = self._names_above
        has_key = bool(names & before.keys.keys()) if names else "title" in after.keys
        above, under = self._title_above(before, has_key), None
        if taken is not None and above in before.paragraph(taken):
            above = None
        if self._place.side is Side.UNDER and not has_key:
            under = self._title(self._place, after)
        if under is not None and not _leans_wrong(after, under, Side.UNDER, self._best_fit):
            above = None
        else:
            under = None if above is not None or has_key else self._stray_title(after)
        return Division(self._start(before, above, taken), above, under)

    def _title(self, place: Place, gap: Gap) -> int | None:
        """Find the title at `place`. A doubtful line counts only where other titles stand."""
        at, fit = place.find(gap), self._best_fit
        if at is None or gap.is_sure(at):
            return at
        if place is not self._place or self._levels == 1 or fit.found <= 0.5:
            return None
        kind, mark, _ = gap.shapes[at]
        if mark is Mark.PLAIN and _leans_wrong(gap, at, place.side, fit):
            return None
        is_a_series = kind is Kind.DOUBTFUL and len(gap.paragraph(at)) == 1 and fit.has_end
        return at if is_a_series or fit.sure >= 0.25 else None

    def _title_above(self, gap: Gap, has_key: bool = False) -> int | None:
        places = (self._place, *_COMMON) if self._place.side is Side.ABOVE else _COMMON
        at = next((at for place in places if (at := self._title(place, gap)) is not None), None)
        if at is None:
            return None
        is_prose = gap.shapes[at].kind is Kind.SENTENCE
        is_a_note = has_key or (is_prose and not self._best_fit.leans_away)
        if gap.leaning(at) is Side.UNDER and (is_a_note or self._place.side is Side.UNDER):
            return None
        is_odd = gap.is_header and (self._best_fit.found <= 0.5 or self._levels == 1)
        if is_odd and is_prose and len(gap.paragraph(at)) > 1:
            return None
        return None if has_key and (is_odd or not gap.is_sure(at)) else at

    def _stray_title(self, gap: Gap) -> int | None:
        """Find a remark right under an untitled board, unless it is the next board's title."""
        at = self._title(_REMARK_UNDER, gap)
        if at is None or gap.distance(at, Side.UNDER) > 0:
            return None
        is_free = gap.is_last or self._title_above(gap) not in gap.paragraph(at)
        return at if is_free or _leans_wrong(gap, at, Side.ABOVE, self._best_fit) else None

    def _first_own_line(self, gap: Gap, title: int | None) -> int:
        """The first line in the gap that is the next board's title, key or moves."""
        own = [len(gap.shapes) if title is None else title, *gap.keys.get(LEADING_MOVES, [])[:1]]
        for key in gap.keys.keys() & self._keys_above.keys():
            at = gap.last_key(key)
            if at is not None and not _leans_wrong(gap, at, Side.ABOVE, self._keys_above[key]):
                own.append(at)
        return min(own)

    def _start(self, gap: Gap, title: int | None, taken: int | None) -> int:
        """Where the lines begin that belong to the next board."""
        first, end = self._first_own_line(gap, title), len(gap.shapes)
        if first == end and (gap.is_header or not gap.paragraphs or gap.paragraphs[-1].stop < end):
            return end
        start = gap.paragraph(first).start
        if gap.is_header:  # The first level has no more lines before its title than the others.
            titles = {each: self._title_above(each) for each in self._inner}
            leads = (self._first_own_line(*p) - self._start(*p, None) for p in titles.items())
            most = max(leads, default=0)
            is_keyed = gap.shapes[first].key in self._names_above
            if not is_keyed and (start == gap.paragraphs[0].start or (self._inner and not most)):
                start = max(start, first - most)
            others = gap.keys.get("collection", []) + gap.keys.get("title", [])[:-1]
        else:  # The whole paragraph goes along, unless it began as the other board's.
            others = [at[0] for key, at in gap.keys.items() if key in self._keys_under]
            others += 0, gap.after_moves - 1, taken or 0
        start = first if any(start <= at < first for at in others) else start
        return start if taken is None else max(start, taken + 1)


def _leans_wrong(gap: Gap, at: int, side: Side, fit: _Fit) -> bool:
    """Whether the line is nearer to the other board, in a file where such lines are not."""
    return gap.leaning(at) not in (side, None) and not fit.leans_away


def _worth(place: Place, gap: Gap, at: int) -> float:
    worth = place.weight * _WORTH.get(gap.shapes[at].kind, _LEAST_WORTH)
    if gap.shapes[at].kind is Kind.KEY:
        return worth
    if gap.is_header and (Kind.BLANK, Mark.PLAIN, "") in gap.shapes[at : gap.paragraphs[-1].start]:
        return worth * 0.68  # It may well be the title of the whole file.
    if place.side is Side.UNDER and not gap.is_last:
        rivals = {each.find(gap) for each in _COMMON} - {None, *gap.paragraph(at)}
        return worth * 0.6 if rivals else worth
    return worth
