"""The little of Cython's pure-Python mode that the kernel uses, for mypy."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

_Function = TypeVar("_Function")

compiled: bool
gil: AbstractContextManager[None]
nogil: AbstractContextManager[None]

def annotation_typing(is_on: bool) -> Callable[[_Function], _Function]: ...
