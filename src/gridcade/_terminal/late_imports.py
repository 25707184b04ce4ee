"""Puts off the import of large modules that a library asks for and that we never make it use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


class _StandIn(ModuleType):
    """Imports the real module when something in it is first wanted."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


@contextmanager
def put_off(*names: str) -> Iterator[None]:
    """Only the imports inside the `with` get stand-ins. Name a package before its modules."""
    stand_ins = {name: _StandIn(name) for name in names if name not in sys.modules}
    for name, stand_in in stand_ins.items():
        vars(stand_in)["__path__"] = []  # Python asks for this in every `from ... import`.
        package, _, module = name.rpartition(".")
        if package in stand_ins:
            setattr(stand_ins[package], module, stand_in)
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name, stand_in in stand_ins.items():
            if sys.modules.get(name) is stand_in:
                del sys.modules[name]


@contextmanager
def modules_hidden(package: ModuleType) -> Iterator[None]:
    """Inside the `with`, a library that imports every module of `package` finds none."""
    path, package.__path__ = package.__path__, []
    try:
        yield
    finally:
        package.__path__ = path
