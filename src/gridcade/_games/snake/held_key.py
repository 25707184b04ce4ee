"""Telling a key that is held down from one that is pressed again. A terminal reports both alike."""

import math

from gridcade._core.geometry import Direction

REPEAT_TIME = 0.15  # A key that comes again within this is being held down.
_FIRST_REPEAT_TIME = 0.7  # A keyboard waits up to so long before it starts to repeat.


class HeldKey:
    """One player's direction keys. The key that lost a life must not spend the next one too."""

    def __init__(self) -> None:
        self._way: Direction | None = None
        self._came_at = -math.inf
        self._may_start_repeating = False
        self._is_ignored = False

    def ignore_until_released(self) -> None:
        self._is_ignored = True

    def counts(self, way: Direction, now: float) -> bool:
        """Take in a key, and say whether it should steer."""
        gap = now - self._came_at if way is self._way else math.inf
        if gap >= (_FIRST_REPEAT_TIME if self._may_start_repeating else REPEAT_TIME):
            self._is_ignored = False
        self._may_start_repeating = gap >= REPEAT_TIME and not self._is_ignored
        self._way, self._came_at = way, now
        return not self._is_ignored
