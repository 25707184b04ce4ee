"""The search for a tour (a Hamiltonian cycle). The problem is NP-complete, so it may give up."""

from collections.abc import Sequence
from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.snake._bots.tours.cover import Cover
from gridcade.snake._bots.tours.graph import (
    Graph,
    NoTour,
    colour_surplus,
    falls_apart,
    has_dead_end,
    keep_only,
    without_useless_steps,
)

# In cells looked at, and not in seconds, so that every machine finds the same tour.
_MOST_WORK, _MORE_WORK_A_CELL = 200_000, 6
_MOST_TRIES, _SHAKES_A_TRY = 40, 60


class Tour(NamedTuple):
    """A cycle through the free cells of a field.

    `graph` has the steps that a short cut may use.

    A spare cell is off the tour, but can stand in for its twin, as it lies between the same two
    cells. `spares` is by twin.
    """

    cells: list[int]
    graph: Graph
    spares: dict[int, int]


def find_tour(graph: Graph, most_spares: int = 0, body: Sequence[int] = ()) -> Tour | NoTour:
    """Finds a tour of the graph, or returns why it found none.

    It may leave out `most_spares` cells, to even the chessboard colours. A `body` of three or more
    cells lies along it.
    """
    if has_dead_end(graph):
        return NoTour.DEAD_END
    surplus, commoner = colour_surplus(graph)
    if surplus > most_spares:
        return NoTour.UNEVEN_COLOURS
    rng, work_left = Rng(0), _MOST_WORK + _MORE_WORK_A_CELL * len(graph)
    for attempt in range(_MOST_TRIES):
        even, spares = _without_spares(graph, surplus, commoner, body, rng)
        narrowed = without_useless_steps(_along(even, body))
        cover = Cover(_shuffled(narrowed, rng) if attempt else narrowed, work_left)
        may_have_one = len(spares) == surplus and not (
            has_dead_end(narrowed) or falls_apart(narrowed)
        )
        if may_have_one and (cells := _one_loop(cover, rng)):
            return Tour(cells, even, spares)
        if not attempt and falls_apart(graph):
            return NoTour.CUT_CELL
        if not surplus and (cover.is_impossible or not may_have_one):
            return NoTour.NARROW_PLACES
        work_left = cover.work_left - 10 * len(graph)  # About what setting up a try costs.
        if work_left < 0:
            break
    return NoTour.UNEVEN_COLOURS if surplus else NoTour.NOT_FOUND


def _one_loop(cover: Cover, rng: Rng) -> list[int] | None:
    if not cover.lay():
        return None
    for _ in range(_SHAKES_A_TRY):
        loops = cover.merge()
        if len(loops) == 1:
            return loops[0]
        if cover.work_left < 0:
            break
        cover.shake(rng.choice(sorted(loops, key=len)[:-1]), rng)
    return None


def _without_spares(
    graph: Graph, count: int, candidates: list[int], body: Sequence[int], rng: Rng
) -> tuple[Graph, dict[int, int]]:
    """Take out up to `count` cells at random. A twin keeps only two shared neighbours."""
    graph, spares, taken = dict(graph), dict[int, int](), set(body)
    # Those with few neighbours tend to come first, as they are the likeliest to spoil a tour.
    for spare in sorted(candidates if count else [], key=lambda c: rng.below(len(graph[c]) ** 4)):
        if len(spares) == count:
            break
        for twin in sorted({far for near in graph[spare] for far in graph[near]} - {spare}):
            shared = [near for near in graph[spare] if near in graph[twin]][:2]
            if len(shared) == 2 and taken.isdisjoint([spare, twin]):
                keep_only(graph, twin, shared)
                keep_only(graph, spare, [])
                del graph[spare]
                spares[twin] = spare
                taken.update([spare, twin])
                break
    return graph, spares


def _along(graph: Graph, body: Sequence[int]) -> Graph:
    graph = dict(graph)
    for before, cell, after in zip(body, body[1:], body[2:], strict=False):
        keep_only(graph, cell, [before, after])
    return graph


def _shuffled(graph: Graph, rng: Rng) -> Graph:
    """The same graph in another order, which leads to another cover."""
    cells = sorted(graph, key=lambda _: rng.bits())
    rank = {cell: number for number, cell in enumerate(cells)}
    return {cell: sorted(graph[cell], key=rank.__getitem__) for cell in cells}
