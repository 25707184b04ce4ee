"""Finds a line of a student's file that may explain a failure, besides the one that failed.

Some slips raise no error, such as `xs.pop` without its brackets. They never fail a step by
themselves. They are pointed out only when a step has failed, in the functions that it reaches.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade.lessons._code import MistakeError, definitions, line_of
from gridcade.lessons._guard import parsed
from gridcade.lessons._messages import frames_in, printable


class Clue(NamedTuple):
    """A sentence about a line of the student's file. The line is shown after it."""

    message: str
    line: int
    line_text: str


def clue_for(
    mistake: MistakeError, called: str, source: str, answer: str, file_name: str
) -> Clue | None:
    """`called` is the name of the function that the game called last."""
    found = _slip_in(called, source, answer) or _outer_call(mistake, source, file_name)
    if not found:
        return None
    message, line = found
    return Clue(printable(message), line, printable(line_of(source, line).strip()[:200]))


def _outer_call(mistake: MistakeError, source: str, file_name: str) -> tuple[str, int] | None:
    """An error deep in a function that is right often comes from the way it was called."""
    if not (mistake.line and mistake.__cause__):
        return None
    for frame, line in frames_in(mistake.__cause__, file_name)[:1]:
        outer = definitions(source).get(frame.f_code.co_name)
        if not (outer and outer.lineno <= mistake.line <= (outer.end_lineno or 0)):
            message = tr("That happened inside a call on this line, so look at it too.")
            return (message, line) if line != mistake.line else None
    return None


def _slip_in(called: str, source: str, answer: str) -> tuple[str, int] | None:
    """The first slip in a function, or else in those that it uses."""
    defined = definitions(source)
    if called not in defined:
        return None
    functions = _function_names(parsed(source, ""), parsed(answer, ""))
    reached = [called]
    for name in reached:
        own = defined[name]
        if isinstance(own, ast.ClassDef):
            reached += {"__init__"} & defined.keys() - {*reached}
            continue
        slips = [slip for node in ast.walk(own) for slip in _slips(node, functions)]
        if slips:
            return min(slips, key=lambda slip: slip[1])
        reached += sorted({*_called_names(own)} & defined.keys() - {*reached})
    return None


def _slips(node: ast.AST, functions: set[str]) -> Iterator[tuple[str, int]]:
    for value in _values_used_by(node):
        if _name_of(value) in functions:
            message = tr(
                "`{name}` is not called on this line. A call needs round brackets after the name.",
                name=ast.unparse(value),
            )
            yield message, value.lineno
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            yield tr("`==` only compares. To store a value, write a single `=`."), node.lineno
        case ast.Expr(ast.BinOp()):
            message = tr("This line works a value out, but does not keep it. Store it with `=`.")
            yield message, node.lineno
        case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()]), other, *_]) if _is_fixed(other):
            message = tr(
                "Each side of `or` needs a whole test of its own, as in `{test}`.",
                test=ast.unparse(ast.Compare(left, [ast.Eq()], [other])),
            )
            yield message, other.lineno
        case ast.Compare(comparators=[ast.Constant("True" | "False" | "None" as word)]):
            message = tr("In quotes, `{word}` is only a text. Write it without them.", word=word)
            yield message, node.lineno
        case ast.For() | ast.While() if last := _first_round_return(node):
            message = tr(
                "This `return` ends the loop in its first round. Should it come after the loop?"
            )
            yield message, last.lineno


def _values_used_by(node: ast.AST) -> list[ast.expr]:
    """The places where a function's result makes sense, and the function itself hardly ever."""
    match node:
        case ast.Expr(value) | ast.Return(ast.expr() as value) | ast.UnaryOp(operand=value):
            return [value]
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            return [test]
        case ast.BoolOp(values=values):
            return values
        case ast.Compare(left, _, others):
            return [left, *others]
    return []


def _is_fixed(value: ast.expr) -> bool:
    """Whether it is a text or a number, or a constant's name such as `WALL`."""
    if isinstance(value, ast.Constant):
        return type(value.value) in (str, int)
    return isinstance(value, ast.Name) and value.id.isupper()


def _first_round_return(loop: ast.For | ast.While) -> ast.Return | None:
    """The `return` that leaves a loop no way to go round again."""
    if any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
        return None
    match loop.body[-1]:
        case ast.Return() as last:
            return last
        case ast.If(body=[*_, ast.Return()], orelse=[*_, ast.Return() as last]):
            return last
    return None


def _name_of(value: ast.AST) -> str:
    """`pop` for a plain name, `.pop` for a field or a method, and nothing for anything else."""
    if isinstance(value, ast.Attribute):
        return f".{value.attr}"
    return value.id if isinstance(value, ast.Name) else ""


def _called_names(tree: ast.AST) -> Iterator[str]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return (_name_of(call.func).lstrip(".") for call in calls)


def _function_names(theirs: ast.Module, answer: ast.Module) -> set[str]:
    """The names that either file calls or defines, unless the student also uses them for data."""
    nodes = [*ast.walk(theirs)]
    both = [*nodes, *ast.walk(answer)]
    names = {_name_of(node.func) for node in both if isinstance(node, ast.Call)}
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    stored = {_name_of(node) for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    given = {node.arg for node in ast.walk(answer) if isinstance(node, ast.arg)}
    return names - stored - (parameters - given) - {""}
