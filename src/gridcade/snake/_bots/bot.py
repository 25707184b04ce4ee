"""What every bot is, and how a user's function is made into one."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gridcade._core.errors import quote
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade.snake._game import Game
from gridcade.snake._view import View


class BotError(Exception):
    """The bot has lost its game. The text says why."""


class Bot:
    def caveat(self, view: View) -> str:
        """Anything that its user should know about a game that starts like this."""
        return ""

    def turn(self, game: Game, number: int) -> Direction:
        return self.choose(game.view(number))

    def choose(self, view: View) -> Direction:
        """Every bot decides from a view alone, so none can know where food will come."""
        raise NotImplementedError

    def plan(self) -> Sequence[Point]:
        """The cells that it means to go through next."""
        return ()


class OwnBot(Bot):
    def __init__(self, function: Callable[[View], object]) -> None:
        self._function = function

    def choose(self, view: View) -> Direction:
        try:
            answer = self._function(view)
        except (Exception, SystemExit) as error:
            raise BotError(tr("it raised {error}", error=describe_error(error))) from None
        if isinstance(answer, Direction):
            return answer
        if isinstance(answer, str) and answer in [way.value for way in Direction]:
            return Direction(answer)
        raise BotError(
            tr(
                "it returned {answer}, and not a Direction such as Direction.UP",
                answer=quote(answer),
            )
        )


def describe_error(error: BaseException) -> str:
    """With the last line of the user's own code that it came through."""
    import traceback  # Imported late to keep start-up quick.

    ours = str(Path(__file__).parents[2])
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith((ours, "<"))]
    own = [f for f in theirs if f.filename == theirs[0].filename]
    place = (
        tr(" ({name}, line {lineno})", name=Path(own[-1].filename).name, lineno=own[-1].lineno)
        if own
        else ""
    )
    return f"{type(error).__name__}: {str(error)[:200]}".rstrip(": ") + place
