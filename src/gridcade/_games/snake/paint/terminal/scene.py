"""Lays out a Snake field for the terminal, by choosing the tile for each cell."""

from collections.abc import Iterator
from typing import TypeVar

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Point, Rect
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.terminal.tiles import HURT, Tiles
from gridcade._games.snake.paint.things import GLINTING, night_colour, things_on
from gridcade._terminal.theme import Theme
from gridcade.snake import Snake
from gridcade.snake._facade import Look

T = TypeVar("T")


def ground_colours(look: Look, theme: Theme) -> list[str]:
    """The two colours of the chequered ground."""
    grounds = [look.ground_colour] * 2
    if look.checkered and theme.rich:
        grounds[1] = mix(grounds[0], "#000000" if is_light(grounds[0]) else "#ffffff", 0.04)
    return grounds


def scene(
    board: SnakeBoard, theme: Theme, view: Rect, tiles: Tiles[T], is_dark: bool
) -> list[list[T]]:
    grounds = ground_colours(board.look, theme)
    stripes = [tiles.ground(ground) for ground in grounds] * (view.width // 2 + 1)
    rows = [stripes[(view.x + view.y + y) % 2 :][: view.width] for y in range(view.height)]
    left, top, width, height = view

    def put(layer: Iterator[tuple[Point, T]]) -> None:
        for cell, tile in layer:
            if 0 <= (x := cell[0] - left) < width and 0 <= (y := cell[1] - top) < height:
                rows[y][x] = tile

    put(_ghost(board, tiles, grounds))
    put(_scenery(board, tiles))
    put((cell, tiles.plan(grounds[sum(cell) % 2])) for cell in board.plan())
    put((cell, tiles.thing(thing, grounds[sum(cell) % 2])) for cell, thing in things_on(board.game))
    put(_foods(board, tiles, grounds))
    for snake in board.game.snakes:
        if snake.on_field:
            put(_snake(board, snake, tiles))
    if is_dark:
        put(_darkness(board, tiles, view))
    return rows


def _ghost(board: SnakeBoard, tiles: Tiles[T], grounds: list[str]) -> Iterator[tuple[Point, T]]:
    if (ghost := board.ghost) is not None and ghost.on_field:
        yield from ((cell, tiles.ghost(grounds[sum(cell) % 2])) for cell in ghost.cells)
        yield ghost.head, tiles.ghost_head(grounds[sum(ghost.head) % 2])


def _foods(board: SnakeBoard, tiles: Tiles[T], grounds: list[str]) -> Iterator[tuple[Point, T]]:
    yield from ((cell, tiles.food(grounds[sum(cell) % 2])) for cell in board.game.foods)
    if bonus := board.game.bonus:
        yield bonus.cell, tiles.bonus(grounds[sum(bonus.cell) % 2])


def _darkness(board: SnakeBoard, tiles: Tiles[T], view: Rect) -> Iterator[tuple[Point, T]]:
    game, night, lights = board.game, night_colour(board.look), board.lights
    glints = {
        cell: tiles.thing(thing, night) for cell, thing in things_on(game) if thing in GLINTING
    }
    glints.update(_foods(board, tiles, [night, night]))
    for y in range(view.y, view.y + view.height):
        for x in range(view.x, view.x + view.width):
            cell = Point(x, y)
            if not any(game.is_lit(cell, snake) for snake in lights):
                yield cell, glints.get(cell, tiles.dark)


def _scenery(board: SnakeBoard, tiles: Tiles[T]) -> Iterator[tuple[Point, T]]:
    extras = board.game.extras
    yield from ((cell, tiles.closing(sum(cell) % 2)) for cell in extras.closing)
    yield from ((cell, tiles.obstacle) for cell in extras.walls)
    if ground := board.game.rules.map:
        yield from ((cell, tiles.obstacle) for cell in ground.obstacles)
        for number, pair in enumerate(ground.portals):
            yield from ((cell, tiles.portal(number)) for cell in pair)
    yield from ((cell, tiles.skin) for cell in board.game.skin)


def _snake(board: SnakeBoard, snake: Snake, tiles: Tiles[T]) -> Iterator[tuple[Point, T]]:
    colour = board.colour_of(snake)
    if len(board.game.snakes) > 1:
        for number, cell in enumerate(snake.cells):
            yield cell, tiles.marked_body(colour, snake.number, number)
    else:
        flesh = len(snake) - (0 if snake.alive else board.bones)
        for number, cell, shape in snake:
            yield cell, tiles.body(colour, shape) if number < flesh else tiles.bone
    is_hurt = snake.number in board.hurt and not board.look.skeleton
    heading = snake.heading if snake.alive or board.look.skeleton else None
    yield snake.head, tiles.head(HURT if is_hurt else colour, snake[0].shape, heading)
