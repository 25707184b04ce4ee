"""A Snake field and its frame, as rows of characters."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import TypeVar

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Direction, Point, Rect
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.terminal.tiles import HURT, Tiles, char_tiles, pixel_tiles
from gridcade._terminal.canvas import Char, Style, chars
from gridcade._terminal.painting import Painting
from gridcade._terminal.pixels import half_blocks
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera
from gridcade.snake import Rules, Snake
from gridcade.snake._facade import Look

T = TypeVar("T")


def paint_snake(
    board: SnakeBoard, theme: Theme, camera: Camera, width: int, height: int, cells: str = ""
) -> Painting:
    """The field in at most `width` by `height` characters, frame included."""
    rules, look = board.game.rules, board.look
    cells = cells or _choose_cells(board, theme, width, height)
    across, down = (2 if cells == "wide" else 1), (2 if cells == "half" else 1)
    # A field that fits only without the frame's sides does without them.
    has_sides = not width - 2 < rules.width * across <= width
    side = 1 if has_sides else 0
    room = (width - 2 * side) // across, (height - 2) * down
    view = camera.follow(board, board.focus, (rules.width, rules.height), room)
    if cells == "half":
        pixels = _field(board, theme, view, _pixel_tiles(look))
        below = look.border_colour if rules.edge == "wall" else "ground"
        rows = half_blocks(pixels + ([[below] * view.width] if view.height % 2 else []))
    else:
        tiles = _field(board, theme, view, _char_tiles(look, theme, across))
        rows = [list(chain.from_iterable(row)) for row in tiles]

    def place(cell: Point) -> Point:
        return Point((cell.x - view.x) * across + side, (cell.y - view.y) // down + 1)

    rows = _framed(rows, board, theme, view, has_sides, closed=down == 2 and view.height % 2 == 1)
    for food in board.game.foods:
        if not view.contains(*food):
            _point_to(rows, place(food), theme, Style(look.food_colour, "ground", bold=True))

    for number, name in board.labels.items():
        snake = board.game.snakes[number]
        if view.contains(*snake.head):
            x, y = place(snake.head)
            x = max(0, min(x, len(rows[0]) - len(name)))
            y += 1 if snake.heading is Direction.DOWN else -1
            rows[y][x : x + len(name)] = chars(name, Style(snake.colour, look.ground_colour, True))

    def cell_at(x: int, y: int) -> Point:
        return Point(view.x + (x - side) // across, view.y + (y - 1) * down)

    return Painting(rows, place(board.focus), cell_at)


def _choose_cells(board: SnakeBoard, theme: Theme, width: int, height: int) -> str:
    """Half blocks where the look asks for them, or where only they show the whole field."""
    rules, cells = board.game.rules, board.look.cells
    if cells == "narrow":
        return cells
    fits_wide = rules.width * 2 <= width and rules.height + 2 <= height
    fits_half = rules.width + 2 <= width and (rules.height + 1) // 2 + 2 <= height
    wants_half = cells == "half" or (fits_half and not fits_wide)
    return "half" if wants_half and theme.pixels and not theme.spells_out else "wide"


_pixel_tiles = lru_cache(maxsize=8)(pixel_tiles)


@lru_cache(maxsize=8)
def _char_tiles(look: Look, theme: Theme, width: int) -> Tiles[list[Char]]:
    tiles = char_tiles(look, theme, width)
    return tiles._replace(ground=cache(tiles.ground), body=cache(tiles.body))


def _field(board: SnakeBoard, theme: Theme, view: Rect, tiles: Tiles[T]) -> list[list[T]]:
    game, look = board.game, board.look
    grounds = [look.ground_colour] * 2
    if look.checkered and theme.rich:
        grounds[1] = mix(grounds[0], "#000000" if is_light(grounds[0]) else "#ffffff", 0.04)
    stripes = [tiles.ground(ground) for ground in grounds] * (view.width // 2 + 1)
    rows = [stripes[(view.x + view.y + y) % 2 :][: view.width] for y in range(view.height)]
    left, top, width, height = view

    def put(cell: Point, tile: T) -> None:
        if 0 <= (x := cell[0] - left) < width and 0 <= (y := cell[1] - top) < height:
            rows[y][x] = tile

    for cell, tile in _scenery(board, tiles):
        put(cell, tile)
    for cell in board.plan():
        put(cell, tiles.plan(grounds[sum(cell) % 2]))
    for cell in game.foods:
        put(cell, tiles.food(grounds[sum(cell) % 2]))
    if game.bonus:
        put(game.bonus.cell, tiles.bonus(grounds[sum(game.bonus.cell) % 2]))
    for snake in game.snakes:
        for cell, tile in _snake(board, snake, tiles):
            put(cell, tile)
    return rows


def _scenery(board: SnakeBoard, tiles: Tiles[T]) -> Iterator[tuple[Point, T]]:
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


def _framed(
    rows: list[list[Char]],
    board: SnakeBoard,
    theme: Theme,
    view: Rect,
    has_sides: bool,
    closed: bool,
) -> list[list[Char]]:
    """A frame that is solid at a wall, dashed at a wrap and faint where the field goes on."""
    rules, look = board.game.rules, board.look
    style = Style(look.border_colour, look.ground_colour if look.cells == "narrow" else "ground")
    edge = theme.symbols(_frame_symbols(rules, look), style)
    if edge[3][0] == "█":
        edge[3] = edge[4] = ("█", Style(look.border_colour, look.border_colour))
    more = theme.symbols("░", Style("faint", "ground"))[0]
    left = edge[3] if view.x == 0 else more
    right = edge[4] if view.x + view.width == rules.width else more
    top = edge[:3] if view.y == 0 else [more] * 3
    bottom = edge[5:] if view.y + view.height == rules.height else [more] * 3
    if closed and bottom[1][0] == "▀":
        # The last row's lower half is the wall already.
        bottom = theme.text("   ")
    width = len(rows[0])
    lines = [[top[0], *[top[1]] * width, top[2]]]
    lines += [[left, *row, right] for row in rows]
    lines.append([bottom[0], *[bottom[1]] * width, bottom[2]])
    return lines if has_sides else [line[1:-1] for line in lines]


def _frame_symbols(rules: Rules, look: Look) -> str:
    if rules.edge == "wrap":
        return "┌╌┐╎╎└╌┘"
    return "╔═╗║║╚═╝" if look.cells == "narrow" else "▄▄▄██▀▀▀"


def _point_to(rows: list[list[Char]], target: Point, theme: Theme, style: Style) -> None:
    """An arrow on the frame, towards food that is out of view."""
    right, bottom = len(rows[0]) - 1, len(rows) - 1
    arrow = "▲" if target.y <= 0 else "▼" if target.y >= bottom else "◀" if target.x <= 0 else "▶"
    x, y = min(max(target.x, 0), right), min(max(target.y, 0), bottom)
    rows[y][x] = theme.symbols(arrow, style)[0]
