"""Views on their way to a bot's process. Of each, only the parts that have changed are sent.

Those that change at every move go as plain values, as `pickle` is slow to name a class.
"""

from typing import Any

from gridcade._core.geometry import Direction, Point
from gridcade.snake._field import Field
from gridcade.snake._rules import Rules
from gridcade.snake._view import Background, SnakeView, View

Parts = dict[str, Any]
_WAYS = tuple(Direction)


class ViewSender:
    def __init__(self) -> None:
        self._sent: Parts = {}

    def changes(self, view: View) -> Parts:
        """The tables of cells and exits are left out, as they follow from the rules."""
        parts = vars(view) | view._background._asdict()
        del parts["_background"]
        parts["me"], parts["_field"] = view.me.number, view._field.grid
        parts["snakes"] = list(map(_plain_snake, view.snakes))
        parts["foods"] = list(map(tuple, view.foods))
        parts["safe_turns"] = [turn.index for turn in view.safe_turns]
        before, self._sent = self._sent, parts
        return {
            name: part
            for name, part in parts.items()
            # Most are the very same object, which spares comparing large sets.
            if name not in before or (before[name] is not part and before[name] != part)
        }


class ViewReceiver:
    def __init__(self) -> None:
        self._parts: Parts = {}

    def view(self, changes: Parts) -> View:
        if "rules" in changes:
            self._bare_field = _bare_field(changes["rules"])
        self._parts |= changes
        parts = self._parts.copy()
        field = self._bare_field.copy()
        field.grid[:] = parts["_field"]
        snakes = tuple(_snake(values, field) for values in parts["snakes"])
        background = Background(*map(parts.pop, Background._fields))
        parts.update(me=snakes[parts["me"]], snakes=snakes, _field=field, _background=background)
        parts["foods"] = tuple(map(Point._make, parts["foods"]))
        parts["safe_turns"] = tuple(_WAYS[index] for index in parts["safe_turns"])
        return View(**parts)


def _bare_field(rules: Rules) -> Field:
    field = Field(rules.width, rules.height, rules.edge == "wrap")
    field.add_portals(rules.map.portals if rules.map else ())
    return field


def _plain_snake(snake: SnakeView) -> Parts:
    plain = {"head": tuple(snake.head), "heading": snake.heading.index}
    return vars(snake) | plain | {"_points": (), "_cells": ()}


def _snake(values: Parts, field: Field) -> SnakeView:
    snake = object.__new__(SnakeView)
    vars(snake).update(values, _points=field.points)
    snake.head, snake.heading = Point(*values["head"]), _WAYS[values["heading"]]
    return snake
