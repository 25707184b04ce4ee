"""The "how it works" panel, which shows a game's data structures beside its board."""

from collections.abc import Callable, Iterable, Sequence

from gridcade._core.language import trn
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Events
from gridcade._ui.view import Pager, Play

EVENT_LINES = 5


class Hood:
    """Whether a screen has the panel open, and what it then shows."""

    def __init__(self) -> None:
        self.is_open = False
        self._pager = Pager()

    def toggle(self, board: Board) -> None:
        self.is_open = not self.is_open
        self.watch(board)

    def watch(self, board: Board) -> None:
        board.watch(self.is_open)

    def added_to(self, play: Play) -> Play:
        """Return the page with the panel, if that is open. It takes the place of the records."""
        if not (self.is_open and play.board):
            return play
        return play._replace(hood=play.board.exhibits(), pager=self._pager, records=())


def event_lines(events: Events, wrap: Callable[[str], Sequence[str]]) -> list[str]:
    """Exactly EVENT_LINES lines: as many whole events as fit, and a count of the rest."""
    lines: list[str] = []
    for number, text in enumerate(events.texts):
        wrapped, left = wrap(text), len(events.texts) - number
        room = EVENT_LINES if left == 1 else EVENT_LINES - 1
        if len(lines) + len(wrapped) > room:
            lines.append(trn("and {count} more event", "and {count} more events", left))
            break
        lines += wrapped
    return lines + [""] * (EVENT_LINES - len(lines))


def cell_list(cells: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"({x},{y})" for x, y in cells)
