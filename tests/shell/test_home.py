"""Home and the games' pages, as a newcomer finds their way through them."""

import pytest

from gridcade._core.language import LANGUAGES, tr, use_language
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import toolkit
from gridcade._pixels.pages.home import draw_menu
from gridcade._pixels.rect import Rect
from gridcade._pixels.scroll import Scroll
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import GAMES, open_store
from gridcade._ui.view import Menu
from gridcade.snake import VARIANTS
from gridcade.snake._facade import load_variant
from tests.support.player import Player, from_home, snake, sokoban
from tests.support.window import Window

PAGES = [(), ("snake",), ("sokoban",)]
FRONT_ENDS = pytest.mark.parametrize("make", [Player, Window])


def ids(player):
    menu = player.app.frame().page
    buttons = [menu.lead, *(button for shelf in menu.shelves for button in shelf.buttons)]
    return [button.id for button in buttons if button]


def leave_a_game():
    snake("molt").hunt(1).quit()


def test_home_is_three_doors_and_settings_and_then_continue():
    assert ids(from_home()) == ["snake", "sokoban", "learn", "settings"]
    leave_a_game()
    assert ids(from_home()) == ["continue", "snake", "sokoban", "learn", "settings"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_home_takes_at_most_18_rows_with_its_footer(code):
    leave_a_game()
    use_language(code)
    *rows, footer = from_home().rows
    used = [y for y, row in enumerate(rows) if row.strip()]
    assert used[-1] - used[0] + 1 <= 17
    assert "Esc" in footer


@FRONT_ENDS
@pytest.mark.parametrize(("has_save", "way"), [(False, []), (True, ["left"])])
def test_snake_is_moving_within_four_keys(make, has_save, way):
    if has_save:
        leave_a_game()
    player = make(HomeScreen).press(*way, "enter", "enter", "up").wait(0.5)
    assert (player.app.frame().page.title, player.game.steps > 0) == ("Arcade", True)


@FRONT_ENDS
@pytest.mark.parametrize(("has_save", "way"), [(False, "right"), (True, "down")])
def test_sokoban_is_moving_within_four_keys(make, has_save, way):
    if has_save:
        leave_a_game()
    assert make(HomeScreen).press(way, "enter", "enter", "right").game.moves == 1


def test_play_is_arcade_as_it_was_last_set_up():
    player = from_home("snake", "arcade").press("down", "right")
    chosen = player.press("esc").walk("arcade").press("enter").game.rules.map
    player.quit()
    assert chosen is not None
    assert from_home("snake", "play").game.rules.map == chosen


@pytest.mark.parametrize("page", PAGES)
def test_every_entry_opens_and_leads_back(page):
    for id in ids(from_home(*page)):
        player = from_home(*page, id)
        frame = player.app.frame()
        assert frame.dialog or frame.page.title != from_home(*page).app.frame().page.title
        player.press("esc")
        if player.dialog:
            player.press("y")
        assert isinstance(player.app.frame().page, Menu)
        assert player.app.frame().page.focus == id
        player.quit()


def test_every_variant_is_on_snakes_page_or_in_versus():
    player = from_home("snake")
    assert set(VARIANTS) - set(ids(player)) == {"battlesnake"}
    assert "Battlesnake" in from_home("snake", "versus").press(*["down"] * 5, "left").text
    for button in player.app.frame().page.shelves[1].buttons:
        variant = load_variant(button.id)
        assert (button.label, button.detail) == (variant.title, variant.description)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_four_originals_stand_together_with_their_pictures(code):
    use_language(code)
    player = from_home("snake")
    canvas = player.display.draw(player.app.frame(), 80, 24)
    rows = ["".join(char for char, _ in row) for row in canvas.rows]
    y = next(y for y, row in enumerate(rows) if tr("Classic") in row)
    assert all(tr(name) in rows[y] for name in ("Square", "Wrap", "Molt"))
    assert all(part in "".join(rows[y - 5 : y]) for part in ("OOO", "██", "[][]", "▒▒"))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("size", [(30, 10), (60, 16), (80, 24), (160, 50)])
def test_the_arrows_reach_every_entry_and_it_is_in_view(page, size):
    leave_a_game()
    player = from_home(*page, size=size)
    reached = [player.app.frame().page.focus]
    for id in reached:
        for key in ("up", "down", "left", "right"):
            player.app.point_at(id)
            regions = player.display.draw(player.app.frame(), *size).regions
            assert id in [region.focus for region in regions]
            if (focus := player.press(key).app.frame().page.focus) not in reached:
                reached.append(focus)
    assert sorted(reached) == sorted(ids(player))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("size", [(500, 900), (640, 420)])
def test_a_menu_flows_into_any_window(page, code, size):
    leave_a_game()
    use_language(code)
    Window(HomeScreen)  # It sets up the toolkit.
    player, canvas = from_home(*page), Canvas(toolkit().opaque(size), 0)
    draw_menu(canvas, player.app.frame().page, with_pictures=True, scroll=Scroll())
    assert [region.focus for region in canvas.regions if region.focus] == ids(player)
    rects = [Rect(*region.rect) for region in canvas.regions]
    assert all(map(canvas.rect.encloses, rects))
    assert not any(a.overlaps(b) for n, a in enumerate(rects) for b in rects[:n])


@FRONT_ENDS
def test_a_file_of_ones_own_opens_from_sokobans_page(make, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "mine.xsb").write_text("#####\n#@$.#\n#####\n")
    player = make(HomeScreen).press("right", "enter", "down")
    player.app.context.last_folder = tmp_path / "own"
    rows = player.press("enter").app.frame().page.rows
    player.app.click(next(row.id for row in rows if "mine" in row.cells[0]))
    assert player.game.level.width == 5


def test_each_game_lists_its_own_saves_and_drawings():
    leave_a_game()
    sokoban().press("d").quit()
    from_home("snake", "editor").press("enter", "space").quit()
    snakes, sokobans = (from_home(game.name, "saved").text for game in GAMES)
    assert ("Molt" in snakes, "New map" in snakes, "Sokoban" in snakes) == (True, True, False)
    assert ("Molt" in sokobans, "New map" in sokobans, "Sokoban" in sokobans) == (
        False,
        False,
        True,
    )
    assert "New map" in from_home("snake", "editor").text
    assert "map" not in from_home("sokoban", "editor").text


@pytest.mark.parametrize("state", ["{", "[]", '{"game": "chess"}'])
def test_a_save_of_no_known_game_can_be_discarded_from_any_page(home, state):
    leave_a_game()
    store = open_store(home)
    store.write_now(lambda db: db.execute("UPDATE saves SET state = ?", [state]))
    store.close()
    player = from_home("sokoban", "saved")
    assert "Molt" in player.text
    assert "Molt" not in player.press("x", "y").text
