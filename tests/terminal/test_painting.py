import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridcade._shell.home import HomeScreen
from gridcade._terminal.canvas import Canvas, Style, chars
from gridcade._terminal.diff import TRUECOLOR
from gridcade.snake import VARIANTS, Shape
from tests.support.drawing import move_food, towards
from tests.support.mixes import PLAIN_VARIANTS
from tests.support.player import Player, from_home, snake, snake_title, sokoban

DEPTHS = [TRUECOLOR, 256, 16, 0]


def looks(player, x, y):
    """What can be seen of a character: a space or a block has only one colour."""
    char = player.char(x, y)
    fg, bg = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
    if fg == bg != "default" or char.data == " ":
        return bg, char.reverse and bg == "default"
    return fg if char.data == "█" else (char.data, fg, bg, char.reverse)


def test_classic_takes_all_of_80x24_with_its_length_on_the_bottom_line():
    player = snake("classic")
    rows = player.rows
    assert rows[0][0] + rows[0][79] + rows[23][0] + rows[23][79] == "╔╗╚╝"
    assert player.find("OOOOO") == (39, 11)
    assert "Length 5" in rows[23]
    body, berry = player.char(39, 11), player.char(*player.find("*"))
    assert (body.fg, berry.fg, body.bg) == ("brightbrown", "brightmagenta", "0a5220")


def test_classics_length_is_under_the_frame_where_there_is_room():
    player = snake("classic", size=(100, 30))
    assert player.find("Length 5")[1] == player.find("╚")[1] + 1


@pytest.mark.parametrize("colours", DEPTHS)
def test_a_move_in_classic_redraws_only_the_head_and_tail(colours):
    player = snake("classic", colours=colours)
    player.draw()
    while len(player.game.snake) < 12:
        length = len(player.game.snake)
        sent = player.press(towards(player.game, player.game.foods[0]).value).move().draw()
        assert len(sent.encode()) <= 35
        if len(player.game.snake) == length:
            assert sorted(re.sub(r"\x1b\[[\d;]*[Hm]", "", sent)) == [" ", "O"]


