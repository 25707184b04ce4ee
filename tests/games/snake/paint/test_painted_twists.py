"""Modes and twists, by what each front end draws."""

import random

import pytest

from gridcade import Direction, Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.terminal.field import paint_snake
from gridcade._games.snake.records.replays import SnakeReplay, snake_board
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.painter import painter_for
from gridcade._terminal.canvas import columns
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera
from gridcade._window.image import PygameImage
from gridcade.snake import VARIANTS, Cell, Extras, Game
from gridcade.snake._facade import Contest, Look, load_variant, make_bot
from tests.snake.test_any_mix import mixed_game
from tests.support.drawing import game_from
from tests.support.window import pygame

COLOUR, PLAIN = Theme(ascii=False, colours=256), Theme(ascii=False, colours=0)
ASCII = Theme(ascii=True, colours=0)
FIELD = """
    ............
    .>>O........
    ............
    ..........*.
"""
CELL = Point(6, 2)
EXTRAS = [
    Extras(),
    Extras(walls=frozenset([CELL])),
    Extras(closing=frozenset([CELL])),
    Extras(poisons=(CELL,)),
    Extras(berry=CELL),
    Extras(crates=(CELL,)),
    Extras(goals=(CELL,)),
]


def board_from(drawing=FIELD, **changes):
    return SnakeBoard(game_from("arcade", drawing, **changes), Look())


def step(board, *turns):
    """Each step takes the second that starts at its number."""
    board.follow(board.game.step(*turns), board.game.steps, 1)


def text(board, theme=COLOUR, cells="wide", size=(80, 22)):
    painting = paint_snake(board, theme, Camera(), *size, cells)
    return ["".join(char for char, _ in row) for row in painting.rows]


class Picture:
    def __init__(self, painter, now=1e6, size=(400, 200), is_calm=False):
        self.surface = pygame.Surface(size)
        canvas = Canvas(PygameImage(self.surface), now, scale=1, is_calm=is_calm)
        self.view = painter.draw(canvas, canvas.rect)
        self.moving, self.pixels = canvas.moving, pygame.image.tobytes(self.surface, "RGB")

    def at(self, x, y):
        return tuple(self.surface.get_at(tuple(map(int, self.view.centre(x, y)))))


def picture(board, **options):
    return Picture(painter_for(board), **options)


def each_thing():
    for extras in EXTRAS:
        board = board_from()
        board.game._position.extras = extras
        yield board
    for is_open in (False, True):
        board = board_from(exit=CELL, food_to_win=1)
        board.game._position.extras = Extras(exit_is_open=is_open)
        yield board


@pytest.mark.parametrize("theme", [PLAIN, ASCII])
@pytest.mark.parametrize("cells", ["wide", "narrow"])
def test_each_thing_has_its_own_characters(theme, cells):
    fields = ["".join(text(board, theme, cells)) for board in each_thing()]
    assert len(set(fields)) == len(fields)
    assert all(field.isascii() for field in fields) == theme.ascii


def test_among_half_blocks_things_have_shapes():
    marks = [text(board, cells="half")[2][7] for board in each_thing()]
    assert "".join(marks[3:]) == "ˣ⁻▘ᵒ⁼⁺"


def test_each_thing_has_its_own_sprite():
    pictures = [picture(board).pixels for board in each_thing()]
    assert len(set(pictures)) == len(pictures)


def test_the_dark_hides_all_but_what_is_near_and_the_food_until_the_game_ends():
    board = board_from(sight=2)
    board.game._position.extras = Extras(poisons=(Point(5, 1), Point(9, 1)))
    assert text(board, ASCII, "narrow")[2:5] == [
        "#.HHH x......#",
        "#.     ......#",
        "#..   .....@.#",
    ]
    dark = picture(board)
    assert dark.at(9, 1) == dark.at(9, 0) != dark.at(5, 1)
    step(board, Direction.UP)
    step(board)
    lit = picture(board)
    assert "." not in "".join(text(board, ASCII))
    assert lit.at(9, 1) == lit.at(5, 1) != dark.at(9, 1)
    assert lit.at(10, 3) == dark.at(10, 3)


def test_an_arrow_points_to_the_exit_once_it_is_open():
    board = board_from(">O*" + "." * 57 + " " + "." * 60, exit=(59, 1), food_to_win=1)
    assert "▶" not in "".join(text(board))
    step(board)
    assert "▶" in "".join(text(board))


def test_a_pushed_crate_glides_unless_motion_is_reduced():
    board = board_from()
    board.game._position.extras = Extras(crates=(Point(4, 1),), goals=(Point(8, 1),))
    board.game._field.grid[board.game._field.cell((4, 1))] = Cell.CRATE
    painter = painter_for(board)
    step(board)
    half, calm, rest = Picture(painter, 1.5), Picture(painter, 1.5, is_calm=True), picture(board)
    assert half.at(4.5, 1) == rest.at(5, 1) != half.at(5.25, 1) == rest.at(7, 1)
    assert (half.moving, calm.moving, calm.pixels) == (True, False, rest.pixels)


