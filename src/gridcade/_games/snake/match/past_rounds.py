"""The latest rounds of Versus, kept as replay files, and the screen that lists them."""

import re
from contextlib import suppress
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.writing import write_under_free_name
from gridcade._games.snake.match.replays import MatchReplay, read_match_replay
from gridcade._store.replay_file import SUFFIX, read_replay_file, replay_bytes
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.replay import watch
from gridcade._ui.view import Id, Listing, Nth, Row
from gridcade._ui.words import local_time

MOST_ROUNDS = 50
# Only files that match this are ever deleted, so one that the player has renamed is safe.
_ROUND_FILE = re.compile(rf"round-[0-9]{{14}}(-[0-9]+){{1,2}}{re.escape(SUFFIX)}")


def keep_round(store: Store, replay: MatchReplay) -> None:
    """Write a round's replay in the background, and delete the oldest beyond the limit."""
    digits = re.sub(r"\D", "", replay.date)
    path = _folder(store) / f"round-{digits}-{abs(replay.seed)}{SUFFIX}"

    def write() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_under_free_name(path, replay_bytes(replay))
        for old in _files(store)[MOST_ROUNDS:]:
            old.unlink(missing_ok=True)

    store.writer.schedule(path.name, write)


def past_rounds(store: Store) -> list[MatchReplay]:
    """The kept rounds, the latest first, without any that cannot be read."""
    store.writer.flush(timeout=1)
    rounds = []
    for path in _files(store):
        with suppress(GridcadeError):
            rounds.append(read_replay_file(path, read_match_replay))
    return rounds


def _folder(store: Store) -> Path:
    return store.folder / "replays" / "versus"


def _files(store: Store) -> list[Path]:
    files = _folder(store).glob(f"*{SUFFIX}")
    return sorted((path for path in files if _ROUND_FILE.fullmatch(path.name)), reverse=True)


class PastRounds(ListScreen):
    """The list of the latest rounds, from which one can be watched."""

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
