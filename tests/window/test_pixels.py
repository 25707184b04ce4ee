"""What the window shows, on SDL's dummy driver."""

from itertools import pairwise

import pytest

from gridcade import Point
from gridcade._core.colours import mix, rgb
from gridcade._games.sokoban.paint.pixels import art as sokoban_art
from gridcade._pixels import text
from gridcade._pixels.image import toolkit
from gridcade._pixels.sketch import disc
from gridcade._shell.home import HomeScreen
from gridcade._window import loop
from gridcade.snake import VARIANTS
from tests.support.boards import editor_of
from tests.support.drawing import move_food
from tests.support.mixes import PLAIN_VARIANTS
from tests.support.player import level_screen, title_screen, waits_to_start
from tests.support.window import Window, pygame

SIZES = [(640, 420), (1600, 900)]
SMALL_FIELD = {"width": 12, "height": 10, "start_length": 6, "heading": "right", "start": (7, 5)}


def area_of(window, colour, rect=None):
    surface = window.surface.subsurface(rect) if rect else window.surface
    return pygame.mask.from_threshold(surface, rgb(colour), (6, 6, 6, 255))


def cell_rect(window, x, y):
    size = window.view.cell
    return pygame.Rect(0, 0, size, size).move_to(center=window.centre(x, y))


def amount(window, colour, x, y):
    """The share of a cell that has the colour."""
    return area_of(window, colour, cell_rect(window, x, y)).count() / window.view.cell**2


