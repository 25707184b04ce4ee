"""What fingers do on a touch screen: taps, swipes, drags and pinches."""

import math
from enum import Enum, auto

from gridcade._core.geometry import Direction
from gridcade._pixels.controls import NOWHERE, Controls
from gridcade._pixels.rect import Pixel
from gridcade._ui.actions import Action
from gridcade._ui.app import App
from gridcade._ui.board import Board
from gridcade._ui.pointer import Region
from gridcade._ui.screen import Screen
from gridcade._ui.view import Gallery, Lesson, Listing, Play

# Lengths in points, which are about as large on any screen.
_SLIP = 10  # How far a finger may move during a tap.
_SWIPE = 16  # How far it moves to steer.
_PAGE_SWIPE = 36  # How far it moves to turn a page.
_FLING_TIME = 0.1  # The last seconds of a stroke, which set the speed at which a page glides on.
_TURN_BIAS = 1.5  # A stroke turns once it goes this much further sideways than onwards.
_PINCH_STEP = 1.25  # Two fingers zoom by a notch each time that they spread by this factor.


class Gesture(Enum):
    TAP = auto()  # So far: the finger has hardly moved.
    SWIPE = auto()
    DRAG = auto()  # Of a box, a brush or a slider's thumb.
    SCROLL = auto()
    PINCH = auto()
    SPENT = auto()  # It does nothing more until it is lifted.


class Finger:
    """One finger, from when it lands until it is lifted."""

    def __init__(self, at: Pixel, region: Region | None, screen: Screen) -> None:
        self.at = self.start = at
        self.region, self.screen = region, screen  # What it landed on.
        self.gesture = Gesture.TAP
        self.way: Direction | None = None  # Of its last swipe.
        self.trail: list[tuple[float, int]] = []  # While it scrolls, its times and heights.
        self._anchor = at  # Where the next swipe is measured from.

    def new_way(self, length: float) -> Direction | None:
        """Return the direction in which the stroke has just set off or turned, if it has."""
        dx, dy = self.at[0] - self._anchor[0], self.at[1] - self._anchor[1]
        if way := self.way:
            onwards, sideways = dx * way.dx + dy * way.dy, abs(dx * way.dy + dy * way.dx)
            if onwards * _TURN_BIAS >= sideways:
                if onwards >= length / 2:
                    self._anchor = self.at
                return None
        if max(abs(dx), abs(dy)) < length:
            return None
        self._anchor = self.at
        self.way = max(Direction, key=lambda way: dx * way.dx + dy * way.dy)
        return self.way


