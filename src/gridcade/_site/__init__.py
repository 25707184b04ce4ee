"""Starts gridcade on the web site, as `_cli` does for a command."""

import time
from collections.abc import Callable
from pathlib import Path

from gridcade._browser.bridge import Bridge, Worker
from gridcade._browser.loop import Session
from gridcade._browser.tasks import WorkerRunner
from gridcade._core.colours import use_theme
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import GAMES, open_store
from gridcade._ui.app import App
from gridcade._ui.context import Context

DATA = Path("/gridcade")  # In Pyodide's file system.


def start(
    worker: Worker, folder: Path = DATA, clock: Callable[[], float] = time.perf_counter
) -> Session:
    context = Context(open_store(folder, has_thread=False), GAMES, clock)
    use_theme(context.settings.theme)
    bridge = Bridge(worker)
    context.runner = WorkerRunner(bridge, clock)
    return Session(App(HomeScreen(context)), bridge)
