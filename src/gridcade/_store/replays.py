"""A game as its set-up and its moves, which is what saves, scores and replay files hold."""

import time
from typing import NamedTuple

from gridcade import snake, sokoban
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import tr
from gridcade.snake._variant import Variant
from gridcade.sokoban._moves import count_pushes


def timestamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def daily_seed(day: str) -> int:
    return int(day.replace("-", ""))


class SnakeReplay(NamedTuple):
    variant: Variant
    seed: int
    speed: float  # The slowest that was chosen while the snake moved.
    moves: str = ""  # One of u, r, d and l for each step, or . for a step spent waiting.
    daily: str = ""  # The date, if this is a daily challenge.
    player: str = ""
    date: str = ""
    assisted: bool = False
    score: int = 0
    length: int = 0
    outcome: str | None = None

    def with_result(self, game: snake.Game) -> "SnakeReplay":
        outcome = game.outcome.value if game.outcome else None
        score, length = game.snake.score, len(game.snake)
        return self._replace(
            moves=game._moves.decode(), score=score, length=length, outcome=outcome
        )

    def verify(self) -> None:
        """Play it again, and raise unless it ends as it says."""
        game = snake.Game(self.variant.rules, seed=self.seed)
        for number, letter in enumerate(self.moves, 1):
            game.step(BY_LETTER.get(letter))
            if game.steps < number or game._moves[-1] != ord(letter):
                raise GridcadeError(tr("move {number} could not have been made", number=number))
        real = self.with_result(game)
        for field in ("score", "length", "outcome"):
            if (claimed := getattr(self, field)) != (found := getattr(real, field)):
                raise GridcadeError(
                    tr(
                        "it claims the {field} {claimed}, but its moves give {found}",
                        field=field,
                        claimed=claimed,
                        found=found,
                    )
                )
        if self.daily and self.seed != daily_seed(self.daily):
            raise GridcadeError(
                tr("its seed is not that of the daily challenge of {daily}", daily=self.daily)
            )


class SokobanReplay(NamedTuple):
    level: sokoban.Level
    moves: str  # LURD
    player: str = ""
    date: str = ""
    assisted: bool = False

    @property
    def pushes(self) -> int:
        return count_pushes(self.moves)

    def verify(self) -> None:
        game = sokoban.Game(self.level)
        game.play(self.moves)
        if not game.won:
            raise GridcadeError(tr("its moves do not solve the level"))
        if game.lurd != self.moves:
            raise GridcadeError(
                tr("it claims {pushes} pushes, but they are not its moves' own", pushes=self.pushes)
            )


Replay = SnakeReplay | SokobanReplay
