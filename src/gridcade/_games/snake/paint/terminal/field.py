"""Draws a Snake field and its frame for the terminal, as rows of characters."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Point, Rect
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.labels import placed_labels
from gridcade._games.snake.paint.terminal.tiles import (
    HALF_MARKS,
    HURT,
    Tiles,
    char_tiles,
    pixel_tiles,
)
from gridcade._games.snake.paint.things import (
    GLINTING,
    night_colour,
    targets,
    thing_colour,
    things_on,
)
from gridcade._terminal.canvas import Canvas, Char, Rows, Style, chars, columns, half_blocks
from gridcade._terminal.painting import Painting, side_by_side
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera, split
from gridcade.snake import Snake
from gridcade.snake._facade import Look

# For each way of drawing cells: characters per cell across, and cells per character down.
_SCALES = {"wide": (2, 1), "narrow": (1, 1), "half": (1, 2)}
_LEAST_PANE = 8, 4

T = TypeVar("T")


def paint_snake(
    board: SnakeBoard, theme: Theme, camera: Camera, width: int, height: int, cells: str = ""
) -> Painting:
    """Paint the field in at most `width` by `height` characters, frame included.

    If the field does not fit, the screen is split into a pane for each person.
    """
    rules, snakes, in_view = board.game.rules, board.game.snakes, board.in_view
    cells = cells or _choose_cells(board, theme, width, height)
    across, down = _SCALES[cells]
    fits = rules.width * across <= width and math.ceil(rules.height / down) + 2 <= height
    abreast, rows = split(
        len(in_view), (rules.width, rules.height), (width // across, (height - 2) * down)
    )
    room = (width + 1) // abreast - 1, height // rows
    if fits or len(in_view) == 1 or room[0] < _LEAST_PANE[0] or room[1] < _LEAST_PANE[1]:
        return _pane(board, theme, camera, (width, height), cells, board.focus, board.is_dark)
    panes = []
    for number in in_view:
        snake = snakes[number]
        pane = _pane(board, theme, camera.pane(number), room, cells, snake.head, board.is_dark)
        _name_pane(pane, snake, board.look)
        panes.append(pane)
    return side_by_side(panes, abreast, in_view.index(board.in_focus))


def paint_map(board: SnakeBoard, theme: Theme, width: int, height: int, cells: str) -> Painting:
    """Paint a whole field, in one pane, as a preview. It is dark only once its game has begun."""
    is_dark = board.is_dark and board.game.steps > 0
    return _pane(board, theme, Camera(), (width, height), cells, board.focus, is_dark)


def _pane(
    board: SnakeBoard,
    theme: Theme,
    camera: Camera,
    size: tuple[int, int],
    cells: str,
    focus: Point,
    is_dark: bool,
) -> Painting:
    rules, look = board.game.rules, board.look
    (width, height), (across, down) = size, _SCALES[cells]
    # Leave out the frame's sides if the field fits only without them.
    has_sides = not width - 2 < rules.width * across <= width
    side = 1 if has_sides else 0
    room = (width - 2 * side) // across, (height - 2) * down
    view = camera.follow(board, focus, (rules.width, rules.height), room)
    if cells == "half":
        rows = _half_blocks(board, theme, view, is_dark)
    else:
        tiles = _scene(board, theme, view, char_tiles(look, theme, across), is_dark)
        rows = [list(chain.from_iterable(row)) for row in tiles]

    def place(cell: Point) -> Point:
        return Point((cell.x - view.x) * across + side, (cell.y - view.y) // down + 1)

    rows = _framed(rows, board, theme, view, cells)
    if not has_sides:
        rows = [row[1:-1] for row in rows]
    for cell, colour in targets(board.game, look):
        if not view.contains(*cell):
            _point_to(rows, place(cell), theme, Style(colour, "ground", bold=True))

    def size_of(text: str) -> tuple[int, int]:
        return math.ceil(columns(text) / across), down

    for label, cells_under in placed_labels(board, view, size_of, down):
        x, y = place(Point(*cells_under[:2]))
        _write(rows[y], x, chars(label.text, Style(label.colour, look.ground_colour, True)))

    def cell_at(x: int, y: int) -> Point:
        return Point(view.x + (x - side) // across, view.y + (y - 1) * down)

    return Painting(rows, place(focus), cell_at)


def _name_pane(pane: Painting, snake: Snake, look: Look) -> None:
    """Write a player's name on a pane's frame, at whichever end hides no arrow."""
    name = chars(f" P{snake.number + 1} ", Style(snake.colour, look.ground_colour, True, True))
    top = pane.rows[0]
    is_clear = all(char == top[1] for char in top[1 : len(name) + 2])
    has_title = look.cells == "narrow"  # The classic console layout has its title at the left.
    _write(top, 1 if is_clear and not has_title else len(top) - len(name) - 1, name)


def _write(row: list[Char], x: int, words: list[Char]) -> None:
    """Write characters into a row from `x`, or as near to it as they fit."""
    # Use a canvas, which never leaves half of a wide character where names overlap.
    line = Canvas(len(row), 1, Style())
    line.put(0, 0, row)
    line.put(max(0, min(x, len(row) - len(words))), 0, words)
    row[:] = line.rows[0]


def _choose_cells(board: SnakeBoard, theme: Theme, width: int, height: int) -> str:
    """Choose how to draw cells: as half blocks if the look asks, or if only they fit."""
    rules, cells = board.game.rules, board.look.cells
    if cells == "narrow":
        return cells
    fits_wide = rules.width * 2 <= width and rules.height + 2 <= height
    fits_half = rules.width + 2 <= width and (rules.height + 1) // 2 + 2 <= height
    wants_half = cells == "half" or (fits_half and not fits_wide)
    return "half" if wants_half and theme.pixels and not theme.spells_out else "wide"


def _half_blocks(board: SnakeBoard, theme: Theme, view: Rect, is_dark: bool) -> Rows:
    look, tiles = board.look, pixel_tiles(board.look, theme)
    pixels = _scene(board, theme, view, tiles, is_dark)
    if view.height % 2:
        pixels.append(
            [look.border_colour if board.game.rules.edge == "wall" else "ground"] * view.width
        )
    rows = half_blocks(pixels)
    # A character has two colours, so a thing has its shape only where the other half is empty.
    for cell, thing in things_on(board.game):
        if view.contains(*cell):
            x, (row, half) = cell.x - view.x, divmod(cell.y - view.y, 2)
            own, other = pixels[2 * row + half][x], pixels[2 * row + 1 - half][x]
            is_other_empty = other in (*_ground_colours(look, theme), tiles.dark)
            if own == thing_colour(thing, look) and is_other_empty:
                rows[row][x] = HALF_MARKS[thing][half], Style(own, other, bold=True)
    return rows


def _framed(rows: Rows, board: SnakeBoard, theme: Theme, view: Rect, cells: str) -> Rows:
    """Add a frame: solid at a wall, dashed where edges wrap, faint where the field goes on."""
    rules, look = board.game.rules, board.look
    style = Style(look.border_colour, look.ground_colour if look.cells == "narrow" else "ground")
    wall = "╔═╗║║╚═╝" if look.cells == "narrow" else "▄▄▄██▀▀▀"
    edge = theme.symbols("┌╌┐╎╎└╌┘" if rules.edge == "wrap" else wall, style)
    if edge[3][0] == "█":
        edge[3] = edge[4] = ("█", Style(look.border_colour, look.border_colour))
    more = theme.symbols("░", Style("faint", "ground"))[0]
    left = edge[3] if view.x == 0 else more
    right = edge[4] if view.x + view.width == rules.width else more
    top = edge[:3] if view.y == 0 else [more] * 3
    bottom = edge[5:] if view.y + view.height == rules.height else [more] * 3
    if cells == "half" and view.height % 2 and bottom[1][0] == "▀":
        # The last row's lower half is the wall already.
        bottom = theme.text("   ")
    width = len(rows[0])
    return [
        [top[0], *[top[1]] * width, top[2]],
        *([left, *row, right] for row in rows),
        [bottom[0], *[bottom[1]] * width, bottom[2]],
    ]


def _point_to(rows: Rows, target: Point, theme: Theme, style: Style) -> None:
    """Put an arrow on the frame, towards something that is out of view."""
    right, bottom = len(rows[0]) - 1, len(rows) - 1
    arrow = "▲" if target.y <= 0 else "▼" if target.y >= bottom else "◀" if target.x <= 0 else "▶"
    x, y = min(max(target.x, 0), right), min(max(target.y, 0), bottom)
    rows[y][x] = theme.symbols(arrow, style)[0]


def _ground_colours(look: Look, theme: Theme) -> list[str]:
    """The two colours of the chequered ground."""
    grounds = [look.ground_colour] * 2
    if look.checkered and theme.rich:
        grounds[1] = mix(grounds[0], "#000000" if is_light(grounds[0]) else "#ffffff", 0.04)
    return grounds


def _scene(
    board: SnakeBoard, theme: Theme, view: Rect, tiles: Tiles[T], is_dark: bool
) -> list[list[T]]:
    """Choose the tile for each cell in view."""
    grounds = _ground_colours(board.look, theme)
    stripes = [tiles.ground(ground) for ground in grounds] * (view.width // 2 + 1)
    rows = [stripes[(view.x + view.y + y) % 2 :][: view.width] for y in range(view.height)]
    left, top, width, height = view
    darkness = _darkness(board, tiles, view) if is_dark else ()
    for cell, tile in chain(_contents(board, tiles, grounds), darkness):
        if 0 <= (x := cell[0] - left) < width and 0 <= (y := cell[1] - top) < height:
            rows[y][x] = tile
    return rows


def _contents(board: SnakeBoard, tiles: Tiles[T], grounds: list[str]) -> Iterator[tuple[Point, T]]:
    """All that is on the field, from the lowest layer to the highest."""
    game = board.game
    yield from ((cell, tiles.hazard) for cell in game.extras.hazards)
    if (ghost := board.ghost) is not None and ghost.on_field:
        for cell in ghost.cells:
            yield cell, tiles.ghost(grounds[sum(cell) % 2], cell == ghost.head)
    yield from ((cell, tiles.closing(sum(cell) % 2)) for cell in game.extras.closing)
    yield from ((cell, tiles.obstacle) for cell in game.extras.walls)
    if ground := game.rules.map:
        yield from ((cell, tiles.obstacle) for cell in ground.obstacles)
        for number, pair in enumerate(ground.portals):
            yield from ((cell, tiles.portal(number)) for cell in pair)
    yield from ((cell, tiles.skin) for cell in game.skin)
    yield from ((cell, tiles.plan(grounds[sum(cell) % 2])) for cell in board.plan())
    for cell, thing in things_on(game):
        yield cell, tiles.thing(thing, grounds[sum(cell) % 2])
    yield from _foods(board, tiles, grounds)
    for snake in game.snakes:
        if snake.on_field:
            yield from _snake(board, snake, tiles)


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
