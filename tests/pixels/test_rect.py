"""Rectangles of pixels, held to pygame's arithmetic."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridcade._pixels.rect import Rect, placed
from tests.support.window import pygame

NUMBERS, SIDES = st.integers(-12, 12), st.integers(1, 15)
RECTS = st.builds(Rect, NUMBERS, NUMBERS, SIDES, SIDES)


@given(RECTS, RECTS, NUMBERS, NUMBERS)
def test_the_arithmetic(rect, other, dx, dy):
    theirs = pygame.Rect(rect)
    for name in ("right", "bottom", "centerx", "centery", "center", "topleft", "size"):
        assert getattr(rect, name) == getattr(theirs, name)
    assert rect.move(dx, dy) == tuple(theirs.move(dx, dy))
    assert rect.inflate(dx, dy) == tuple(theirs.inflate(dx, dy))
    assert rect.clip(other) == tuple(theirs.clip(other))
    assert rect.overlaps(other) == theirs.colliderect(other)
    assert rect.encloses(other) == theirs.contains(other)


@pytest.mark.parametrize(
    "name", ["midtop", "topright", "midleft", "center", "midright", "midbottom"]
)
def test_placing_by_each_anchor(name):
    anchor = {name: (10.5, -3.5)}
    assert placed(7, 4, **anchor) == tuple(pygame.Rect(0, 0, 7, 4).move_to(**anchor))
