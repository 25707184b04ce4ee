"""A replay wound to any of its moves."""

from gridcade import snake, sokoban
from gridcade._app.boards import Board, SnakeBoard, SokobanBoard
from gridcade._app.speed import TURN_BASED, Speed
from gridcade._core.geometry import BY_LETTER
from gridcade._store.replays import Replay, SnakeReplay
from gridcade.snake._rules import MIN_SPEED

_SOKOBAN_PACE = 7


def snake_board(replay: SnakeReplay, position: int | None = None) -> SnakeBoard:
    """The game after so many of its moves, or after all of them."""
    board = SnakeBoard(snake.Game(replay.variant.rules, seed=replay.seed), replay.variant.look)
    moves = replay.moves[:position]
    for number, letter in enumerate(moves, 1):
        events = board.game.step(BY_LETTER.get(letter))
        # A plain move long ago has left nothing for a view to remember.
        if (
            len(events) != 1
            or board.hurt
            or type(events[0]) is not snake.Moved
            or number > len(moves) - 3
        ):
            board.follow(events, float("-inf"), 1)
    return board


class Playback:
    board: Board

    def __init__(self, replay: Replay, position: int = 0) -> None:
        self.replay = replay
        self.length = len(replay.moves)
        self.seek(position)

    def pace(self) -> float:
        """Moves a second, as it was played."""
        if isinstance(self.replay, SnakeReplay) and isinstance(self.board, SnakeBoard):
            speed = TURN_BASED if self.replay.speed == MIN_SPEED else self.replay.speed
            return Speed(speed).pace(self.board.game)
        return _SOKOBAN_PACE

    def step(self, now: float, interval: float) -> None:
        way, board = BY_LETTER.get(self.replay.moves[self.position].lower()), self.board
        self.position += 1
        if isinstance(board, SnakeBoard):
            board.follow(board.game.step(way), now, interval)
            if board.game.outcome is snake.Outcome.CRASHED and board.look.skeleton:
                board.bones = len(board.game.snake) - 1
        elif way:
            board.follow(board.game.move(way), now)

    def seek(self, position: int) -> None:
        position = min(self.length, max(0, position))
        self.position = max(0, position - 1)
        if isinstance(self.replay, SnakeReplay):
            self.board = snake_board(self.replay, self.position)
        else:
            self.board = SokobanBoard(sokoban.Game(self.replay.level))
            self.board.game.play(self.replay.moves[: self.position])
        if position:
            self.step(float("-inf"), 1)
