"""Converting between a Sokoban level and its drawing in the editor, and trimming its walls."""

import dataclasses
import hashlib
from itertools import product
from textwrap import dedent

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import tr
from gridcade._editor.drawing import Drawing, padded
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import as_solution, solution_snapshot


def level_of(drawing: Drawing) -> Level:
    """The level that a drawing shows, without its blank margins."""
    rows = dedent("\n".join(row.rstrip() for row in drawing.rows)).strip("\n").split("\n")
    return Level(tuple(rows), title=drawing.title, author=drawing.author)


def drawing_of(level: Level) -> Drawing:
    rows = padded((row[:MAX_SIDE] for row in level.rows[:MAX_SIDE]), " ")
    return Drawing(rows, level.title, level.author)


def is_drawn_as(level: Level, drawing: Drawing) -> bool:
    is_named_so = (level.title, level.author) == (drawing.title, drawing.author)
    return is_named_so and level_of(drawing_of(level)) == level_of(drawing)


def find_drawn(levels: Collection, drawing: Drawing, likely: int) -> int | None:
    places = (n for n in (likely, *range(len(levels))) if n < len(levels))
    return next((n for n in places if is_drawn_as(levels[n], drawing)), None)


def mark_of(level: Level) -> str:
    """Return a hash of a level's board, title and author, to recognise it after reordering."""
    text = "\n".join([level.title, level.author, *level.rows])
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def with_solution_of(drawing: Drawing, level: Level) -> Level:
    """Return the level with the drawing's solution added, if that solves it and is new."""
    moves, notes = drawing.solution, f"Solver: {drawing.solver}" if drawing.solver else ""
    solution = as_solution(level.rows, moves) if moves and not level.error else None
    if solution is None or solution in level.solutions:
        return level
    snapshots = *level.snapshots, solution_snapshot(solution, notes)
    return dataclasses.replace(level, snapshots=snapshots)


def redrawn(old: Level, before: Drawing, after: Drawing) -> Level:
    """Return `old` with the edits applied, and its stored moves rotated or mirrored to match."""
    if max(old.width, old.height) > MAX_SIDE and after.rows != before.rows:
        raise GridcadeError(old.error or "")  # Only a part of it was shown.
    turn = str.maketrans(before.turn + before.turn.upper(), after.turn + after.turn.upper())
    return dataclasses.replace(
        old,
        rows=old.rows if after.rows == before.rows else level_of(after).rows,
        title=after.title,
        author=after.author,
        snapshots=tuple(each._replace(moves=each.moves.translate(turn)) for each in old.snapshots),
        _fault=None,
    )


def trimmed(drawing: Drawing) -> Drawing:
    """Remove surplus walls, leaving one layer round the floor and any outside box or goal."""
    level = Level(drawing.rows)
    if len(drawing.find("@+")) != 1 or gaps(level):
        raise GridcadeError(tr("to be trimmed, a level needs one player, and walls with no gap"))
    inside = level.floor | level.boxes | level.goals
    kept = {Point(x + dx, y + dy) for x, y in inside for dx, dy in product((-1, 0, 1), repeat=2)}
    bare = drawing.changed(dict.fromkeys(_outside(drawing, kept) & level.walls, " "))
    return drawing._replace(rows=padded(level_of(bare).rows, " "))


def gaps(level: Level) -> list[Point]:
    """Return the floor cells on the level's edge, where the player can walk out."""
    columns, rows = (0, level.width - 1), (0, level.height - 1)
    return [cell for cell in level.floor if cell.x in columns or cell.y in rows]


def _outside(drawing: Drawing, kept: set[Point]) -> set[Point]:
    """Flood fill from beyond the edge up to `kept`, so that thick inner walls are left alone."""
    queue = [Point(-1, -1)]
    found = set(queue)
    for cell in queue:
        for near in map(cell.step, Direction):
            is_near = -1 <= near.x <= drawing.width and -1 <= near.y <= drawing.height
            if is_near and near not in found and not (near in kept and drawing.has(near)):
                found.add(near)
                queue.append(near)
    return found
