"""The screen that lists a Sokoban level's solutions and snapshots, with a menu for each."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph, shown
from gridcade._games.sokoban.records import level_solutions, snapshots
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._games.sokoban.records.shortening import BY, Shortening
from gridcade._games.sokoban.records.snapshots import ASSISTED, IMPORTED, IN_FILE, StoredMoves
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.listing import ListScreen, Menu
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Choice, Hint, Id, Listing, Nth, Row
from gridcade._ui.words import local_time
from gridcade.sokoban._facade import (
    Metric,
    count_box_changes,
    count_box_lines,
    count_pushes,
    counts,
)

_MOST_LEFT_LINES = 500
_KEEP = "keep"
_LONGEST_NAME = 80


class Command(Enum):
    """The entries of a solution's menu."""

    WATCH = later("Watch it")
    LOAD = later("Load it into the game")
    FEWER_PUSHES = BY["pushes"]
    FEWER_MOVES = BY["moves"]
    CLAIM = later("Claim it as mine")
    RENAME = later("Rename it")
    COPY = later("Copy its moves")
    DELETE = later("Delete it")


class SolutionList(ListScreen):
    """Lists solutions and snapshots on one page, and abandoned move sequences on another."""

    def __init__(
        self,
        context: Context,
        opened: OpenLevel,
        title: str,
        load: Callable[[StoredMoves], Request],
        see: Callable[[StoredMoves], None],
    ) -> None:
        """Set up the list. `load` is called after it closes, and `see` before a replay starts."""
        super().__init__(context)
        self._opened, self._title = opened, title
        self._load, self._see = load, see
        self._shows_left_lines = False

    def resume(self) -> None:
        store, game = self.context.store, self._opened.play.game
        level = self._opened.play.forward.level
        if self._shows_left_lines:
            self._listed = snapshots.left_lines(store, level, _MOST_LEFT_LINES)
            self._lurds: list[str | None] = [kept.moves for kept in self._listed]
        else:
            self._listed = level_solutions.of_level(store, level)
            self._lurds = [level_solutions.lurd_of(kept) for kept in self._listed]
        pairs = enumerate(zip(self._listed, self._lurds, strict=True))
        self._rows = tuple(
            Row(Nth(number), _cells(*pair), can_delete=True) for number, pair in pairs
        )
        if game.moves and not game.won and not self._shows_left_lines:
            self._rows += (Row(_KEEP, (tr("New snapshot..."), "", "", "", "", "", "")),)

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def view(self) -> Listing:
        name = (
            tr("Lines that you left") if self._shows_left_lines else tr("Solutions and snapshots")
        )
        place = tr("{page} of {count}", page=2 if self._shows_left_lines else 1, count=2)
        measures = tr("Moves"), tr("Pushes"), tr("Lines"), tr("Changes")
        head = tr("Name"), tr("Maker"), tr("Date"), *measures
        pages = Choice(Action.RIGHT, place, name)
        return Listing(
            self._title, head, self._rows, self.focus, self._hints(), pages, self._note()
        )

    def act(self, action: Bindable) -> Request:
        if action in (Action.LEFT, Action.RIGHT):
            self._shows_left_lines, self._focus = not self._shows_left_lines, ""
            self.resume()
            return None
        if action == Action.DELETE and isinstance(self.focus, Nth):
            return self._ask_to_delete(self._listed[self.focus.number])
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if isinstance(id, Nth):
            return Push(self._menu(self._listed[id.number], self._lurds[id.number]))
        return Push(self._ask_for_name("", self._keep_position))

    def _hints(self) -> tuple[Hint, ...]:
        if not self._rows:
            return self.move_hint(tr("choose")), self.leave_hint()
        if not isinstance(focus := self.focus, Nth):
            return self.hints(tr("do it"))
        if self._listed[focus.number].source == IN_FILE:
            return self.hints(tr("use"))
        return self.hints(tr("use"), self.hint(Action.DELETE, tr("delete")))

    def _menu(self, kept: StoredMoves, lurd: str | None) -> Screen:
        """Return the menu of commands that apply to `kept`. `lurd` is None if it is illegal."""
        left_out = set()
        if not kept.solved:
            left_out |= {Command.WATCH, Command.FEWER_PUSHES, Command.FEWER_MOVES}
        if lurd is None:
            left_out.add(Command.LOAD)
        if kept.source == IN_FILE:
            left_out |= {Command.RENAME, Command.DELETE}
        if not kept.can_be_claimed:
            left_out.add(Command.CLAIM)
        labels = {command: command.value for command in Command if command not in left_out}
        return Menu(self.context, _title(kept), labels, partial(self._do, kept))

    def _ask_to_delete(self, kept: StoredMoves) -> Request:
        if kept.source == IN_FILE:
            self.context.tell(tr("This one is in the level's file, which stays as it is."))
            return None
        words = tr("Delete this for good?"), tr("Delete"), tr("Keep it")
        return Push(Confirm(self.context, *words, partial(self._delete, kept), _title(kept)))

    def _do(self, kept: StoredMoves, command: Command) -> Request:
        context = self.context
        match command:
            case Command.WATCH:
                self._see(kept)
                return Push(ReplayViewer(context, kept.replay, title=_title(kept)))
            case Command.LOAD:
                return Pop(partial(self._load, kept))
            case Command.FEWER_PUSHES | Command.FEWER_MOVES:
                by: Metric = "pushes" if command == Command.FEWER_PUSHES else "moves"
                return Push(Shortening(context, self._opened, kept, by))
            case Command.CLAIM:
                claim = partial(snapshots.claim, imported=[kept], player=context.settings.player)
                context.store.write(f"claim {kept.id}", claim)
                self.resume()
                return None
            case Command.RENAME:
                rename = partial(snapshots.rename, context.store, kept)
                return Push(self._ask_for_name(kept.name, rename))
            case Command.COPY:
                context.copy(kept.moves)
                context.tell(tr("Copied."))
                return None
        return self._ask_to_delete(kept)

    def _delete(self, kept: StoredMoves) -> None:
        snapshots.delete(self.context.store, kept)
        self._opened.forget(kept)
        self.resume()

    def _ask_for_name(self, name: str, keep: Callable[[str], None]) -> Screen:
        def done(text: str) -> Request:
            if not text:
                raise GridcadeError(tr("type a name"))
            keep(text)
            return Pop()

        return TextEntry(self.context, tr("Its name"), name, done, _LONGEST_NAME)

    def _keep_position(self, name: str) -> None:
        kept = self._opened.snapshot_of(self._opened.play.position, self.context.settings.player)
        snapshots.add(self.context.store, kept._replace(name=name))

    def _note(self) -> str:
        if not isinstance(focus := self.focus, Nth):
            if self._shows_left_lines:
                return tr("When you undo a push and go another way, the old line is kept here.")
            return tr("Every solution to this level is kept here, and the snapshots that you name.")
        kept = self._listed[focus.number]
        if self._lurds[focus.number] is None:
            return tr("These moves do not fit the level, and are only kept.")
        sources = {
            ASSISTED: tr("Made with help."),
            IMPORTED: tr("Imported."),
            IN_FILE: tr("From the level's own file."),
        }
        said = [sources.get(kept.source, tr("Played here without help."))]
        if not (self._opened.assisted or kept.is_unaided(self.context.settings.player)):
            said.append(tr("Watching or loading it counts as help."))
        if not kept.reverse:
            said.append(tr("Lines are straight runs of pushes, and changes are changes of box."))
        return paragraph(*said)


def _title(kept: StoredMoves) -> str:
    if name := level_solutions.name_of(kept):
        return name
    if kept.reverse:
        return tr("Unfinished")
    return counts(len(kept.moves), kept.pushes)


def _cells(kept: StoredMoves, lurd: str | None) -> tuple[str, ...]:
    name = level_solutions.name_of(kept) or (tr("Solution") if kept.solved else tr("Unfinished"))
    day = local_time(kept.date)[:10] if kept.date else ""
    moves = level_solutions.summary(kept, lurd, "{moves}")
    pushes = "" if lurd is None else str(count_pushes(lurd))
    cells = name, shown(kept.maker or ""), day, moves, pushes
    if lurd is None or kept.reverse:
        return *cells, "", ""
    return *cells, str(count_box_lines(lurd)), str(count_box_changes(lurd))
