"""Finding the way across a level."""

from gridcade._core.geometry import Direction, Point
from gridcade.sokoban._game import Game


def walk(game: Game, goal: Point) -> list[Direction] | None:
    """The shortest walk to `goal` that pushes nothing, or None if there is none."""
    free = game.level.floor - game.boxes
    came: dict[Point, Direction | None] = {game.player: None}
    queue = [game.player]
    for cell in queue:
        if cell == goal:
            ways = []
            while way := came[cell]:
                ways.append(way)
                cell = cell.step(way, -1)
            return ways[::-1]
        for way in Direction:
            if (near := cell.step(way)) in free and near not in came:
                came[near] = way
                queue.append(near)
    return None
