"""Whatever a student's code leaves behind is drawn, on both front ends, inside its room."""

from random import Random

import pytest

from gridcade._core.geometry import Point
from gridcade._learn.boards import board_after, board_of
from gridcade._pixels import painter as pixel_painter
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.diagrams import diagram_height, draw_diagram
from gridcade._pixels.image import toolkit
from gridcade._pixels.rect import Rect
from gridcade._terminal.diagrams import diagram_rows
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera
from gridcade._ui.teaching.excerpts import line_excerpt
from gridcade.lessons import Arrays, Box, Chain, Circle, Grid, Pointer, SnakeField, SokobanField
from gridcade.snake import Ate, FoodAppeared, Molted, Moved
from gridcade.sokoban import BoxMoved, Walked, Won
from tests.support.window import _window

THEMES = Theme(ascii=True, colours=0), Theme(ascii=False, colours=256)
TEXTS = "", "7", "12,40", "None", "蛇蛇", "a text that is much too long for a box", "a\nb"


def diagram_text(holds):
    """Draw a structure as plain lines."""
    rows = diagram_rows(holds, Theme(ascii=True, colours=0), 76, 14)
    return ["".join(char for char, _ in row).rstrip() for row in rows]


@pytest.fixture
def image():
    _window()
    return toolkit().opaque((420, 320))


def boxes(*texts, written=()):
    return tuple(Box(str(text), True, n in written) for n, text in enumerate(texts))


def any_structure(dice):
    texts = dice.sample(TEXTS, 2)

    def row():
        count = dice.choice([0, 1, 2, 5, 13, 300])
        return tuple(
            Box(dice.choice(texts), dice.random() < 0.8, dice.random() < 0.1) for _ in range(count)
        )

    line = row()

    def place():
        return dice.randrange(-2, len(line) + 2)

    def links():
        return tuple(dice.choice([None, place(), n + 1]) for n in range(len(line)))

    pointers = tuple(Pointer(name, place()) for name in ["front", "rear", "x"][: dice.randrange(4)])
    return dice.choice(
        [
            Arrays(tuple((dice.choice(TEXTS), row()) for _ in range(dice.randrange(4)))),
            Chain(line, pointers, *[links() for _ in range(dice.randrange(3))]),
            Circle(line, pointers),
            Grid(tuple(row() for _ in range(dice.choice([0, 1, 4, 25])))),
        ]
    )


def test_any_structure_is_drawn_inside_its_room(image):
    for seed in range(150):
        dice = Random(seed)
        holds, width, height = any_structure(dice), dice.randrange(1, 80), dice.randrange(1, 15)
        rows = diagram_rows(holds, dice.choice(THEMES), width, height)
        assert 0 < len(rows) <= height, seed
        assert max(map(len, rows)) <= width, seed
        canvas = Canvas(image, 0, scale=1)
        room = Rect(10, 10, dice.randrange(150, 400), 0)
        room = room._replace(height=max(30, diagram_height(canvas, holds, room.width)))
        draw_diagram(canvas, holds, room)
        outside = [w for w, at in canvas.written if w and not room.inflate(12, 12).encloses(at)]
        assert canvas.written, seed
        assert not outside, seed
        draw_diagram(canvas, holds, Rect(0, 0, dice.randrange(1, 99), dice.randrange(1, 99)))


def test_a_long_queue_shows_its_pointers_its_ends_and_what_was_written():
    pointers = Pointer("front", 700), Pointer("rear", 900)
    queue = Circle(boxes(*range(1716), written=[300]), pointers)
    shown = line_excerpt(queue, 14)
    assert len(shown) == 14
    assert {0, 300, 700, 900, 1715} <= set(shown)


def test_pointers_that_share_a_box_or_miss_every_box_are_named():
    pointers = Pointer("front", 1), Pointer("rear", 1), Pointer("spare", 3)
    assert diagram_text(Circle(boxes(4, 5, 6), pointers)) == [
        "     0    1    2",
        "   [ 4 ][ 5 ][ 6 ]",
        "          ^front, rear",
        "   spare = 3",
    ]


def test_a_chain_shows_a_lost_link_and_one_that_loops():
    chain = Chain(boxes(*"abcd"), (Pointer("head", 0),), nexts=(1, None, 3, 0))
    assert diagram_text(chain) == ["   [ a ]->[ b ]  [ c ]->[ d ]", "     ^head", "   [d] -> [a]"]