def test_square_is_black_and_red_on_white_in_half_blocks_with_a_green_border():
    player = snake("square", size=(80, 40), seed=3)
    left, top = player.find("▄▄▄")
    assert player.rows[top].strip() == "▄" * 61
    assert looks(player, left, top + 5) == ("1fa83c", False)
    assert looks(player, left + 1, top + 1) == ("ffffff", False)
    assert looks(player, left + 30, top + 12) == ("000000", False)
    x, y = player.game.foods[0]
    food = player.char(left + 1 + x, top + 1 + y // 2)
    assert (food.data, {food.fg, food.bg}) == ("▄", {"e8202a", "ffffff"})


def test_wrap_is_yellow_outlines_on_black_and_shows_each_segments_shape():
    player = snake("wrap")
    char = player.char(*player.find("[][][][] :"))
    assert (char.fg, char.bg) == ("ffe81f", "000000")
    player.game.snake.set_shape(Shape.ROUND, 1)
    assert "[][]()[] :" in player.move().text


def test_the_view_follows_the_head_and_points_to_food_out_of_view():
    player = snake("wrap", rules={"width": 200, "height": 100})
    for key in ("right", "down", "left", "up"):
        player.press(key)
        for _ in range(12):
            assert re.search(r" :|: |''|\.\.", player.wait(1).text)
            assert set(player.text) & set("▲▼◀▶█")


def test_the_view_follows_the_sokoban_player():
    rows = ["#" * 90, "#@$." + " " * 85 + "#", *["#" + " " * 88 + "#"] * 50, "#" * 90]
    player = sokoban("\n".join(rows), ascii=True)
    for key in "s" * 50 + "d" * 87:
        assert "P " in "".join(player.press(key).rows[1:-1])
    assert player.rows[-4].endswith("P ##")


@pytest.mark.parametrize("colours", DEPTHS)
def test_the_ascii_theme_is_the_original_sokoban_look(colours):
    player = sokoban("#######\n#@$.* #\n#######", ascii=True, colours=colours)
    x, y = player.find("##P X O X   ##")
    assert looks(player, x + 4, y) != looks(player, x + 8, y)


@pytest.mark.parametrize("colours", DEPTHS)
@pytest.mark.parametrize("size", [(30, 10), (40, 12), (80, 24)])
def test_every_sokoban_tile_looks_different(colours, size):
    player = sokoban("#########\n#@.$* .$#\n#########", colours=colours, size=size)
    scale = min(3, size[0] // 18) if colours else 1
    left, top = (size[0] - 18 * scale) // 2, 1 + (size[1] - 2 - 3 * scale) // 2 + scale

    def tile(n):
        cells = [
            (left + n * scale * 2 + x, top + y) for x in range(scale * 2) for y in range(scale)
        ]
        return tuple(looks(player, *cell) for cell in cells)

    player.draw()
    seen = {tile(n) for n in range(6)}
    player.press("d").draw()
    assert len(seen | {tile(2)}) == 7


@pytest.mark.parametrize("variant", PLAIN_VARIANTS)  # Their start can be chosen.
@pytest.mark.parametrize("colours", DEPTHS)
@pytest.mark.parametrize("ascii", [False, True])
def test_snake_and_food_stand_out_in_any_colours(variant, colours, ascii):
    rules = {"width": 12, "height": 12, "start_length": 3, "start": (4, 0), "heading": "right"}
    player = snake(variant, colours=colours, ascii=ascii, rules={**rules, "map": None})
    player.draw()
    before = {(x, y): looks(player, x, y) for x in range(80) for y in range(24)}
    move_food(player.game)
    player.draw()
    food = {cell for cell in before if looks(player, *cell) != before[cell]}
    player.game.snake.remove_segment()
    player.draw()
    tail = {cell for cell in before if looks(player, *cell) != before[cell]} - food
    assert food
    assert tail
    assert {before[cell] for cell in food} != {before[cell] for cell in tail}


def every_screen(**options):
    yield (player := Player(HomeScreen, **options))
    yield player.press("?")
    for variant in VARIANTS:
        yield (player := snake_title(variant, rules={"health": 1, "edge": "wall"}, **options))
        for keys in (["enter"], ["p"], ["space"], ["esc", "?"], ["esc", "esc"]):
            yield player.press(*keys)
        yield player.press("n", "up").wait(10)
    yield (player := sokoban(**options))
    yield player.press("?")
    yield player.press("esc", *"ddd")
    yield player.press("left", "enter")
    for way in ("snake", "sokoban", "sokoban saved", "snake scores", "sokoban scores", "settings"):
        yield (player := from_home(*way.split(), **options))
        yield player.press("enter")
    yield player.press("esc", "up", "enter")


@pytest.mark.parametrize("size", [(1, 1), (30, 10), (41, 13), (79, 23), (81, 25), (160, 50)])
def test_every_screen_draws_at_any_size_and_shows_its_keys(size):
    for player in every_screen(size=size):
        canvas = player.display.draw(player.app.frame(), *size)
        assert {len(row) for row in canvas.rows} == {size[0]}
        text = "".join(char for row in canvas.rows for char, _ in row)
        assert size == (1, 1) or re.search("Esc|Enter|Y yes|Y play", text)


def test_the_ascii_theme_sends_only_ascii():
    assert all(player.draw().isascii() for player in every_screen(ascii=True))


@pytest.mark.parametrize(
    ("colours", "allowed"),
    [(0, r"0|1|7|22|27"), (16, r"\d+"), (256, r"[34]8;5;\d+|\d+")],
)
def test_no_more_colours_are_sent_than_the_terminal_has(colours, allowed):
    for player in every_screen(colours=colours):
        for codes in re.findall(r"\x1b\[([\d;]*)m", player.draw()):
            parts = re.findall(r"[34]8;5;\d+|[34]8;2[\d;]+|\d+", codes)
            assert all(re.fullmatch(allowed, part) for part in parts)


def test_a_title_stays_text_and_keeps_the_columns_straight():
    player = sokoban("#####\n#@$.#\n#####\nTitle: \x1b[2J\x07箱子" + "子" * 99)
    sent = player.draw()
    assert sent.count("\x1b[2J") == 1
    assert "\x07" not in sent
    assert [player.rows[0].rstrip()[-1], player.rows[1][-18:]] == ["…", "Moves 0  Pushes 0 "]


@given(st.lists(st.tuples(st.integers(-3, 8), st.text("a箱", max_size=5))))
def test_a_wide_character_is_never_left_in_halves(writes):
    canvas = Canvas(8, 1, Style())
    for x, text in writes:
        canvas.put(x, 0, chars(text, Style()))
    assert re.fullmatch("([a ]|箱_)*", "".join(char or "_" for char, _ in canvas.rows[0]))
