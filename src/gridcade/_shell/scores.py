"""The screen of high scores and best solutions, from which their replays can be watched."""

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.scoreboard import ScoreList
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.replay import watch
from gridcade._ui.spec import GameSpec
from gridcade._ui.view import Choice, Id, Listing, Nth, Row


class ScoresScreen(ListScreen):
    """Pages through one game's tables of results. Choosing a row shows its replay."""

    def __init__(self, context: Context, game: GameSpec) -> None:
        super().__init__(context)
        self._board = game.scoreboard()
        self._pages = self._board.page_keys(context.store)
        self._page, self._shown = 0, ScoreList("", (), [])
        if self._pages:
            self._turn_to(0)

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(Nth(n), game.cells) for n, game in enumerate(self._shown.games))

    def view(self) -> Listing:
        place = tr("{page} of {count}", page=self._page + 1, count=len(self._pages))
        pages = Choice(Action.RIGHT, place, self._shown.name) if self._pages else None
        note = "" if self._shown.games else tr("Nothing here yet. Finish a game, and it will be.")
        head, hints = self._shown.head, self.hints(tr("watch"))
        return Listing(tr("High scores"), head, self.rows(), self.focus, hints, pages, note)

    def act(self, action: Bindable) -> Request:
        if action in (Action.LEFT, Action.RIGHT) and self._pages:
            self._turn_to((self._page + (-1 if action == Action.LEFT else 1)) % len(self._pages))
            return None
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return None
        if replay := self._board.replay(self.context.store, self._shown.games[id.number].number):
            return Push(watch(self.context, replay))
        self._turn_to(self._page)
        cause = tr("It is damaged, or another copy of gridcade has removed it.")
        return Push(Message(self.context, tr("Cannot show this replay"), cause))

    def _turn_to(self, page: int) -> None:
        self._page, self._focus = page, ""
        self._shown = self._board.page(self.context.store, self._pages[page])
