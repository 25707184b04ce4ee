"""The part of the tour that shows the crowded states of the screens with a board."""

import os
from pathlib import Path

from gridcade._editor.opening import open_editor
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._learn.comparison.screen import LearnScreen
from gridcade._ui.actions import Action
from gridcade._ui.view import Pager
from tests.support.player import level_screen, title_screen

LARGE = "\n".join(
    [
        "#" * 40,
        "#@" + " " * 37 + "#",
        *["# " + "$. " * 12 + " #", "#" + " " * 38 + "#"] * 14,
        "#" * 40,
    ]
)
CORNERED = "######\n#    #\n#@$  #\n#  . #\n######"


def editor_of(name, text):
    def screen(context):
        file = Path(os.environ["GRIDCADE_HOME"], name)
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        return open_editor(context, str(file))

    return screen


def match_of(players, bots):
    return lambda context: MatchSetup(context, seats=Seats(players, ("easy",) * bots), seed=3)


def do(window, *ids):
    """Give commands as a button or a menu's row would, and draw the outcome."""
    for id in ids:
        window.app.click(id)
    window.session.draw()
    return window


def turned_pages(name, window):
    """Yield the other two pages of a box that a small screen shows a part at a time."""
    for page in (2, 3):
        regions = window.session.controls.pointer.regions
        yield (
            f"{name}-{page}",
            do(window, *(r.action for r in regions if isinstance(r.action, Pager))),
        )


def board_screens(make):
    rules = {"lives": 3, "health": 5, "food_to_win": 30}
    window = make(title_screen("arcade", rules=rules)).press("enter")
    yield "board-start", window
    yield from turned_pages("board-hood", window.press("right").move().press("/", ".").wait(0.3))
    yield from turned_pages("board-learn", make(LearnScreen).press(*["enter"] * 22).wait(3))
    yield "board-duel", make(match_of(1, 1)).press("enter")
    window = make(match_of(1, 7)).press("enter")
    yield "board-match", window
    while not window.dialog:
        window.now += window.app.wait() + 1e-9
        window.app.tick()
    yield "board-standings", window.wait(1).press("right").wait(0.2)
    yield "board-match-replay", do(window, "watch").wait(1.5).press("p")
    yield "board-deadlock", make(level_screen(CORNERED)).press("d", "d").wait(0.5)
    window = make(level_screen(index=0))
    yield "board-first", window
    solution = window.game.level.solutions[0].lower().translate(str.maketrans("ulrd", "wads"))
    yield "board-won", window.press(*solution).wait(0.9)
    window = make(level_screen(index=103))
    yield "board-slider", window.press(*"ad" * 2, "home").wait(0.3)
    yield "board-large", make(level_screen(LARGE)).wait(0.3)
    window = make(editor_of("large.sok", LARGE))
    yield "board-large-editor", window
    yield "board-selecting", window.press("7", "enter", "right", "down")
    window = make(editor_of("small.sok", CORNERED))
    yield "board-resize", do(window, Action.RESIZE).wait(0.3)