def test_the_ghost_glides_beneath_the_snake():
    board, other = board_from(), game_from("arcade", FIELD)
    board.ghost = other.snake
    assert text(board) == text(board_from())
    painter = painter_for(board)
    for _ in range(4):
        Picture(painter)
        step(board, Direction.DOWN if board.game.steps == 0 else Direction.RIGHT)
        other.step()
    assert "····°°" in text(board)[2]
    above = pygame.Rect(0, 0, 400, Picture(painter).view.centre(0, 1.4)[1])
    frames = [Picture(painter, now).surface.subsurface(above) for now in (4.2, 4.7)]
    assert len({pygame.image.tobytes(frame, "RGB") for frame in frames}) == 2


def test_a_snake_that_forfeits_between_steps_leaves_the_picture():
    board = board_from(">>O..... ........ >>O....* ........ >>O.....", mode="feast")
    painter = painter_for(board)
    before = Picture(painter)
    board.follow(board.game._forfeit([board.game.snakes[1]]), 0, 1)
    assert before.at(2, 2) != Picture(painter).at(2, 2) == before.at(4, 2)
    assert text(board, ASCII)[3].replace("@", "").strip("# ") == ""


def test_a_crash_that_costs_a_life_bursts_where_it_happened():
    board = board_from("." * 12 + " .........>>O " + "." * 12 + " *...........", lives=2)
    painter = painter_for(board)
    step(board)
    bursting, rest = Picture(painter, 1.03), picture(board)
    assert board.game.snake.head.x < 9
    crash = pygame.Rect(0, 0, 50, 50).move_to(center=rest.view.centre(11, 1))
    crash = crash.clip(rest.view.shown)
    spots = [
        pygame.image.tobytes(each.surface.subsurface(crash), "RGB") for each in (bursting, rest)
    ]
    assert spots[0] != spots[1]


@pytest.mark.parametrize("twist", [{"swap_ends": True}, {"shrink_by": 3, "wall_every": 1}])
def test_a_replay_looks_the_same_after_seeking_as_after_playing(twist):
    arcade = load_variant("arcade")
    variant = arcade._replace(rules=arcade.rules.replace(width=9, height=8, lives=3, **twist))
    replay = SnakeReplay(variant, 2, 8)
    board = snake_board(replay)
    contest = Contest(board.game, [make_bot("easy")])
    while not contest.over and board.game.steps < 80:
        board.follow(contest.step(), 0, 1)
        sought = snake_board(replay.with_result(board.game))
        assert picture(sought, size=(120, 100)).pixels == picture(board, size=(120, 100)).pixels


def test_names_side_by_side_keep_clear_of_each_other():
    board = board_from("........ >O>O...* ........")
    board.labels = {0: "玩家一", 1: "B"}
    rows = text(board, cells="narrow")
    assert ("玩家一" in "".join(rows), "B" in "".join(rows)) == (True, True)
    assert {columns(row) for row in rows} == {10}


@pytest.mark.parametrize("people", [2, 3, 4])
def test_every_person_has_a_named_pane_where_the_field_does_not_fit(people):
    square = load_variant("square")
    board = SnakeBoard(Game(square.rules, seed=1, snakes=4), square.look)
    board.people, board.labels = tuple(range(people)), {n: f"@{n}" for n in range(people)}
    rows = text(board, cells="")
    assert (len(rows) <= 22, len(rows[0]) <= 80) == (True, True)
    assert all(f" P{n + 1} " in "".join(rows) and f"@{n}" in "".join(rows) for n in range(people))
    assert " P1 " not in "".join(text(board, cells="", size=(80, 40)))
    board.labels = {}
    for board.followed in range(people):
        view = picture(board, size=(500, 300)).view
        assert view.shown.width < 250
        assert view.shown.contains(*view.centre(*board.game.snakes[board.followed].head))


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_is_drawn_and_leaves_nothing_behind(seed):
    rng = random.Random(seed)
    game = mixed_game(rng)
    board = SnakeBoard(game, load_variant(rng.choice(VARIANTS)).look)
    board.people = tuple(range(rng.randint(0, min(4, len(game.snakes)))))
    board.labels = {rng.randrange(len(game.snakes)): "P1"}
    contest = Contest(game, [make_bot("easy") for _ in game.snakes])
    painter, size = painter_for(board), rng.choice([(300, 200), (110, 80)])
    while not contest.over and game.steps < 60:
        board.follow(contest.step(), game.steps, 1)
        Picture(painter, game.steps + rng.random(), size)
        width, height = rng.randint(20, 80), rng.randint(8, 24)
        theme, cells = rng.choice([(COLOUR, "half"), (PLAIN, "wide"), (ASCII, "narrow")])
        rows = text(board, theme, cells, (width, height))
        assert len(rows) <= height
        assert set(map(len, rows)) == {len(rows[0])} <= set(range(width + 1))
    assert Picture(painter, size=size).pixels == picture(board, size=size).pixels


def test_a_crate_glints_in_the_dark():
    board = board_from(sight=2)
    before = text(board)
    board.game._position.extras = Extras(crates=(Point(9, 1),))
    dark = picture(board)
    assert (text(board) != before, dark.at(9, 1) != dark.at(9, 0)) == (True, True)
