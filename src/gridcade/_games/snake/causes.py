"""Why a snake died, in words."""

from collections.abc import Sequence

from gridcade._core.language import later, tr
from gridcade.snake import Cause, Died

# Each stands as a caption, with no subject, so that it needs no gender in any language.
_CAUSES = {
    Cause.WALL: later("Crash into the wall"),
    Cause.OBSTACLE: later("Crash into an obstacle"),
    Cause.ITSELF: later("Self-collision"),
    Cause.SNAKE: later("Crash into {rival}"),
    Cause.HEAD_ON: later("Head-on with {rival}"),
    Cause.POISON: later("Poisoning"),
    Cause.CRATE: later("A stuck crate"),
    Cause.HUNGER: later("Starvation"),
    Cause.TRAPPED: later("No way out"),
    Cause.FORFEIT: later("A fault in the bot"),
}


def cause_text(death: Died, names: Sequence[str] = ()) -> str:
    """`names` are the snakes', and are needed only where there are several."""
    return tr(_CAUSES[death.cause], rival="" if death.by is None else names[death.by])
