"""Converts a view to the JSON of Battlesnake's protocol, in which y grows upwards."""

from collections.abc import Iterable
from typing import Any

from gridcade._core.geometry import Point
from gridcade.snake._engine.cells import COLOURS, CRATE, EXIT, FOOD, OBSTACLE, POISON, PORTAL
from gridcade.snake._engine.position import SnakeView
from gridcade.snake._engine.royale import hunger_limit
from gridcade.snake._view import View

_FULL_HEALTH = 100
_SHORTEST_BODY = 3  # Bots count on it, as a Battlesnake starts with three parts on one cell.
_SQUAD_SETTINGS = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")


def game_state(view: View, game_id: str, timeout: int, latency: int) -> dict[str, Any]:
    """The body of a request to /start, /move or /end."""
    repeats = _tail_repeats(view)
    snakes = [_snake(view, s, repeats, latency if s is view.me else 0) for s in view.snakes]
    remains = [cell for s in view.snakes if s.on_field and not s.alive for cell in s.cells]
    return {
        "game": {
            "id": game_id,
            "ruleset": _ruleset(view),
            "map": "standard",
            "timeout": timeout,
            "source": "custom",
        },
        "turn": view.steps,
        "board": {
            "height": view.rules.height,
            "width": view.rules.width,
            "food": _places(view, _cells_with(view, FOOD, EXIT)),
            "hazards": _places(view, _cells_with(view, OBSTACLE, POISON, CRATE, PORTAL) + remains),
            "snakes": [snakes[snake.number] for snake in view.snakes if snake.alive],
        },
        "you": snakes[view.me.number],
    }


def _ruleset(view: View) -> dict[str, Any]:
    if view.rules.edge == "wrap":
        name = "wrapped"
    else:
        name = "solo" if len(view.snakes) == 1 else "standard"
    settings = {
        "foodSpawnChance": 0,
        "minimumFood": view.rules.foods or 1,
        "hazardDamagePerTurn": _FULL_HEALTH,  # Which makes a hazard a wall.
        "royale": {"shrinkEveryNTurns": 0},
        "squad": dict.fromkeys(_SQUAD_SETTINGS, False),
    }
    return {"name": name, "version": "gridcade", "settings": settings}


def _tail_repeats(view: View) -> int:
    """How many times to repeat the tail cell. All snakes get the same, so that lengths compare.

    A repeated tail is how the protocol says that its cell cannot be entered next.
    """
    has_solid_tails = len(view.snakes) > 1 or view.rules.tail == "solid"
    shortest = min(view.rules.start_length, *map(len, view.snakes))
    return max(int(has_solid_tails), _SHORTEST_BODY - shortest)


def _snake(view: View, snake: SnakeView, repeats: int, latency: int) -> dict[str, Any]:
    body = _places(view, [*snake.cells, *[snake.tail] * repeats])
    return {
        "id": f"snake-{snake.number}",
        "name": f"Snake {snake.number}",
        "health": _health(view, snake),
        "body": body,
        "latency": str(latency),
        "head": body[0],
        "length": len(body),
        "shout": "",
        "squad": "",
        "customizations": {"color": COLOURS[snake.number], "head": "default", "tail": "default"},
    }


def _health(view: View, snake: SnakeView) -> int:
    """The snake's health as Battlesnake means it: the moves that it has left without a meal."""
    if not snake.alive:
        return 0
    if not view._phases.has_hunger:
        return _FULL_HEALTH
    return min(_FULL_HEALTH, hunger_limit(view.rules) - (view.steps - snake._snake._fed_at))


def _cells_with(view: View, *things: int) -> list[Point]:
    field = view._field
    return [point for point, what in zip(field.points, field.grid, strict=False) if what in things]


def _places(view: View, cells: Iterable[Point]) -> list[dict[str, int]]:
    return [{"x": x, "y": view.rules.height - 1 - y} for x, y in cells]
