"""Compiles a student's file so that it counts its own lines, and stops it when it runs away.

A call to the guard is put before each statement. A trace function would not do: Python drops one
that raises, so a bare `except:` would escape it, and its events differ between Python's versions.
"""

import ast
import operator
import warnings
from collections.abc import Callable, Iterator, Sized
from functools import lru_cache
from inspect import currentframe
from types import CodeType
from typing import Any, NamedTuple, NoReturn

from gridcade._core.language import tr
from gridcade.lessons._counting import MoveCounter, Watched

_LARGEST = 1_000_000  # The most items in a list or a text, and the most bits in a number.
_GROWING = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}


class Stopped(BaseException):
    """The guard has stopped the student's code. `except Exception` does not catch it."""

    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message)
        self.message, self.line = message, line


class Program(NamedTuple):
    """A file that has been compiled for a guard."""

    code: CodeType
    loops: tuple[range, ...]  # The lines of each loop, with the innermost loops first.


def parsed(source: str, file_name: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, file_name)


@lru_cache(maxsize=8)
def compiled(source: str, file_name: str, counts_costs: bool) -> Program:
    tree = parsed(source, file_name)
    loops = [
        range(node.lineno, (node.end_lineno or 0) + 1)
        for node in ast.walk(tree)
        if isinstance(node, ast.For | ast.While)
    ]
    if counts_costs:
        _Watching().visit(tree)
    _Guarding().visit(tree)
    with warnings.catch_warnings(action="ignore"):
        code = compile(ast.fix_missing_locations(tree), file_name, "exec", dont_inherit=True)
    return Program(code, tuple(sorted(loops, key=len)))


class Guard:
    """Counts the lines and the costs of one game of a student's code, and enforces limits."""

    def __init__(self, program: Program, lines_per_call: int) -> None:
        self.lines = 0
        self.tally = MoveCounter()
        self.stopped: Stopped | None = None
        self._program = program
        self._lines_per_call = self._limit = lines_per_call
        self._loops_began: dict[int, int] = {}  # For a loop's first line, `lines` at that moment.
        self._repeated = 0  # The items that `*` has made in this call.

    def hooks(self) -> dict[str, Callable[..., Any]]:
        """The functions that the compiled file calls, by names that no student can type."""
        hooks = self.line, self.loop, self.sized, self.grow, self.foresee, self.watch, self.allocate
        return {f"<{hook.__name__}>": hook for hook in hooks}

    def begin_call(self) -> None:
        self.stopped, self._limit = None, self.lines + self._lines_per_call
        self._repeated = 0

    def stop(self, message: str, line: int | None = None) -> NoReturn:
        """Stop the code. Should it catch this, then its next line raises it again."""
        self.stopped = self.stopped or Stopped(message, line or next(self._running_lines(), None))
        self._limit = -1
        raise self.stopped

    def line(self) -> bool:
        self.lines += 1
        if self.lines > self._limit:
            message = tr(
                "Your code ran {limit} lines without finishing, so it was stopped. "
                "Does this loop ever end? Something in it must change what it tests.",
                limit=self._lines_per_call,
            )
            self.stop(message, self._endless_loop())
        return True

    def loop(self, first_line: int) -> None:
        self._loops_began[first_line] = self.lines
        self.line()

    def sized(self, value: object) -> object:
        self._allow(_size(value))
        return value

    def grow(self, operation: str, left: object, right: object) -> object:
        """Work out `left * right` or the like, unless the result would fill the memory."""
        if operation != "add":
            self.foresee(operation, left, right)
        return self.sized(getattr(operator, operation)(left, right))

    def foresee(self, operation: str, left: object, right: object) -> object:
        """Return `right`, unless the operation would fill the memory in one go."""
        if operation == "pow" and isinstance(right, int):
            self._allow((_size(left) - 1) * max(right, 0))
        elif operation == "lshift" and isinstance(right, int):
            self._allow(right)
        elif operation == "mul":
            items, times = (right, left) if isinstance(left, int) else (left, right)
            if isinstance(items, Sized) and isinstance(times, int):
                self._allow(size := _size(items) * times)
                self._repeated += size
                self._allow(self._repeated // 20)
        return right

    def watch(self, target: object, is_copy: bool) -> Watched:
        return Watched(target, self.tally, is_copy)

    def allocate(self) -> None:
        self.tally.allocations += 1

    def _allow(self, size: int) -> None:
        if size > _LARGEST:
            self.stop(
                tr(
                    "A list, a text or a number grew huge here, so your code was stopped. "
                    "Does it grow in a loop that never ends?"
                )
            )

    def _running_lines(self) -> Iterator[int]:
        """The student's lines that are under way, from the innermost call outwards."""
        frame = currentframe()
        while frame:
            if frame.f_code.co_filename == self._program.code.co_filename:
                yield frame.f_lineno
            frame = frame.f_back

    def _endless_loop(self) -> int | None:
        """The innermost loop that has been running for most of this call."""
        for line in self._running_lines():
            for loop in self._program.loops:
                began = self._loops_began.get(loop.start, self.lines)
                if line in loop and self.lines - began > self._lines_per_call // 2:
                    return loop.start
        return None


def _size(value: object) -> int:
    if isinstance(value, int):
        return value.bit_length()
    if isinstance(value, range):
        return len(value[: _LARGEST + 1])
    return len(value) if isinstance(value, list | tuple | str | bytes) else 0


def _hook(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(f"<{name}>", ast.Load()), [*arguments], []), at)


