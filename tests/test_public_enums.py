"""Every public enum equals its name, so that a program may use either."""

import enum
import json
import pickle

import numpy as np
import pytest

import gridcade
from gridcade import snake, sokoban

PUBLIC = [getattr(module, name) for module in (gridcade, snake, sokoban) for name in module.__all__]
ENUMS = [kind for kind in PUBLIC if isinstance(kind, enum.EnumType)]


@pytest.mark.parametrize("kind", ENUMS)
def test_a_member_equals_its_name_and_hashes_like_it(kind):
    for member in kind:
        name = member.name.lower().replace("_", "-")
        assert [each for each in kind if each == name] == [member]
        assert [each for each in kind if name != each] == [e for e in kind if e is not member]
        assert ({name: 1}[member], {member: 1}[name]) == (1, 1)
        assert kind(name) is pickle.loads(pickle.dumps(member)) is member
        assert json.loads(json.dumps(member)) == member


def test_a_view_can_be_read_by_names():
    view = snake.View.from_text(">A*\n...")
    assert ("down" in view.safe_turns, "up" in view.safe_turns) == (True, False)
    assert json.dumps({view.me.heading: view.safe_turns}) == '{"right": ["right", "down"]}'
    assert view.at((2, 0)) in {"food", "ground"}


def test_a_cell_is_still_a_number():
    assert (snake.Cell.FOOD == 2, snake.Cell.FOOD != 2, snake.Cell.FOOD.value) == (True, False, 2)
    assert (np.array([0, 2]) == snake.Cell.FOOD).tolist() == [False, True]
