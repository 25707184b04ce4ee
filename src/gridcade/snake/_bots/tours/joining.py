"""How a snake that starts across a tour gets onto it."""

from collections.abc import Collection
from typing import NamedTuple

from gridcade.snake._bots.tours.graph import Graph

_MOST_WAYS = 2000


class Joining(NamedTuple):
    way: list[int]  # After these cells, the whole body lies along the tour.
    tour: list[int]  # Turned to run as the snake then does.


def join(
    tour: list[int], graph: Graph, body: list[int], foods: Collection[int], refused: Collection[int]
) -> Joining | None:
    """The way eats nothing, so that no new food can spoil it. `refused` is for its first step."""
    directions = [(cells, _next_cells(cells)) for cells in (tour, tour[::-1])]
    ways: list[list[int]] = [[]]
    seen = set()
    for way in ways:
        moved = [*way[::-1], *body][: len(body)]
        barred = () if way else refused
        for cells, after in directions:
            rest = _way_along(after, moved, foods)
            if rest is not None and after[moved[0]] not in barred:
                return Joining(way + rest, cells)
        for cell in graph[moved[0]]:
            is_free = cell not in moved and cell not in foods and cell not in barred
            if is_free and (moved[0], cell) not in seen and len(ways) < _MOST_WAYS:
                seen.add((moved[0], cell))
                ways.append([*way, cell])
    return None


def _next_cells(tour: list[int]) -> dict[int, int]:
    return dict(zip(tour, [*tour[1:], tour[0]], strict=True))


def _way_along(after: dict[int, int], body: list[int], foods: Collection[int]) -> list[int] | None:
    """Follow the tour until the part of the body that is off it has gone, if nothing is met."""
    if body[0] not in after or len(body) > len(after):
        return None
    on_tour = 1
    while on_tour < len(body) and after.get(body[on_tour]) == body[on_tour - 1]:
        on_tour += 1
    way, cell = [], body[0]
    for steps in range(len(body) - on_tour):
        cell = after[cell]
        if cell in foods or cell in body[: len(body) - steps]:
            return None
        way.append(cell)
    return way
