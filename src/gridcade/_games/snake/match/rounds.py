"""A match of Snake: its rounds, and who has won them."""

from gridcade._core.colours import mix
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.seats import Seats
from gridcade.snake import Game, Snake
from gridcade.snake._facade import COLOURS, Contest, GameState, Look, Variant, make_bot


def name_colour(snake: Snake) -> str:
    """The colour of a snake's name on the panel, faded a little once it is dead."""
    colour = COLOURS[snake.number]
    return colour if snake.alive else mix(colour, "ground", 0.3)


def match_board(game: GameState, look: Look, seats: Seats) -> SnakeBoard:
    board = SnakeBoard(game, look)
    board.people = tuple(range(seats.players))
    board.colour_by_seat()
    return board


def follow_the_living(board: SnakeBoard) -> None:
    """Move the view to a living snake once the one that it follows is out for good."""
    if not board.playing([board.followed]):
        board.followed = next((s.number for s in board.game.snakes if s.alive), board.followed)


class Match:
    """A series of rounds between the same snakes, until one has won enough of them."""

    def __init__(self, variant: Variant, seats: Seats, wins_needed: int, seed: int) -> None:
        self.variant, self.seats, self.wins_needed = variant, seats, wins_needed
        self.round = 0
        self.wins = [0] * seats.snakes
        self._seed = seed

    @property
    def champion(self) -> int | None:
        return self.wins.index(self.wins_needed) if self.wins_needed in self.wins else None

    def next_round(self, move_limit: int | None = None) -> tuple[Contest, SnakeBoard]:
        if self.champion is not None:
            self.round, self.wins = 0, [0] * len(self.wins)
        game = Game(self.variant.rules, seed=self._seed, snakes=self.seats.snakes)
        self.round, self._seed = self.round + 1, (self._seed + 1) % (1 << 64)
        board = match_board(game, self.variant.look, self.seats)
        # What a user's bot prints would land on the board.
        bots = [make_bot(name, move_limit, quiet=True) for name in self.seats.bots]
        return Contest(game, [*[None] * self.seats.players, *bots]), board

    def score(self, contest: Contest) -> None:
        if contest.winner is not None:
            self.wins[contest.winner] += 1
