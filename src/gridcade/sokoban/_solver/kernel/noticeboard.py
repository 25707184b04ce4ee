"""What the threads on one level tell each other: which positions are dead, and who has the rest."""

from array import array

import cython

# A note on a position is 0 for nothing, `DEAD`, or else says who has found it.
# On a board of its own, a note on a corral is its verdict.
DEAD = 1
# A slot is a position's key, with the note in place of these bits.
_NOTE = 0xFF


def pack_finder(thread: int, pulls: bool) -> int:
    return 2 + 2 * thread + (1 if pulls else 0)


def thread_of(note: int) -> int:
    return note // 2 - 1


def was_pulled(note: int) -> bool:
    return note % 2 == 1


class Noticeboard:
    """It needs no lock: a slot is written all at once, and a lost note only costs time."""

    @cython.annotation_typing(True)
    def __init__(self, slots: int) -> None:
        """`slots` is a power of two above `_NOTE`, so that a slot's place keeps the bits lost."""
        self._slots, self._mask = array("q", [0]) * slots, slots - 1

    def read(self, key: int) -> int:
        slot = self._slots[key & self._mask]
        return slot & _NOTE if slot & ~_NOTE == key & ~_NOTE else 0

    def write(self, key: int, note: int) -> None:
        self._slots[key & self._mask] = key & ~_NOTE | note

    def forget(self, thread: int) -> None:
        """That thread no longer has the positions that it had."""
        for index in range(self._mask + 1):
            note = self._slots[index] & _NOTE
            if note > DEAD and thread_of(note) == thread:
                self._slots[index] = 0
