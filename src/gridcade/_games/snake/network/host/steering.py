"""How the host's snakes are steered: people's by the turns that they send, and bots' on threads."""

from collections import deque
from concurrent.futures import Executor, Future

from gridcade._core.geometry import Direction
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import TurnRequest
from gridcade._games.snake.thinking import SEARCH_SHARE, SearchBudget, Searcher
from gridcade.snake import Game, Snake
from gridcade.snake._facade import Bot

_REST_TIME = 2  # Seconds that a person's snake waits for a turn.


def safe_way(snake: Snake) -> Direction:
    """Return the snake's heading, or a safe direction if going straight on would crash."""
    return next(filter(snake.is_safe, (snake.heading, *Direction)), snake.heading)


class TurnQueue:
    """The turns that one person has sent, which are made one at each move."""

    def __init__(self, snake: Snake) -> None:
        self.taken = 0  # The id of the last turn that was made or dropped.
        self._snake = snake
        self._turns: deque[TurnRequest] = deque()
        self._rested = 0.0

    def add(self, turn: TurnRequest, steps: int) -> None:
        if len(self._turns) < limits.MOST_TURNS:
            self._turns.append(turn._replace(step=min(turn.step, steps + limits.LONGEST_WAIT)))

    def drop_all(self) -> None:
        if self._turns:
            self.taken = self._turns[-1].id
            self._turns.clear()

    def steer(self, step: int, interval: float) -> None:
        """Before the move `step`, make the first turn that is due and changes something."""
        snake, turns = self._snake, self._turns
        self._rested = self._rested + interval if snake.waiting else 0
        while turns and turns[0].step <= step:
            way, self.taken, _ = turns.popleft()
            if (snake.waiting or way is not snake.heading) and snake.turn(way):
                return
        # A snake that never moved could never crash, and would keep a lead for nothing.
        if self._rested > _REST_TIME:
            snake.turn(safe_way(snake))


class BackgroundBot:
    """A bot, which thinks between two moves on another thread, so that it delays nobody."""

    def __init__(self, bot: Bot, snake: Snake, threads: Executor) -> None:
        self._bot, self._snake, self._threads = bot, snake, threads
        self._budget = SearchBudget(bot) if isinstance(bot, Searcher) else None
        self._choice: Future[Direction] | None = None
        self._step = -1  # Of the position that it is thinking about.

    def think(self, game: Game, seconds: float, bots: int) -> None:
        """Start on the next move, which is due in `seconds`. So many `bots` think at once."""
        if self._snake.alive and self._choice is None:
            if self._budget:
                self._budget.allow(SEARCH_SHARE * seconds / bots, SEARCH_SHARE * seconds)
            self._step = game.steps
            self._choice = self._threads.submit(self._bot.choose, game.view(self._snake.number))

    def answer(self, game: Game) -> Direction:
        """Return the bot's chosen direction, or a safe one if the bot is late."""
        choice = self._choice
        if choice is None or not choice.done():
            return safe_way(self._snake)
        self._choice = None
        way = choice.result()
        return way if self._step == game.steps else safe_way(self._snake)
