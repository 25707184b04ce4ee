"""A game of Snake in play: its keys, its pace and its panel."""

from gridcade._app.actions import DIRECTIONS, IN_SNAKE, Action
from gridcade._app.context import Context
from gridcade._app.playback import snake_board
from gridcade._app.rules_text import food_name
from gridcade._app.screen import Pop, Push, Replace, Request, Screen
from gridcade._app.screens.dialogs import Confirm
from gridcade._app.screens.snake_dialogs import Pause, SpeedControl, snake_help
from gridcade._app.screens.snake_ending import AGAIN, LEAVE, Ending
from gridcade._app.snake_record import Recorder
from gridcade._app.speed import Speed
from gridcade._app.view import Button, Gauge, Meter, Play, Stat, Text
from gridcade._core.geometry import Point
from gridcade._core.rng import fresh_seed
from gridcade._store.replays import SnakeReplay
from gridcade._store.saves import Save

# Moves later than this are dropped, since a burst of them would steer nowhere.
_MOST_LATE = 0.05


class SnakePlay(Screen):
    listens = IN_SNAKE

    def __init__(
        self,
        context: Context,
        replay: SnakeReplay,
        speed: Speed,
        save: Save | None = None,
        keeps_seed: bool = False,
    ) -> None:
        """Goes on from the end of `replay`, which for a new game has no moves."""
        super().__init__(context)
        self._variant = replay.variant
        self._speed = speed
        self._keeps_seed = keeps_seed or bool(replay.daily)
        self._board = snake_board(replay)
        self._game = self._board.game
        self._recorder = Recorder(context, replay, self._game, save)

    def opened(self) -> Request:
        return self.interrupt() if self._game.steps else None

    def view(self) -> Play:
        hints = (
            self.move_hint("steer"),
            self.hint(Action.PAUSE, "pause"),
            self.hint(Action.SPEED, "speed"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "quit"),
        )
        return Play(self._variant.title, self._board, self._panel(), hints, self._notice())

    def act(self, action: str) -> Request:
        context = self.context
        if action in DIRECTIONS:
            # A key only queues a turn and never brings a move forward, however long it is held.
            if self._game.snake.turn(DIRECTIONS[action]) and self.deadline is None:
                self.deadline = context.clock()
            return None
        if action == Action.PAUSE:
            return self.interrupt()
        if action == Action.SPEED:
            return Push(SpeedControl(context, self._speed))
        if action == Action.HELP:
            return Push(snake_help(context, self._variant))
        if action == Action.BACK:
            return Push(Confirm(context, "Quit this game?", "Quit", "Keep playing", LEAVE))
        if action == AGAIN:
            seed = self._game.seed if self._keeps_seed else fresh_seed()
            new = SnakeReplay(
                self._variant, seed, self._speed.chosen, daily=self._recorder.replay.daily
            )
            return Replace(SnakePlay(context, new, self._speed, keeps_seed=self._keeps_seed))
        return Pop() if action == LEAVE else None

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        """Turn towards the side of the snake that was clicked."""
        if dropped:
            return None
        snake = self._game.snake
        dx, dy = cell.x - snake.head.x, cell.y - snake.head.y
        sideways = abs(dx) >= abs(dy) if snake.waiting else snake.heading.dx == 0
        if sideways and dx:
            return self.act(Action.RIGHT if dx > 0 else Action.LEFT)
        if not sideways and dy:
            return self.act(Action.DOWN if dy > 0 else Action.UP)
        return None

    def interrupt(self) -> Request:
        return Push(Pause(self.context, self._variant, self._speed))

    def resume(self) -> None:
        self.deadline = self.context.clock() + 1 / self._speed.pace(self._game)

    def tick(self) -> Request:
        game, now = self._game, self.context.clock()
        while self.deadline is not None and self.deadline <= now:
            events = game.step()
            # Counted from when the move was due, so that lateness does not add up.
            due = self.deadline if now - self.deadline < _MOST_LATE else now
            interval = 1 / self._speed.pace(game)
            self._board.follow(events, due, interval)
            if events:
                self._recorder.moved(self._speed.chosen)
            if game.over:
                self._recorder.finish()
                return Push(Ending(self.context, self._board, self._recorder))
            self.deadline = None if not events and game.snake.waiting else due + interval
        return None

    def _panel(self) -> tuple[Gauge, ...]:
        game, look = self._game, self._variant.look
        rules, snake = game.rules, game.snake
        panel: list[Gauge] = []
        if rules.health > 1:
            panel.append(Meter("Health", snake.health, rules.health, "bad"))
        if rules.food_to_win:
            name = food_name(self._variant).capitalize()
            panel.append(Meter(name, snake.eaten, rules.food_to_win))
        if game.bonus:
            panel.append(Meter("Bonus", game.bonus.moves_left, rules.bonus_moves, "plain"))
        if look.counter == "length":
            panel.append(Stat("Length", str(len(snake))))
        else:
            panel.append(Stat("Score", str(snake.score)))
        return (*panel, Button(Action.PAUSE, "Pause"))

    def _notice(self) -> Text | None:
        snake = self._game.snake
        if not snake.waiting or self._game.over:
            return None
        if snake.number in self._board.hurt:
            return Text("Ouch! Steer to a free cell to go on.", "bad")
        return Text("Steer to start.")
