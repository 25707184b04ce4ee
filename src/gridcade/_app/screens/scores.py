"""High scores and best solutions, each with its replay."""

from gridcade._app import replay_text as words
from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.screen import Push, Request
from gridcade._app.screens.listing import ListScreen
from gridcade._app.screens.replay import watch
from gridcade._app.view import Choice, Listing, Row
from gridcade._core.language import tr
from gridcade._store import scores, solutions
from gridcade._store.replays import Replay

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
        return Push(watch(self.context, self._replays[id])) if id in self._replays else None

    def _turn_to(self, page: int) -> None:
        self._page, self._focus, store = page, "", self.context.store
        found: list[tuple[Replay, tuple[str, ...]]] = []
        self._head: tuple[str, ...] = ("#", tr("Score"), tr("Length"), tr("Player"), tr("Date"))
        self._name = tr("Sokoban")
        if self._pages[page] == _SOKOBAN:
            self._head = (tr("Level"), tr("Moves"), tr("Pushes"), tr("Player"), tr("Date"))
            for best in dict.fromkeys(s.replay for s in solutions.recent(store, _MOST_SOLUTIONS)):
                title = best.level.title or tr("Untitled")
                found.append((best, (title, str(len(best.moves)), str(best.pushes))))
        elif table := scores.table(store, self._pages[page]):
            self._name = words.table_name(table.variant, table.speed, table.daily)
            for rank, (_, game) in enumerate(scores.best(store, table, _MOST_SCORES), 1):
                found.append((game, (str(rank), str(game.score), str(game.length))))
        else:
            self._name = tr("Damaged")
        self._replays = {f"row-{n}": replay for n, (replay, _) in enumerate(found)}
        self._rows = tuple(
            Row(f"row-{n}", (*cells, words.player(replay), words.local_time(replay.date)))
            for n, (replay, cells) in enumerate(found)
        )
