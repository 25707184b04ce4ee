"""Turns the sticks and triggers of game controllers into presses and releases of named keys."""

# Hysteresis: a stick presses further out than it releases, so it does not flicker at the limit.
_PRESS, _RELEASE = 0.55, 0.335
_TRIGGERS = ("pad-lt", "pad-rt")


class Sticks:
    """Remembers how far each controller's left stick and triggers are, and which keys they hold."""

    def __init__(self) -> None:
        self._axes: dict[tuple[int, str], float] = {}
        self._held: dict[tuple[int, str], str | None] = {}

    def tilt(self, pad: int, axis: str, value: float) -> list[tuple[str, bool]]:
        """Return the keys that a movement presses (True) and releases (False).

        `axis` is "x" or "y" for the stick, or else a trigger's key. `value` is from -1 to 1.
        """
        self._axes[pad, axis] = value
        if axis in _TRIGGERS:
            control, pulls = axis, {axis: value}
        else:
            x, y = (self._axes.get((pad, each), 0) for each in "xy")
            control, pulls = "stick", {"pad-left": -x, "pad-right": x, "pad-up": -y, "pad-down": y}
        old = self._held.get((pad, control))
        new: str | None = max(
            pulls, key=lambda key: pulls[key] + (_PRESS - _RELEASE if key == old else 0)
        )
        if new and pulls[new] < (_RELEASE if new == old else _PRESS):
            new = None
        self._held[pad, control] = new
        return [(key, key == new) for key in (old, new) if key and old != new]
