"""Loading and saving the player's progress in each Sokoban level."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.sokoban.actions import WARNINGS
from gridcade._games.sokoban.labels import Place, label
from gridcade._games.sokoban.library import catalogue
from gridcade._games.sokoban.library.bundled import campaign, english_titles, warehouses
from gridcade._games.sokoban.library.continuing import onwards
from gridcade._games.sokoban.library.level_facts import par
from gridcade._games.sokoban.library.level_files import is_on_disk, parts_of, read_part
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.play.hints import KnownSolutions
from gridcade._games.sokoban.records import best_solutions, level_solutions, snapshots
from gridcade._games.sokoban.records.best_solutions import Counts
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._games.sokoban.records.snapshots import ASSISTED, PLAYED, Origin, StoredMoves
from gridcade._store import saves
from gridcade._store.fields import BAD_ROW, text_of
from gridcade._store.replay_file import timestamp
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade.sokoban import Collection, Game, Level
from gridcade.sokoban._facade import (
    Pulling,
    as_solution,
    history_of,
    index_of,
    level_key,
    read_collection,
    restore_history,
    turned_moves,
)

_MOST_SAVES = 20  # How many saves of a level's copies to search for the exact board.
_QUICK_TO_INDEX = 10_000  # Levels.


class OpenLevel:
    """One level: its game, where that is saved, and the counts of its best solutions."""

    def __init__(self, play: LevelPlay, slot: saves.SaveSlot | None) -> None:
        self.play = play
        self.slot = slot  # None if nothing is kept.
        self.best: list[Counts] = []
        self.unaided: list[Counts] = []  # The best of those that the player made without help.
        self.par = par(play.forward.level)
        self.won: list[StoredMoves] = []  # This run's wins, in case the store cannot keep them.
        self.known = KnownSolutions(set(), {})  # For hints.
        self.assisted = False  # Whether there has been help since the level was last won.
        self.origin = Origin()

    def snapshot_of(self, moves: str, player: str) -> StoredMoves:
        """Wrap `moves` as an unfinished game of the player's, ready to store."""
        level, source = self.play.forward.level, ASSISTED if self.assisted else PLAYED
        return StoredMoves(
            level, moves, source, player, timestamp(), origin=self.origin, solved=False
        )

    def look_up_best(self, context: Context) -> None:
        if self.slot is None:
            return
        store, level = context.store, self.play.forward.level
        is_unaided = partial(StoredMoves.is_unaided, player=context.settings.player)
        stored = best_solutions.of_level(store, level)
        stored += best_solutions.of_level(store, level, is_unaided)
        own = level_solutions.own_in_file(context, level)
        self.par = par(level, {kept.moves for kept in own})
        known = [each.kept for each in stored] + own + self.won
        self.best = best_solutions.best_among(known)
        self.unaided = best_solutions.best_among(filter(is_unaided, known))

    def forget(self, deleted: StoredMoves) -> None:
        self.won = [kept for kept in self.won if kept.moves != deleted.moves]


