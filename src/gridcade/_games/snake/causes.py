"""Why a snake died, in words."""

from collections.abc import Sequence

from gridcade._core.language import later, tr
from gridcade.snake import Cause, Died

# Each stands as a caption, with no subject, so that it needs no gender in any language.
_CAUSES = {
    Cause.WALL: later("Cause: a wall"),
    Cause.OBSTACLE: later("Cause: an obstacle"),
    Cause.ITSELF: later("Cause: its own body"),
    Cause.SNAKE: later("Cause: a crash into {rival}"),
    Cause.HEAD_ON: later("Cause: a head-on with {rival}"),
    Cause.POISON: later("Cause: poison"),
    Cause.CRATE: later("Cause: a stuck crate"),
    Cause.HUNGER: later("Cause: hunger"),
    Cause.TRAPPED: later("Cause: no way out"),
    Cause.FORFEIT: later("Cause: a forfeit"),
}


def cause_text(death: Died, names: Sequence[str] = ()) -> str:
    """`names` are the snakes', and are needed only where there are several."""
    return tr(_CAUSES[death.cause], rival="" if death.by is None else names[death.by])
