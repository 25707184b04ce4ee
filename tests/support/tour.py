"""A tour of every screen in pixels. Each is yielded with its name, just after it is drawn."""

import os
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from gridcade._core.geometry import BY_LETTER, Rect
from gridcade._core.language import tr
from gridcade._editor.opening import open_editor
from gridcade._games.snake.campaign import play
from gridcade._games.snake.campaign.chapters import places
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._learn.step import StepAction
from gridcade._shell.home import HomeScreen
from gridcade._ui.actions import Action
from gridcade.snake import VARIANTS
from gridcade.snake._facade import load_variant
from tests.games.snake.campaign.test_stages import WINS
from tests.support.boards import board_screens
from tests.support.course import course, submit
from tests.support.evening import network_screens
from tests.support.player import level_screen, title_screen

STAGE = 24
LEVEL = "#######\n#@$.* #\n#  $  #\n#######\n"
MAP = "##########\n#.>...*..#\n#.1....1.#\n#........#\n##########\n"


def stage_in_play(make, scratch):
    """Halfway through the win that the tests replay, in a home of its own as it saves the game."""
    stage = places()[STAGE - 1].stage
    win = WINS[stage.id]
    with patch.dict(os.environ, GRIDCADE_HOME=tempfile.mkdtemp(dir=scratch)):
        with patch.object(play, "fresh_seed", lambda: win["seed"]):
            window = make(lambda context: play.new_stage(context, stage)).press("enter")
        for letter in win["moves"][: len(win["moves"]) // 2]:
            window.press(BY_LETTER[letter].value).move()
    return window.wait(0.05)


def editor_screens(make):
    for name, text in (("level.sok", LEVEL), ("field.map", MAP)):
        file = Path(os.environ["GRIDCADE_HOME"], name)
        file.write_text(text)
        window = make(lambda context, file=file: open_editor(context, str(file)))
        yield f"editor-{file.stem}", window
        window.app.frame().page.board.selected = Rect(1, 1, 3, 2)
        window.session.draw()
        yield f"editor-{file.stem}-block", window


def menu_screens(make):
    """The menus and dialogs that lie off the main ways, each with the commands that lead to it."""
    drawing = Path(os.environ["GRIDCADE_HOME"], "drawing.sok")
    drawing.write_text(f"{LEVEL}Title: One\n\n{LEVEL}Title: Two\n")
    level, editor = level_screen(index=104), partial(open_editor, file=str(drawing))
    make(level_screen("######\n#@ $.#\n######")).press("d").app.close()  # A game to discard.
    ways = {
        "help": (HomeScreen, Action.HELP),
        "daily": (HomeScreen, "snake", "daily"),
        "scores": (HomeScreen, "snake", "scores"),
        "stage-help": (HomeScreen, "snake", "stages", Action.HELP),
        "stage": (lambda context: play.new_stage(context, places()[0].stage),),
        "twists": (title_screen("arcade"), "twists"),
        "maps": (title_screen("arcade"), "maps"),
        "versus": (HomeScreen, "snake", "versus"),
        "names": (HomeScreen, "snake", "versus", "names"),
        "long-snakes": (HomeScreen, "learn", "comparison", Action.NEXT),
        "learn-help": (HomeScreen, "learn", "comparison", Action.HELP),
        "course-help": (HomeScreen, "learn", Action.HELP),
        "files": (HomeScreen, "sokoban", "file"),
        "search": (HomeScreen, "sokoban", "levels", Action.SEARCH),
        "export": (HomeScreen, "sokoban", "levels", "export"),
        "discard": (HomeScreen, "sokoban", "saved", Action.DELETE),
        "key": (HomeScreen, "settings", "keys", Action.ACCEPT),
        "sokoban-help": (level, Action.HELP),
        "consent": (level, SokobanAction.HINT),
        "drawings": (HomeScreen, "sokoban", "editor"),
        "editor": (editor, Action.MENU),
        "editor-help": (editor, Action.HELP),
        "resize": (editor, Action.RESIZE),
        "overview": (editor, Action.OVERVIEW),
        "details": (editor, Action.OVERVIEW, Action.COLLECTION_DETAILS),
        "save": (editor, Action.ROTATE, Action.BACK),
        "bad-path": (HomeScreen, "sokoban", "file", Action.ACCEPT, Action.ACCEPT),
    }
    for name, (first, *commands) in ways.items():
        window = make(first)
        window.app.context.last_folder = drawing.parent
        for command in commands:
            before = window.app.screens[-1]
            window.app.point_at(command)
            window.app.click(command)
            has_opened = window.app.screens[-1] is not before
            assert has_opened or command in (Action.ROTATE, Action.ACCEPT), name
        yield f"menu-{name}", redrawn(window)
    window = make(HomeScreen).click("settings")
    window.app.context.tell(tr("Paste with your terminal's own key, such as Ctrl-Shift-V."))
    yield "menu-notice", redrawn(window.wait(0))


def redrawn(window):
    window.session.draw()
    window.now += 0.2  # For a dialog to open.
    window.session.draw()
    return window


def lesson_screens(make, scratch):
    """A step and its verdict, as installed and with the web site's editor."""
    for name, edits_code in (("lesson", False), ("lesson-site", True)):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        window = make(course(folder, edits_code)).click("next").wait(5)
        yield name, window
        lesson = window.app.screens[-1].lesson
        submit(window, lesson.source("answer").replace("insert(0, ", "insert(1, "))
        yield f"{name}-verdict", window
    window.app.click("code")
    yield "lesson-code", redrawn(window)
    window.app.click(StepAction.FILE)
    yield "menu-lesson-file", redrawn(window)


def twisted_fields(make):
    twists = {"dark": {"sight": 4, "edge": "wrap"}, "huge": {"width": 200, "height": 200}}
    for name, rules in twists.items():
        window = make(title_screen("arcade", rules=rules)).press("enter")
        yield name, window.hunt(lambda w=window: w.game.snake.eaten == 1).wait(0.35)


def battlesnake_match(make):
    variant = load_variant("battlesnake")
    variant = variant._replace(rules=variant.rules.replace(hazard_every=10))
    window = make(lambda context: MatchSetup(context, variant, Seats(0, ("hard",) * 4), seed=3))
    yield "battlesnake-versus", window
    yield "battlesnake-match", window.press("enter").wait(10)
    yield "battlesnake-help", window.press("?").wait(0.3)


def screens(make, scratch):
    """`make` opens a first screen. Files are kept in new folders under `scratch`."""
    os.environ["GRIDCADE_HOME"] = tempfile.mkdtemp(dir=scratch)
    window = make(HomeScreen)
    yield "home", window
    yield "course", window.click("learn")
    yield "learn", window.click("comparison").press(*["enter"] * 12).wait(3)
    yield from lesson_screens(make, scratch)
    yield "sokoban", (window := make(HomeScreen)).click("sokoban")
    yield "snake", window.press("esc").click("snake")
    yield "stages", window.click("stages").wait(0.3)
    yield "stage-play", stage_in_play(make, scratch)
    for name in VARIANTS:
        window = make(title_screen(name, seed=8))
        yield f"{name}-title", window
        window.press("enter").hunt(lambda w=window: w.game.snake.eaten == 16)
        steps = window.game.steps
        window.hunt(lambda w=window, steps=steps: w.game.steps == steps + 3).wait(0.06)
        yield f"{name}-play", window
        yield f"{name}-hood", window.press("/", ".").wait(0.3)
        window.press("/")
        if name == "molt":
            for key, dialog in (("p", "pause"), ("space", "speed"), ("?", "help"), ("esc", "quit")):
                yield dialog, window.press(key).wait(0.3)
                window.press("p" if key == "p" else "esc")
        if name in ("arcade", "classic"):
            yield f"{name}-end", window.wait(20)
    window = make(level_screen(index=103))
    solution = window.game.level.solutions[0].lower().translate(str.maketrans("ulrd", "wads"))
    yield "sokoban-play", window.press(*solution[:52]).wait(0.99).press(solution[52]).wait(0.05)
    yield "sokoban-hood", window.wait(0.3).press("/")
    yield "sokoban-menu", window.press("/", "tab")
    yield "sokoban-browser", window.press("enter")
    yield "sokoban-solutions", window.press("esc", ";")
    yield "sokoban-pointing", window.press("esc", "enter", "enter", "left", "enter")
    window.press("esc", "u")
    yield "sokoban-won", window.press(*solution[53:]).wait(0.9)
    window.press("n", *"wasd").app.context.store.writer.flush(timeout=30)  # A game to continue.
    window = make(HomeScreen)
    yield "continue", window
    window.click("sokoban")
    for page in ("endless", "levels", "saved", "scores"):
        yield page, window.click(page)
        window.press("esc")
    window.press("esc").click("snake").click("scores")
    yield "replay", window.press("enter", "pgdn", "pgdn", "pgdn").wait(0.3)
    yield "settings", window.press("esc", "esc", "esc").click("settings")
    yield "name", window.press("enter").wait(0.3)
    window.press("esc").app.click("keys")
    yield "keys", redrawn(window)
    yield from menu_screens(make)
    yield from editor_screens(make)
    yield from twisted_fields(make)
    yield from battlesnake_match(make)
    yield from board_screens(make)
    yield "network", make(HomeScreen).click("snake").click("network").wait(0.3)
    for name, window in network_screens(make):
        yield name, redrawn(window)
