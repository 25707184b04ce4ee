"""The screen of high scores and best solutions, from which their replays can be watched."""

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.replay import watch
from gridcade._ui.view import Choice, Id, Listing, Nth, Row


class ScoresScreen(ListScreen):
    """Pages through every game's tables of results. Choosing a row shows its replay."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        boards = [game.scoreboard() for game in context.games]
        pages = [[(board, key) for key in board.page_keys(context.store)] for board in boards]
        # Each game's latest page comes before any of the older ones.
        self._pages = [page for own in pages for page in own[:1]]
        self._pages += (page for own in pages for page in own[1:])
        firsts = enumerate(self._pages[: len(boards)])
        filled = (number for number, (board, key) in firsts if board.page(context.store, key).games)
        self._turn_to(next(filled, 0))

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(Nth(n), game.cells) for n, game in enumerate(self._shown.games))

    def view(self) -> Listing:
        place = tr("{page} of {count}", page=self._page + 1, count=len(self._pages))
        pages = Choice(Action.RIGHT, place, self._shown.name)
        note = "" if self._shown.games else tr("Nothing here yet. Finish a game, and it will be.")
        head, hints = self._shown.head, self.hints(tr("watch"))
        return Listing(tr("High scores"), head, self.rows(), self.focus, hints, pages, note)

    def act(self, action: Bindable) -> Request:
        if action in (Action.LEFT, Action.RIGHT):
            self._turn_to((self._page + (-1 if action == Action.LEFT else 1)) % len(self._pages))
            return None
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return None
        board, number = self._pages[self._page][0], self._shown.games[id.number].number
        if replay := board.replay(self.context.store, number):
            return Push(watch(self.context, replay))
        self._turn_to(self._page)
        cause = tr("It is damaged, or another copy of gridcade has removed it.")
        return Push(Message(self.context, tr("Cannot show this replay"), cause))

    def _turn_to(self, page: int) -> None:
        self._page, self._focus = page, ""
        board, key = self._pages[page]
        self._shown = board.page(self.context.store, key)
