"""Translates game controllers' input into named keys, such as "pad-a"."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad-a",
    pygame.CONTROLLER_BUTTON_B: "pad-b",
    pygame.CONTROLLER_BUTTON_X: "pad-x",
    pygame.CONTROLLER_BUTTON_Y: "pad-y",
    pygame.CONTROLLER_BUTTON_BACK: "pad-select",
    pygame.CONTROLLER_BUTTON_START: "pad-start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad-lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad-rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad-up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad-down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad-left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad-right",
}
_TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad-lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad-rt",
}
_STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
# Hysteresis: a stick presses further out than it releases, so it does not flicker at the limit.
_PRESS, _RELEASE = 18000, 11000


class Pads:
    """Turns controllers' buttons, sticks and triggers into presses and releases of named keys."""

    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._numbers: dict[int, int] = {}
        self._axes: dict[tuple[int, int], int] = {}
        self._held: dict[tuple[int, str], str | None] = {}

    def start(self) -> None:
        with suppress(pygame.error):
            controller.init()

    def number(self, event: pygame.Event) -> int:
        """Return the number of an event's controller, counted from 0 in order of first use."""
        pad = getattr(event, "instance_id", 0)
        if pad not in self._numbers:
            self._numbers[pad] = min(set(range(len(self._numbers) + 1)) - {*self._numbers.values()})
        return self._numbers[pad]

    def changes(self, event: pygame.Event) -> list[tuple[str, bool]]:
        """Return the keys that an event presses (True) and releases (False)."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._open = [pad for pad in self._open if pad.attached()]
            with suppress(pygame.error):
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._numbers.pop(getattr(event, "instance_id", 0), None)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            if event.button in BUTTONS:
                return [(BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)]
        elif event.type == pygame.CONTROLLERAXISMOTION:
            return self._tilt(event.instance_id, event.axis, event.value)
        return []

    def _tilt(self, pad: int, axis: int, value: int) -> list[tuple[str, bool]]:
        self._axes[pad, axis] = value
        if axis in _TRIGGERS:
            control, pulls = _TRIGGERS[axis], {_TRIGGERS[axis]: value}
        elif axis in _STICK:
            x, y = (self._axes.get((pad, each), 0) for each in _STICK)
            control, pulls = "stick", {"pad-left": -x, "pad-right": x, "pad-up": -y, "pad-down": y}
        else:
            return []
        old = self._held.get((pad, control))
        new: str | None = max(
            pulls, key=lambda key: pulls[key] + (_PRESS - _RELEASE if key == old else 0)
        )
        if new and pulls[new] < (_RELEASE if new == old else _PRESS):
            new = None
        self._held[pad, control] = new
        return [(key, key == new) for key in (old, new) if key and old != new]
