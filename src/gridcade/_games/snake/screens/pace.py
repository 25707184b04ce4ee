"""The timing that Snake's play screens share: the countdown, steps, pauses and held keys."""

import math
from abc import abstractmethod

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.screens.dialogs import Pause, SpeedControl
from gridcade._games.snake.spec import IN_SNAKE
from gridcade._games.snake.speed import Speed, next_due
from gridcade._games.snake.thinking import Thinking
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Help
from gridcade._ui.teaching.hood import Hood
from gridcade._ui.view import Button, Gauge, Hint, Play, Text

_COUNT_FROM = 3
_COUNT_TIME = 0.7  # Seconds for each number.
# Seconds to wait at a time for a slow bot. Keys are handled for as long between the waits.
_BOT_WAIT = 0.01
_WAITS_BEFORE_NOTICE = 50
REPEAT_TIME = 0.15  # A key that repeats within this many seconds is being held down.
_FIRST_REPEAT_TIME = 0.7  # The longest delay before a keyboard starts to repeat a key.


class PacedScreen(Screen):
    """The base of the screens that play Snake. It decides when the next step is made.

    Steps follow the clock, or keys if the game is turn-based or stopped in "how it works".
    """

    listens = IN_SNAKE

    def __init__(self, context: Context, board: SnakeBoard, speed: Speed) -> None:
        super().__init__(context)
        self._board, self.speed = board, speed
        self._hood = Hood()
        self._is_held = False
        self.countdown = 0  # A match's number on show, or 0 once it is under way.
        self.awaits_key = False  # Whether nothing moves until the player steers.
        self.bots: Thinking | None = None
        self._bot_waits = 0
        self._move_at: float | None = None  # When the move is due, if the deadline is a search's.

    @abstractmethod
    def step(self, now: float) -> Request:
        """Make one move at time `now`. Return a request only if the game is over."""

    @abstractmethod
    def help(self) -> Help: ...

    @abstractmethod
    def is_steered(self) -> bool:
        """Whether a person has a snake to steer."""

    @property
    def by_turns(self) -> bool:
        return self.speed.by_turns and self.is_steered()

    def interval(self) -> float:
        return 1 / self.speed.pace(self._board.game)

    def is_still(self) -> bool:
        return self._is_held or self.awaits_key or self.by_turns

    def start_countdown(self) -> None:
        """Count down before the first move, unless the game is turn-based and waits anyway."""
        self.countdown = 0 if self.by_turns else _COUNT_FROM

    def skip_countdown(self) -> None:
        if self.countdown:
            self.countdown = 0
            self.resume()

    def play(self, title: str, panel: tuple[Gauge, ...], notice: Text | None, *first: Hint) -> Play:
        labels: dict[Bindable, str] = {Action.PAUSE: tr("run") if self._is_held else tr("pause")}
        if self._hood.is_open:
            labels |= {Action.STEP: tr("step"), Action.HOOD: tr("close")}
        else:
            labels |= {Action.HOOD: tr("how it works"), Action.HELP: tr("help")}
        labels[Action.BACK] = tr("quit")
        hints = *first, *self.bound_hints(labels)
        if self.context.on_touch:  # Every game then has this button, which shows what it will do.
            label, icon = (tr("Resume"), "play") if self._is_held else (tr("Pause"), "pause")
            figures = (gauge for gauge in panel if not isinstance(gauge, Button))
            panel = *figures, Button(Action.PAUSE, label, icon=icon)
        if self._bot_waits > _WAITS_BEFORE_NOTICE:
            notice = Text(tr("Waiting for a bot to move."))
        return self._hood.added_to(Play(title, self._board, panel, hints, notice))

    def how_to_start(self) -> str:
        steps = self._board.game.steps
        if self.context.on_touch:
            return tr("Swipe to go on.") if steps else tr("Swipe to start.")
        has_arrows = tr("Arrows") in self.context.keys.direction_labels()
        if steps:
            return tr("Press an arrow key to go on.") if has_arrows else tr("Steer to go on.")
        return tr("Press an arrow key to start.") if has_arrows else tr("Steer to start.")

    def act(self, action: Bindable) -> Request:
        context = self.context
        if action == Action.HOOD:
            self._hood.toggle(self._board)
            self._hold(self._hood.is_open)
        elif action == Action.STEP and self._hood.is_open:
            self._hold(True)
            return self.advance(context.clock())
        elif action == Action.PAUSE and self._hood.is_open:
            self.awaits_key = False
            self._hold(not self._is_held)
        elif action == Action.PAUSE:
            return Push(Pause(context, self.act))
        elif action == Action.SPEED:
            return Push(SpeedControl(context, self.speed))
        elif action == Action.HELP:
            return Push(self.help())
        elif action == Action.BACK and self.awaits_key and not self._board.game.steps:
            return self._quit()  # The game has not begun, so there is nothing to ask about.
        elif action == Action.BACK:
            buttons = tr("Quit"), tr("Keep playing")
            return Push(Confirm(context, tr("Quit this game?"), *buttons, then=self._quit))
        return None

    def way_towards(self, cell: Point) -> Direction | None:
        """The way that a click on `cell` steers the first snake: to that side of it."""
        snake = self._board.game.snake
        dx, dy = cell.x - snake.head.x, cell.y - snake.head.y
        sideways = abs(dx) >= abs(dy) if snake.waiting else snake.heading.dx == 0
        if sideways and dx:
            return Direction.RIGHT if dx > 0 else Direction.LEFT
        if not sideways and dy:
            return Direction.DOWN if dy > 0 else Direction.UP
        return snake.heading if self.awaits_key else None

    def ask_for_turn(self, way: Direction) -> bool:
        """Queue a turn for the first snake, and return whether it was accepted."""
        snake = self._board.game.snake
        is_in_motion = not (snake.waiting or self.by_turns)
        is_piled_up = len(snake) > 1 and snake[1].cell == snake.head  # Then it has no back.
        is_back = way is snake.heading.opposite and not is_piled_up
        if self.awaits_key and is_in_motion and is_back:
            # The key that starts a game must not end it, so turning back means straight on.
            return snake.is_safe(snake.heading) and snake.turn(snake.heading)
        return snake.turn(way)

    def interrupt(self) -> Request:
        return None if self.is_still() else self.act(Action.PAUSE)

    def resume(self) -> None:
        wait = _COUNT_TIME if self.countdown else self.interval()
        self.deadline = None if self.is_still() else self.context.clock() + wait
        self._move_at = None

    def tick(self) -> Request:
        if self.countdown > 1:
            self.countdown -= 1
            self.resume()
        now = self.context.clock()
        while self.deadline is not None and self.deadline <= now:
            due, self._move_at = self._move_at or self.deadline, None
            if due > now and self.bots:
                self.bots.search_ahead()
                self._wake_for(due, now)
            elif request := self.advance(next_due(due, now)):
                return request
        return None

    def _wake_for(self, move_at: float, now: float) -> None:
        """Set the deadline for the next move, or for a bot's search that comes before it."""
        searches = self.bots.searches_left if self.bots else 0
        self._move_at = move_at if searches else None
        self.deadline = now + (move_at - now) / (searches + 1) if searches else move_at

    def advance(self, now: float) -> Request:
        self.countdown = 0
        if self.bots and not self.bots.is_ready(_BOT_WAIT):
            self._bot_waits += 1
            self.deadline = self.context.clock() + _BOT_WAIT
            return None
        self._bot_waits = 0
        request = self.step(now)
        self._hood.watch(self._board)
        self.deadline = self._move_at = None
        if not self.is_still():
            self._wake_for(now + self.interval(), now)
        return request

    def dismiss_bots(self) -> None:
        if self.bots:
            self.bots.stop()
        self.bots, self._bot_waits = None, 0
        self.deadline, self._move_at = self._move_at or self.deadline, None

    def _quit(self) -> Request:
        self.dismiss_bots()
        return Pop()

    def _hold(self, is_held: bool) -> None:
        self._is_held = is_held
        self.resume()


class HeldKey:
    """Tells a direction key that is held down from one that is pressed again.

    A terminal reports both alike. Without this, a key held through a crash would cost another life.
    """

    def __init__(self) -> None:
        self._way: Direction | None = None
        self._came_at = -math.inf
        self._may_start_repeating = False
        self._is_ignored = False

    def ignore_until_released(self) -> None:
        self._is_ignored = True

    def counts(self, way: Direction, now: float) -> bool:
        """Record a key press, and return whether it should steer."""
        gap = now - self._came_at if way is self._way else math.inf
        if gap >= (_FIRST_REPEAT_TIME if self._may_start_repeating else REPEAT_TIME):
            self._is_ignored = False
        self._may_start_repeating = gap >= REPEAT_TIME and not self._is_ignored
        self._way, self._came_at = way, now
        return not self._is_ignored
