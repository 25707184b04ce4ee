"""The `Context`: the store, settings and services that all screens share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVarTuple

from gridcade._core.bell import Bell
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store.store import Store
from gridcade._ui.files import Files
from gridcade._ui.keys import Keymap
from gridcade._ui.settings import Settings
from gridcade._ui.spec import GameSpec
from gridcade._ui.tasks import Answer, Channel, Runner, Task, name_of, run_on_thread

if TYPE_CHECKING:
    from gridcade._store.choices import Choices

Arguments = TypeVarTuple("Arguments")


class Context:
    """The store, the settings, the clock and the front end's services, for every screen."""

    def __init__(self, store: Store, games: Sequence[GameSpec], clock: Callable[[], float]) -> None:
        self.clock = clock
        self.store = store
        self.games = games
        self.bell = Bell()
        self.runner: Runner = run_on_thread  # A front end with no threads puts in its own.
        self.warm_up_apart: Callable[[], None] = lambda: None  # Where that is slow to start.
        self.edits_code = False  # Whether it has a code editor. If not, students use their own.
        self.is_in_editor = False  # Whether that editor has the keyboard just now.
        self.files = Files(self)  # A front end with no disk puts in its own.
        self.settings = Settings(store, games)
        self.keys = Keymap(self.settings.keys)
        # What the front end can do. Screens leave out what it cannot.
        self.can_quit = True
        self.has_network = True
        self.has_terminal = True  # So the player can choose it, and can edit the settings file.
        self.on_touch = False  # Whether the player last used a finger, so hints need name no keys.
        self.site = ""  # The web site's address, when that is where the game is running.
        # Rows for help, about keys that only this front end has.
        self.front_end_keys: tuple[tuple[str, str], ...] = ()
        self.zoom_keys: tuple[tuple[str, str], ...] = ()
        # A front end's clipboard. Where reading gives None, the text must be asked for.
        self.copy: Callable[[str], None] = lambda text: None
        self.clipboard: Callable[[], str | None] = lambda: None
        self.ask_for_paste: Callable[[], None] = lambda: self.tell(
            tr("Paste with your terminal's own key, such as Ctrl-Shift-V.")
        )
        # For users' bots: the milliseconds for a move, and what to print once the screen is gone.
        self.move_limit: int | None = None
        self.tracebacks: list[str] = []

    @cached_property
    def apart_runner(self) -> Runner:
        """The runner for `start_apart`. A front end with no processes puts in its own."""
        from gridcade._ui.tasks.apart import ProcessRunner  # Late, to keep start-up quick.

        return ProcessRunner()

    @cached_property
    def choices(self) -> Choices:
        from gridcade._store.choices import Choices  # Late, to keep start-up quick.

        return Choices(self.store)

    @cached_property
    def last_folder(self) -> Path:
        """Where the file picker was last. At first it is the folder that gridcade started in."""
        try:
            return Path.cwd()
        except OSError:  # It has been deleted.
            return self.store.folder

    def start(
        self, function: Callable[[Channel, *Arguments], Answer], *arguments: *Arguments
    ) -> Task[Answer]:
        """Run `function` as a background task. Its arguments must be plain data."""
        return self.runner(name_of(function), arguments)

    def start_apart(
        self, function: Callable[[Channel, *Arguments], Answer], *arguments: *Arguments
    ) -> Task[Answer]:
        """Like `start`, for a task that runs a student's code, which may hang or crash.

        It runs in another process or worker, which lasts from task to task. If it is silent for
        too long it is killed, and the task keeps its last progress and gets a `failure`.
        """
        return self.apart_runner(name_of(function), arguments)

    def pasted(self) -> str | None:
        """The clipboard's text; or None, after asking for it to come as the screen's `paste`."""
        if (text := self.clipboard()) is None:
            self.ask_for_paste()
        return text

    def warn(self, warnings: Sequence[GridcadeError]) -> None:
        """Tell the player what a file's reader had to leave out."""
        if warnings:
            more = tr("; and {count} more", count=len(warnings) - 1) if warnings[1:] else ""
            self.tell(f"{warnings[0]}{more}.")

    def tell(self, notice: str) -> None:
        """Show a line over whatever is on the screen, for a few seconds."""
        self.store.notices.append(notice)
