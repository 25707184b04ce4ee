"""Taking away the walls that a level does not need."""

from itertools import product

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade._editor.drawing import Drawing, padded
from gridcade._games.sokoban.editing.redrawing import level_of
from gridcade.sokoban import Level


def trimmed(drawing: Drawing) -> Drawing:
    """One layer of wall stays round the floor, and round any box or goal that stands outside."""
    level = Level(drawing.rows)
    if len(drawing.find("@+")) != 1 or gaps(level):
        raise GridcadeError(tr("to be trimmed, a level needs one player, and walls with no gap"))
    inside = level.floor | level.boxes | level.goals
    kept = {Point(x + dx, y + dy) for x, y in inside for dx, dy in product((-1, 0, 1), repeat=2)}
    bare = drawing.changed(dict.fromkeys(_outside(drawing, kept) & level.walls, " "))
    return drawing._replace(rows=padded(level_of(bare).rows, " "))


def gaps(level: Level) -> list[Point]:
    """The floor at the level's very edge, where the player can walk out."""
    columns, rows = (0, level.width - 1), (0, level.height - 1)
    return [cell for cell in level.floor if cell.x in columns or cell.y in rows]


def _outside(drawing: Drawing, kept: set[Point]) -> set[Point]:
    """What can be reached from beyond the edge, so that a thick pillar is not hollowed out."""
    queue = [Point(-1, -1)]
    found = set(queue)
    for cell in queue:
        for near in map(cell.step, Direction):
            is_near = -1 <= near.x <= drawing.width and -1 <= near.y <= drawing.height
            if is_near and near not in found and not (near in kept and drawing.has(near)):
                found.add(near)
                queue.append(near)
    return found
