"""Views on their way to a bot's process. Of each, only the parts that have changed are sent."""

from typing import Any

from gridcade.snake._field import Field
from gridcade.snake._rules import Rules
from gridcade.snake._view import Background, SnakeView, View

Parts = dict[str, Any]


class ViewSender:
    def __init__(self) -> None:
        self._sent: Parts = {}

    def changes(self, view: View) -> Parts:
        """The tables of cells and exits are left out, as they follow from the rules."""
        parts = vars(view) | view._background._asdict()
        del parts["_background"]
        parts["me"], parts["_field"] = view.me.number, view._field.grid
        parts["snakes"] = [vars(snake) | {"_points": (), "_cells": ()} for snake in view.snakes]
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
        return View(**parts)


def _bare_field(rules: Rules) -> Field:
    field = Field(rules.width, rules.height, rules.edge == "wrap")
    field.add_portals(rules.map.portals if rules.map else ())
    return field


def _snake(values: Parts, field: Field) -> SnakeView:
    snake = object.__new__(SnakeView)
    vars(snake).update(values, _points=field.points)
    return snake
