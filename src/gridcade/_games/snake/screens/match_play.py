"""One round of a match."""

import math

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.snake.held_key import HeldKey
from gridcade._games.snake.match import (
    Match,
    follow_the_living,
    is_coming_back,
    name_colour,
    quietly,
)
from gridcade._games.snake.match_replays import NEWS_MOVES, latest_death, replay_of
from gridcade._games.snake.mode_words import mode_explanation
from gridcade._games.snake.past_rounds import keep_round
from gridcade._games.snake.screens.pace import Paced
from gridcade._games.snake.screens.standings import Standings
from gridcade._games.snake.seats import KEYS, STEERING, Seats
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Replace, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Gauge, Play, Stat, Text
from gridcade.snake import Died, Restarted, Snake
from gridcade.snake._facade import Variant, hunger_limit, moves_to_starve, round_length

# With every person out, the bots finish the round this many times as fast.
_HURRY = 6
# Skipping to the result makes so many moves at a time, with a moment between to take keys.
_SKIPPED_MOVES, _SKIP_TIME = 20, 0.01
_REST_TIME = 2  # Seconds that a person's snake waits for a key, once it is back.
_PAD_WAYS = {action.value.pad[0]: way for action, way in DIRECTIONS.items()}


def match_help(context: Context, variant: Variant, seats: Seats, mode: str) -> Help:
    text = paragraph(mode_explanation(mode), describe(variant))
    keys: dict[Bindable, str] = {
        Action.PAUSE: tr("Pause"),
        Action.SPEED: tr("Set the speed"),
        Action.HOOD: tr("Look under the hood"),
    }
    sets = [
        (tr(keys), name) for keys, name in zip(KEYS, seats.names()[: seats.players], strict=False)
    ]
    if seats.players == 1:
        return Help(context, tr("Versus"), text, tr("Steer"), keys)
    return Help(context, tr("Versus"), text, "", keys, *sets)


