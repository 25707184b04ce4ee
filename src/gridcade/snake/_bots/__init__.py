"""Snakes that steer themselves: the built-in bots, and users' own, and games between them.

It may import `_core` and Snake's rules. A bot decides from a `View` alone, and never draws from the
game's random numbers. The kernel is loaded on first use, to keep importing the library quick.
"""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import Bot, OwnBot, describe_error

STRENGTHS = (later("easy"), later("medium"), later("hard"))
NAMES = (*STRENGTHS, later("perfect"))


def make_bot(name: str) -> Bot:
    """A new bot for one game: a built-in one, or FILE.py:FUNCTION."""
    if name in STRENGTHS:
        from gridcade.snake._bots.opponents import Opponent

        return Opponent(name)
    if name == "perfect":
        from gridcade.snake._bots.autopilot import Autopilot

        return Autopilot()
    return OwnBot(_load(name))


@cache
def _load(name: str) -> Callable[..., object]:
    file, _, function = name.rpartition(":")
    if name.endswith(".py"):
        file, function = name, "choose"
    if not file:
        raise GridcadeError(unknown(later("bot"), name, [*NAMES, "FILE.py:FUNCTION"]))
    fail = partial(GridcadeError, file=file)
    spec = importlib.util.spec_from_file_location(f"_gridcade_bot_{len(sys.modules)}", file)
    if not Path(file).is_file() or spec is None or spec.loader is None:
        raise fail(tr("no such Python file"))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # As for a script, so that a bot can be several files.
    sys.path.append(str(Path(file).absolute().parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise fail(tr("the bot cannot be loaded: {error}", error=describe_error(error))) from None
    found = getattr(module, function, None)
    if not callable(found):
        raise fail(tr("the file has no function {function!r}", function=function))
    choose: Callable[..., object] = found
    return choose
