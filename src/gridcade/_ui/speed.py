"""The speeds that a player can choose, for a game that moves by the clock."""

from gridcade._core.language import tr
from gridcade._core.options import TURN_BASED

NOTCHES = (TURN_BASED, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 30)


def speed_text(speed: float) -> str:
    return tr("{speed:g} moves/s", speed=speed) if speed else tr("turn-based")
