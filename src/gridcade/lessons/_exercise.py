"""The base classes of an exercise: a game in which the student's code moves beside the engine.

One exercise serves three times. With the worked answer it is a step's live picture, with seeded
moves it is the step's check, and with the player's moves it is the game that rewards a lesson.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Self

from gridcade._core.geometry import Direction
from gridcade._core.rng import Rng
from gridcade.lessons._code import LINES_PER_CALL, Code, MistakeError
from gridcade.lessons._scene import Scene
from gridcade.snake import Died, Game, Outcome, Rules, load_rules


class Exercise(ABC):
    """One game of a step. It depends on nothing but its code, board, seed and moves."""

    # How many boards it can be checked on. They are numbered from 0, and the simplest is first.
    boards = 1
    picture_board = 0  # The one for the live picture.
    speed: float = 0  # Moves a second in the reward game. With 0, each key makes one move.
    games = 10  # How many are checked on each board.
    most_moves = 100  # A checked game is cut off after so many.
    # The most lines that the student's code may run in one call, and in the step's whole check.
    lines_per_call = LINES_PER_CALL
    lines_per_check = 5_000_000

    def __init__(self, code: Code, board: int | None, seed: int) -> None:
        """`board` is None for the reward game, which has the original design's own size."""
        self.code, self.board, self.seed = code, board, seed

    @abstractmethod
    def start(self) -> None:
        """Set up the engine's game and the student's structure."""

    @abstractmethod
    def suggest(self, rng: Rng) -> Direction:
        """A move for a seeded game. The moves should lead into every case that the step has."""

    @abstractmethod
    def move(self, way: Direction) -> None:
        """Make any move in the engine and by the student's code, and `expect` them to agree."""

    @abstractmethod
    def scene(self) -> Scene:
        """Draw the student's own structure, however wrong it is."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def won(self) -> bool:
        return False

    @property
    def death(self) -> Died | None:
        """How the player's snake died, if that is what ended the game."""
        return None

    def judge(self, games: Sequence[Self]) -> None:  # noqa: B027
        """Judge the step over whole games, with `expect`. Most steps have no need to.

        It is called on the last of the checked `games`, if no move went wrong in any of them.
        A failure shows the end of that game.
        """

    def expect(self, is_right: bool, key: str, **values: object) -> None:
        """Unless `is_right`, fail with these `[words]`: what should have happened, and what did."""
        if not is_right:
            raise MistakeError(self.code.say(key, **values))
        self.code.note_expect()


class SnakeExercise(Exercise):
    """An exercise beside a game of one of the Snake variants, which is `self.game`."""

    variant: str
    sizes: tuple[tuple[int, int], ...] = ((3, 2), (4, 3), (6, 5), (9, 7))
    boards = len(sizes)
    picture_board = 1

    def __init_subclass__(cls) -> None:
        """A class with sizes of its own has a board for each, unless it says otherwise."""
        if "sizes" in vars(cls) and "boards" not in vars(cls):
            cls.boards = len(cls.sizes)
        if "picture_board" not in vars(cls) and cls.boards == 1:
            cls.picture_board = 0

    def __init__(self, code: Code, board: int | None, seed: int) -> None:
        super().__init__(code, board, seed)
        self.game = Game(self.rules(), seed=seed)
        self.speed = self.game.rules.speed

    def rules(self) -> Rules:
        size = () if self.board is None else self.sizes[self.board]
        return _rules_for(self.variant, *size)

    def suggest(self, rng: Rng) -> Direction:
        """A safe move if there is one, and mostly towards food, so that the snake grows."""
        safe = self.game.view().safe_turns or tuple(Direction)
        if not self.game.foods or rng.below(3) == 0:
            return rng.choice(safe)
        head, food = self.game.snake.cells[0], self.game.foods[0]

        def distance(way: Direction) -> int:
            cell = self.game.beside(head, way)
            return abs(cell.x - food.x) + abs(cell.y - food.y)

        return min(safe, key=distance)

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def won(self) -> bool:
        return self.game.outcome not in (None, Outcome.CRASHED)

    @property
    def death(self) -> Died | None:
        return self.game.snake.death if len(self.game.snakes) == 1 else None


@cache
def _rules_for(variant: str, *size: int) -> Rules:
    """A check starts hundreds of games, so a variant's file is read only once."""
    rules = load_rules(variant)
    if not size:
        return rules
    width, height = size
    return rules.replace(
        width=width, height=height, map=None, start=(1, 0), start_length=2, heading="right"
    )