def test_ragged_arrays_keep_their_columns():
    arrays = Arrays((("xs", boxes(1, 2, 3)), ("ys", boxes(9))))
    assert diagram_text(arrays)[1:] == ["xs [ 1 ][ 2 ][ 3 ]", "ys [ 9 ]"]


def any_snake_field(dice, variant, size, snakes):
    def cells():
        x, y, found = dice.randrange(size[0]), dice.randrange(size[1]), []
        for _ in range(dice.choice([0, 1, 2, 3, 8, 70])):
            found.append((x, y) if dice.random() < 0.95 else dice.choice([(None, 1), ("1", 2.5)]))
            dx, dy = dice.choice([(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0), (2, -3)])
            x, y = x + dx, y + dy
        return tuple(found)

    skin = cells() if dice.random() < 0.2 else ()
    return SnakeField(variant, size, tuple(cells() for _ in range(snakes)), cells(), cells(), skin)


def any_sokoban_field(dice):
    rows = (
        "".join(dice.choices("#  .$*@+?", k=dice.randrange(6))) for _ in range(dice.randrange(5))
    )
    return SokobanField(tuple(rows))


def paint(board, painters, image, now):
    for theme in THEMES:
        assert painter_for(board).paint(theme, Camera(), 40, 14).rows
        assert painter_for(board).paint_banner(theme, 30, 9).rows
    if board not in painters:
        painters[board] = pixel_painter.painter_for(board)
    painters[board].draw(Canvas(image, now, scale=0.3), image.rect)
    board.describe()


def test_any_run_of_fields_is_drawn(image):
    for seed in range(60):
        dice, board, painters = Random(seed), None, {}
        variant = dice.choice(["square", "classic", "wrap", "molt", "arcade", None])
        size, snakes = (dice.randrange(1, 9), dice.randrange(1, 9)), dice.choice([0, 1, 1, 2])
        for now in range(5):
            field = (
                any_snake_field(dice, variant, size, snakes) if variant else any_sokoban_field(dice)
            )
            board = board_after(board, field, now, 1)
            paint(board, painters, image, now + 0.5)
        if variant:
            board.end(dice.random() < 0.5, 6)
        paint(board, painters, image, 6.1)


def drawn(field):
    rows = painter_for(board_of(field)).paint(THEMES[0], Camera(), 40, 12).rows
    return ["".join(char for char, _ in row).rstrip() for row in rows]


def test_a_broken_snake_shows_the_cells_that_are_on_the_field():
    field = SnakeField("classic", (5, 2), (((4, 0), (0, 0), (9, 9), (0, 0), (2, 1)),))
    cells = {
        (x - 1, y)
        for y, row in enumerate(drawn(field)[1:-1])
        for x, c in enumerate(row)
        if c not in "| "
    }
    assert cells == {(4, 0), (0, 0), (2, 1)}


@pytest.mark.parametrize(
    ("row", "wanted"), [("#$ .#", "##X   O ##"), ("#@@$#", "##P P X ##"), ("#   #", "##      ##")]
)
def test_sokoban_needs_no_player_and_no_goal(row, wanted):
    assert drawn(SokobanField(("#####", row, "#####")))[1] == wanted


def events_between(before, after):
    board = board_of(before)
    assert board_after(board, after, 0, 1) is board
    return [event for _, event in board.news.since(0)]


def test_the_difference_between_two_fields_is_animated():
    before = SnakeField("molt", (4, 3), (((3, 0), (2, 0), (1, 0)),), ((0, 0),))
    after = SnakeField("molt", (4, 3), (((0, 0), (3, 0)),), ((2, 2),), skin=((2, 0), (1, 0)))
    assert events_between(before, after) == [
        Moved(0, Point(0, 0), None),
        Ate(0, Point(0, 0), 10, False),
        Molted(0, (Point(1, 0), Point(2, 0))),
        FoodAppeared(Point(2, 2)),
    ]
    push = events_between(SokobanField(("#@$.#",)), SokobanField(("# @*#",)))
    assert push == [Walked(Point(1, 0), Point(2, 0)), BoxMoved(Point(2, 0), Point(3, 0)), Won()]