class MatchPlay(Paced):
    def __init__(self, context: Context, match: Match, speed: Speed) -> None:
        self._match = match
        self._contest, board = match.next_round()
        super().__init__(context, board, speed)
        self._game, self._names = board.game, match.seats.short_names()
        self._people = board.game.snakes[: match.seats.players]
        self._ready: set[int] = set()  # In a turn-based match, those who have given their key.
        self._started_at = [-NEWS_MOVES] * len(self._names)  # The step of each one's return.
        self._resting: set[int] = set()  # Those who are back, and have not yet moved.
        self._keys = [HeldKey() for _ in self._people]
        self._is_skipping = False
        self.start_countdown()
        self._show_names()

    def view(self) -> Play:
        title = "  ".join(
            filter(None, [self._clock(), tr("Round {round}", round=self._match.round)])
        )
        panel: tuple[Gauge, ...] = tuple(
            Stat(name, self._tally(snake), name_colour(snake))
            for snake, name in zip(self._game.snakes, self._names, strict=True)
        )
        may_skip = self._may_skip() and not self._contest.over
        skip = [self.hint(Action.ACCEPT, tr("skip to the result"))] if may_skip else []
        return self.play(title, panel, self._notice(), *skip)

    def claim_key(self, key: str, pad: int) -> bool:
        """A lone player has the usual bindings, and every controller."""
        if (
            self._may_skip()
            and self.context.keys.action(key, [Action.SPEED, Action.ACCEPT]) == Action.ACCEPT
        ):
            self.act(Action.ACCEPT)
            return True
        if len(self._people) < 2:
            return False
        player, way = STEERING.get(key.removeprefix("pad-"), (0, None))
        if key.startswith("pad-"):
            player, way = pad, _PAD_WAYS.get(key)
        if way and player < len(self._people):
            self._turn(player, way)
        # Q is too near to W and A to quit on.
        return way is not None or key == "q"

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS and len(self._people) == 1:
            self._turn(0, DIRECTIONS[action])
            self.skip_countdown()
        if action == Action.ACCEPT and self._may_skip():
            self._is_skipping = True
            self.skip_countdown()
            self.resume()
        return super().act(action)

    def help(self) -> Help:
        rules = self._game.rules
        variant = self._match.variant._replace(rules=rules)
        return match_help(self.context, variant, self._match.seats, rules.mode)

    def is_steered(self) -> bool:
        return any(snake.alive for snake in self._people)

    def interval(self) -> float:
        if self._is_skipping:
            return _SKIP_TIME
        return super().interval() / (_HURRY if self._people and self._may_skip() else 1)

    def step(self, now: float) -> Request:
        contest, board = self._contest, self._board
        self._ready.clear()
        self._start_the_rested()
        for _ in range(_SKIPPED_MOVES if self._is_skipping else 1):
            board.follow(quietly(contest), now, self.interval())
            if contest.over:
                break
        for event in board.events:
            if isinstance(event, Restarted):
                self._started_at[event.snake] = self._game.steps
                self._resting.add(event.snake)
            if isinstance(event, Died) and event.snake < len(self._people):
                self._keys[event.snake].ignore_until_released()
        self._resting &= {snake.number for snake in self._people if snake.waiting}
        follow_the_living(board)
        self._show_names()
        return self._finish() if contest.over else None

    def _start_the_rested(self) -> None:
        """A snake that never moved could never crash, and would keep a lead for nothing."""
        if self.speed.by_turns:
            return
        game = self._game
        for number in self._resting:
            snake = game.snakes[number]
            if game.steps - self._started_at[number] >= _REST_TIME * self.speed.pace(game):
                safe = (way for way in (snake.heading, *Direction) if snake.is_safe(way))
                snake.turn(next(safe, snake.heading))

    def _finish(self) -> Request:
        match, contest = self._match, self._contest
        match.score(contest)
        replay = replay_of(contest, match.variant, match.seats, self.speed.counted)
        keep_round(self.context.store, replay)
        return Push(Standings(self.context, match, contest, replay, self._next_round))

    def _next_round(self) -> Request:
        return Replace(MatchPlay(self.context, self._match, self.speed))

    def _may_skip(self) -> bool:
        """Whether no person has anything left to do in this round."""
        return not any(s.alive or is_coming_back(self._game, s.number) for s in self._people)

    def _show_names(self) -> None:
        """By the snakes' heads: before a round and after it, and by a person's that is back."""
        game = self._game
        is_resting = not game.steps or self._contest.over
        back = [
            snake
            for snake in self._people
            if snake.waiting or game.steps - self._started_at[snake.number] < NEWS_MOVES
        ]
        named = game.snakes if is_resting else back
        self._board.labels = {s.number: self._names[s.number] for s in named if s.on_field}

    def _turn(self, player: int, way: Direction) -> None:
        if not self._keys[player].counts(way, self.context.clock()):
            return
        if not self._people[player].turn(way):
            return
        self._resting.discard(player)
        if self.by_turns:
            self._ready.add(player)
            if all(snake.number in self._ready for snake in self._people if snake.alive):
                self.deadline = self.context.clock()

    def _clock(self) -> str:
        """What is left of a feast, or of the time until a royale's walls meet."""
        game = self._game
        if game.rules.mode == "survival":
            return ""
        moves = max(0, round_length(game.rules) - game.steps)
        if self.speed.by_turns:
            return str(moves)
        minutes, seconds = divmod(math.ceil(moves / self.speed.pace(game)), 60)
        return f"{minutes}:{seconds:02}"

    def _tally(self, snake: Snake) -> str:
        """The score; or, where eating wins the round, the count of meals."""
        rules = self._game.rules
        tally = str(snake.eaten if rules.food_to_win else snake.score)
        if len(self._names) <= 4 and rules.health > 1:
            tally += f"/{snake.health}"
        return f"{tally} x{snake.lives}" if len(self._names) <= 4 and rules.lives > 1 else tally

    def _notice(self) -> Text | None:
        game, names = self._game, self._names
        if self._contest.over:
            return None
        if not game.steps and self._people:
            keys = [f"{name}: {tr(keys)}" for name, keys in zip(names, KEYS, strict=False)]
            ready = [tr("Get ready: {count}", count=self.countdown)] if self.countdown else []
            return Text("   ".join([*keys[: len(self._people)], *ready]))
        if self.countdown:
            return Text(tr("Get ready: {count}", count=self.countdown))
        if waiting := [names[snake.number] for snake in self._people if snake.waiting]:
            return Text(tr("{waiting}: steer to go on.", waiting=", ".join(waiting)))
        if hungry := [names[snake.number] for snake in self._people if self._is_starving(snake)]:
            return Text(tr("{names}: eat soon, or starve.", names=", ".join(hungry)), "bad")
        if game.rules.mode == "feast" and game.steps >= round_length(game.rules):
            return Text(tr("A tie: the next to lead wins."))
        return latest_death(self._contest, names)

    def _is_starving(self, snake: Snake) -> bool:
        rules = self._game.rules
        is_late = 3 * moves_to_starve(self._game, snake) < hunger_limit(rules)
        return rules.mode == "royale" and snake.alive and is_late
