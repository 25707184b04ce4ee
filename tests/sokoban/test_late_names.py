"""The names that `gridcade.sokoban` and its facade import on first use."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module

import pytest

from gridcade import sokoban
from gridcade.sokoban import _facade


@pytest.mark.parametrize("module", [sokoban, _facade])
def test_every_listed_name_is_found_and_no_other(module):
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
    assert not hasattr(module, "SokReader")


@pytest.mark.parametrize("module", [sokoban, _facade])
def test_each_name_is_the_object_that_type_checkers_are_shown(module):
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.ImportFrom):
            for name in (alias.name for alias in node.names):
                assert getattr(module, name) is getattr(import_module(node.module), name)


def test_a_picture_of_a_level_loads_no_format_solver_or_generator():
    code = "import sys, gridcade._games.sokoban.paint.pixels.painter; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "gridcade.sokoban._facade" in loaded
    slow = {f"gridcade.sokoban.{name}" for name in ("_formats", "_solver", "_generator")}
    assert not loaded & slow
