"""Reads what a task sends from the process or worker in which a student's code has run.

That code could have put anything in it, so only plain data and our own plain types are let in.
"""

import io
import pickle
import sys
from enum import Enum
from importlib import import_module
from traceback import format_exception
from typing import IO, Any

from gridcade._core.errors import GridcadeError


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("builtins", "RuntimeError"):
            return RuntimeError
        # Importing `__main__` would run the program.
        if module.startswith("gridcade.") and "__" not in module:
            found = getattr(sys.modules.get(module) or import_module(module), name, None)
            if isinstance(found, type) and issubclass(found, tuple | Enum | GridcadeError):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def load_plain(stream: IO[bytes]) -> Any:
    """Like `pickle.load`, but any other type than ours raises `pickle.UnpicklingError`."""
    return _PlainUnpickler(stream).load()


def unpack_plain(data: bytes) -> Any:
    return load_plain(io.BytesIO(data))


def plain_error(error: Exception) -> Exception:
    """The error in a form that `load_plain` lets in. Any but bad input is a fault of ours."""
    if isinstance(error, GridcadeError):
        return GridcadeError(error.cause, error.file, error.line)
    return RuntimeError("".join(format_exception(error)))
