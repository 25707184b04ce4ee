"""Draws a whole stage in a few characters, for its card in the terminal."""

from gridcade._core.colours import mix
from gridcade._core.geometry import Point
from gridcade._games.snake.paint.terminal.painter import SnakeInTerminal
from gridcade._terminal.canvas import Char
from gridcade._terminal.half_blocks import half_blocks
from gridcade._terminal.theme import Theme
from gridcade.snake import Cell


class StageThumbnail(SnakeInTerminal):
    """Paints a stage scaled down to fit a card."""

    def paint_thumbnail(self, theme: Theme, width: int, height: int) -> list[list[Char]]:
        """Paint the stage so that each pixel or character stands for a block of cells."""
        rules = self._board.game.rules
        scale = min(1, width / rules.width, 2 * height / rules.height)
        # Pixels come in pairs, one above the other.
        pixel_rows = 2 * max(1, round(rules.height * scale / 2))
        columns = _shares(rules.width, round(rules.width * scale))
        rows = _shares(rules.height, pixel_rows if theme.pixels else min(height - 1, pixel_rows))
        blocks = [[[Point(x, y) for x in xs for y in ys] for xs in columns] for ys in rows]
        if theme.pixels:
            return half_blocks([[self._colour(block, theme) for block in row] for row in blocks])
        return [theme.text("".join(map(self._letter, row)), "quiet") for row in blocks]

    def _colour(self, block: list[Point], theme: Theme) -> str:
        look = self._board.look
        rock = self._share_of_rock(block)
        ground = mix(look.ground_colour, look.obstacle_colour, rock if theme.rich else round(rock))
        marks = {"E": look.bonus_colour, "o": look.snake_colour, "O": look.border_colour}
        return marks.get(self._letter(block), ground)

    def _letter(self, block: list[Point]) -> str:
        game = self._board.game
        if game.rules.exit in block:
            return "E"
        if game.snake.head in block:
            return "o"
        if any(game.at(cell) is Cell.PORTAL for cell in block):
            return "O"
        return "#" if self._share_of_rock(block) >= 0.3 else "."

    def _share_of_rock(self, block: list[Point]) -> float:
        return [self._board.game.at(cell) for cell in block].count(Cell.OBSTACLE) / len(block)


def _shares(length: int, parts: int) -> list[range]:
    """Divide `length` cells into `parts` ranges, none of them empty."""
    starts = [round(n * length / parts) for n in range(parts + 1)]
    return [
        range(min(starts[n], length - 1), max(starts[n + 1], starts[n] + 1)) for n in range(parts)
    ]