def snake(name, size=(800, 600), **rules):
    window = Window(title_screen(name, rules=rules), size).press("enter")
    return window.press(window.game.snake.heading.value) if waits_to_start(window.app) else window


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("page", "colours"),
    [
        ("", {"snake": "#5fd068", "sokoban": "wall", "learn": "#52d0f0"}),
        (
            "snake",
            {"classic": "#0a5220", "square": "#ffffff", "wrap": "#ffe81f", "molt": "#3fc9a0"},
        ),
        ("sokoban", {"levels": "wall", "file": "wall", "endless": "wall"}),
    ],
)
def test_the_menus_have_their_pictures(size, page, colours):
    window = Window(HomeScreen, size).click(page) if page else Window(HomeScreen, size)
    for name, colour in colours.items():
        card = window.region(name)
        assert window.surface.get_rect().contains(card)
        assert area_of(window, colour, card.move_to(height=card.height // 2)).count() > 50


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", VARIANTS)
def test_every_snake_screen_fits_the_window(name, size):
    window = Window(title_screen(name, rules={"health": 1, "edge": "wall"}), size)
    assert area_of(window, "accent", window.region("start")).count() > 500
    window.press("enter")
    assert window.surface.get_rect().contains(window.view.board)
    for keys in (["p"], ["space"], ["esc", "?"], ["esc", "esc"], ["n", "up"]):
        window.press(*keys).wait(15 if "up" in keys else 0.2)
        if name == "classic" and "up" in keys:  # Its question is round the field, in no dialog.
            assert not window.region("yes").colliderect(window.view.board)
            break
        box = max(area_of(window, "surface").get_bounding_rects(), key=lambda r: r.width * r.height)
        controls = [pygame.Rect(r.rect) for r in window.session.controls.pointer.regions[:-1]]
        assert window.dialog
        assert controls
        assert all(map(box.contains, controls))
        assert window.surface.get_rect().inflate(-2, -2).contains(box)


@pytest.mark.parametrize(
    ("name", "ground", "body", "food", "border"),
    [
        ("classic", "#0a5220", "yellow", "purple", "white"),
        ("square", "#ffffff", "#000000", "#e8202a", "#1fa83c"),
        ("wrap", "#000000", "#ffe81f", "#ff4d4d", "#77775f"),
    ],
)
def test_the_originals_keep_their_palettes(name, ground, body, food, border):
    window = snake(name, **SMALL_FIELD)
    assert amount(window, ground, 0, 0) == 1
    assert amount(window, body, 6, 5) > 0.3
    assert amount(window, food, *window.game.foods[0]) > 0.2
    assert area_of(window, border, window.view.board.inflate(20, 20)).count() > 1000


def test_the_originals_keep_their_shapes():
    window = snake("classic", **SMALL_FIELD)
    assert window.surface.get_at(window.centre(6, 5))[:3] == rgb("#0a5220")  # The hole in an O.
    assert amount(snake("square", **SMALL_FIELD), "#000000", 6, 5) > 0.8
    window = snake("wrap", **SMALL_FIELD)
    x, y = window.centre(6, 5)
    across = [sum(window.surface.get_at((x + n, y))[:3]) for n in range(window.view.cell // 2)]
    assert min(across[:-3]) < across[0] < max(across)  # A fill, a dark gap and an outline.


def test_classic_dies_into_a_skeleton_of_white_xs():
    window = snake("classic", **SMALL_FIELD)
    view = window.view
    window.press("left").move().wait(0.99)
    window.session.display.draw(*window.without_dialog())
    for x in range(2, 7):
        cx, cy = view.centre(x, 5)
        assert min(window.surface.get_at((cx + view.cell / 4, cy - view.cell / 4))) > 250
        assert window.surface.get_at((cx + view.cell / 3, cy))[:3] == rgb("#0a5220")


@pytest.mark.parametrize("name", PLAIN_VARIANTS)  # Their start can be chosen.
def test_the_head_has_eyes_and_the_tail_tapers(name):
    window = snake(name, **SMALL_FIELD, map=None)
    colour = window.game.snake.colour
    assert amount(window, "#151a26", 7, 5) > 0.02 > amount(window, "#151a26", 5, 5)
    assert 0 < amount(window, colour, 2, 5) < 0.7 * amount(window, colour, 6, 5)


@pytest.mark.parametrize("name", ["arcade", "wrap"])
def test_motion_is_smooth_round_corners_and_across_edges(name):
    window = snake(
        name, **{**SMALL_FIELD, "start": (10, 1), "edge": "wrap", "speed": 3, "speed_up": 0}
    )
    window.game._field.mark(window.game.foods[:1], 0)
    colour, board, shapes = window.game.snake.colour, window.view.board, []
    for key in ("right", "right", "up", "up", "left", "left"):
        window.press(key).move()
        for _ in range(19):
            shapes.append(area_of(window.wait(1 / 60), colour, board))
    # Every frame differs from the last, and none by as much as a third of the snake.
    changes = [1 - a.overlap_area(b, (0, 0)) / b.count() for a, b in pairwise(shapes)]
    assert min(changes) > 0
    assert max(changes) < 0.33
    areas = [shape.count() for shape in shapes]
    assert min(areas) > 0.8 * max(areas)


def test_a_meal_bursts_and_its_bulge_travels_down_the_body():
    window = snake("arcade", width=30, height=5, start_length=12, start=(12, 2))
    move_food(window.game, Point(13, 2))
    window.move().wait(0.1)
    assert area_of(window, "#ff5a52", cell_rect(window, 13, 2).inflate(60, 60)).count() > 10
    behind_head = []
    for _ in range(3):
        window.move().move()
        columns = range(window.game.snake.tail.x, window.game.snake.head.x - 1)
        widths = {
            x: area_of(window, "#5fd068", cell_rect(window, x, 2)).get_bounding_rects()
            for x in columns
        }
        thickest = max(widths, key=lambda x: max((r.height for r in widths[x]), default=0))
        behind_head.append(window.game.snake.head.x - thickest)
    assert behind_head[0] < behind_head[1] < behind_head[2]


def test_molt_shows_a_hit_on_the_snake_and_on_the_health_bar():
    window = snake("molt").press("up")
    header = pygame.Rect(0, 0, 800, 40)
    full = area_of(window, "bad", header).count()
    while window.game.snake.health == 5:
        window.move()
    assert area_of(window, "#3fc9a0").count() == 0
    assert area_of(window, "bad", header).count() == pytest.approx(0.8 * full, rel=0.02)
    assert area_of(window.wait(0.6), "#3fc9a0").count() > 100
    assert not window.session.stale


def test_shed_skin_stays_on_the_ground():
    window = snake("molt")
    window.hunt(lambda: window.game.skin).press("p").wait(2).press("p")
    assert all(amount(window, "#d9c27e", *cell) > 0.1 for cell in window.game.skin)


def test_the_view_follows_the_snake_on_a_huge_field():
    window = snake("wrap", width=256, height=256).press("down")
    for _ in range(5):
        window.wait(4)
        assert window.view.shown.contains(*window.centre(*window.game.snake.head))


ROOM = "########\n#@$ .  #\n#  *  .#\n# $    #\n########"


def test_walls_join_up_and_end_round():
    window = Window(level_screen(ROOM))
    size, (x, y) = window.view.cell, window.centre(0, 0)
    row = {window.surface.get_at((x + n, y))[:3] for n in range(7 * size)}
    assert min(map(sum, row)) > 0.75 * sum(rgb("wall"))
    assert window.surface.get_at(window.view.board.topleft)[:3] == rgb("ground")


def test_goals_show_under_a_crate_and_under_the_player():
    window = Window(level_screen(ROOM))
    tint = mix("floor", "goal", 0.22)
    assert amount(window, tint, 3, 2) > 0.03
    assert amount(window, tint, 2, 1) == 0
    window.press(*"ddd").wait(0.99)
    assert window.game.at(window.game.player) == "+"
    assert amount(window, "goal", *window.game.player) > 0.03


def test_the_player_faces_the_way_they_walk():
    looks = set()
    for keys in ("ad", "ws", "da", "sw"):
        window = Window(level_screen("#####\n#   #\n# @ #\n#   #\n#$ .#\n#####"))
        window.press(*keys).wait(0.5)
        looks.add(pygame.image.tobytes(window.surface.subsurface(cell_rect(window, 2, 2)), "RGB"))
    assert len(looks) == 4


def test_pushes_and_undos_slide():
    window = Window(level_screen("######\n#@$ .#\n######"))
    wood = sokoban_art.crate(window.view.cell, False).surface.get_at((window.view.cell // 2,) * 2)

    def track(key):
        window.press(key)
        return [
            area_of(window.wait(0.02), f"#{bytes(wood[:3]).hex()}").centroid()[0] for _ in range(8)
        ]

    there, back = track("d"), track("u")
    assert there == sorted(there)
    assert back == sorted(back, reverse=True)
    assert min(len(set(there)), len(set(back))) >= 5
    assert there[-1] - back[-1] == window.view.cell


def test_animation_never_delays_or_drops_a_key():
    window = Window(level_screen(index=44))
    solution = window.game.level.solutions[0][:-1]
    window.press(*solution.lower().translate(str.maketrans("ulrd", "wads")))
    assert window.game.lurd == solution
    assert not window.wait(0.6).session.display.painter._slides.pending


def test_a_large_level_scrolls_zooms_and_pans():
    rows = ["#" * 80, "#@$." + " " * 75 + "#", *["#" + " " * 78 + "#"] * 77, "#" * 80]
    window = Window(level_screen("\n".join(rows)), (800, 600))
    usual = window.view.cell
    window.press(*"s" * 70).wait(0.99).wait(0.99)
    assert amount(window, "#ffd23f", *window.game.player) > 0.02
    top = window.view.board.y
    window.send(pygame.MOUSEMOTION, pos=(400, 300), rel=(0, 90), buttons=(0, 0, 1)).wait(0.2)
    assert window.view.board.y == top + 90
    assert window.send(pygame.MOUSEWHEEL, y=1).view.cell > usual
    assert window.press(*"-" * 12).view.shown == window.view.board
    assert window.press("0").view.cell == usual


@pytest.mark.parametrize("size", SIZES)
def test_sokobans_win_and_bad_level_screens(size):
    window = Window(level_screen("#####\n#@$.#\n#####\n\n####\n#$.#\n####"), size)
    assert area_of(window.press("d").wait(0.3), "accent", window.region("next")).count() > 500
    assert area_of(window.press("enter"), "bad").count() > 20


@pytest.mark.parametrize("size", SIZES)
def test_the_lists_and_the_replay_viewer(size):
    snake("arcade", size).wait(5).press("y", "right").wait(0.5).app.context.store.close()
    window = Window(HomeScreen, size)
    assert area_of(window, "accent", window.region("continue")).count() > 1000
    for page in ("settings", "saved", "scores"):
        row = window.click(page).region(window.app.frame().page.focus)
        assert area_of(window, "#2d3a53", row).count() > 0.6 * row.width * row.height
        window.press("esc")
        if page == "settings":
            window.click("snake")
    bar = window.click("scores").press("enter").region("seek")
    window.click((bar.right - 1, bar.centery))
    assert window.game.over
    assert area_of(window, "accent", bar).count() > 3 * bar.width


def test_edges_are_smooth():
    sprite = sokoban_art.player(60, sokoban_art.Direction.DOWN, 0, False).surface
    assert len({sprite.get_at((x, y)).a for x in range(60) for y in range(60)}) > 8


@pytest.mark.parametrize("words", ["", "\u200d", "\x00\x1b", "箱子 Żółć Ящик", "x" * 5000, "😀"])
def test_any_text_can_be_drawn_cut_and_wrapped(words):
    assert text.render(text.cut(words, 20, 90), 20, "white").width <= 90
    assert all(text.measure(line, 20) <= 90 for line in text.wrap(words, 20, 90))


@pytest.mark.parametrize("kind", ["shapes", "text"])
def test_a_sprite_fades_and_is_whole_again_afterwards(kind):
    sprite = disc("white", 40) if kind == "shapes" else text.render("H", 80, "white")
    image = toolkit().opaque((sprite.width, sprite.height))
    image.put_faded(sprite, (0, 0), 100)
    assert max(pygame.image.tobytes(image.surface, "RGB")) == pytest.approx(100, abs=1)
    image.put(sprite, (0, 0))
    assert max(pygame.image.tobytes(image.surface, "RGB")) == 255


def test_home_opens_with_its_words_and_has_its_pictures_in_the_next_frame(monkeypatch):
    window, frames = Window(HomeScreen), []
    draw = window.session.draw

    def note():
        draw()
        frames.append([area_of(window, colour).count() > 50 for colour in ("accent", "#52d0f0")])

    monkeypatch.setattr(window.session, "draw", note)
    pygame.event.post(pygame.Event(pygame.QUIT))
    loop._loop(window.session)
    assert frames == [[True, False], [True, True]]


@pytest.mark.parametrize("density", [1, 2, 3])
def test_the_editor_shows_each_painted_cell_however_large_the_cells_are(density):
    editor = editor_of("a.sok", "######\n#@$. #\n#    #\n#    #\n######")
    window = Window(editor, (360 * density, 640 * density), density, on_touch=True)
    for cell in (Point(2, 2), Point(3, 2), Point(4, 3)):
        assert amount(window, "wall", *cell) == 0
        window.app.touch(cell)
        window.session.draw()
        assert amount(window, "wall", *cell) > 0.3
