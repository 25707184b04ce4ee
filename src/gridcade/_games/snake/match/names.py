"""The dialog for naming the people in a match, and the names that it remembers."""

from functools import partial

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._games.snake.match.seats import KEYS, MOST_PLAYERS
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import Id, Listing, Nth, Row

_CHOICE = "snake versus names"


def given_names(context: Context) -> tuple[str, ...]:
    """Return each human player's name. The first defaults to the name in the settings."""
    kept = context.choices.get(_CHOICE)
    padded = (kept if isinstance(kept, list) else []) + [""] * MOST_PLAYERS
    names = [name if isinstance(name, str) else "" for name in padded[:MOST_PLAYERS]]
    names[0] = names[0] or context.settings.name.strip()
    return tuple(printable(name[:LONGEST_NAME]) for name in names)


def remember_name(context: Context, player: int, name: str) -> None:
    names = list(given_names(context))
    names[player] = name
    context.choices.set(_CHOICE, names)


class Names(ListScreen):
    """The dialog in which each person's name can be changed."""

    text_ids = tuple(map(Nth, range(len(KEYS))))

    def rows(self) -> tuple[Row, ...]:
        seats = enumerate(zip(KEYS, given_names(self.context), strict=True))
        return tuple(Row(Nth(n), (_seat(n), tr(keys), name)) for n, (keys, name) in seats)

    def view(self) -> Listing:
        return Listing(tr("Names"), (), self.rows(), self.focus, self.hints(tr("change")))

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return None
        name, done = given_names(self.context)[id.number], partial(self._rename, id.number)
        return Push(TextEntry(self.context, _seat(id.number), name, done, LONGEST_NAME))

    def _rename(self, player: int, name: str) -> Request:
        remember_name(self.context, player, name)
        return Pop()


def _seat(player: int) -> str:
    return tr("Player {number}", number=player + 1)
