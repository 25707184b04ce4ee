"""The little of Cython's pure-Python mode that the kernel uses, for mypy."""

import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

_Function = TypeVar("_Function")

compiled: bool
int: object
const: dict[object, object]
gil: AbstractContextManager[None]
nogil: AbstractContextManager[None]

def declare(c_type: object, value: builtins.int) -> builtins.int: ...
def annotation_typing(is_on: bool) -> Callable[[_Function], _Function]: ...
