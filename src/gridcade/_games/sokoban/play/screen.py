"""The screen on which Sokoban is played."""

from collections.abc import Callable
from functools import partial
from itertools import count

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.sokoban.actions import (
    IN_SOKOBAN,
    WARNINGS,
    WHEEL_UNDOES,
    MenuCommand,
    SokobanAction,
)
from gridcade._games.sokoban.labels import Place, level_title
from gridcade._games.sokoban.library.chapters import Chapter, chapter_of
from gridcade._games.sokoban.library.level_browser import LevelBrowser
from gridcade._games.sokoban.library.level_facts import (
    fault_of,
    file_of,
    level_fragment,
    level_text,
)
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.play.deadlock_warning import POLL_SECONDS
from gridcade._games.sokoban.play.dialogs import ChapterEnd, Solved
from gridcade._games.sokoban.play.footer import footer
from gridcade._games.sokoban.play.hint_dialogs import QUESTIONS, HelpRequest, after_consent
from gridcade._games.sokoban.play.menu import sokoban_help, sokoban_menu
from gridcade._games.sokoban.play.panel import HISTORY, guidance, panel, records
from gridcade._games.sokoban.records import level_solutions, snapshots
from gridcade._games.sokoban.records.saved_levels import OpenLevel, SavedLevels
from gridcade._games.sokoban.records.snapshots import StoredMoves
from gridcade._games.sokoban.records.solution_list import SolutionList
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.links import copy_link
from gridcade._ui.screen import Paste, Pop, Push, Request, Screen
from gridcade._ui.teaching.hood import Hood
from gridcade._ui.view import Id, Play, Text
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import count_pushes, is_reverse, read_levels, warnings_of

_COMMANDS: dict[Bindable, Callable[[LevelPlay], object]] = {
    Action.UNDO: LevelPlay.undo,
    Action.REDO: LevelPlay.redo,
    Action.RESTART: LevelPlay.restart,
    SokobanAction.UNDO_PUSH: LevelPlay.undo_push,
    Action.GO_TO_START: lambda play: play.seek(0),
    Action.GO_TO_END: lambda play: play.seek(len(play.timeline.line)),
    SokobanAction.RESCUE: LevelPlay.undo_deadlock,
    SokobanAction.REVERSE: LevelPlay.toggle_reverse,
    SokobanAction.GRIP: LevelPlay.toggle_grip,
    Action.ROTATE: LevelPlay.rotate,
    Action.MIRROR: LevelPlay.mirror,
}