class _Guarding(ast.NodeTransformer):
    """Has a file tell the guard of each line, and of each value that may have grown."""

    def __init__(self) -> None:
        self._docstrings: set[ast.stmt] = set()

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            self._docstrings.update(node.body[:1])
        if isinstance(node, ast.pattern):  # It holds no code, though it may look like a sum.
            return node
        self.generic_visit(node)
        match node:
            case ast.BinOp(left, sign, right) if type(sign) in _GROWING:
                return _hook("grow", node, ast.Constant(_GROWING[type(sign)]), left, right)
            case ast.comprehension():
                node.ifs.insert(0, _hook("line", node.iter))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [_hook("line", node), node.body])
            case ast.AugAssign(ast.Name(name), sign, value) if type(sign) in _GROWING:
                operands = ast.Name(name, ast.Load()), value
                node.value = _hook("foresee", node, ast.Constant(_GROWING[type(sign)]), *operands)
            case ast.Assign() | ast.AugAssign():
                node.value = _hook("sized", node, node.value)
            case ast.Call(ast.Attribute(_, "extend") | ast.Name("list" | "tuple" | "sum"), [items]):
                if not isinstance(items, ast.Starred):
                    node.args = [_hook("sized", node, items)]
        return self._counted(node) if isinstance(node, ast.stmt) else node

    def _counted(self, statement: ast.stmt) -> list[ast.stmt]:
        before, after = _hook("line", statement), []
        match statement:
            case ast.ImportFrom("__future__"):
                return [statement]
            case ast.Expr(ast.Call(ast.Name("<allocate>"))):
                return [statement]
            case ast.Expr(ast.Constant(str())) if statement in self._docstrings:
                return [statement]
            case ast.For() | ast.While():
                before = _hook("loop", statement, ast.Constant(statement.lineno))
            case ast.AugAssign(ast.Name(name)):
                after = [ast.Expr(_hook("sized", statement, ast.Name(name, ast.Load())))]
        added = [ast.copy_location(each, statement) for each in (ast.Expr(before), *after)]
        return [added[0], statement, *added[1:]]


class _Watching(ast.NodeTransformer):
    """Has a file make its stores and its calls of list methods through `Watched`."""

    def __init__(self) -> None:
        self._copies: set[ast.expr] = set()

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                self._note_copies(targets, values)
            case ast.Assign([target], value):
                self._note_copies([target], [value])
        self.generic_visit(node)
        match node:
            case ast.Subscript() | ast.Attribute() if not isinstance(node.ctx, ast.Load):
                node.value = _hook("watch", node, node.value, ast.Constant(node in self._copies))
            case ast.Call(ast.Attribute(owner, name) as method) if name in Watched.METHODS:
                method.value = _hook("watch", node, owner, ast.Constant(False))
            case ast.FunctionDef("__init__"):
                node.body.append(ast.copy_location(ast.Expr(_hook("allocate", node)), node))
        return node

    def _note_copies(self, targets: list[ast.expr], values: list[ast.expr]) -> None:
        """Note stores such as `xs[n] = xs[n - 1]` and `node.cell = node.ahead.cell`."""
        for pair in zip(targets, values, strict=False):
            match pair:
                case ast.Subscript(one), ast.Subscript(other) if ast.dump(one) == ast.dump(other):
                    self._copies.add(pair[0])
                case ast.Attribute(_, field), ast.Attribute(_, same) if field == same:
                    self._copies.add(pair[0])
