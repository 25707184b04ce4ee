"""A match of Snake: who sits where, with which keys, and the rounds that each has won."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Direction
from gridcade._core.language import later, tr
from gridcade._games.snake.board import SnakeBoard
from gridcade.snake import Event
from gridcade.snake._facade import COLOURS, NAMES, Contest, Variant, make_bot, seated_game

MOST_PLAYERS, MOST_SNAKES = 4, len(COLOURS)
# Each player's keys, as they are called and then for up, left, down and right.
KEYS = {
    later("Arrows"): ("up", "left", "down", "right"),
    "WASD": "wasd",
    "IJKL": "ijkl",
    "TFGH": "tfgh",
}
_WAYS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
STEERING = {
    key: (player, way)
    for player, keys in enumerate(KEYS.values())
    for key, way in zip(keys, _WAYS, strict=True)
}


class Seats(NamedTuple):
    """People come first, and then the bots by name."""

    players: int
    bots: tuple[str, ...]

    @property
    def snakes(self) -> int:
        return self.players + len(self.bots)

    def short_names(self) -> list[str]:
        return [f"P{n + 1}" for n in range(self.players)] + [
            f"B{n + 1}" for n in range(len(self.bots))
        ]

    def names(self) -> list[str]:
        people = [tr("Player {number}", number=n + 1) for n in range(self.players)]
        return people + [
            tr("Bot {number} ({bot_title})", number=n, bot_title=bot_title(name))
            for n, name in enumerate(self.bots, 1)
        ]


def bot_title(name: str) -> str:
    return tr(name) if name in NAMES else Path(name.rpartition(".py")[0]).name[:14]


def quietly(contest: Contest) -> list[Event]:
    """A step, without whatever a user's bot prints, which would land on the board."""
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        return contest.step()


def dress_rivals(board: SnakeBoard) -> None:
    """Each seat has its own colour under any variant, darkened for a pale ground."""
    is_pale = is_light(board.look.ground_colour)
    for snake, colour in zip(board.game.snakes, COLOURS, strict=False):
        snake.colour = mix(colour, "#000000", 0.4) if is_pale else colour


class Match:
    def __init__(self, variant: Variant, seats: Seats, wins_needed: int, seed: int) -> None:
        self.variant, self.seats, self.wins_needed = variant, seats, wins_needed
        self.round = 0
        self.wins, self.points = [0] * seats.snakes, [0] * seats.snakes
        self._seed = seed

    @property
    def champion(self) -> int | None:
        return self.wins.index(self.wins_needed) if self.wins_needed in self.wins else None

    def next_round(self) -> tuple[Contest, SnakeBoard]:
        if self.champion is not None:
            self.round, self.wins, self.points = 0, [0] * len(self.wins), [0] * len(self.wins)
        game = seated_game(self.variant.rules, self._seed, self.seats.snakes)
        self.round, self._seed = self.round + 1, (self._seed + 1) % (1 << 64)
        board = SnakeBoard(game, self.variant.look)
        dress_rivals(board)
        bots = [*[None] * self.seats.players, *map(make_bot, self.seats.bots)]
        return Contest(game, bots), board

    def score(self, contest: Contest) -> None:
        for snake in contest.game.snakes:
            self.points[snake.number] += snake.score
        if contest.winner is not None:
            self.wins[contest.winner] += 1
