"""The app on a clock that the test winds, seen through the terminal's layout and pyte."""

import pyte

from gridcade._games.snake.solo.title import SnakeTitle
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import new_context
from gridcade._terminal.diff import TRUECOLOR, Differ
from gridcade._terminal.display import Display
from gridcade._terminal.inputs import Mouse
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade.snake._variant import load_variant
from gridcade.sokoban import load_collection, parse_collection
from tests.support.drawing import towards


class Player:
    def __init__(self, first_screen, size=(80, 24), colours=TRUECOLOR, ascii=False, folder=None):
        self.now = 0.0
        self.size = size
        self.app = App(first_screen(new_context(lambda: self.now, folder)))
        self.store = self.app.context.store
        self.display = Display(Theme(ascii=ascii, colours=colours))
        self._differ = Differ(colours)
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._stream.feed("\x1b[?7l")

    @property
    def board(self):
        return self.app.frame().page.board

    @property
    def game(self):
        return self.board.game

    @property
    def dialog(self):
        dialog = self.app.frame().dialog
        return dialog and dialog.title

    @property
    def message(self):
        """The first text of the dialog, which the screen may have broken into lines."""
        return self.app.frame().dialog.widgets[0].text

    @property
    def rows(self):
        self.draw()
        return self._screen.display

    @property
    def text(self):
        return "\n".join(self.rows)

    def draw(self):
        """Bring the screen up to date, and return what was sent to it."""
        sent = self._differ.update(self.display.draw(self.app.frame(), *self.size))
        self._stream.feed(sent)
        return sent

    def char(self, x, y):
        """As of the last draw."""
        return self._screen.buffer[y][x]

    def find(self, text):
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    def press(self, *keys):
        for key in keys:
            self.app.press(key)
        return self

    def walk(self, *ids):
        return walk(self, *ids)

    def type(self, text):
        for char in text:
            self.app.press(char.lower(), char)
        return self

    def start(self):
        """Start Snake from its title page, and set it moving by steering straight on."""
        self.press("enter")
        return self.press(self.game.snake.heading.value) if waits_to_start(self.app) else self

    def hunt(self, foods):
        while self.game.snake.eaten < foods:
            self.press(towards(self.game, self.game.foods[0]).value).move()
        return self

    def quit(self):
        """As the program does, however it ends."""
        self.app.close()
        self.store.close()

    def click(self, label, dx=0):
        x, y = self.find(label)
        self.display.click(self.app, Mouse(x + dx, y, dragging=False))
        return self

    def wait(self, seconds):
        end = self.now + seconds
        while (
            self.app.running and self.app.wait() is not None and self.now + self.app.wait() <= end
        ):
            self.move()
        self.now = end
        self.app.tick()
        return self

    def move(self, late=0.0):
        """Wind the clock to the next thing that happens."""
        self.now += self.app.wait() + late + 1e-9
        self.app.tick()
        return self


def waits_to_start(app):
    """Whether a snake that has a heading stands still until the first key."""
    screen = app._stack[-1]
    is_waiting = getattr(screen, "awaits_key", False) and not screen.by_turns
    return is_waiting and not screen.game.snake.waiting


def walk(player, *ids):
    """Go through the menus by their entries' ids, as in `walk(player, "snake", "daily")`."""
    for id in ids:
        menu = player.app.frame().page
        buttons = [menu.lead, *(button for shelf in menu.shelves for button in shelf.buttons)]
        assert id in [button.id for button in buttons if button], f"{menu.title} has no {id}"
        player.app.click(id)
    return player


def page_of(game, screen):
    """A first screen that belongs to one game, as in `page_of("snake", ScoresScreen)`."""
    return lambda context: screen(context, next(g for g in context.games if g.name == game))


def from_home(*ids, **options):
    """Start at home and walk the menus, as in `from_home("sokoban", "levels")`."""
    return Player(HomeScreen, **options).walk(*ids)


def title_screen(name, seed=1, speed=None, rules=None):
    variant = load_variant(name)
    variant = variant._replace(rules=variant.rules.replace(**(rules or {})))
    return lambda context: SnakeTitle(context, variant, seed, speed)


def level_screen(text=None, index=0):
    levels = parse_collection(text) if text else load_collection()
    return lambda context: SokobanPlay(context, levels, index)


def snake_title(name, seed=1, speed=None, rules=None, **options):
    return Player(title_screen(name, seed, speed, rules), **options)


def snake(name, **options):
    return snake_title(name, **options).start()


def sokoban(text=None, index=0, **options):
    return Player(level_screen(text, index), **options)
