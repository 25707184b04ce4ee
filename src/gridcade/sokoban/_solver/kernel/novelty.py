"""Whether a position opens up something that no other with its features has."""

import cython

from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.floor import Floor

_BITS = 1 << 22


class Novelty:
    """Something is a square for the player to reach, a square with a box on it, or a move to make.

    Most moves just shuffle boxes that do not matter, and this is what tells the others from them
    (after Lipovetzky and Geffner's width-based search). Two things may share a bit, at no risk.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._met = floor.budget.ints(_BITS // 16)

    def is_new(self, features: Features, cell: int) -> bool:
        size, new = self.floor.size, 0
        for i in range(features.position.reach):
            new |= self._meet(self.floor.keys[2 * size + features.position.queue[i]] ^ cell)
        for i in range(features.position.count):
            new |= self._meet(self.floor.keys[features.position.boxes[i]] ^ cell)
        for i in range(features.count):
            start, end = features.moves[i] >> 18 & 0xFFFF, features.moves[i] >> 2 & 0xFFFF
            new |= self._meet(self.floor.keys[size + start] ^ self.floor.keys[end] ^ cell)
        return new != 0

    def _meet(self, key: int) -> int:
        word, bit = (key & _BITS - 1) >> 4, key & 15
        before = self._met[word]
        self._met[word] = before | 1 << bit
        return ~before >> bit & 1
