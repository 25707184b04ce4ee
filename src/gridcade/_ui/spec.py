"""`GameSpec`, the interface through which the rest of the program uses a game.

The home screen needs every game's spec, so a spec imports its game only inside its methods.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from gridcade._core.options import check_choice

if TYPE_CHECKING:
    import sqlite3

    from gridcade._core.files import StrPath
    from gridcade._store.saves import Save
    from gridcade._store.store import Store
    from gridcade._store.versions import SqlFunctions
    from gridcade._ui.actions import Bindable, Group
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.replays import Replay
    from gridcade._ui.scoreboard import Scoreboard
    from gridcade._ui.screen import Screen
    from gridcade._ui.settings import Switch


class Entry(NamedTuple):
    """A choice on a menu page, and the screen that it opens."""

    id: str
    title: str
    description: str
    open: Callable[[Context], Screen]
    picture: Callable[[], Board] | None = None
    needs_network: bool = False


class Section(NamedTuple):
    """Entries that stand together. Either all have a picture or none, and so with descriptions."""

    entries: Sequence[Entry]
    heading: str = ""


class MenuPage(NamedTuple):
    """What the home screen or a game's page offers. Its `lead` is the one big button."""

    title: str
    about: str
    lead: Entry | None
    sections: tuple[Section, ...] = ()
    picture: Callable[[], Board] | None = None  # For its door on the home screen.


class GameSpec(ABC):
    """All that the shell knows of a game: its page, keys, saves, replays and scores."""

    name: str  # As saved games and replay files have it, so it can never change.
    actions: tuple[Bindable, ...] = ()  # Those to list among the keys, besides the common ones.
    key_groups: tuple[Group, ...] = ()  # What each kind of its screens listens for.
    switches: tuple[Switch, ...] = ()
    file_suffixes: tuple[str, ...] = ()  # Of what `open_file` takes. "" matches every name.

    @abstractmethod
    def page(self) -> MenuPage:
        """The game's page, which leads with Play. The shell adds its editor, saves and scores."""

    @abstractmethod
    def open_save(self, context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
        """Return the screen that resumes a saved game. It may raise if the save is invalid."""

    @abstractmethod
    def read_replay(self, data: dict[str, Any]) -> Replay:
        """Build a replay from a file's JSON object. Raises GridcadeError if it is invalid."""

    @abstractmethod
    def scoreboard(self) -> Scoreboard: ...

    def bests(self, store: Store) -> dict[str, str]:
        """Return a few words on the player's best result for each entry of its page, by id."""
        return {}

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        """A save's name in the current language. If it raises, the stored one is shown."""
        return save.label

    def to_continue(self, db: sqlite3.Connection, save: Save, state: dict[str, Any]) -> Save | None:
        """What Continue offers when this is the latest save. None if nothing is left to do."""
        return save

    def sql_functions(self) -> SqlFunctions:
        """Functions that the database's migrations may call, by their names in SQL.

        Most runs ask for them, so each imports its game only when called. One that raises for a
        row that makes no sense gives NULL.
        """
        return {}

    def open_file(self, context: Context, path: str) -> Screen | None:
        """The screen for a file that is dropped on the window."""
        return None

    def open_link(self, context: Context, fields: dict[str, str]) -> Screen | None:
        """The screen for a link that has these fields, or None if it is not this game's."""
        return None


def opener(screen: str, **options: object) -> Callable[[Context], Screen]:
    """Return an entry's `open` for a screen named as "module:Class", which is imported on use."""
    return lambda context: resolve_name(screen)(context, **options)


def replay_from_data(data: dict[str, Any], games: Sequence[GameSpec]) -> Replay:
    by_name = {game.name: game for game in games}
    check_choice("game", data.get("game"), by_name)
    return by_name[data["game"]].read_replay(data)


def load_replay(path: StrPath, games: Sequence[GameSpec]) -> Replay:
    from gridcade._store.replay_file import read_replay_file  # Late, to keep start-up quick.

    return read_replay_file(path, partial(replay_from_data, games=games))
