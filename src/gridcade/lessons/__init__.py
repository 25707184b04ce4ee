"""The kit from which a lesson is made, for our lessons and for a teacher's own.

A lesson is a folder of text and plain Python files. Its `exercises.py` imports from here.
"""

from gridcade._core.rng import Rng
from gridcade._ui.teaching.diagrams import Arrays, Box, Chain, Circle, Grid, Pointer
from gridcade.lessons._code import Code, MistakeError
from gridcade.lessons._exercise import Exercise, SnakeExercise
from gridcade.lessons._scene import Scene, SnakeField, SokobanField, Structure
from gridcade.lessons._values import (
    box_of,
    boxes_of,
    grid_of,
    items_of,
    nodes_from,
    place_of,
    places_of,
    shown,
)

__all__ = [
    "Arrays",
    "Box",
    "Chain",
    "Circle",
    "Code",
    "Exercise",
    "Grid",
    "MistakeError",
    "Pointer",
    "Rng",
    "Scene",
    "SnakeExercise",
    "SnakeField",
    "SokobanField",
    "Structure",
    "box_of",
    "boxes_of",
    "grid_of",
    "items_of",
    "nodes_from",
    "place_of",
    "places_of",
    "shown",
]
