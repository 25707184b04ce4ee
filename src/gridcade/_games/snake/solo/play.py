"""The screen on which one player plays Snake: its keys, its steps and its panel."""

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._core.text import paragraph
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import count_of
from gridcade._games.snake.screens.dialogs import snake_help
from gridcade._games.snake.screens.pace import HeldKey, PacedScreen
from gridcade._games.snake.solo.attempt import Attempt, Ghost
from gridcade._games.snake.solo.ending import Ending
from gridcade._games.snake.speed import Speed, has_a_clock, time_left
from gridcade._games.snake.thinking import Thinking
from gridcade._games.snake.words import food_name
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Button, Gauge, Meter, Play, Stat, Text
from gridcade.snake import Died, Event, Moved
from gridcade.snake._facade import Contest, hunger_limit, make_bot, moves_to_starve


class SnakePlay(PacedScreen):
    """Plays a one-player game. A subclass may change its title, panel and ending."""

    def __init__(
        self, attempt: Attempt, speed: Speed, keeps_seed: bool = False, pilot: str = ""
    ) -> None:
        """`pilot` names a bot that steers until the player does."""
        context, replay = attempt.context, attempt.replay
        super().__init__(context, attempt.board, speed)
        self._attempt, self._ghost = attempt, attempt.ghost
        self._variant, self.game = replay.variant, attempt.game
        self._keeps_seed = keeps_seed or bool(replay.daily)
        self._is_idle = False  # The snake waits for a key, and nothing else is moving.
        self._is_reborn = False  # The snake has died, and has not moved since.
        self._keys = HeldKey()
        self._move_ghost()
        self._pilot_name, self._caveat = pilot, ""
        if pilot:
            bot = make_bot(pilot, context.move_limit, quiet=True)
            self.bots = Thinking(Contest(self.game, [bot]), context.tracebacks, self.interval)
            self._caveat = bot.caveat(self.game.view())
            self._board.plan = bot.plan
            self._attempt.replay = replay._replace(assisted=True)
        else:
            self.awaits_key = self.game.snake.alive and not self.game.over
        self._label_exit()

    def title(self) -> str:
        return tr(self._variant.title)

    def ending(self) -> Screen:
        return Ending(self._attempt, self._play_again, self._race)

    def resume(self) -> None:
        self._attempt.look_up_best(self.speed)
        super().resume()

    def view(self) -> Play:
        steer = self.move_hint(tr("take over") if self.bots else tr("steer"))
        return self.play(self.title(), self.panel(), self.notice(), steer)

    def help(self) -> Help:
        return snake_help(self.context, self._variant)

    def is_steered(self) -> bool:
        """Whether a person steers now. A dead snake is not steered: it respawns on a timer."""
        return not self.bots and self.game.snake.alive

    def is_still(self) -> bool:
        return super().is_still() or self._is_idle

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS:
            return self._turn(DIRECTIONS[action])
        return super().act(action)

    def _play_again(self) -> Request:
        if self._ghost:
            return self._race()
        return self._start(self.game.seed if self._keeps_seed else fresh_seed())

    def _race(self) -> Request:
        best = self._attempt.best
        return self._start(best.replay.seed, Ghost(best)) if best else self._start(self.game.seed)

    def _start(self, seed: int, ghost: Ghost | None = None) -> Request:
        daily = self._attempt.replay.daily
        new = SnakeReplay(self._variant, seed, self.speed.counted, daily=daily)
        attempt = Attempt(self.context, new, is_trial=self._attempt.is_trial, ghost=ghost)
        return Replace(SnakePlay(attempt, self.speed, self._keeps_seed, self._pilot_name))

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        """Turn towards the side of the snake that was clicked."""
        way = None if dropped else self.way_towards(cell)
        return self._turn(way) if way else None

    def step(self, now: float) -> Request:
        game = self.game
        events = self._step_autopilot(self.bots) if self.bots else game.step()
        self._board.follow(events, now, self.interval())
        self._move_ghost()
        self._label_exit()
        has_died = any(isinstance(event, Died) for event in events)
        if has_died:
            self._keys.ignore_until_released()
        has_moved = any(isinstance(event, Moved) for event in events)
        self._is_reborn = has_died or (self._is_reborn and not has_moved)
        self._is_idle = not events and game.snake.waiting and not self.bots
        if events:
            self._attempt.moved(self.speed)
        if not game.over:
            return None
        self._attempt.finish()
        return Push(self.ending())

    def _move_ghost(self) -> None:
        if self._ghost:
            self._ghost.keep_up_with(self.game)
            self._board.ghost = self._ghost.snake

    def _label_exit(self) -> None:
        """Write "closed exit" by the exit, while the player is still looking the field over."""
        is_closed = not self.game.extras.exit_is_open
        self._board.exit_label = tr("closed exit") if self.awaits_key and is_closed else ""

    def _turn(self, way: Direction) -> Request:
        """Handle a direction key: queue the turn, and make the move too if it is turn-based."""
        if not self._keys.counts(way, self.context.clock()):
            return None
        if self.bots:
            self._take_over()
        self._attempt.is_steered = True
        if not self.ask_for_turn(way):
            return None
        was_idle, self._is_idle = self._is_idle, False
        if self.awaits_key:
            self.awaits_key = False
            self.resume()
        if self.by_turns:
            return self.advance(self.context.clock())
        if was_idle and not self.is_still():
            self.deadline = self.context.clock()
        return None

    def _step_autopilot(self, pilot: Thinking) -> list[Event]:
        events = pilot.step()
        for fault in pilot.contest.faults.values():
            self.context.tell(tr("The bot lost: {fault}.", fault=fault))
        return events

    def _take_over(self) -> None:
        """Hand the autopilot's snake to the player, at a playable speed and after a short pause."""
        self.dismiss_bots()
        self._caveat, self._pilot_name = "", ""
        self._board.plan = tuple  # It returns (), so no route is drawn.
        self.speed = Speed(min(self.speed.chosen, self.game.rules.speed))
        self.resume()

    def panel(self) -> tuple[Gauge, ...]:
        game, look = self.game, self._variant.look
        rules, snake = game.rules, game.snake
        panel: list[Gauge] = []
        if rules.lives > 1:
            panel.append(Stat(tr("Lives"), str(snake.lives)))
        if hunger_limit(rules):
            left = moves_to_starve(game, snake)
            panel.append(Meter(tr("Energy"), left, hunger_limit(rules), "plain"))
        if has_a_clock(game):
            panel.append(Stat(tr("Time"), time_left(game, self.speed.pace(game))))
        if rules.health > 1 and not rules.no_dying:
            panel.append(Meter(tr("Health"), snake.health, rules.health, "bad"))
        if rules.food_to_win:
            name = food_name(self._variant)
            panel.append(Meter(name, min(snake.eaten, rules.food_to_win), rules.food_to_win))
        if game.bonus:
            panel.append(Meter(tr("Bonus"), game.bonus.moves_left, rules.bonus_moves, "plain"))
        if self.bots:
            panel.append(Stat(tr("Moves"), str(game.steps)))
        if look.counter == "length":
            panel.append(Stat(tr("Length"), str(len(snake))))
        else:
            panel.append(Stat(tr("Score"), str(snake.score)))
        if best := self._attempt.best:
            panel.append(Stat(tr("Best"), str(count_of(best.replay))))
        if self._ghost:
            lead = self._ghost.lead_of(game)
            panel.append(Stat(tr("Behind") if lead < 0 else tr("Ahead"), str(abs(lead))))
        return (*panel, Button(Action.PAUSE, tr("Pause"), icon="pause"))

    def notice(self) -> Text | None:
        snake = self.game.snake
        if self.bots:
            return Text(self._caveat, "quiet") if self._caveat else None
        if self.by_turns and not self.game.steps:
            on_touch = self.context.on_touch
            return Text(tr("Each swipe is one move.") if on_touch else tr("Each key is one move."))
        if self.game.over:
            return None
        if not snake.alive:
            return Text(self._board.why_dead(), "bad")
        if self.awaits_key and snake.number not in self._board.hurt:
            return Text(self.how_to_start(), "accent")
        if not snake.waiting:
            return self._exit_notice()
        if snake.death and self._is_reborn:
            return Text(paragraph(self._board.why_dead(), tr("Steer to go on.")), "bad")
        if snake.number in self._board.hurt:
            return Text(tr("Ouch! Steer to a free cell to go on."), "bad")
        return Text(tr("Steer to go on."))

    def _exit_notice(self) -> Text | None:
        game = self.game
        if not game.rules.exit:
            return None
        if game.extras.exit_is_open:
            return Text(tr("The exit is open!"), "good")
        left = game.rules.food_to_win - game.snake.eaten
        return Text(tr("The exit is closed. Eat {left} more to open it.", left=left))
