"""Try me with: gridcade simulate arcade --bot examples/my_bot.py:choose --bot easy"""

from gridcade import Direction
from gridcade.snake import View


def choose(view: View) -> Direction:
    """Of the turns that do not crash, the one that gets nearest to some food."""

    def distance(turn: Direction) -> int:
        x, y = view.beside(view.me.head, turn)
        return min((abs(x - food.x) + abs(y - food.y) for food in view.foods), default=0)

    return min(view.safe_turns, key=distance, default=view.me.heading)
