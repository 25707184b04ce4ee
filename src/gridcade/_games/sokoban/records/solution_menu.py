"""The menu for one Sokoban solution or snapshot: watch, load, shorten, rename and so on."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph, sentence
from gridcade._games.sokoban.records import level_solutions, snapshots
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._games.sokoban.records.snapshots import ASSISTED, IMPORTED, IN_FILE, StoredMoves
from gridcade._store.replay_file import timestamp
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.listing import Menu
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.screens.waiting import Waiting
from gridcade._ui.tasks import Channel
from gridcade.sokoban import Level, optimize
from gridcade.sokoban._facade import Metric, count_pushes, counts, hush_slow_warning, optimal_note

_LONGEST_NAME = 80
# In seconds. The best result is reported after each round, so stopping early keeps it.
_OPTIMISER_ROUNDS = (2, 8, 50)


class Command(Enum):
    """The entries of a solution's menu."""

    WATCH = later("Watch it")
    LOAD = later("Load it as the history")
    FEWER_PUSHES = later("Shorten it by pushes")
    FEWER_MOVES = later("Shorten it by moves")
    CLAIM = later("Claim it as mine")
    RENAME = later("Rename it")
    COPY = later("Copy its moves")
    DELETE = later("Delete it")


class Shortest(NamedTuple):
    """The best solution that the optimiser has found."""

    lurd: str
    optimal: str | None = None  # "pushes" or "moves", if none can have fewer.


class Shortening(Waiting[Shortest]):
    """Waits for the optimiser. Stopping it keeps the shortest solution so far."""

    keeps_what_it_has = True


class SolutionCommands:
    """Carries out the menu's commands on one level's solutions."""

    def __init__(
        self,
        context: Context,
        opened: OpenLevel,
        load: Callable[[StoredMoves], Request],
        see: Callable[[StoredMoves], None],
        changed: Callable[[], None],
    ) -> None:
        self._context, self._opened = context, opened
        self._load, self._see, self._changed = load, see, changed

    def menu(self, kept: StoredMoves, lurd: str | None) -> Screen:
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
        return Menu(self._context, _title(kept), labels, partial(self._do, kept))

    def ask_to_delete(self, kept: StoredMoves) -> Request:
        if kept.source == IN_FILE:
            self._context.tell(tr("This one is in the level's file, which stays as it is."))
            return None
        words = tr("Delete this for good?"), tr("Delete"), tr("Keep it")
        return Push(Confirm(self._context, *words, partial(self._delete, kept), _title(kept)))

    def _do(self, kept: StoredMoves, command: Command) -> Request:
        context = self._context
        match command:
            case Command.WATCH:
                self._see(kept)
                return Push(ReplayViewer(context, kept.replay, title=_title(kept)))
            case Command.LOAD:
                return Pop(partial(self._load, kept))
            case Command.FEWER_PUSHES | Command.FEWER_MOVES:
                by: Metric = "pushes" if command == Command.FEWER_PUSHES else "moves"
                task = context.start(shorten, kept.level.rows, kept.moves, by)
                answer = partial(self._keep_shorter, kept)
                return Push(Shortening(context, tr("Shortening..."), task, answer))
            case Command.CLAIM:
                claim = partial(snapshots.claim, imported=[kept], player=context.settings.player)
                context.store.write(f"claim {kept.id}", claim)
                self._changed()
                return None
            case Command.RENAME:
                rename = partial(snapshots.rename, context.store, kept)
                return Push(name_entry(context, kept.name, rename))
            case Command.COPY:
                context.copy(kept.moves)
                context.tell(tr("Copied."))
                return None
        return self.ask_to_delete(kept)

    def _delete(self, kept: StoredMoves) -> None:
        snapshots.delete(self._context.store, kept)
        self._opened.forget(kept)
        self._changed()

    def _keep_shorter(self, kept: StoredMoves, shortest: Shortest) -> None:
        """Store the optimiser's result beside the original. It never counts as unaided."""
        lurd, optimal = shortest
        proof = sentence(optimal_note(optimal)) if optimal else ""
        if (len(lurd), count_pushes(lurd)) == (len(kept.moves), kept.pushes):
            self._context.tell(paragraph(tr("The optimiser found nothing shorter."), proof))
            return
        source = ASSISTED if kept.is_own(self._context.settings.player) else IMPORTED
        name, notes, origin = tr("Shortened"), "Optimizer: gridcade", self._opened.origin
        shorter = StoredMoves(
            kept.level, lurd, source, kept.maker, timestamp(), name, notes, origin
        )
        snapshots.add(self._context.store, shorter)
        news = tr("Shortened to {counts}.", counts=counts(len(lurd), shorter.pushes))
        self._context.tell(paragraph(news, proof))
        self._changed()


def name_entry(context: Context, name: str, keep: Callable[[str], None]) -> TextEntry:
    def done(text: str) -> Request:
        if not text:
            raise GridcadeError(tr("type a name"))
        keep(text)
        return Pop()

    return TextEntry(context, tr("Its name"), name, done, _LONGEST_NAME)


def shorten(channel: Channel, rows: tuple[str, ...], lurd: str, by: Metric) -> Shortest:
    """Optimise a solution, as a background task that reports its best result so far."""
    hush_slow_warning()  # The warning would be printed over the list.
    best = Shortest(lurd)
    for seconds in _OPTIMISER_ROUNDS:
        channel.report(best)
        try:
            result = optimize(Level(rows), best.lurd, by=by, time_limit=seconds, cancel=channel)
        except GridcadeError:  # Only moves that were damaged in the store fail to solve the level.
            break
        best = Shortest(result.solution or best.lurd, result.optimal)
        if best.optimal or result.seconds < seconds:
            break
    return best


def _title(kept: StoredMoves) -> str:
    if name := level_solutions.name_of(kept):
        return name
    if kept.reverse:
        return level_solutions.summary(kept, level_solutions.lurd_of(kept))
    return counts(len(kept.moves), kept.pushes)
