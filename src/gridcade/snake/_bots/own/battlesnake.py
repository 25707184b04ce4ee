"""Converts a view to the JSON of Battlesnake's protocol, in which y grows upwards.

Under Battlesnake's rules a request is as their engine's. Any other game is described as nearly as
the protocol allows, under a ruleset's name of our own.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from gridcade._core.geometry import Point
from gridcade.snake._engine.cells import COLOURS, CRATE, EXIT, FOOD, OBSTACLE, POISON, PORTAL
from gridcade.snake._engine.position import SnakeView
from gridcade.snake._events import Cause
from gridcade.snake._request import USUAL_SHRINK
from gridcade.snake._rules import BATTLESNAKE_ENERGY
from gridcade.snake._view import View

_SHORTEST_BODY = 3  # Bots count on it, as a Battlesnake starts with three parts on one cell.
_SQUAD_SETTINGS = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")


def game_state(
    view: View, game_id: str, timeout: int, latencies: Mapping[int, int]
) -> dict[str, Any]:
    """The body of a request to /start, /move or /end. `latencies` has milliseconds by seat."""
    is_exact = view._phases.tails_move_first
    repeats = 0 if is_exact else _tail_repeats(view)

    def described(snake: SnakeView) -> dict[str, Any]:
        cells = _exact_cells(view, snake) if is_exact else [*snake.cells, *[snake.tail] * repeats]
        body = _places(view, cells)
        return {
            "id": str(uuid5(NAMESPACE_URL, f"{game_id}/{snake.number}")),
            "name": f"Snake {snake.number}",
            "latency": str(latencies.get(snake.number, 0)),
            "health": snake.energy if is_exact else _health(snake),
            "body": body,
            "head": body[0],
            "length": len(body),
            "shout": "",
            "squad": "",
            "customizations": {
                "color": COLOURS[snake.number],
                "head": "default",
                "tail": "default",
            },
        }

    game = _exact_game(view) if is_exact else _other_game(view)
    living = {snake.number: described(snake) for snake in view.snakes if snake.alive}
    return {
        "game": {"id": game_id, **game, "timeout": timeout, "source": "custom"},
        "turn": view.steps,
        "board": {
            "height": view.rules.height,
            "width": view.rules.width,
            "snakes": list(living.values()),
            "food": _places(view, view.foods if is_exact else _cells_with(view, FOOD, EXIT)),
            "hazards": _places(view, _exact_hazards(view) if is_exact else _deadly_cells(view)),
        },
        "you": living.get(view.me.number) or described(view.me),
    }


def _exact_game(view: View) -> dict[str, Any]:
    rules = view.rules
    game_map = "royale" if rules.hazard_every else "standard"
    walled = "solo" if len(view.snakes) == 1 else game_map
    name = "wrapped" if rules.edge == "wrap" else walled
    shrink = rules.hazard_every or USUAL_SHRINK  # It is sent even where nothing shrinks.
    settings = rules.food_chance, rules.least_food, rules.hazard_damage, shrink
    return {"ruleset": _ruleset(name, *settings), "map": game_map}


def _other_game(view: View) -> dict[str, Any]:
    name = "gridcade_wrapped" if view.rules.edge == "wrap" else "gridcade"
    # Damage of all a snake's health makes a hazard a wall.
    ruleset = _ruleset(name, 0, view.rules.foods or 1, BATTLESNAKE_ENERGY, 0)
    return {"ruleset": ruleset, "map": "gridcade"}


def _ruleset(name: str, chance: int, least_food: int, damage: int, shrink: int) -> dict[str, Any]:
    settings = {
        "foodSpawnChance": chance,
        "minimumFood": least_food,
        "hazardDamagePerTurn": damage,
        "hazardMap": "",
        "hazardMapAuthor": "",
        "royale": {"shrinkEveryNTurns": shrink},
        "squad": dict.fromkeys(_SQUAD_SETTINGS, False),
    }
    return {"name": name, "version": "gridcade", "settings": settings}


def _exact_cells(view: View, snake: SnakeView) -> Sequence[Point]:
    """A snake's body. Theirs makes the move that kills it, even off the board, and ours stays."""
    death = snake._snake.death
    if snake.alive or death is None or death.cause is Cause.FORFEIT:
        return snake.cells
    moved = [view.beside(snake.head, snake.heading), *snake.cells[:-1]]
    has_eaten = snake.energy == BATTLESNAKE_ENERGY and snake.cells[-1] == snake.cells[-2]
    return [*moved[:-1], moved[-2]] if has_eaten else moved


def _exact_hazards(view: View) -> list[Point]:
    return sorted(view.extras.hazards, key=lambda cell: (cell.x, -cell.y))


def _tail_repeats(view: View) -> int:
    """How many times to repeat the tail cell. All snakes get the same, so that lengths compare.

    A repeated tail is how the protocol says that its cell cannot be entered next.
    """
    has_solid_tails = len(view.snakes) > 1 or view.rules.tail == "solid"
    shortest = min(view.rules.start_length, *map(len, view.snakes))
    return max(int(has_solid_tails), _SHORTEST_BODY - shortest)


def _health(snake: SnakeView) -> int:
    """The snake's health as Battlesnake means it: the moves that it has left without a meal."""
    if not snake.alive:
        return 0
    return BATTLESNAKE_ENERGY if snake.energy is None else min(BATTLESNAKE_ENERGY, snake.energy)


def _deadly_cells(view: View) -> list[Point]:
    remains = [cell for s in view.snakes if s.on_field and not s.alive for cell in s.cells]
    return _cells_with(view, OBSTACLE, POISON, CRATE, PORTAL) + remains


def _cells_with(view: View, *things: int) -> list[Point]:
    field = view._field
    return [point for point, what in zip(field.points, field.grid, strict=False) if what in things]


def _places(view: View, cells: Iterable[Point]) -> list[dict[str, int]]:
    return [{"x": x, "y": view.rules.height - 1 - y} for x, y in cells]
