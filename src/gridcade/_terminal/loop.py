"""The terminal's game loop: draw, sleep until a key or the next move, and go round again."""

import signal

from gridcade._terminal.console import Console, Stopped
from gridcade._terminal.diff import Differ
from gridcade._terminal.display import SMALLEST, Display
from gridcade._terminal.inputs import Mouse, Notice, Paste, Wheel
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App


def run(app: App) -> int:
    """Play until the last screen closes. Returns the exit status."""
    console = Console()
    try:
        with console, app.context.bell.rousing(console.rouse):
            _loop(app, console, Differ(console.colours))
    except Stopped as stopped:
        return stopped.status
    return 0


def _loop(app: App, console: Console, differ: Differ) -> None:
    app.context.copy = console.copy
    theme_name, display = "", Display(Theme(ascii=True, colours=0))
    while app.running:
        if theme_name != app.context.settings.theme:
            theme_name = app.context.settings.theme
            display.theme = Theme(
                ascii=theme_name == "ascii" or not console.is_unicode,
                colours=console.colours,
                spells_out=theme_name not in ("default", "ascii"),
                has_blocks=console.is_unicode,
            )
            differ.forget()
        width, height = console.size()
        if width < SMALLEST[0] or height < SMALLEST[1]:
            app.interrupt()  # Nobody can play what they cannot see.
        console.write(differ.update(display.draw(app.frame(), width, height)))
        console.is_live = app.is_live
        # Input comes before time, so a key pressed before a deadline counts as before it.
        for event in console.read(app.sleep_time(), suspends=not app.has_shortcut("ctrl-z")):
            if isinstance(event, Mouse):
                display.click(app, event)
            elif isinstance(event, Wheel):
                app.wheel(event.notches)
            elif isinstance(event, Paste):
                app.paste(event.text)
            elif event is Notice.QUIT:
                if app.may_quit():
                    raise Stopped(signal.SIGINT)
            elif isinstance(event, Notice):
                app.interrupt()
                if event is Notice.REDRAW:
                    differ.forget()
            else:
                app.press(*event)
        app.tick()
