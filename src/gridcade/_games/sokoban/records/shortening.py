"""Shorten: runs the optimiser on one of a level's solutions, and keeps the best that it finds."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph, sentence
from gridcade._games.sokoban.records import snapshots
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._games.sokoban.records.snapshots import StoredMoves
from gridcade._ui.context import Context
from gridcade._ui.screen import Push
from gridcade._ui.screens.listing import Menu
from gridcade._ui.screens.waiting import Waiting
from gridcade._ui.tasks import Channel
from gridcade._ui.view import Text
from gridcade.sokoban import Level, Result, optimize
from gridcade.sokoban._facade import Metric, count_pushes, counts, hush_slow_warning, optimal_note

BY: dict[Metric, str] = {
    "moves": later("Shorten it by moves"),
    "pushes": later("Shorten it by pushes"),
}
_SECONDS = 60


class Shortest(NamedTuple):
    """The best solution that the optimiser has found."""

    lurd: str
    optimal: str | None = None  # "pushes" or "moves", if none can have fewer.


def shorten(channel: Channel, rows: tuple[str, ...], lurd: str, by: Metric) -> Shortest:
    """Optimise a solution, as a background task that reports each improvement."""

    def report(better: Result) -> None:
        channel.report(Shortest(better.solution or lurd))

    hush_slow_warning()  # The warning would be printed over the screen.
    with suppress(GridcadeError):  # Only moves that were damaged in the store fail to solve it.
        best = optimize(
            Level(rows), lurd, by=by, time_limit=_SECONDS, cancel=channel, improved=report
        )
        return Shortest(best.solution or lurd, best.optimal)
    return Shortest(lurd)


class Shortening(Waiting[Shortest]):
    """Shows the optimiser's best so far. However the dialog closes, that best is stored."""

    stop_words = later("Stop here"), later("stop")

    def __init__(
        self,
        context: Context,
        opened: OpenLevel,
        kept: StoredMoves,
        by: Metric,
        tell: Callable[[str], None] | None = None,
    ) -> None:
        """Start the optimiser. `tell` gets the outcome in words, which is otherwise a notice."""
        task = context.start(shorten, kept.level.rows, kept.moves, by)
        super().__init__(context, tr("Shortening..."), task, lambda _: None)
        self._opened, self._kept, self._tell = opened, kept, tell or context.tell

    def lines(self, seconds: float) -> list[Text]:
        lurd, old = self._best().lurd, self._kept.moves
        best = Text(tr("Best so far: {counts}.", counts=_counts(lurd)), "good")
        return [
            Text(tr("It was {counts}.", counts=_counts(old))),
            Text(tr("Nothing shorter yet.")) if lurd == old else best,
            Text(tr("{seconds:.0f} s of {most} s", seconds=seconds, most=_SECONDS), "quiet"),
        ]

    def closed(self) -> None:
        super().closed()
        context, (lurd, optimal) = self.context, self._best()
        news = tr("The optimiser found nothing shorter.")
        if shorter := self._kept.shortened_to(lurd, context.settings.player):
            snapshots.add(context.store, shorter._replace(origin=self._opened.origin))
            self._opened.look_up_best(context)
            news = tr("Shortened to {counts}.", counts=_counts(lurd))
        self._tell(paragraph(news, sentence(optimal_note(optimal)) if optimal else ""))

    def _best(self) -> Shortest:
        return self._task.answer() or self._task.progress or Shortest(self._kept.moves)


def shorten_the_win(context: Context, opened: OpenLevel, tell: Callable[[str], None]) -> Push:
    """Ask which count comes first, and shorten the solution that the player has just found."""

    def start(by: Metric) -> Push:
        return Push(Shortening(context, opened, opened.won[-1], by, tell))

    return Push(Menu(context, tr("Shorten"), BY, start))


def _counts(lurd: str) -> str:
    return counts(len(lurd), count_pushes(lurd))
