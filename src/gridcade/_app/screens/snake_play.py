"""A game of Snake in play: its keys, its pace and its panel."""

from functools import partial

from gridcade._app.actions import DIRECTIONS, IN_SNAKE, Action
from gridcade._app.context import Context
from gridcade._app.match import quietly
from gridcade._app.playback import snake_board
from gridcade._app.rules_text import food_name
from gridcade._app.screen import Pop, Push, Replace, Request, Screen
from gridcade._app.screens.dialogs import Confirm
from gridcade._app.screens.snake_dialogs import Pause, SpeedControl, snake_help
from gridcade._app.screens.snake_ending import AGAIN, LEAVE, Ending
from gridcade._app.snake_record import Recorder
from gridcade._app.speed import Speed, next_due
from gridcade._app.view import Button, Gauge, Meter, Play, Stat, Text
from gridcade._core.geometry import Point
from gridcade._core.rng import fresh_seed
from gridcade._store.replays import SnakeReplay
from gridcade._store.saves import Save
from gridcade.snake import Event
from gridcade.snake._bots import make_bot
from gridcade.snake._bots.contest import Contest


class SnakePlay(Screen):
    listens = IN_SNAKE

    def __init__(
        self,
        context: Context,
        replay: SnakeReplay,
        speed: Speed,
        save: Save | None = None,
        keeps_seed: bool = False,
        pilot: str = "",
        is_trial: bool = False,
    ) -> None:
        """Goes on from the end of `replay`, which for a new game has no moves.

        `pilot` names a bot that steers until the player does. Nothing of a trial is kept.
        """
        super().__init__(context)
        self._variant = replay.variant
        self._speed = speed
        self._keeps_seed = keeps_seed or bool(replay.daily)
        self._board = snake_board(replay)
        self._game = self._board.game
        self._recorder = Recorder(context, replay, self._game, save)
        self._recorder.is_kept, self._is_trial = not is_trial, is_trial
        self._pilot_name, self._caveat = pilot, ""
        self._pilot: Contest | None = None
        if pilot:
            bot = make_bot(pilot)
            self._pilot, self._caveat = Contest(self._game, [bot]), bot.caveat(self._game.view())
            self._board.plan, self._recorder.is_kept = bot.plan, False
            self._recorder.replay = replay._replace(assisted=True)

    def opened(self) -> Request:
        return self.interrupt() if self._game.steps else None

    def view(self) -> Play:
        hints = (
            self.move_hint("take over" if self._pilot else "steer"),
            self.hint(Action.PAUSE, "pause"),
            self.hint(Action.SPEED, "speed"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "quit"),
        )
        return Play(self._variant.title, self._board, self._panel(), hints, self._notice())

    def act(self, action: str) -> Request:
        context = self.context
        if action in DIRECTIONS:
            if self._pilot:
                self._take_over()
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
            return Replace(
                SnakePlay(
                    context,
                    new,
                    self._speed,
                    None,
                    self._keeps_seed,
                    self._pilot_name,
                    self._is_trial,
                )
            )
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
        return Push(
            Pause(self.context, partial(snake_help, self.context, self._variant), self._speed)
        )

    def resume(self) -> None:
        self.deadline = self.context.clock() + 1 / self._speed.pace(self._game)

    def tick(self) -> Request:
        game, now = self._game, self.context.clock()
        while self.deadline is not None and self.deadline <= now:
            events = self._fly(self._pilot) if self._pilot else game.step()
            due = next_due(self.deadline, now)
            interval = 1 / self._speed.pace(game)
            self._board.follow(events, due, interval)
            if events:
                self._recorder.moved(self._speed.chosen)
            if game.over:
                self._recorder.finish()
                return Push(Ending(self.context, self._board, self._recorder))
            is_idle = not events and game.snake.waiting and not self._pilot
            self.deadline = None if is_idle else due + interval
        return None

    def _fly(self, pilot: Contest) -> list[Event]:
        events = quietly(pilot)
        for fault in pilot.faults.values():
            self.context.tell(f"The bot lost: {fault}.")
        return events

    def _take_over(self) -> None:
        """At a speed that a person can steer at, and with a moment's grace."""
        self._pilot, self._caveat, self._pilot_name = None, "", ""
        self._board.plan, self._recorder.is_kept = tuple, True
        self._speed = Speed(min(self._speed.chosen, self._game.rules.speed))
        self.resume()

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
        if self._pilot:
            panel.append(Stat("Moves", str(game.steps)))
        if look.counter == "length":
            panel.append(Stat("Length", str(len(snake))))
        else:
            panel.append(Stat("Score", str(snake.score)))
        return (*panel, Button(Action.PAUSE, "Pause"))

    def _notice(self) -> Text | None:
        snake = self._game.snake
        if self._pilot:
            return Text(self._caveat, "quiet") if self._caveat else None
        if not snake.waiting or self._game.over:
            return None
        if snake.number in self._board.hurt:
            return Text("Ouch! Steer to a free cell to go on.", "bad")
        return Text("Steer to start.")
