"""No notice, countdown or name hides a piece, whatever the field and the size of the display.

Each piece in view must look just as it does when all of those words are left out.
"""

import random
from itertools import product

import pygame
import pytest

from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.pixels import overlays
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.display import Display as PixelDisplay
from gridcade._pixels.pages.menus import notice_box
from gridcade._pixels.rect import placed
from gridcade._terminal.diff import TRUECOLOR
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.view import Frame, Hint, Play, Text
from gridcade._window.image import PygameImage
from gridcade.snake import VARIANTS, Cell, Game, load_rules
from gridcade.snake._facade import load_variant
from tests.support.mixes import mixed_game
from tests.support.player import sokoban, title_screen
from tests.support.window import Window

NAMES = "P1", "Bartholomew (you)", "玩家一", "Аня"


def scene(seed):
    """A page with a notice and names, on a field whose snakes have made some moves."""
    rng = random.Random(seed)
    name = rng.choice(VARIANTS)
    huge = load_rules("arcade").replace(width=150, height=150, foods=20)
    game = rng.choice(
        [mixed_game(rng), mixed_game(rng), Game(name, seed=seed), Game(huge, seed=seed, snakes=3)]
    )
    board = SnakeBoard(game, load_variant(name).look)
    board.people = tuple(range(min(4, len(game.snakes))))
    for _ in range(rng.choice([0, 3, 6])):
        board.follow(game.step(), -9, 1)
    board.labels = {each.number: rng.choice(NAMES) for each in game.snakes}
    notice = Text("Get ready: 3 " * rng.choice([1, 5, 20]))
    return rng, Play("Title", board, (), (Hint("Esc", "quit"),), notice)


def without_words(play):
    play.board.labels = {}
    return Frame(play._replace(notice=None), None)


def is_piece(game, cell):
    is_inside = 0 <= cell.x < game.rules.width and 0 <= cell.y < game.rules.height
    return is_inside and (game.at(cell) is not Cell.GROUND or cell in game.extras.goals)


def field_of(canvas):
    return next(region for region in canvas.regions if region.cell_at)


def in_terminal(frame, size):
    return Display(Theme(ascii=False, colours=TRUECOLOR)).draw(frame, *size)


def test_in_the_terminal():
    names_seen = 0
    for seed in range(150):
        rng, play = scene(seed)
        size = rng.choice([(80, 24), (30, 10), (rng.randint(30, 130), rng.randint(10, 45))])
        game, shown = play.board.game, in_terminal(Frame(play, None), size)
        bare = in_terminal(without_words(play), size)
        assert shown.rows != bare.rows, seed
        field = field_of(bare)
        left, top, width, height = field.rect
        for x, y in product(range(left, left + width), range(top + 1, top + height - 1)):
            if shown.rows[y][x] != bare.rows[y][x]:
                names_seen += 1
                cell, below = field.cell_at(x, y), field.cell_at(x, y + 1)
                # With half blocks, a character holds two cells.
                halves = [cell, Point(cell.x, cell.y + 1)] if below.y == cell.y + 2 else [cell]
                assert not any(is_piece(game, each) for each in halves), seed
    assert names_seen > 500


def test_a_message_from_the_program_stays_below_the_field_in_the_terminal():
    for seed in range(60):
        rng, play = scene(seed)
        size = rng.choice([(80, 24), (rng.randint(30, 130), rng.randint(10, 45))])
        shown = in_terminal(Frame(play, None, "§§§§ " * rng.randint(1, 60)), size)
        first = next(y for y, row in enumerate(shown.rows) if any(c == "§" for c, _ in row))
        field = field_of(shown).rect
        assert first >= field.y + field.height - 1, seed


def test_advice_stays_below_a_sokoban_level_in_the_terminal():
    rng = random.Random(1)
    for index in range(0, 140, 4):
        play = sokoban(index=index).app.frame().page
        play = play._replace(notice=Text("§§§§ " * rng.randint(1, 30)))
        shown = in_terminal(Frame(play, None), (rng.randint(30, 100), rng.randint(10, 30)))
        first = next(y for y, row in enumerate(shown.rows) if any(c == "§" for c, _ in row))
        level = field_of(shown).rect
        assert first >= level.y + level.height, index


def in_pixels(frame, size):
    canvas = Canvas(PygameImage(pygame.Surface(size)), 0.0, is_calm=True)
    PixelDisplay().draw(canvas, frame, muted=False)
    return canvas


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1000, 660), (1280, 720)])
def test_in_the_window(size, monkeypatch):
    Window(title_screen("arcade"))  # This sets the toolkit up.
    for seed in range(size[0], size[0] + 15):
        rng, play = scene(seed)
        message = "It could not be saved. " * rng.randint(1, 20)
        told = in_pixels(Frame(play, None, message), size)
        assert not notice_box(told, message)[0].overlaps(field_of(told).rect), seed

        game, shown = play.board.game, in_pixels(Frame(play, None), size)
        with monkeypatch.context() as patch:
            patch.setattr(overlays, "draw_pane_name", lambda *_: None)
            bare = in_pixels(without_words(play), size)

        def differ(rect, shown=shown, bare=bare):
            one, other = (each.image.surface.subsurface(rect) for each in (shown, bare))
            return pygame.image.tobytes(one, "RGB") != pygame.image.tobytes(other, "RGB")

        assert differ(bare.rect), seed
        view = field_of(bare).cell_at.__self__
        for cell in map(Point._make, product(range(game.rules.width), range(game.rules.height))):
            if is_piece(game, cell):
                square = placed(view.cell, view.cell, center=view.centre(*cell))
                part = square.clip(view.shown)
                assert not (part.width and differ(part)), (seed, cell)