class Touch:
    """Turns fingers into actions, using the layout of the last frame. Each finger has a number."""

    def __init__(self, app: App, controls: Controls) -> None:
        self._app, self._controls, self._pointer = app, controls, controls.pointer
        self._fingers: dict[int, Finger] = {}
        self._spread = 1.0  # How far apart two fingers were when they last zoomed.

    def land(self, number: int, x: int, y: int) -> None:
        self._app.context.on_touch = True
        self._controls.mouse = x, y  # The button beneath lights up.
        self._fingers[number] = Finger((x, y), self._pointer.region_at(x, y), self._app.screens[-1])
        if self._controls.scroll.speed:  # A finger that stops a gliding page chooses nothing.
            self._controls.scroll.speed, self._controls.mouse = 0, NOWHERE
            self._fingers[number].gesture = Gesture.SCROLL
        board = self._board()
        # A game against the clock may be steered by both thumbs in turn.
        if len(self._fingers) > 1 and not (board and board.is_timed):
            is_pinch = board is not None and len(self._fingers) == 2
            for finger in self._fingers.values():
                finger.gesture = Gesture.PINCH if is_pinch else Gesture.SPENT
            self._controls.mouse, self._spread = NOWHERE, self._distance()

    def move(self, number: int, x: int, y: int) -> None:
        if (finger := self._active(number)) is None:
            return
        before, finger.at = finger.at, (x, y)
        if finger.gesture is Gesture.TAP and math.dist(finger.start, (x, y)) > self._px(_SLIP):
            self._controls.mouse = NOWHERE
            finger.gesture, before = self._gesture_of(finger), finger.start
        if finger.gesture is Gesture.SCROLL:
            self._controls.scroll.move(before[1] - y)
            finger.trail.append((self._app.context.clock(), y))
        elif finger.gesture is Gesture.DRAG:
            self._pointer.drag(self._app, x, y)
        elif finger.gesture is Gesture.SWIPE:
            self._swipe(finger)
        elif finger.gesture is Gesture.PINCH:
            self._pinch(x - before[0], y - before[1])

    def lift(self, number: int, x: int, y: int) -> None:
        self.move(number, x, y)
        finger = self._active(number)
        self._fingers.pop(number, None)
        self._controls.mouse = NOWHERE
        for other in self._fingers.values():
            if other.gesture is Gesture.PINCH:
                other.gesture = Gesture.SPENT
        if finger and finger.gesture is Gesture.DRAG:
            self._pointer.release(self._app, x, y)
        elif finger and finger.gesture is Gesture.SCROLL:
            now = self._app.context.clock()
            heights = (height for time, height in finger.trail if now - time <= _FLING_TIME)
            self._controls.scroll.fling((next(heights, y) - y) / _FLING_TIME, now)
        elif finger and finger.gesture is not Gesture.PINCH and self._is_tap(finger):
            self._controls.left_press(*finger.start)
            self._controls.left_release(*finger.start)
            self._controls.mouse = NOWHERE

    def cancel(self) -> None:
        """Forget all fingers, as when the system has taken their gesture for itself."""
        self._fingers.clear()
        self._controls.mouse = NOWHERE

    def _active(self, number: int) -> Finger | None:
        """Return a finger, unless it is spent or what it landed on has gone, as at a game's end."""
        finger = self._fingers.get(number)
        if finger and finger.screen != self._app.screens[-1]:
            finger.gesture = Gesture.SPENT
        return None if finger is None or finger.gesture is Gesture.SPENT else finger

    def _gesture_of(self, finger: Finger) -> Gesture:
        """Decide what a finger is doing, now that it has moved too far for a tap."""
        dx, dy = finger.at[0] - finger.start[0], finger.at[1] - finger.start[1]
        if self._controls.scroll.most and abs(dy) > abs(dx):
            return Gesture.SCROLL
        return Gesture.DRAG if self._pointer.grab(self._app, *finger.start) else Gesture.SWIPE

    def _is_tap(self, finger: Finger) -> bool:
        """Whether a finger has done nothing else, and is still on what it landed on."""
        then, now = finger.region, self._pointer.region_at(*finger.at)
        if then is None or now is None or finger.way:
            return False
        return (then.action, then.focus) == (now.action, now.focus)

    def _swipe(self, finger: Finger) -> None:
        board = self._board()
        way = finger.new_way(self._px(_SWIPE if board else _PAGE_SWIPE))
        if way is None:
            return
        if not (board and board.is_timed):
            finger.gesture = Gesture.SPENT  # The hook at the end of a flick is no second step.
        if board:
            self._app.click(Action[way.name])
        else:
            self._turn_page(way)

    def _turn_page(self, way: Direction) -> None:
        """Move the page with the finger, so that a swipe up or to the left shows what is next."""
        frame, is_onwards = self._app.frame(), way.dx + way.dy < 0
        page = None if frame.dialog else frame.page
        if isinstance(page, Listing) and page.pages and way.dx:
            self._app.click(Action.RIGHT if is_onwards else Action.LEFT)
        elif isinstance(page, Gallery):
            self._app.click(Action.FORWARD if is_onwards else Action.REWIND)
        elif isinstance(page, Lesson):
            self._app.click(Action[way.name])  # It has no pages, but a snake to steer.

    def _pinch(self, dx: int, dy: int) -> None:
        """Follow one of two fingers, which moves the point between them half as far."""
        self._controls.pan(dx / 2, dy / 2)
        if notches := int(math.log(self._distance() / self._spread, _PINCH_STEP)):
            self._spread *= _PINCH_STEP**notches
            self._controls.zoom(notches)

    def _distance(self) -> float:
        first, second, *_ = self._fingers.values()
        return max(self._px(_SWIPE), math.dist(first.at, second.at))

    def _board(self) -> Board | None:
        """Return the board that is in play, with no dialog over it."""
        page, dialog, _ = self._app.frame()
        return page.board if isinstance(page, Play) and not dialog else None

    def _px(self, points: float) -> float:
        return points * (self._controls.density or 1)
