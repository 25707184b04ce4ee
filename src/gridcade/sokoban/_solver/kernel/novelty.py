"""Whether a position opens up something that no other with its features has."""

import cython

from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.floor import Floor

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of, end_of

_BITS = 1 << 22


def _word_of(key: int) -> int:
    """The key's low bits choose one bit of the set, which is kept 16 to a word."""
    return (key & _BITS - 1) >> 4


def _mask_of(key: int) -> int:
    return 1 << (key & 15)


class Novelty:
    """Something is a square for the player to reach, a square with a box on it, or a move to make.

    Most moves just shuffle boxes that do not matter, and this is what tells the others from them
    (after Lipovetzky and Geffner's width-based search). Two things may share a bit, at no risk.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._met = floor.budget.ints(_BITS // 16)
        self._count = 0

    def is_new(self, features: Features, cell: int) -> bool:
        size, before = self.floor.size, self._count
        for i in range(features.position.reach):
            self._meet(self.floor.keys[2 * size + features.position.queue[i]] ^ cell)
        for i in range(features.position.count):
            self._meet(self.floor.keys[features.position.boxes[i]] ^ cell)
        for i in range(features.count):
            box, end = box_of(features.moves[i]), end_of(features.moves[i])
            self._meet(self.floor.keys[size + box] ^ self.floor.keys[end] ^ cell)
        return self._count > before

    def _meet(self, key: int) -> None:
        word, mask = _word_of(key), _mask_of(key)
        if not self._met[word] & mask:
            self._met[word] |= mask
            self._count += 1
