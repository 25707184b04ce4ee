"""What a player has done in each Sokoban level, kept from run to run."""

import os
from contextlib import suppress
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.sokoban import snapshots, solutions
from gridcade._games.sokoban.actions import WARNINGS
from gridcade._games.sokoban.adviser import Adviser
from gridcade._games.sokoban.campaign import campaign, english_titles, warehouses
from gridcade._games.sokoban.labels import Place, label
from gridcade._games.sokoban.level_facts import par
from gridcade._games.sokoban.level_play import LevelPlay
from gridcade._games.sokoban.replays import SokobanReplay
from gridcade._games.sokoban.saves import level_key, saved_level
from gridcade._games.sokoban.snapshots import ASSISTED, IMPORTED, PLAYED, Origin, StoredMoves
from gridcade._store import saves
from gridcade._store.fields import BAD_ROW
from gridcade._store.replay_file import timestamp
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade.sokoban import Collection, Game, Level
from gridcade.sokoban._facade import (
    Pulling,
    as_solution,
    history_of,
    read_collection,
    restore_history,
)


class OpenLevel:
    """One level: its game, where that is saved, and its best solutions by moves and by pushes."""

    def __init__(
        self, play: LevelPlay, slot: saves.SaveSlot | None, best: list[SokobanReplay]
    ) -> None:
        self.play = play
        self.slot = slot
        self.best = best
        self.par = par(play.forward.level)
        self.won: list[SokobanReplay] = []
        self.adviser = Adviser(play.forward.level)
        self.assisted = False  # Whether the solver has helped since the level was last won.
        self.origin = Origin()

    def own(self, lurd: str, player: str) -> StoredMoves:
        """An unfinished game of the player's, to store."""
        level, source = self.play.forward.level, ASSISTED if self.assisted else PLAYED
        return StoredMoves(
            level, lurd, source, player, timestamp(), origin=self.origin, solved=False
        )

    def forget(self, store: Store, deleted: StoredMoves) -> None:
        self.won = [replay for replay in self.won if replay.moves != deleted.moves]
        self.best = [each.replay for each in solutions.of_level(store, deleted.level)]


class SavedLevels:
    def __init__(
        self,
        context: Context,
        file: str | None,
        chosen: saves.Save | None = None,
        endless: str = "",
    ) -> None:
        """`file` is None for a bundled collection, and "" for levels that are in no file.

        A level takes its latest save, unless `chosen`. `endless` is the difficulty of that mode."""
        self._context = context
        self._file = file and os.path.abspath(file)  # noqa: PTH100 - links stay as they are
        self._chosen, self._endless = chosen, endless
        self._opened: dict[Level, OpenLevel] = {}

    def of(self, level: Level) -> OpenLevel:
        if level not in self._opened:
            self._opened[level] = self._load(level)
        return self._opened[level]

    def origin(self, levels: Collection, index: int) -> Origin:
        # Endless levels are of no collection, and the title of their screen is translated.
        return Origin() if self._endless else Origin(levels.title, self._file or None, index + 1)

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
        more |= _reverse_state(opened.play)
        left_lines = opened.play.take_left_lines()
        if opened.slot:
            player = self._context.settings.player
            # A line that wins is kept already, as a solution.
            left = [
                opened.own(line, player) for line in left_lines if not as_solution(level.rows, line)
            ]
            if left:
                snapshots.add(self._context.store, *left)
            is_won = opened.play.forward.won
            text = label(place, title, self._endless, is_won, is_bundled=self._file is None)
            opened.slot.save(text, lambda: (state | more, history), is_won)

    def record(self, levels: Collection, index: int) -> SokobanReplay:
        """Keep the solution just found. It is on the disk before this returns."""
        level = levels[index]
        opened, store = self.of(level), self._context.store
        moves, player = opened.play.forward.lurd, self._context.settings.player
        replay = SokobanReplay(level, moves, player, timestamp(), opened.assisted)
        solutions.offer(store, replay, origin=opened.origin)
        # Those of this run are remembered, as the store may be unable to keep them.
        opened.won.append(replay)
        stored = solutions.of_level(store, level)
        known = [each.replay for each in stored if each.kept.source != IMPORTED] + opened.won
        by_moves = min(known, key=lambda r: (r.assisted, len(r.moves), r.pushes))
        opened.best = [by_moves, min(known, key=lambda r: (r.assisted, r.pushes, len(r.moves)))]
        return replay

    def _load(self, level: Level) -> OpenLevel:
        store, key, game = self._context.store, level_key(level), Game(level)
        chosen = [self._chosen] if self._chosen and self._chosen.key == key else []
        save = next(iter(chosen or saves.recent(store, 1, key)), None)
        state: dict[str, Any] = {}
        if save:
            state, history = saves.contents(store, save) or ({}, "")
            try:
                restore_history(game, history, state.get("done"))
            except GridcadeError:
                self._context.tell(tr("This level's saved game is damaged, so it starts afresh."))
                game, save = Game(level), None
        best = [each.replay for each in solutions.of_level(store, level)]
        play = LevelPlay(game, self._context.settings.is_on(WARNINGS))
        try:
            _restore_reverse(play, state.get("reverse"))
        except BAD_ROW:
            self._context.tell(tr("This level's reverse mode is damaged, so it starts afresh."))
        opened = OpenLevel(play, saves.SaveSlot(store, key, save), best)
        opened.assisted = state.get("assisted") is True
        return opened


class Trial(SavedLevels):
    """A level from the editor, of which nothing is kept."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")

    def record(self, levels: Collection, index: int) -> SokobanReplay:
        level = levels[index]
        return SokobanReplay(level, self.of(level).play.forward.lurd, self._context.settings.player)

    def _load(self, level: Level) -> OpenLevel:
        return OpenLevel(LevelPlay(Game(level), self._context.settings.is_on(WARNINGS)), None, [])


def _reverse_state(play: LevelPlay) -> dict[str, Any]:
    if play.reverse is None:
        return {}
    history, done = history_of(play.reverse)
    start, is_shown = play.reverse.level.player, play.game is play.reverse
    return {"reverse": {"start": start, "history": history, "done": done, "shown": is_shown}}


def _restore_reverse(play: LevelPlay, state: Any) -> None:
    if state is not None:
        reverse = Pulling(play.forward.level, Point(*state["start"]))
        restore_history(reverse, str(state["history"]), state["done"])
        play.take_up_reverse(reverse, is_shown=state["shown"] is True)


def last_played(context: Context, levels: Collection) -> int | None:
    """The index of the level to come back to: the last one played or, if it was won, the next."""
    indexes: dict[str, int] = {}

    def keys() -> dict[str, int]:
        for index, level in enumerate(levels):
            indexes.setdefault(level_key(level), index)
        return indexes

    save = saves.latest_among(context.store, keys)
    if save is None:
        return None
    index = indexes[save.key]
    goes_on = save.finished and index + 1 < len(levels) and not levels[index + 1].error
    return index + 1 if goes_on else index


def saved_place(state: dict[str, Any]) -> tuple[Collection, str | None, int]:
    """A saved level's collection, file and index. If the file has lost it, it stands alone."""
    level = saved_level(state)
    file = state["file"] if isinstance(state.get("file"), str) else None
    with suppress(ValueError):
        if file is None or os.path.isfile(file) or os.path.isdir(file):  # noqa: PTH112, PTH113
            levels = read_collection(file) if file else campaign()
            if not file and level not in levels.levels:
                levels = warehouses()
            return levels, file, levels.levels.index(level)
    return Collection((level,)), file, 0
