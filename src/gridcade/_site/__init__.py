"""Starts gridcade on the web site, as `_cli` does for a command."""

import time
from collections.abc import Callable
from pathlib import Path

from gridcade._browser import bundles
from gridcade._browser.bridge import Bridge, Worker
from gridcade._browser.files import BrowserFiles
from gridcade._browser.loop import Session
from gridcade._browser.storage import Storage
from gridcade._browser.tasks import ApartRunner, WorkerRunner
from gridcade._core.colours import use_theme
from gridcade._core.errors import GridcadeError, show_folders
from gridcade._core.language import use_language
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import GAMES, open_store
from gridcade._store.settings_file import chosen_language
from gridcade._ui.app import App
from gridcade._ui.context import Context

DATA = Path("/gridcade")  # In Pyodide's file system.


def start(
    worker: Worker, folder: Path = DATA, clock: Callable[[], float] = time.perf_counter
) -> Session:
    show_folders(False)
    use_language(chosen_language(folder))
    store = open_store(folder, has_thread=False)
    store.skip_first_check()  # The browser checks what it stores, and a check would stall play.
    context = Context(store, GAMES, clock)
    bundles.tell = context.tell
    context.can_quit = context.has_network = context.has_terminal = False
    context.settings.login = ""  # Pyodide makes one up.
    use_theme(context.settings.theme)
    bridge = Bridge(worker)
    context.files = files = BrowserFiles(context, bridge)
    context.runner = WorkerRunner(bridge, clock)
    context.apart_runner = apart = ApartRunner(bridge, clock)
    context.warm_up_apart = apart.warm_up
    session = Session(App(HomeScreen(context)), bridge, _open_lesson)
    bridge.on("system", context.settings.follow_system)
    files.listen(session.app)
    Storage(session.app, bridge)
    return session


def _open_lesson(app: App, name: str) -> None:
    """Open the Learn page, and over it the lesson of this name if there is one."""
    try:
        from gridcade._learn import open_course  # Late, as this downloads the course.
    except GridcadeError as error:
        app.context.tell(str(error))
        return
    app.open(page := open_course(app.context))
    if app.screens[-1] is page and (row := page.row_of(name)):
        app.click(row)
