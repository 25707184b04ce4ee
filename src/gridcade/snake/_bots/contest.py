"""A game in which bots steer some of the snakes, or all."""

import dataclasses
from collections.abc import Sequence

from gridcade._core.geometry import Direction
from gridcade.snake._bots.bot import Bot, BotError
from gridcade.snake._events import Ate, Event, Outcome
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules


def seated_game(rules: Rules, seed: int, snakes: int) -> Game:
    """With a food for every two snakes, and a map's starts taken from opposite ends in turn."""
    if snakes == 1:
        return Game(rules, seed=seed)
    foods = (snakes + 1) // 2
    if ground := rules.map:
        places = [-1 - n // 2 if n % 2 else n // 2 for n in range(len(ground.starts))]
        starts = [ground.starts[place] for place in places]
        rules = rules.replace(map=dataclasses.replace(ground, starts=tuple(starts)))
        foods = max(foods, len(ground.foods))
    return Game(rules, seed=seed, snakes=snakes, foods=foods)


class Contest:
    def __init__(self, game: Game, bots: Sequence[Bot | None]) -> None:
        """`bots` has None for each snake that a person steers."""
        self.game = game
        self.faults: dict[int, str] = {}
        self._bots = [(snake, bot) for snake, bot in zip(game.snakes, bots, strict=True) if bot]
        # A snake can reach any food within one lap of the field.
        self._most_hungry_steps = 2 * game.rules.width * game.rules.height + 100
        self._hungry_steps = 0

    @property
    def is_stalled(self) -> bool:
        """Nothing has been eaten for so long that nothing will be."""
        return self._hungry_steps > self._most_hungry_steps

    @property
    def over(self) -> bool:
        return self.game.outcome is not None or self.is_stalled

    @property
    def winner(self) -> int | None:
        """None for a draw, and for a lone snake that has not won."""
        game = self.game
        if not self.over or (len(game.snakes) == 1 and not game.won):
            return None
        by_food = game.outcome is Outcome.ATE_ALL
        marks = {s.number: s.eaten if by_food else s.score for s in game.snakes if s.alive}
        best = [number for number, mark in marks.items() if mark == max(marks.values())]
        return best[0] if len(best) == 1 else None

    def step(self) -> list[Event]:
        game, failed = self.game, []
        turns: list[Direction | None] = [None] * len(game.snakes)
        for snake, bot in self._bots:
            if snake.health:
                try:
                    turns[snake.number] = bot.turn(game, snake.number)
                except BotError as error:
                    self.faults[snake.number] = str(error)
                    failed.append(snake)
        events = game._forfeit(failed) + game.step(*turns) if failed else game.step(*turns)
        has_eaten = len(events) > 1 and any(type(event) is Ate for event in events)
        self._hungry_steps = 0 if has_eaten else self._hungry_steps + 1
        return events
