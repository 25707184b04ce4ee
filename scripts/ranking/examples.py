"""Turns solutions into examples: the clues of the move that was made, and of the other moves."""

import random
from typing import NamedTuple

import numpy as np

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.search.feature_search import Features
from gridcade.sokoban._solver.search.heuristics import DiveHeuristic
from gridcade.sokoban._solver.search.tree import Explorer, Tree

MOST_RIVALS = 31


class Example(NamedTuple):
    clues: np.ndarray  # A row for each move, with the right one first.
    share: float  # Of the wrong moves, the share that is among those rows.


def unpacked(move):
    """A move's box, end and side, which board/position.py packs into one number."""
    return move >> 18 & 0xFFFF, move >> 2 & 0xFFFF, move & 3


def examples_from(solution):
    floor = solution.floor
    direction = SearchDirection(floor, solution.pulls)
    explorer = Explorer(direction, Tree(floor))
    explorer.add_roots()
    # The heuristic has no say in the clues, so the cheapest will do.
    features = Features(explorer, DiveHeuristic(direction, direction, 0, False), 0)
    dice, node = random.Random(floor.size), explorer.roots[0]
    for move, side in zip(solution.moves, solution.sides(), strict=True):
        moves = sorted(features.moves_from(node))
        node = explorer.enter(node << 34 | move.start << 18 | move.end << 2 | side)
        if not node:
            return
        alike = [other for other in moves if unpacked(other)[:2] == (move.start, move.end)]
        right = next((other for other in alike if explorer.enter(other) == node), None)
        if right and (wrong := [other for other in moves if other != right]):
            kept = dice.sample(wrong, min(len(wrong), MOST_RIVALS))
            features.moves_from(right >> 34)
            clues = [features.clues_of(*unpacked(other)) for other in (right, *kept)]
            yield Example(np.array(clues, np.int16), len(kept) / len(wrong))
