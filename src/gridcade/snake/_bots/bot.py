"""The base class of every bot, the bot that calls a user's function, and bots' errors."""

from collections.abc import Callable, Sequence
from itertools import dropwhile
from pathlib import Path
from time import perf_counter
from types import FrameType

from gridcade._core.errors import quote
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade.snake._game import Game
from gridcade.snake._view import View

_OURS = str(Path(__file__).parents[2]), "<"  # How the names of files that are not a user's start.
now = perf_counter  # The one clock in Snake's package. It times bots, and no rule reads it.
_LONGEST_TRACEBACK = 20_000
# The kinds of fault by which a bot forfeits a game.
ERROR, OVERRUN, UNREACHABLE, UNLOADABLE = "error", "overrun", "unreachable", "unloadable"


class BotError(Exception):
    """The bot has lost its game. The text says why."""

    def __init__(self, cause: str, traceback: str = "", kind: str = ERROR) -> None:
        super().__init__(cause)
        self.traceback, self.kind = traceback, kind


class Bot:
    """The base class of bots. A bot steers one snake through one game."""

    is_separate = False  # Whether it runs in another process, and so may keep us waiting.
    seconds: float | None = None  # What its last move took, if it times itself.
    printed = ""  # The end of what it has printed, if that is being kept from the screen.

    def check(self, load_limit: int | None = None) -> None:
        """Raises a `BotError` if the bot cannot play. A file may be given its ms for loading."""

    def caveat(self, view: View) -> str:
        """A warning for the bot's user about a game that starts from this view, if any."""
        return ""

    def turn(self, game: Game, number: int) -> Direction:
        return self.choose(game.view(number))

    def choose(self, view: View) -> Direction:
        """Returns the bot's turn. It has only the view, so it cannot know where food will come."""
        raise NotImplementedError

    def plan(self) -> Sequence[Point]:
        """The cells that the bot plans to go through next."""
        return ()

    def finish(self, view: View) -> None:
        """Tells the bot that its game has ended or was left. Another thread may be in `choose`."""


class OwnBot(Bot):
    """A bot that calls a user's function in this process.

    Nothing can stop a function in this process, so an overrun shows only once it returns.
    """

    def __init__(self, function: Callable[[View], object], move_limit: int | None = None) -> None:
        self._function, self._move_limit = function, move_limit

    def choose(self, view: View) -> Direction:
        started = now()
        try:
            answer = self._function(view)
        except (Exception, SystemExit) as error:
            raise raised(error) from None
        finally:
            self.seconds = now() - started
        if self._move_limit and self.seconds * 1000 > self._move_limit:
            raise overrun(self._move_limit)
        if isinstance(answer, Direction):
            return answer
        if isinstance(answer, str) and answer in [way.value for way in Direction]:
            return Direction(answer)
        cause = tr("it returned {answer}, and not a Direction such as Direction.UP")
        raise BotError(cause.format(answer=quote(answer)))


def raised(error: BaseException) -> BotError:
    return BotError(tr("it raised {error}", error=describe_error(error)), traceback_of(error))


def overrun(limit: int, stack: str = "") -> BotError:
    return BotError(tr("it did not answer within {limit} ms", limit=limit), stack, OVERRUN)


def stack_of(frame: FrameType | None) -> str:
    """A running bot's stack as text, from the user's own code on, or "" if it has none of that."""
    import traceback  # Imported late to keep start-up quick.

    stack = traceback.extract_stack(frame)
    theirs = list(dropwhile(lambda call: call.filename.startswith(_OURS), stack))
    if not theirs:
        return ""
    text = "".join([tr("The bot was stopped here:"), "\n", *traceback.format_list(theirs)])
    return text.rstrip()[:_LONGEST_TRACEBACK]


def traceback_of(error: BaseException) -> str:
    """The error's traceback as text, from the user's own code on, or "" if it has none of that."""
    import traceback  # Imported late to keep start-up quick.

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_OURS):
        frames = frames.tb_next
    has_place = frames or isinstance(error, SyntaxError)  # That one shows its own line.
    lines = traceback.format_exception(type(error), error, frames) if has_place else []
    return "".join(lines).rstrip()[:_LONGEST_TRACEBACK]


def describe_error(error: BaseException) -> str:
    """Describes the error, with the last line of the user's own code in its traceback."""
    import traceback  # Imported late to keep start-up quick.

    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith(_OURS)]
    own = [f for f in theirs if f.filename == theirs[0].filename]
    if isinstance(error, SyntaxError) and not (error.filename or "<").startswith(_OURS):
        own = []  # Its text already names the file and the line.
    place = (
        tr(" ({name}, line {lineno})", name=Path(own[-1].filename).name, lineno=own[-1].lineno)
        if own
        else ""
    )
    return f"{type(error).__name__}: {str(error)[:200]}".rstrip(": ") + place
