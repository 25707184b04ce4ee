"""A play-test that hands its solution back to the editor."""

from collections.abc import Callable

from gridcade._games.sokoban.replays import SokobanReplay
from gridcade._games.sokoban.saved_levels import Trial
from gridcade._ui.context import Context
from gridcade.sokoban import Collection


class PlayTest(Trial):
    """Stands in for the saved levels in a play-test, and hands a win back to the editor."""

    def __init__(self, context: Context, won: Callable[[str], None]) -> None:
        super().__init__(context)
        self._won = won

    def record(self, levels: Collection, index: int) -> SokobanReplay:
        replay = super().record(levels, index)
        self._won(replay.moves)
        return replay
