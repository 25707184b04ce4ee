"""Sends views to a bot's process. Of each, only the parts that have changed are sent.

Those that change at every move go as plain values, as `pickle` is slow to name a class.
"""

from operator import attrgetter
from typing import Any

from gridcade._core.geometry import Direction, Point
from gridcade.snake._engine.phases import phases_of
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.starts import bare_position
from gridcade.snake._view import View

Parts = dict[str, Any]
_WAYS = tuple(Direction)
# The attributes that are sent just as they are.
_OF_A_POSITION = [name for name in Position.__slots__ if name not in ("field", "snakes", "foods")]
_OF_A_SNAKE = [n for n in Snake.__slots__ if n not in ("heading", "_field", "_rules", "_body")]
_position_values, _snake_values = attrgetter(*_OF_A_POSITION), attrgetter(*_OF_A_SNAKE)


class ViewSender:
    """Turns each view into what has changed since the one before."""

    def __init__(self) -> None:
        self._sent: Parts = {}

    def changes(self, view: View) -> Parts:
        position = view._position
        parts = dict(zip(_OF_A_POSITION, _position_values(position), strict=True))
        parts["me"], parts["grid"] = view._number, position.field.grid
        parts["hazards"], parts["leaving"] = position.field.hazards, position.field.leaving
        parts["foods"] = list(map(tuple, position.foods))
        parts["snakes"] = [
            (snake._cells(), snake.heading.index, _snake_values(snake)) for snake in position.snakes
        ]
        before, self._sent = self._sent, parts
        return {
            name: part
            for name, part in parts.items()
            # Most are the very same object, which spares comparing large sets.
            if name not in before or (before[name] is not part and before[name] != part)
        }


class ViewReceiver:
    """Puts the views together again from a `ViewSender`'s changes."""

    def __init__(self) -> None:
        self._parts: Parts = {}

    def view(self, changes: Parts) -> View:
        parts = self._parts = self._parts | changes
        rules = parts["rules"]
        if "rules" in changes:
            self._bare_field, self._phases = bare_position(rules, 0).field, phases_of(rules)
        field, snakes = self._bare_field.copy(), []
        field.grid[:] = parts["grid"]
        field.hazards, field.leaving = parts["hazards"], parts["leaving"]
        for number, (cells, way, values) in enumerate(parts["snakes"]):
            snake = Snake(number, field, rules, len(cells) + 1)
            snake._body.fill(cells)
            snake.heading = _WAYS[way]
            for name, value in zip(_OF_A_SNAKE, values, strict=True):
                setattr(snake, name, value)
            snakes.append(snake)
        position = Position(rules, field, tuple(snakes))
        position.foods = tuple(map(Point._make, parts["foods"]))
        for name in _OF_A_POSITION:
            setattr(position, name, parts[name])
        return View(position, self._phases, parts["me"], snakes[parts["me"]]._safe_turns())
