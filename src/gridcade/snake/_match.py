"""What the number of snakes makes of a set of rules, and who wins a game.

Every `Game` goes through here, so a set-up is the same game on screen, for bots and in training.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.snake._events import Outcome
from gridcade.snake._rules import Mode, Rules

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_CELLS_A_FOOD = 250


def match_mode(rules: Rules) -> Mode:
    """The mode for several snakes: the one named, or else a feast if the rules allow one."""
    return rules.mode or ("survival" if rules.lives > 1 or rules.exit else "feast")


def seated_rules(rules: Rules, snakes: int) -> Rules:
    """The rules as so many snakes play them. Seating them a second time changes nothing.

    Several get food enough for all. Against a clock the speed is steady, and no meal ends the game.
    """
    if snakes == 1:
        return rules if rules.mode else rules.replace(mode="survival")
    mode = match_mode(rules)
    if rules.exit:
        raise GridcadeError(tr("a field with an exit is for one snake"))
    if rules.no_dying and mode == "survival":
        raise GridcadeError(tr("no dying cannot go with survival, which the last snake alive wins"))
    foods = max((snakes + 1) // 2, len(rules.map.foods) if rules.map else 0)
    if mode == "survival":
        return rules.replace(mode=mode, foods=rules.foods or foods)
    foods = max(foods, snakes, rules.width * rules.height // _CELLS_A_FOOD)
    return rules.replace(mode=mode, foods=rules.foods or foods, speed_up=0, food_to_win=0)


def winner_of(game: Game) -> int | None:
    """The snake that wins if the game goes no further, whether it has ended or is stopped.

    None stands for a draw, and for a lone snake that has not won.
    """
    if len(game.snakes) == 1:
        return 0 if game.won else None
    by_food = game.outcome is Outcome.ATE_ALL
    marks = {snake.number: snake.eaten if by_food else snake.score for snake in game._playing()}
    if not marks and game.rules.mode == "royale":
        marks = {number: len(game.snakes[number]) for number in game._last_to_die}
    best = [number for number, mark in marks.items() if mark == max(marks.values())]
    return best[0] if len(best) == 1 else None
