"""Translates game controllers' input into named keys, such as "pad-a"."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from gridcade._pixels.sticks import Sticks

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
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: "x",
    pygame.CONTROLLER_AXIS_LEFTY: "y",
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad-lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad-rt",
}
_FULL_TILT = 32768


class Pads:
    """Turns controllers' buttons, sticks and triggers into presses and releases of named keys."""

    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._numbers: dict[int, int] = {}
        self._sticks = Sticks()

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
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            return self._sticks.tilt(event.instance_id, _AXES[event.axis], event.value / _FULL_TILT)
        return []
