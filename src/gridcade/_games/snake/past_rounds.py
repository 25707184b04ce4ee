"""The latest rounds of Versus, kept as replay files."""

import re
from contextlib import suppress
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.writing import write_under_free_name
from gridcade._games.snake.match_replays import MatchReplay, read_match_replay
from gridcade._store.replay_file import SUFFIX, read_replay_file, replay_bytes
from gridcade._store.store import Store

MOST_ROUNDS = 50
# Only files so named are ever deleted, so one that the player has renamed is safe.
_OURS = re.compile(rf"round-[0-9]{{14}}(-[0-9]+){{1,2}}{re.escape(SUFFIX)}")


def keep_round(store: Store, replay: MatchReplay) -> None:
    """In the background. The oldest make way."""
    digits = re.sub(r"\D", "", replay.date)
    path = _folder(store) / f"round-{digits}-{abs(replay.seed)}{SUFFIX}"

    def write() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_under_free_name(path, replay_bytes(replay))
        for old in _files(store)[MOST_ROUNDS:]:
            old.unlink(missing_ok=True)

    store.writer.schedule(path.name, write)


def past_rounds(store: Store) -> list[MatchReplay]:
    """The latest first, without any that cannot be read."""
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
    return sorted((path for path in files if _OURS.fullmatch(path.name)), reverse=True)