class SavedLevels:
    """Opens each level of a collection where the player left it, and saves it after each move."""

    def __init__(
        self,
        context: Context,
        file: str | None,
        chosen: saves.Save | None = None,
        endless: str = "",
        part: str = "",
    ) -> None:
        """Set up for `file`: None for a bundled collection, and "" for levels in no file.

        `chosen` is used instead of its level's latest save. `endless` is endless mode's difficulty.
        `part` names the collection within a folder or an archive.
        """
        self._context = context
        self._file = file and os.path.abspath(file)  # noqa: PTH100 - links stay as they are
        self._chosen, self._endless = chosen, endless
        self._part = part
        self._opened: dict[Level, OpenLevel] = {}
        self._marked: int | None = None

    def of(self, level: Level) -> OpenLevel:
        if level not in self._opened:
            self._opened[level] = self._load(level)
        return self._opened[level]

    def origin(self, levels: Collection, index: int) -> Origin:
        # Endless levels are of no collection, and the title of their screen is translated.
        return Origin() if self._endless else Origin(levels.title, self._file or None, index + 1)

    def bookmark(self, levels: Collection, index: int) -> None:
        """Note that this level is open, so that its collection reopens there."""
        if index != self._marked and (address := self._address(levels)):
            key = level_key(levels[index])
            catalogue.set_bookmark(self._context.store, *address, key, index + 1)
        self._marked = index

    def last_open(self, levels: Collection) -> int | None:
        """The index of the level that was last open or, if it was then won, the next unsolved."""
        store = self._context.store
        if mark := self._bookmark_of(levels):
            index = _marked_index(levels, mark)
            latest = saves.recent(store, 1, mark.key)
            is_won = any(save.finished and save.updated >= mark.opened for save in latest)
        elif save := self._latest_save(levels):
            state, _ = saves.contents(store, save) or ({}, "")
            index = _likeliest(levels, index_of(levels).find(save.key), state.get("board"))
            is_won = save.finished
        else:
            return None
        if is_won and (unsolved := first_unsolved(store, levels, index)) is not None:
            return unsolved
        return None if levels[index].error else index

    def next_unsolved(self, levels: Collection, index: int) -> int | None:
        """The first unsolved level from the bookmark on, or from `index` if there is none."""
        mark = self._bookmark_of(levels)
        start = _marked_index(levels, mark) if mark else index
        return first_unsolved(self._context.store, levels, start)

    def save(self, level: Level, place: Place) -> None:
        opened = self.of(level)
        history, done = history_of(opened.play.forward)
        title = level.title
        if self._file is None and not self._endless and (titles := english_titles(level)):
            # In English, so that the label can follow a change of language.
            collection, title = titles
            place = place._replace(collection=collection)
        state = {"game": "sokoban", "file": self._file, "title": title, "board": level.rows}
        more: dict[str, Any] = {"done": done, "assisted": opened.assisted, "place": place}
        more |= {"endless": self._endless} if self._endless else {}
        more |= {"part": self._part} if self._part else {}
        more |= _reverse_state(opened.play)
        left_lines = opened.play.take_left_lines()
        if opened.slot:
            player = self._context.settings.player
            # A line that wins is kept already, as a solution.
            left = [
                opened.snapshot_of(line, player)
                for line in left_lines
                if not as_solution(level.rows, line)
            ]
            if left:
                snapshots.add(self._context.store, *left)
            is_won = opened.play.forward.won
            text = label(place, title, self._endless, is_won, is_bundled=self._file is None)
            opened.slot.save(text, lambda: (state | more, history), is_won)

    def record(self, levels: Collection, index: int) -> SokobanReplay:
        """Store the solution just found. Looking up the best then flushes it to the database."""
        level = levels[index]
        opened = self.of(level)
        moves, player = opened.play.forward.lurd, self._context.settings.player
        replay = SokobanReplay(level, moves, player, timestamp(), opened.assisted)
        opened.won.append(best_solutions.offer(self._context.store, replay, opened.origin))
        opened.look_up_best(self._context)
        return replay

    def _address(self, levels: Collection) -> tuple[str, str] | None:
        """The collection's path and part in the catalogue. None for levels that are in no file."""
        if self._file is None and (titles := english_titles(levels[0])):
            return catalogue.BUNDLED, titles[0]
        return (self._file, self._part) if self._file else None

    def _bookmark_of(self, levels: Collection) -> catalogue.Bookmark | None:
        if (address := self._address(levels)) is None:
            return None
        return self._context.store.read(lambda db: catalogue.bookmark_of(db, *address))

    def _latest_save(self, levels: Collection) -> saves.Save | None:
        """The latest save of any of the levels. It finds the place in a file that was renamed."""
        store = self._context.store
        if len(levels) > _QUICK_TO_INDEX:
            found = (saves.contents(store, save) for save in saves.recent(store, _MOST_SAVES))
            if not any(each and each[0].get("file") == self._file for each in found):
                return None
        return saves.latest_among(store, lambda: index_of(levels))

    def _load(self, level: Level) -> OpenLevel:
        save, state, history = self._find_save(level)
        try:
            game = _saved_game(level, state, history) if save else Game(level)
        except BAD_ROW:
            self._context.tell(tr("This level's saved game is damaged, so it starts afresh."))
            game, save = Game(level), None
        play = LevelPlay(game, self._context.settings.is_on(WARNINGS))
        try:
            _restore_reverse(play, state)
        except BAD_ROW:
            self._context.tell(tr("This level's reverse mode is damaged, so it starts afresh."))
            save = None  # It stays among the saved games, as it may fit another copy.
        opened = OpenLevel(play, saves.SaveSlot(self._context.store, level_key(level), save))
        opened.assisted = state.get("assisted") is True
        return opened

    def _find_save(self, level: Level) -> tuple[saves.Save | None, dict[str, Any], str]:
        """Return the level's save, state and history, preferring this exact board to a copy."""
        store, key = self._context.store, level_key(level)
        chosen = [self._chosen] if self._chosen and self._chosen.key == key else []
        found = [
            (save, *(saves.contents(store, save) or ({}, "")))
            for save in chosen or saves.recent(store, _MOST_SAVES, key)
        ]
        same = [each for each in found if each[1].get("board") == list(level.rows)]
        return next(iter(same or found), (None, {}, ""))


