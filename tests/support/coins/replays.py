"""A finished game of Coins, and how the viewer winds it."""

from typing import Any, NamedTuple

from gridcade import GridcadeError
from gridcade._core.options import check_whole
from gridcade._store.replay_file import common_fields
from gridcade._ui.replays import Playback
from gridcade._ui.view import Stat

from .board import CoinBoard
from .rules import LEAP, PATH, STEP, score


class CoinReplay(NamedTuple):
    moves: str
    score: int
    player: str = ""
    date: str = ""
    assisted: bool = False

    @property
    def file_stem(self) -> str:
        return "coins"

    def fields(self) -> dict[str, Any]:
        return {"game": "coins", "score": self.score}

    def verify(self) -> None:
        if score(self.moves) != self.score:
            raise GridcadeError("its moves give another score")

    def name(self) -> str:
        return "Coins"

    def result(self) -> str:
        return f"{self.score} coins"

    def playback(self, position: int = 0) -> Playback:
        return CoinPlayback(self.moves, position)


class CoinPlayback(Playback):
    board: CoinBoard

    def pace(self) -> float:
        return 2

    def tally(self) -> tuple[Stat, ...]:
        return (Stat("Coins", str(score(self.board.moves))),)

    def set_up(self, position: int) -> None:
        self.board = CoinBoard(self.moves[:position])

    def make_move(self, letter: str, now: float, interval: float) -> None:
        self.board.moves += letter


def read_replay(data: dict[str, Any]) -> CoinReplay:
    check_whole("score", data.get("score"), 0, len(PATH))
    return CoinReplay(score=data["score"], **common_fields(data, STEP + LEAP))
