"""Mouse input: turns positions into the widgets or board cells that were drawn there."""

import math
from collections.abc import Callable
from typing import NamedTuple

from gridcade._core.geometry import Point, Rect
from gridcade._ui.app import App
from gridcade._ui.view import Id


class Region(NamedTuple):
    """A part of the display that answers to the mouse.

    A click focuses the widget `focus` and sends `action`. With no action it is a slider.
    """

    rect: Rect
    action: Id = ""
    focus: Id = ""
    cell_at: Callable[[int, int], Point] | None = None  # Set for a board.


class Pointer:
    """Turns the mouse's presses, drags and releases into calls on the app."""

    def __init__(self) -> None:
        self.regions: list[Region] = []
        self._held: Region | None = None
        self._held_cell = Point(0, 0)
        self._is_right_held = False
        self._right_pressed_at: tuple[int, int] | None = None  # None once it has become a drag.

    def region_at(self, x: int, y: int) -> Region | None:
        return next((r for r in reversed(self.regions) if r.rect.contains(x, y)), None)

    def press(self, app: App, x: int, y: int) -> None:
        self._held = region = self.region_at(x, y)
        if region is None:
            return
        app.point_at(region.focus)
        if region.cell_at:
            self._held_cell = region.cell_at(x, y)
            app.touch(self._held_cell)
        elif region.action:
            app.click(region.action)
        else:
            self.drag(app, x, y)

    def grab(self, app: App, x: int, y: int) -> bool:
        """Start a finger's drag, and return whether there is something here to be dragged."""
        self._held = region = self.region_at(x, y)
        if region and region.cell_at:
            self._held_cell = region.cell_at(x, y)
            return app.grab(self._held_cell)
        return bool(region and region.focus and not region.action)

    def drag(self, app: App, x: int, y: int) -> None:
        region = self._held
        if region and region.cell_at:
            # The board as it lies now, since it may have scrolled.
            for cell_at in filter(None, (each.cell_at for each in self.regions)):
                app.stroke(cell_at(x, y))
        elif region and region.focus and not region.action:
            app.slide(region.focus, (x - region.rect.x) / (region.rect.width - 1))

    def release(self, app: App, x: int, y: int) -> None:
        region, self._held = self._held, None
        if region and region.cell_at and (cell := region.cell_at(x, y)) != self._held_cell:
            app.touch(cell, dropped=True)

    def right_click(self, app: App, x: int, y: int, dragged: bool) -> None:
        """Handle a right-button press or drag, which counts only if it began on a board."""
        if not dragged:
            self._right_pressed_at = x, y
            region = self.region_at(x, y)
            self._is_right_held = region is not None and region.cell_at is not None
        if self._is_right_held:
            for cell_at in filter(None, (each.cell_at for each in self.regions)):
                app.right_click(cell_at(x, y), dragged)

    def right_move(self, x: int, y: int, slack: int = 0) -> None:
        """Note a move with the right button held. Further than `slack`, it is no longer a click."""
        if self._right_pressed_at and math.dist(self._right_pressed_at, (x, y)) > slack:
            self._right_pressed_at = None

    def right_release(self, app: App) -> None:
        was_click, self._right_pressed_at = self._right_pressed_at is not None, None
        if was_click:
            app.right_release()

    def hover(self, app: App, x: int, y: int) -> None:
        if region := self.region_at(x, y):
            app.point_at(region.focus)
