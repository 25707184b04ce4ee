"""Maps: a field's obstacles, starts, portals and foods, and their text files."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.files import CONTENT, MB, StrPath, check_path, read_text, split_lines
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import later, tr, trn
from gridcade.snake._foreign_maps import Rows, nibbles_rows, nsnake_rows

MIN_SIDE = 2
STARTS = {"^": Direction.UP, ">": Direction.RIGHT, "v": Direction.DOWN, "<": Direction.LEFT}
_LEGEND = later(
    "use # for an obstacle, . or a space for ground, ^ > v < for a start, * for food, "
    "and a digit twice for a pair of portals"
)
MOST_PORTALS = 10
FOREIGN_SUFFIXES = (".nsnake", ".gnl")


class LegendError(GridcadeError):
    """A map has an unknown character. The cause ends with the list of those allowed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Map:
    """A field's size and obstacles. Each of `starts` is a snake's head cell and heading.

    `foods` are the first foods, and so also how many are out at a time.
    """

    width: int
    height: int
    obstacles: frozenset[Point] = frozenset()
    starts: tuple[tuple[Point, Direction], ...] = ()
    title: str = ""
    portals: tuple[tuple[Point, Point], ...] = ()
    foods: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        size = {"width": self.width, "height": self.height}
        if not (MIN_SIDE <= self.width <= MAX_SIDE and MIN_SIDE <= self.height <= MAX_SIDE):
            cause = tr(
                "the map is {width}x{height}; each side must be from {min_side} to {max_side} cells"
            )
            raise GridcadeError(cause.format(**size, min_side=MIN_SIDE, max_side=MAX_SIDE))
        ends = [end for pair in self.portals for end in pair]
        if len(self.portals) > MOST_PORTALS or len(set(ends) - self.obstacles) != len(ends):
            cause = tr("a map has up to {most_portals} pairs of portals, each on free ground")
            raise GridcadeError(cause.format(most_portals=MOST_PORTALS))
        for x, y in (*self.obstacles, *(head for head, _ in self.starts), *ends, *self.foods):
            if not (0 <= x < self.width and 0 <= y < self.height):
                cause = tr("({x}, {y}) is outside the {width}x{height} map", x=x, y=y, **size)
                raise GridcadeError(cause)

    @classmethod
    def from_text(cls, text: str, title: str = "") -> "Map":
        """Read a map as a map file holds it."""
        rows = [
            (number, line.expandtabs())
            for number, line in enumerate(split_lines(text), 1)
            if not line.lstrip().startswith(";")
        ]
        return _map_from_rows(rows, title)


def _map_from_rows(rows: Rows, title: str) -> Map:
    drawn = [index for index, (_, row) in enumerate(rows) if row.strip()]
    if not drawn:
        raise LegendError(tr("the map is empty; {legend}", legend=tr(_LEGEND)))
    rows = rows[drawn[0] : drawn[-1] + 1]
    indent = min(len(row) - len(row.lstrip()) for _, row in rows if row.strip())
    marks, starts, width = defaultdict(list), [], 0
    for y, (number, line) in enumerate(rows):
        row = line[indent:].rstrip()
        width = max(width, len(row))
        if width > MAX_SIDE or y >= MAX_SIDE:
            cause = tr("a map is at most {max_side}x{max_side} cells", max_side=MAX_SIDE)
            raise GridcadeError(cause, line=number)
        for x, char in enumerate(row):
            if char in "#*0123456789":
                marks[char].append(Point(x, y))
            elif char.lower() in STARTS:
                starts.append((Point(x, y), STARTS[char.lower()]))
            elif char not in ". ":
                cause = tr("unknown character {char!r} in column {indent}; {legend}")
                cause = cause.format(char=char, indent=indent + x + 1, legend=tr(_LEGEND))
                raise LegendError(cause, line=number)
    portals = {digit: ends for digit, ends in sorted(marks.items()) if digit.isdigit()}
    for digit, ends in portals.items():
        if len(ends) != 2:
            cause = trn(
                "portal {digit} has {count} end, and needs two",
                "portal {digit} has {count} ends, and needs two",
                len(ends),
                digit=digit,
            )
            raise GridcadeError(cause, line=rows[ends[:3][-1].y][0])
    return Map(
        width=width,
        height=len(rows),
        obstacles=frozenset(marks["#"]),
        starts=tuple(starts),
        title=title,
        portals=tuple((one, other) for one, other in portals.values()),
        foods=tuple(marks["*"]),
    )


def map_rows(ground: Map) -> list[str]:
    """The map as the rows of a map file."""
    arrows: dict[Direction, str] = {way: char for char, way in STARTS.items()}
    marks: dict[tuple[int, int], str] = dict.fromkeys(ground.obstacles, "#")
    marks.update((head, arrows[way]) for head, way in ground.starts)
    marks.update(dict.fromkeys(ground.foods, "*"))
    marks.update((end, str(digit)) for digit, pair in enumerate(ground.portals) for end in pair)
    columns = range(ground.width)
    return ["".join(marks.get((x, y), ".") for x in columns) for y in range(ground.height)]


def bundled_maps() -> list[str]:
    return sorted(file.stem for file in (CONTENT / "maps").glob("*.txt"))


def load_map(source: StrPath) -> Map:
    """Read a map file, a level of nSnake or GNOME Nibbles, or a bundled map by its name."""
    check_path(source, "a map comes from its name or a file's path")
    return find_map(source, Path())


def bundled_map(name: str) -> Map:
    return load_map(CONTENT / "maps" / f"{name}.txt")


def find_map(source: StrPath, folder: Path) -> Map:
    path = folder / source
    if source in bundled_maps():
        return bundled_map(str(source))
    if isinstance(source, str) and source.isalnum() and not os.path.lexists(path):
        raise GridcadeError(unknown(later("map or file"), source, bundled_maps()))
    text = read_text(path, 1 * MB)
    try:
        if path.suffix.lower() == ".nsnake":
            rows, name = nsnake_rows(text)
            return _map_from_rows(rows, name[:80] or path.stem)
        if path.suffix.lower() == ".gnl":
            return _map_from_rows(nibbles_rows(text), path.stem)
        return Map.from_text(text, path.stem)
    except GridcadeError as error:
        raise GridcadeError(error.cause, str(path), error.line) from None


def resized_map(map: Map, width: int, height: int) -> Map:
    """`map` cropped or padded about its centre. Its starts are dropped, as they may not fit."""
    dx, dy = width // 2 - map.width // 2, height // 2 - map.height // 2

    def kept(cells: Iterable[Point]) -> tuple[Point, ...]:
        moved = (Point(x + dx, y + dy) for x, y in cells)
        return tuple(cell for cell in moved if 0 <= cell.x < width and 0 <= cell.y < height)

    pairs = (kept(pair) for pair in map.portals)
    return Map(
        width=width,
        height=height,
        obstacles=frozenset(kept(map.obstacles)),
        title=map.title,
        portals=tuple((pair[0], pair[1]) for pair in pairs if len(pair) == 2),
        foods=kept(map.foods),
    )
