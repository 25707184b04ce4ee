import math
from itertools import combinations

import pytest

from gridcade._core.colours import rgb
from gridcade._core.palettes import PALETTES
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.sokoban.paint.terminal import largest_scale, tiles
from gridcade._shell.home import HomeScreen
from gridcade._shell.settings import SettingsScreen
from tests.support.player import Player, level_screen, sokoban, title_screen
from tests.support.window import Window, pygame

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
APART = [
    ("good", "bad"),
    ("floor", "goal", "box", "box on goal", "player"),
    ("ground_colour", "obstacle_colour", "snake_colour", "food_colour", "bonus_colour"),
]


def linear(colour):
    shares = (channel / 255 for channel in rgb(colour))
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]


def lab(colour, sight):
    to_xyz = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
    x, y, z = (each ** (1 / 3) for each in times(to_xyz, times(SIGHTS[sight], linear(colour))))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def with_settings(screen, **settings):
    def first(context):
        vars(context.settings).update(settings)
        return screen(context)

    return first


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_colour_blind_theme_keeps_things_apart(sight):
    palette = PALETTES["colour-blind"]
    pairs = [pair for roles in APART for pair in combinations(roles, 2)]
    assert [p for p in pairs if math.dist(*(lab(palette[role], sight) for role in p)) < 25] == []


def test_the_high_contrast_theme_has_seven_to_one_everywhere():
    palette = PALETTES["high-contrast"]
    behind = {"ground", "surface", "raised", "ink", "floor", "ground_colour"}
    lightness = {
        role: times([(0.2126, 0.7152, 0.0722)], linear(palette[role]))[0] for role in palette
    }
    grounds = max(lightness[role] for role in behind - {"raised"}) + 0.05
    assert [role for role in palette.keys() - behind if lightness[role] + 0.05 < 7 * grounds] == []
    assert lightness["plain"] + 0.05 >= 7 * (lightness["raised"] + 0.05)


def test_a_theme_takes_effect_at_once_and_overrides_a_variants_colours():
    window = Window(SettingsScreen).press("down", "down", "left")
    assert window.surface.get_at((2, 2))[:3] == (0, 0, 0)
    assert (
        Window(title_screen("square")).press("enter").app.frame().page.board.look.food_colour
        == "#ffff00"
    )


@pytest.mark.parametrize("theme", ["default", "ascii"])
@pytest.mark.parametrize("size", [(30, 10), (44, 12), (80, 24)])
def test_no_sokoban_tile_differs_from_another_by_colour_alone(theme, size):
    style = sokoban(ascii=theme == "ascii").display.theme
    art = tiles(style, largest_scale(style, (9, 5), *size))

    def pattern(tile):
        """Its characters, with each colour replaced by the order in which it turns up."""
        seen = {}
        return tuple(
            (char, s.reverse, *(seen.setdefault(c, len(seen)) for c in (s.fg, s.bg)))
            for row in tile
            for char, s in row
        )

    assert len({pattern(art[key]) for key in " #$*.@+"}) == 7


@pytest.mark.parametrize(
    ("screen", "keys"), [(level_screen(), "ddd"), (title_screen("molt"), ["enter", "right"])]
)
def test_with_reduced_motion_nothing_moves_between_moves(screen, keys):
    for is_reduced in (False, True):
        window = Window(with_settings(screen, reduced_motion=is_reduced), (640, 420)).press(*keys)
        if window.app.wait():
            window.move(0.1)
        before = pygame.image.tobytes(window.surface, "RGB")
        window.wait(0.04).session.draw()
        assert (pygame.image.tobytes(window.surface, "RGB") == before) == is_reduced


def test_turn_based_snake_moves_once_for_each_key_and_keeps_its_own_scores(command):
    player = Player(with_settings(title_screen("arcade"), turn_based=True)).press("enter").wait(9)
    assert (player.game.steps, "Each key is one move." in player.text) == (0, True)
    assert player.press("right", "right", "left", "up").wait(9).game.steps == 3
    player.quit()
    player = Player(HomeScreen).press("enter").wait(9)
    assert (player.game.steps, player.dialog) == (3, None)
    assert player.press(*["up"] * 9).dialog == "Game over"
    assert "Arcade, turn-based" in command("scores").out


def test_a_turn_based_match_waits_for_every_person():
    def setup(context):
        return MatchSetup(context, seats=Seats(2, ("easy",)), seed=1)

    player = Player(with_settings(setup, turn_based=True)).press("enter").wait(9)
    first, second = (snake.heading.value for snake in player.game.snakes[:2])
    assert player.press(first).wait(9).game.steps == 0
    key = dict(zip(("up", "left", "down", "right"), "wasd", strict=True))[second]
    assert player.press(key).wait(9).game.steps == 1
