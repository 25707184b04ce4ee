"""The random number generator. Unlike `random`, it gives the same numbers on every Python."""

import os
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

SEEDS = 1 << 64
_MASK = SEEDS - 1


def fresh_seed() -> int:
    """A seed short enough to read out to a friend."""
    return int.from_bytes(os.urandom(4))


class Rng:
    """A stream of random numbers from a seed, by SplitMix64 (Steele, Lea and Flood, 2014)."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def bits(self) -> int:
        """The next 64 random bits."""
        z = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return z ^ (z >> 31)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, in one draw. The bias is under bound / 2**64."""
        return self.bits() * bound >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]
