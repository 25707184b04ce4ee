"""High scores and best solutions, each with its replay."""

from gridcade._app import replay_text as words
from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.screen import Push, Request
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.listing import ListScreen
from gridcade._app.screens.replay import watch
from gridcade._app.view import Choice, Listing, Row
from gridcade._core.language import tr
from gridcade._store import scores, solutions

_SOKOBAN = ""
_MOST_SCORES = 10
_MOST_SOLUTIONS = 200


class Scores(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pages = scores.table_keys(context.store)
        self._pages.insert(min(1, len(self._pages)), _SOKOBAN)
        self._turn_to(0)

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def view(self) -> Listing:
        pages = Choice(
            "page", tr("{page} of {count}", page=self._page + 1, count=len(self._pages)), self._name
        )
        note = "" if self._rows else tr("Nothing here yet. Finish a game, and it will be.")
        return Listing(
            tr("High scores"),
            self._head,
            self._rows,
            self.focus,
            self.hints(tr("watch")),
            pages,
            note,
        )

    def act(self, action: str) -> Request:
        if action in (Action.LEFT, Action.RIGHT, "page"):
            self._turn_to((self._page + (-1 if action == Action.LEFT else 1)) % len(self._pages))
            return None
        return super().act(action)

    def choose(self, id: str) -> Request:
        if id not in self._ids:
            return None
        by_id = solutions.by_id if self._pages[self._page] == _SOKOBAN else scores.by_id
        if found := by_id(self.context.store, self._ids[id]):
            return Push(watch(self.context, found.replay))
        self._turn_to(self._page)
        cause = tr("It is damaged, or another copy of gridcade has removed it.")
        return Push(Message(self.context, tr("Cannot show this replay"), cause))

    def _turn_to(self, page: int) -> None:
        self._page, self._focus, store = page, "", self.context.store
        found: list[tuple[int, tuple[str, ...]]] = []
        self._head: tuple[str, ...] = ("#", tr("Score"), tr("Length"), tr("Player"), tr("Date"))
        self._name = tr("Sokoban")
        if self._pages[page] == _SOKOBAN:
            self._head = (tr("Level"), tr("Moves"), tr("Pushes"), tr("Player"), tr("Date"))
            for kept in dict.fromkeys(s.kept for s in solutions.recent(store, _MOST_SOLUTIONS)):
                best, title = kept.replay, kept.level.title or tr("Untitled")
                maker = words.maker(best.player, kept.source, best.assisted)
                counts = str(len(best.moves)), str(best.pushes)
                found.append((kept.id, (title, *counts, maker, words.local_time(best.date))))
        elif table := scores.table(store, self._pages[page]):
            self._name = words.table_name(table.variant, table.speed, table.daily)
            for rank, (id, game) in enumerate(scores.best(store, table, _MOST_SCORES), 1):
                result = str(rank), str(game.score), str(game.length)
                found.append((id, (*result, words.player(game), words.local_time(game.date))))
        else:
            self._name = tr("Damaged")
        self._ids = {f"row-{n}": id for n, (id, _) in enumerate(found)}
        self._rows = tuple(Row(f"row-{n}", cells) for n, (_, cells) in enumerate(found))
