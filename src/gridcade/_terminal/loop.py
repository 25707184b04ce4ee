"""The terminal's game loop: draw, sleep until a key or the next move, and go round again."""

from gridcade._app.app import App
from gridcade._terminal.console import Console, Stopped
from gridcade._terminal.diff import Differ
from gridcade._terminal.display import SMALLEST, Display
from gridcade._terminal.inputs import Mouse, Notice, Paste
from gridcade._terminal.theme import Theme


def run(app: App) -> int:
    """Play until the last screen closes. Returns the exit status."""
    console = Console()
    try:
        with console:
            _loop(app, console, Differ(console.colours))
    except Stopped as stopped:
        return stopped.status
    return 0


def _loop(app: App, console: Console, differ: Differ) -> None:
    themes = {ascii: Theme(ascii=ascii, colours=console.colours) for ascii in (False, True)}
    app.context.copy = console.copy
    display = Display(themes[False])
    while app.running:
        display.theme = themes[app.context.settings.theme == "ascii" or not console.is_unicode]
        width, height = console.size()
        if width < SMALLEST[0] or height < SMALLEST[1]:
            app.interrupt()  # Nobody can steer a snake that they cannot see.
        console.write(differ.update(display.draw(app.frame(), width, height)))
        # Input comes before time, so a key pressed before a deadline counts as before it.
        for event in console.read(app.sleep_time()):
            if isinstance(event, Mouse):
                display.click(app, event)
            elif isinstance(event, Paste):
                app.paste(event.text)
            elif isinstance(event, Notice):
                app.interrupt()
                if event is Notice.SPOILT:
                    differ.forget()
            else:
                app.press(*event)
        app.tick()
