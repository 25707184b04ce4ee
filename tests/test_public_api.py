"""The public API has to keep working for ever, so every change to it shows in one file.

Lines may be added to public_api.txt, and parameters with defaults to a line. Nothing may go.
Write it anew with `python -m tests.test_public_api`.
"""

import dataclasses
import enum
import inspect
import subprocess
import sys
import types
from pathlib import Path

import click

import gridcade
from gridcade import _cli, envs, lessons, snake, sokoban

SNAPSHOT = Path(__file__).with_name("public_api.txt")
# A compiled class has these as C slots, whose signatures Python words in its own way.
PROTOCOL = {"__len__": "(self)", "__iter__": "(self)", "__getitem__": "(self, number)"}
# Private classes that give public ones members.
SHARED_BASES = ("GameState", "PositionReader", "Sight")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def members(kind, example):
    if issubclass(kind, enum.Enum):
        yield from (f".{member.name} = {member.value!r}" for member in kind)
    elif not issubclass(kind, Exception) and kind.__name__ not in (
        "Code",
        "Event",
        "Snake",
        "SnakeView",
        "View",
    ):
        yield signature(kind)
    ours = [each for each in kind.__mro__ if each is kind or each.__name__ in SHARED_BASES]
    names = {n for each in ours for n in vars(each) if n in PROTOCOL or not n.startswith("_")}
    names |= {name for name in getattr(example, "__dict__", ()) if not name.startswith("_")}
    names -= set(getattr(kind, "__members__", ())) | set(getattr(kind, "_fields", ()))
    if dataclasses.is_dataclass(kind) and kind is not snake.View:
        names -= {field.name for field in dataclasses.fields(kind)}
    for name in sorted(names):
        member = getattr(example if issubclass(kind, enum.Enum) else kind, name, None)
        is_slot = isinstance(member, types.WrapperDescriptorType)
        text = PROTOCOL[name] if is_slot else signature(member) if callable(member) else ""
        yield f".{name}{text}"


def describe():
    game, puzzle = snake.Game(), sokoban.Game(sokoban.load_collection()[0])
    examples = [
        game,
        game.snake,
        game.view(),
        game.view().me,
        puzzle,
        gridcade.Direction.UP,
        gridcade.GridcadeError(""),
    ]
    examples = {type(example): example for example in examples}
    for module in (gridcade, snake, sokoban, envs, lessons):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield from [path + line for line in members(value, examples.get(value))] or [path]
            else:
                yield path + (signature(value) if callable(value) else "")
    for name, command in [("", _cli.gridcade), *sorted(_cli.gridcade.commands.items())]:
        words = (
            "/".join(p.opts + p.secondary_opts) if isinstance(p, click.Option) else "ARGUMENT"
            for p in command.params
        )
        yield " ".join(filter(None, ["$ gridcade", name, *words]))


def test_the_public_api_matches_its_snapshot():
    assert list(describe()) == SNAPSHOT.read_text().splitlines()


def test_every_other_module_is_private():
    names = {path.stem for path in Path(gridcade.__file__).parent.glob("[!_]*")}
    assert names == {"snake", "sokoban", "envs", "lessons", "py"}
    for module in (snake, sokoban, envs, lessons):
        assert list(Path(module.__file__).parent.glob("[!_]*")) == []


def test_the_library_imports_no_ui_package():
    code = "import sys, gridcade.snake, gridcade.sokoban; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gridcade.snake" in loaded
    assert {"blessed", "click", "curses", "pygame", "gridcade._ui"}.isdisjoint(loaded)


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(line + "\n" for line in describe()))
