"""Sokoban replays: reading, verifying and playing back the recorded solution of a level."""

from typing import Any, NamedTuple

from gridcade import sokoban
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import tr
from gridcade._core.options import check_text
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._store.fields import text_of
from gridcade._store.replay_file import common_fields
from gridcade._ui.replays import Playback
from gridcade._ui.view import Stat
from gridcade.sokoban._facade import count_pushes, counts

_PACE = 7


class SokobanReplay(NamedTuple):
    """A solved level: its board, its moves, and who made them when."""

    level: sokoban.Level
    moves: str  # LURD
    player: str = ""
    date: str = ""
    assisted: bool = False

    @property
    def pushes(self) -> int:
        return count_pushes(self.moves)

    @property
    def file_stem(self) -> str:
        return "sokoban"

    def fields(self) -> dict[str, Any]:
        return {"game": "sokoban", "title": self.level.title, "board": self.level.rows}

    def name(self) -> str:
        return tr("Sokoban: {title}", title=self.level.title) if self.level.title else tr("Sokoban")

    def result(self) -> str:
        return counts(len(self.moves), self.pushes)

    def playback(self, position: int = 0) -> Playback:
        return SokobanPlayback(self, position)

    def verify(self) -> None:
        game = sokoban.Game(self.level)
        game.play(self.moves)
        if not game.won:
            raise GridcadeError(tr("its moves do not solve the level"))
        if game.lurd != self.moves:
            raise GridcadeError(
                tr("it claims {pushes} pushes, but they are not its moves' own", pushes=self.pushes)
            )


class SokobanPlayback(Playback):
    """A solution being played back in the replay viewer."""

    board: SokobanBoard

    def __init__(self, replay: SokobanReplay, position: int) -> None:
        self._level = replay.level
        super().__init__(replay.moves, position)

    def pace(self) -> float:
        return _PACE

    def tally(self) -> tuple[Stat, ...]:
        return (Stat(tr("Pushes"), str(self.board.game.pushes)),)

    def tally_for_gif(self) -> tuple[Stat, ...]:
        return (Stat(tr("Moves"), str(self.board.game.moves)),)

    def set_up(self, position: int) -> None:
        self.board = SokobanBoard(sokoban.Game(self._level))
        self.board.game.play("".join(self.moves[:position]))

    def make_move(self, letter: str, now: float, interval: float) -> None:
        self.board.follow(self.board.game.move(BY_LETTER[letter.lower()]), now)


def read_replay(data: dict[str, Any]) -> SokobanReplay:
    common = common_fields(data, "urdlURDL")
    check_text("title", data.get("title"))
    level = sokoban.Level(tuple(text_of(data.get("board")).split("\n")), title=data["title"])
    if level.error:
        raise GridcadeError(level.error)
    return SokobanReplay(level, **common)
