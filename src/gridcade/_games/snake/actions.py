"""The keys that a game of Snake listens for, and the one switch that Snake adds to the settings."""

from gridcade._core.language import later
from gridcade._ui.actions import EVERYWHERE, Action
from gridcade._ui.settings import Switch

IN_SNAKE = (*EVERYWHERE, Action.PAUSE, Action.SPEED, Action.HOOD, Action.STEP)
FORGIVE_REVERSE = Switch(
    "forgive_reverse",
    later("Forgive the reverse key"),
    "Whether turning straight back is ignored even in the variants where it is fatal.",
    default=False,
)