class SokobanPlay(Screen):
    """Plays one level of a collection at a time, and opens the menus and dialogs over it."""

    listens = IN_SOKOBAN
    right_button = Action.UNDO

    def __init__(
        self,
        context: Context,
        levels: Collection,
        index: int = 0,
        notice: str = "",
        saved: SavedLevels | None = None,
    ) -> None:
        super().__init__(context)
        self._levels = levels
        self._index = index
        self._notice = notice
        self._saved = saved or SavedLevels(context, None)
        self._hood = Hood()
        self._opened: OpenLevel | None = None  # None for a level that cannot be played.
        self._is_under_way = False  # Whether the player has moved since the level came into view.

    def resume(self) -> None:
        self._open_level()

    def view(self) -> Play:
        in_play = self._opened.play if self._opened else None
        hints = footer(self, in_play, self._hood.is_open, has_next=not self._is_last())
        if (opened := self._opened) is None:
            fault = Text(fault_of(self._levels[self._index]), "bad")
            return Play(self._long_title(), None, (), hints, fault)
        play = opened.play
        notice = Text(self._notice, "quiet") if self._notice else guidance(play, self.context)
        page = Play(self._long_title(), play.board, panel(opened), hints, notice)
        return self._hood.added_to(page._replace(records=records(opened)))

    def act(self, action: Bindable) -> Request:
        self._notice, context, opened = "", self.context, self._opened
        play = opened.play if opened else None
        if action == Action.BACK and not (play and (play.is_busy or self._hood.is_open)):
            return Pop()
        if action == Action.HELP:
            return Push(sokoban_help(context))
        if action == Action.MENU or (
            action == Action.ACCEPT and context.keys.on_pad and not (play and play.board.cursor)
        ):
            return Push(sokoban_menu(context, play, self.click))
        if action == SokobanAction.BROWSE:
            return Push(LevelBrowser(context, self._levels, lambda: self._index, self._go_to))
        if action in (Action.NEXT, Action.PREVIOUS):
            self._turn_level(1 if action == Action.NEXT else -1)
        elif opened and action in QUESTIONS:
            return HelpRequest(context, opened, action, partial(self._after_advice, opened)).ask()
        elif opened and action == SokobanAction.SOLUTIONS:
            load, see = partial(self._load, opened), partial(self._note_watching, opened)
            return Push(SolutionList(context, opened, self._title(), load, see))
        elif opened and action == SokobanAction.SNAPSHOT:
            self._notice = self._take_snapshot(opened)
        elif opened and action == SokobanAction.OTHER_LINE:
            return self._other_line(opened)
        elif opened:
            self._command(opened, action)
            return self._settle(opened.play)
        return None

    def choose(self, id: Id) -> Request:
        if id == MenuCommand.PASTE:
            return Paste()
        if self._opened is None:
            return None
        play = self._opened.play
        if id == MenuCommand.COPY_LINK:
            return copy_link(self.context, level_fragment(play.forward.level.rows))
        if id == MenuCommand.CURSOR:
            play.board.cursor = play.board.shown.player
        elif id == MenuCommand.WARNINGS:
            self.context.settings.change(WARNINGS.name, not play.warns)
            self._open_level()
            self._notice = (
                tr("Deadlock warnings are on.") if play.warns else tr("Deadlock warnings are off.")
            )
        elif id in (MenuCommand.COPY_LEVEL, MenuCommand.COPY_MOVES):
            level = level_text(self._levels[self._index], self._levels.author)
            self.context.copy(level if id == MenuCommand.COPY_LEVEL else play.position)
            self._notice = tr("Copied.")
        return self._settle(play)

    def tick(self) -> Request:
        self.deadline = None
        if self._opened is None or not (play := self._opened.play).warning.is_pending:
            return None
        if play.warning.poll(self.context):
            play.undo_deadlock()
        return self._settle(play)

    def slide(self, id: Id, share: float) -> None:
        if self._opened and id == HISTORY:
            play = self._opened.play
            play.seek(round(share * len(play.timeline.line)))
            self._settle(play)

    def wheel(self, notches: int) -> Bindable | None:
        if not self.context.settings.is_on(WHEEL_UNDOES):
            return None
        return Action.REDO if notches > 0 else Action.UNDO

    def copy(self) -> None:
        self.choose(MenuCommand.COPY_LEVEL)

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        self._notice, self._is_under_way = "", True
        if self._opened is None:
            return None
        self._opened.play.touch(cell, dropped)
        return self._settle(self._opened.play)

    def grab(self, cell: Point) -> bool:
        if self._opened is None or not self._opened.play.grab(cell):
            return False
        self._settle(self._opened.play)
        return True

    def paste(self, text: str) -> Request:
        """Open pasted levels on a new screen, or play pasted moves from the current position."""
        try:
            if "#" in text or "X" in text or self._opened is None:
                levels = read_levels(text)
                self.context.warn(warnings_of(levels))
                return Push(SokobanPlay(self.context, levels, saved=SavedLevels(self.context, "")))
            play, moves = self._opened.play, text.rpartition(":")[2].strip().strip("`")
            play.paste(moves)
            line = moves if is_reverse(moves) else play.position
            self._opened.assisted |= self._is_copied_from_help(play.forward.level, line)
        except GridcadeError as error:
            self._notice = tr("Not pasted: {error}.", error=error)
            return None
        return self._settle(self._opened.play)

    def _open_level(self) -> None:
        """Load the current level. This may wait for the database, so `view` must not do it."""
        level, self._is_under_way = self._levels[self._index], False
        self._opened = None if level.error else self._saved.of(level)
        if self._opened:
            self._opened.origin = self._saved.origin(self._levels, self._index)
            self._opened.look_up_best(self.context)
            play, warns = self._opened.play, self.context.settings.is_on(WARNINGS)
            if play.warns != warns:
                play.warns = warns
                play.check()
            self._saved.bookmark(self._levels, self._index)
            self._watch(play)

    def _watch(self, play: LevelPlay) -> None:
        """Keep the teaching overlay and the deadlock warning up to date with the game."""
        self._hood.watch(play.board)
        self.deadline = self.context.clock() + POLL_SECONDS if play.warning.is_pending else None

    def _is_copied_from_help(self, level: Level, line: str) -> bool:
        """Whether the moves match stored ones, all of which are someone else's or assisted."""
        listed = level_solutions.of_level(self.context.store, level) if count_pushes(line) else []
        same = [kept for kept in listed if kept.moves.startswith(line)]
        return bool(same) and all(map(self._is_help, same))

    def _is_help(self, kept: StoredMoves) -> bool:
        return not kept.is_unaided(self.context.settings.player)

    def _note_watching(self, opened: OpenLevel, kept: StoredMoves) -> None:
        """Mark the game as assisted, unless the player is watching their own unaided solution."""
        if self._is_help(kept):
            opened.assisted = True
            self._save(opened.play)

    def _load(self, opened: OpenLevel, kept: StoredMoves) -> Request:
        try:
            opened.play.load(kept.moves)
        except GridcadeError as error:
            self._notice = tr("Not loaded: {error}.", error=error)
            return None
        self._save(opened.play)  # Save the abandoned moves before the game can count as assisted.
        opened.assisted |= self._is_help(kept)
        return self._settle(opened.play)

    def _other_line(self, opened: OpenLevel) -> Request:
        """Load the most recently abandoned move sequence of this mode, forward or reverse."""
        play = opened.play
        reverse = play.game is play.reverse
        for kept in snapshots.left_lines(self.context.store, play.forward.level, 2, reverse):
            if kept.moves != play.position:
                load = partial(self._load, opened, kept)
                return after_consent(self.context, opened, load) if self._is_help(kept) else load()
        self._notice = tr("There is no other line to go back to.")
        return None

    def _take_snapshot(self, opened: OpenLevel) -> str:
        """Keep the present position under a name of its own, and return what to tell the player."""
        play, store = opened.play, self.context.store
        if opened.slot is None:
            return tr("A test keeps no snapshots.")
        if play.game.won:
            return tr("This one is solved.")
        if not play.game.moves:
            return tr("Make a move first.")
        stored = snapshots.of_level(store, play.forward.level)
        name = next((k.name for k in stored if k.name and k.moves == play.position), "")
        if not name:
            names = (tr("Snapshot {number}", number=number) for number in count(1))
            name = next(name for name in names if all(name != kept.name for kept in stored))
            kept = opened.snapshot_of(play.position, self.context.settings.player)
            snapshots.add(store, kept._replace(name=name))
        if self.context.on_touch:
            return tr('Kept as "{name}". The menu lists the snapshots.', name=name)
        key = self.context.keys.label(SokobanAction.SOLUTIONS)
        return tr('Kept as "{name}". The {key} key lists the snapshots.', name=name, key=key)

    def _after_advice(self, opened: OpenLevel, notice: str) -> Request:
        self._notice = notice
        if opened.assisted:
            self._save(opened.play)
        return self._settle(opened.play)

    def _command(self, opened: OpenLevel, action: Bindable) -> None:
        play = opened.play
        if action == Action.RESTART and play.game.won:
            opened.assisted = False
        if action in DIRECTIONS:
            self._is_under_way = True
            play.steer(DIRECTIONS[action])
        elif action in _COMMANDS:
            _COMMANDS[action](play)
        elif action == Action.ACCEPT:
            self._accept(play)
        elif action == Action.BACK and play.is_busy:
            play.put_down()
        elif action in (Action.HOOD, Action.BACK):
            self._hood.toggle(play.board)
        elif action == Action.STEP and self._hood.is_open:
            play.steer(play.board.facing)

    def _accept(self, play: LevelPlay) -> None:
        """Use the cursor, unless this may be one press too many of the key that led here."""
        if self._is_under_way or play.board.cursor or play.game.won:
            play.use_cursor()
        else:
            key = self.context.keys.label(Action.ACCEPT)
            self._notice = tr("Just start walking. For a cursor, press {key} again.", key=key)
        self._is_under_way = True

    def _settle(self, play: LevelPlay) -> Request:
        changed, is_won = play.settle(self.context.clock())
        self._watch(play)
        if changed:
            self._save(play)
        return self._won(play) if is_won else None

    def _won(self, play: LevelPlay) -> Request:
        opened = self._saved.of(play.forward.level)
        is_first_win = not opened.best
        replay = self._saved.record(self._levels, self._index)
        chapter = self._chapter()

        def answer(action: Bindable) -> Request:
            goes_on = action == (Action.BACK if self._is_last() else Action.NEXT)
            go_on = Pop if action == Action.BACK else partial(self.act, action)
            if goes_on and is_first_win and chapter and chapter.solved == chapter.levels:
                return Push(ChapterEnd(self.context, chapter, play.board, go_on))
            return go_on()

        is_last, leave = self._is_last(), self.leave_hint()
        return Push(Solved(self.context, replay, is_last, chapter, answer, opened, leave))

    def _chapter(self) -> Chapter | None:
        return chapter_of(self.context, self._levels, self._index)

    def _save(self, play: LevelPlay) -> None:
        place = Place(self._levels.title, self._index + 1, len(self._levels))
        self._saved.save(play.forward.level, place)

    def _is_last(self) -> bool:
        return self._index + 1 == len(self._levels)

    def _go_to(self, index: int) -> Request:
        self._index = index
        return Pop()

    def _turn_level(self, by: int) -> None:
        if 0 <= self._index + by < len(self._levels):
            self._index += by
            self._open_level()
        elif by > 0:
            self._notice = tr("This is the last level.")
        else:
            self._notice = tr("This is the first level.")

    def _long_title(self) -> str:
        """Return the level's title with its collection, and its file in an archive or a folder."""
        where = ", ".join(filter(None, [self._levels.title, file_of(self._levels, self._index)]))
        return f"{self._title()} ({where})" if where else self._title()

    def _title(self) -> str:
        return level_title(self._index + 1, len(self._levels), self._levels[self._index].title)
