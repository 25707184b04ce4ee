"""The list of the latest rounds of Versus."""

from gridcade._core.language import tr
from gridcade._games.snake.past_rounds import past_rounds
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.replay import watch
from gridcade._ui.view import Id, Listing, Nth, Row
from gridcade._ui.words import local_time


class PastRounds(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rounds = past_rounds(context.store)

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(Nth(number), (each.name(), each.verdict(), local_time(each.date)))
            for number, each in enumerate(self._rounds)
        )

    def view(self) -> Listing:
        head, hints = (tr("Game"), tr("Result"), tr("When")), self.hints(tr("watch"))
        note = "" if self._rounds else tr("The latest rounds are kept here.")
        return Listing(tr("Replays"), head, self.rows(), self.focus, hints, note=note)

    def choose(self, id: Id) -> Request:
        return Push(watch(self.context, self._rounds[id.number])) if isinstance(id, Nth) else None