def first_unsolved(store: Store, levels: Collection, start: int) -> int | None:
    """The index of the first playable level with no solution, from `start` on and round again."""
    solved = store.read(catalogue.solved_keys) or set()
    playable = (index for index in onwards(start, len(levels)) if not levels[index].error)
    return next((index for index in playable if level_key(levels[index]) not in solved), None)


def saved_place(state: dict[str, Any]) -> tuple[Collection, str | None, str, int]:
    """Find a saved level's collection, file, part and index. A lost level is a collection alone."""
    level = _saved_level(state)
    file = state["file"] if isinstance(state.get("file"), str) else None
    with suppress(ValueError):
        for part, levels in _collections_to_search(file, str(state.get("part", "")), level):
            with suppress(*BAD_ROW):  # Most often it is where it was, which needs no index.
                index = state["place"][1] - 1
                if index >= 0 and levels[index] == level:
                    return levels, file, part, index
            if copies := index_of(levels).find(level_key(level)):
                return levels, file, part, _likeliest(levels, copies, list(level.rows))
    return Collection((level,)), file, "", 0


def _collections_to_search(
    file: str | None, part: str, level: Level
) -> Iterator[tuple[str, Collection]]:
    if file is None:
        yield "", campaign() if level in campaign().levels else warehouses()
    elif is_on_disk(file):
        if part:
            with suppress(GridcadeError):
                yield part, read_part(file, part)
        yield from parts_of(read_collection(file)).items()


def _marked_index(levels: Collection, mark: catalogue.Bookmark) -> int:
    """Find a bookmark's level, which may have moved. If it has gone, take the one in its place."""
    index = max(0, min(mark.place, len(levels)) - 1)
    if level_key(levels[index]) == mark.key:
        return index
    return next(iter(index_of(levels).find(mark.key)), index)


def _likeliest(levels: Collection, copies: list[int], board: object) -> int:
    """Return the index of the copy whose rows equal `board`, or else of the first copy."""
    return next((index for index in copies if list(levels[index].rows) == board), copies[0])


def _saved_level(state: dict[str, Any]) -> Level:
    return Level(tuple(text_of(state.get("board")).split("\n")), title=str(state.get("title")))


def _saved_game(level: Level, state: dict[str, Any], history: str) -> Game:
    """Replay a saved forward game on `level`, turning its moves to fit. Raises if they do not."""
    game = Game(level)
    restore_history(game, turned_moves(history, _saved_level(state), level), state.get("done"))
    return game


def _reverse_state(play: LevelPlay) -> dict[str, Any]:
    """Return the fields that save the reverse-mode game, if there is one."""
    if play.reverse is None:
        return {}
    history, done = history_of(play.reverse)
    start, is_shown = play.reverse.level.player, play.game is play.reverse
    return {"reverse": {"start": start, "history": history, "done": done, "shown": is_shown}}


def _restore_reverse(play: LevelPlay, state: dict[str, Any]) -> None:
    """Restore the reverse-mode game, if the save has one. Raises if its moves do not fit."""
    if (saved := state.get("reverse")) is None:
        return
    old, level = _saved_level(state), play.forward.level
    jump = Pulling(old, Point(*saved["start"])).jump
    reverse = Pulling.from_sok(level, turned_moves(jump, old, level))
    restore_history(reverse, turned_moves(str(saved["history"]), old, level), saved["done"])
    play.restore_reverse(reverse, is_shown=saved["shown"] is True)
