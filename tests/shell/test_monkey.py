"""Random keys, clicks, resizes and waits must never raise, whatever screen they land on."""

import os
import random

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._shell.home import HomeScreen
from gridcade._terminal.inputs import Mouse
from gridcade._ui.keys import KEY_NAMES
from gridcade._ui.screens.file_picker import FilePicker
from gridcade._window.keys import SCANCODES
from gridcade.snake._facade import load_variant
from tests.support.player import Player, title_screen
from tests.support.window import Window, pygame

# More seeds make a longer hunt: GRIDCADE_MONKEYS=100 make test ARGS="-k monkey"
SEEDS = range(int(os.environ.get("GRIDCADE_MONKEYS", 2)))
LIKELY = ["up", "down", "left", "right"] * 12 + ["enter"] * 14 + ["esc", "y"] * 7


@pytest.fixture(autouse=True)
def pickers_stay_in(tmp_path, monkeypatch):
    """A monkey would climb out of its folder, and save a backup among other people's files."""
    show = FilePicker._open

    def show_inside(picker, folder, part=""):
        show(picker, folder if folder.is_relative_to(tmp_path) else tmp_path, part)

    monkeypatch.setattr(FilePicker, "_open", show_inside)


def centre(region):
    x, y, width, height = region.rect
    return x + width // 2, y + height // 2


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("file", ["new.sok", "new.map"])
def test_in_the_editor(seed, file):
    dice, player = random.Random(seed), Player(lambda context: open_editor(context, file))
    keys = [*LIKELY, *"1234567" * 3, *"fgxuoirtnp/.,bbccv", "tab", "ctrl-s"]
    for _ in range(800):
        if not player.app.running:
            player = Player(lambda context: open_editor(context, file), size=(30, 10))
        canvas = player.display.draw(player.app.frame(), *player.size)
        assert {len(row) for row in canvas.rows} == {player.size[0]}
        if (roll := dice.random()) < 0.75:
            player.press(dice.choice(keys)).wait(0.05)
        else:
            x, y = (dice.randrange(side) for side in player.size)
            player.display.click(player.app, Mouse(x, y, roll < 0.87))
    player.quit()
    assert list(player.store.notices) == []


def battlesnake_match(context):
    return MatchSetup(context, load_variant("battlesnake"), Seats(1, ("expert", "easy")))


# Home is a long way from some screens, so a monkey also starts on those.
STARTS = [(HomeScreen, 1, seed) for seed in SEEDS] + [
    (start, 0.2, seed)
    for start in (battlesnake_match, title_screen("battlesnake"))
    for seed in SEEDS[::2]
]


@pytest.mark.parametrize(("start", "share", "seed"), STARTS)
def test_in_the_terminal(start, share, seed):
    dice, player, pages = random.Random(seed), Player(start, ascii=seed % 3 == 0), set()
    for _ in range(int(1200 * share)):
        if not player.app.running:
            player.quit()
            player = Player(start, colours=dice.choice([0, 16, 256]))
        pages.add(type(player.app.frame().page))
        canvas = player.display.draw(player.app.frame(), *player.size)
        assert {len(row) for row in canvas.rows} == {player.size[0]}
        roll = dice.random()
        if roll < 0.6:
            key = dice.choice([*LIKELY, *KEY_NAMES])
            player.app.press(key, dice.choice(["", key[0], "蛇", "\u0301"]))
        elif roll < 0.85 and canvas.regions:
            player.display.click(
                player.app, Mouse(*centre(dice.choice(canvas.regions)), roll < 0.63)
            )
        elif roll < 0.97:
            player.wait(dice.choice([0.1, 1, 5]))
        else:
            player.size = dice.randrange(25, 130), dice.randrange(8, 45)
            player.app.interrupt()
    player.quit()
    assert len(pages) >= (3 if start is HomeScreen else 2)


@pytest.mark.parametrize(("start", "share", "seed"), STARTS)
def test_in_the_window(start, share, seed):
    dice, window, pages = random.Random(seed), Window(start, (640, 420)), set()
    for _ in range(int(350 * share)):
        if not window.app.running:
            window.app.context.store.close()
            window = Window(start, (dice.randrange(300, 900), dice.randrange(200, 600)))
        pages.add(type(window.app.frame().page))
        roll = dice.random()
        if roll < 0.6:
            window.press(dice.choice([*LIKELY, *(k for k in SCANCODES.values() if k != "f11")]))
        elif roll < 0.85:
            window.click(centre(dice.choice(window.session.controls.pointer.regions)))
        elif roll < 0.88:
            window.send(pygame.TEXTINPUT, text="蛇\u200d").send(
                pygame.MOUSEWHEEL, y=dice.choice([-1, 1])
            )
        else:
            window.wait(dice.choice([0.05, 0.05, 3]))
    window.app.close()
    window.app.context.store.close()
    assert len(pages) >= 2
